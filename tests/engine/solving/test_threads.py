"""Work that never ends by itself shows that others get their turn, with no clock involved."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import Question, Solver
from engine.tokens import Part

PATIENCE = 120  # seconds, after which a test that would hang fails
CHOICES = ("dog", "lamp", "slowly")
QUESTION = Question("The ____ ran.", CHOICES)


@pytest.fixture
def pool():
    with ThreadPoolExecutor(32) as pool:
        yield pool


@pytest.fixture
def endless(scorers, pool):
    """Make gpt2, and bert-base's context, read until the test ends. Gives the "begun" event."""
    begun, ended = threading.Event(), threading.Event()

    def read(parts, pause):
        while Part.CONTEXT in parts and not ended.wait(0.001):
            begun.set()
            pause()

    scorers["gpt2"].during_reading = scorers["bert-base"].during_reading = read
    yield begun
    ended.set()


@pytest.mark.parametrize(
    "slow",
    [
        lambda solver, stop: solver.solve_many([QUESTION], ["gpt2"], stop=stop),
        lambda solver, stop: solver.stream(QUESTION, ["bert-base"], ["full"], stop=stop),
        lambda solver, stop: solver.stream(QUESTION, ["gpt2"], stop=stop),
    ],
    ids=["a worksheet", "a slow cell", "a long answer"],
)
def test_slow_work_gives_way_and_can_be_stopped(solver, pool, endless, slow):
    stop = threading.Event()
    running = pool.submit(list, slow(solver, stop))
    assert endless.wait(PATIENCE)
    answer = pool.submit(solver.solve, QUESTION, ["combined"]).result(PATIENCE).answer
    assert (answer.pick, answer.stand_in, running.done()) == (0, False, False)
    stop.set()
    assert not any(solution.results for solution in running.result(PATIENCE))


def test_a_worksheet_does_not_slip_in_between_the_cells_of_one_question(
    solver, scorers, pool, monkeypatch
):
    order, begun, stop = [], threading.Event(), threading.Event()

    def worksheet(parts, pause):
        while not stop.wait(0.001):
            order.append("worksheet")
            begun.set()
            pause()

    scorers["gpt2"].during_reading = worksheet
    for name in ("rnn-uni", "rnn-bi"):
        scorers[name].during_reading = lambda parts, pause: order.append("cell")
    pool.submit(list, solver.solve_many([QUESTION], ["gpt2"]))
    assert begun.wait(PATIENCE)
    with monkeypatch.context() as patch:
        patch.setattr("engine.solving.turns.GRACE", PATIENCE)
        for _ in solver.stream(QUESTION, ["rnn-uni", "rnn-bi"]):
            stop.wait(0.05)  # as a page does, to draw
    stop.set()
    solver.solve(QUESTION, ["rnn-masked"])  # wakes the worksheet
    assert order[order.index("cell") + 1] == "cell"


def test_a_slow_cell_does_not_starve_a_worksheet(solver, pool, endless):
    pool.submit(solver.solve, QUESTION, ["bert-base"], ["full"])
    assert endless.wait(PATIENCE)
    [solution] = pool.submit(list, solver.solve_many([QUESTION], ["rnn-bi"])).result(PATIENCE)
    assert solution.pick == 0


def test_closing_a_stream_drops_the_cells_to_come(solver, scorers):
    stream = solver.stream(QUESTION, ["rnn-bi", "gpt2"])
    next(stream), next(stream)
    stream.close()
    assert (scorers["rnn-bi"].loads, scorers["gpt2"].loads) == (1, 0)


def test_a_download_holds_up_nothing_and_the_answer_improves_after_it(solver, scorers):
    begun, arrived = threading.Event(), threading.Event()
    scorers["bert-base"].before_loading = lambda: (begun.set(), arrived.wait(PATIENCE))
    *_, early = solver.stream(QUESTION, ["rnn-bi", "bert-base", "combined"], wait=False)
    assert begun.wait(PATIENCE)
    assert (early.pending, early.answer.stand_in) == ((("bert-base", "blank"),), True)
    status = solver.status("bert-base")
    assert (status.state, status.fraction) == ("downloading", 0.25)
    arrived.set()
    assert not solver.solve(QUESTION, ["combined"]).answer.stand_in
    assert scorers["bert-base"].loads == 1


def test_thirty_askers_of_one_question_load_and_read_it_once(solver, scorers, pool):
    solutions = list(pool.map(lambda _: solver.solve(QUESTION, ["bert-base"]), range(30)))
    assert all(solution == solutions[0] for solution in solutions)
    assert (scorers["bert-base"].loads, len(scorers["bert-base"].calls)) == (1, 1)


def test_thirty_clients_beside_a_worksheet_get_exactly_what_a_lone_client_gets(pool):
    questions = [Question(f"The ____ ran{' far' * n} away.", CHOICES) for n in range(30)]
    asked = (["rnn-uni", "rnn-bi", "combined"], ["blank", "full"])
    lone, shared = Solver(shipped_only=True), Solver(shipped_only=True)
    worksheet = pool.submit(list, shared.solve_many(questions * 3, *asked))
    together = list(pool.map(lambda question: shared.solve(question, *asked), questions))
    assert together == [lone.solve(question, *asked) for question in questions]
    assert [solution.pick for solution in worksheet.result()] == [s.pick for s in together] * 3


@pytest.mark.hub
def test_a_transformers_scores_depend_neither_on_company_nor_on_what_was_asked_before(pool):
    questions = [Question(f"The ____ ran{' far' * n}.", ("dog", "lampshade")) for n in range(4)]
    lone, shared = Solver(), Solver()
    expected = [lone.solve(question, "bert-base", "full").answer for question in questions]
    others = [pool.submit(list, shared.solve_many(questions, "bert-base", "full"))]
    others += [pool.submit(shared.solve, q, "bert-base", "partial") for q in questions]
    answers = pool.map(lambda q: shared.solve(q, "bert-base", "full").answer, questions * 6)
    assert list(answers) == expected * 6
    assert all(other.result() for other in others)
