import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import ClozeError, Question, Solver
from engine.models.catalogue import CATALOGUE, LINE_UP
from engine.questions import Filled
from engine.solving.cache import Cache, Notes
from engine.tokens import Part, Reading, Token

QUESTION = Question("The ____ ran.", ("horse", "ox", "goat"))
KOREAN = Question("나는 ____ 마셨다.", ("물을", "자동차를"))


def cells(solution):
    return [(result.model, result.strategy) for result in solution.results]


def refuse():
    raise ClozeError("No network.")


def test_importing_the_engine_and_its_commands_loads_nothing_slow():
    code = "import sys, engine.cli.main; from engine import *; Solver(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", "pandas", "scipy", "gradio", "plotly"} & set(loaded)


def test_strategies_sum_their_own_tokens(solver):
    solution = solver.solve(QUESTION, ["bert-base"], ["blank", "partial", "full"])
    scores = [result.scores for result in solution.results]
    assert scores == [(-5, -2, -4), (-6, -6, -6), (-11, -8, -10)]
    assert [result.pick for result in solution.results] == [1, None, 1]


@pytest.mark.parametrize("question", [QUESTION, KOREAN])
def test_the_default_is_the_languages_line_up_with_each_models_own_strategy(solver, question):
    solution = solver.solve(question)
    names = LINE_UP[question.language]
    assert cells(solution) == [(name, CATALOGUE[name].strategies[0]) for name in names]
    assert solution.answer.model == "combined"


@pytest.mark.parametrize("order", [1, -1])
def test_without_combined_the_strongest_models_default_strategy_answers(solver, order):
    models = ["rnn-uni", "gpt2", "bert-base", "mbert", "rnn-bi"][::order]
    assert solver.solve(QUESTION, models, ["full", "blank"]).answer.model == "bert-base"
    assert solver.solve(QUESTION, models, ["full", "blank"]).answer.strategy == "blank"
    assert solver.solve(QUESTION, models, ["partial", "full"]).answer.strategy == "partial"
    assert solver.solve(QUESTION, ["rnn-uni", "rnn-bi"][::order]).answer.model == "rnn-bi"


def test_models_that_cannot_take_part_say_why_and_the_others_work(solver, scorers):
    scorers["mbert"].before_loading = refuse
    solution = solver.solve(QUESTION, ["xlm-r", "gpt2", "mbert", "bert-base"], ["blank-joint"])
    assert cells(solution) == [("bert-base", "blank-joint")]
    assert dict(solution.skipped) == {
        "xlm-r": "xlm-r does not read English.",
        "gpt2": "gpt2 cannot score by blank-joint; it has full, blank, partial.",
        "mbert": "No network.",
    }
    assert scorers["xlm-r"].loads == scorers["gpt2"].loads == 0


def test_solving_raises_when_nothing_could_be_scored(solver):
    with pytest.raises(ClozeError, match="rnn-bi does not read Korean") as raised:
        solver.solve(KOREAN, ["rnn-bi"])
    assert "한국어" in raised.value.message.korean


@pytest.mark.parametrize(
    ("asked", "sentence"),
    [({"models": ["rnn-by"]}, "no model named 'rnn-by'"), ({"strategies": ["x"]}, "no strategy")],
)
def test_a_mistyped_name_gets_the_right_ones(solver, asked, sentence):
    with pytest.raises(ClozeError, match=f"{sentence}.*choose from"):
        solver.solve(QUESTION, **asked)


def test_one_name_need_not_be_in_a_list(solver):
    assert cells(solver.solve(QUESTION, "rnn-bi", "blank")) == [("rnn-bi", "blank")]


def test_a_folder_is_a_model_unless_only_listed_ones_are_allowed(scorers, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    name = str(tmp_path)
    assert cells(Solver().solve(QUESTION, [name])) == [(name, "full")]
    assert cells(Solver([name], listed_only=True).solve(QUESTION, [name])) == [(name, "full")]
    public = Solver(listed_only=True)
    for ask in (public.status, public.find, lambda name: public.solve(QUESTION, [name])):
        with pytest.raises(ClozeError, match="no model named"):
            ask(name)


def test_an_unforeseen_loading_error_names_no_path_and_is_retried_on_request(solver, scorers):
    scorers["gpt2"].before_loading = Path("a/private/path").read_text
    [(_, reason)] = solver.solve(QUESTION, ["gpt2", "rnn-bi"]).skipped
    assert reason == "gpt2 could not be loaded (FileNotFoundError), so its files may be damaged."
    scorers["gpt2"].before_loading = lambda: None
    assert solver.solve(QUESTION, ["gpt2", "rnn-bi"]).skipped
    solver.preload(["gpt2"])
    assert not solver.solve(QUESTION, ["gpt2", "rnn-bi"]).skipped


def test_a_watcher_sees_each_step_of_loading(scorers):
    seen = []
    solver = Solver(watcher=lambda name, status: seen.append((name, status.state)))
    assert solver.status("gpt2").state == "absent"
    solver.solve(QUESTION, ["gpt2"])
    assert seen == [("gpt2", "downloading"), ("gpt2", "loading"), ("gpt2", "ready")]


def test_changing_the_strategy_reads_only_what_is_missing(solver, scorers):
    for strategy in ("blank", "full", "partial", "blank", "blank-joint", "full"):
        solver.solve(QUESTION, ["rnn-bi", "bert-base"], [strategy])
    assert scorers["rnn-bi"].calls == [(1, Part.CHOICE)]
    assert scorers["bert-base"].calls == [(1, Part.CHOICE), (1, Part.CONTEXT), (1, Part.JOINT)]


def test_the_stream_gives_the_combined_answer_before_slow_cells_and_keeps_its_order(solver):
    steps = list(solver.stream(QUESTION, ["bert-base", "combined", "rnn-uni"], ["full", "blank"]))
    arrivals = [(set(a.pending) - set(b.pending)).pop() for a, b in pairwise(steps)]
    assert arrivals == [
        ("rnn-uni", "full"),
        ("rnn-uni", "blank"),
        ("bert-base", "blank"),
        ("combined", "combined"),
        ("bert-base", "full"),
    ]
    assert cells(steps[-1]) == list(steps[0].pending)


def test_many_questions_are_batched_and_one_fault_costs_only_its_own_result(solver, scorers):
    questions = [Question(f"The ____ ran {n}.", QUESTION.choices) for n in range(20)]
    questions[17] = Question("An unreadable ____.", QUESTION.choices)
    questions[18] = KOREAN
    solutions = list(solver.solve_many(questions, ["bert-base"]))
    assert [solution.question for solution in solutions] == questions
    assert [solution.pick for solution in solutions] == [1] * 17 + [None, None, 1]
    assert solutions[17].skipped == (("bert-base", "This model cannot read that."),)
    assert scorers["bert-base"].calls[0] == (16, Part.CHOICE)


def test_a_frame_has_a_row_for_each_model_strategy_and_choice(solver):
    frame = solver.solve(QUESTION, ["rnn-bi", "gpt2"], ["blank"]).to_frame()
    assert frame["score"].tolist() == [-5, -2, -4] * 2
    assert frame[frame["picked"]]["choice"].tolist() == ["ox", "ox"]
    assert next(solver.stream(QUESTION)).to_frame().columns.tolist() == frame.columns.tolist()


def test_a_notebook_shows_the_tokens_as_text(solver):
    html = solver.solve(Question("A <b> ____ ran.", ("ox", "goat")), ["rnn-bi"])._repr_html_()
    assert "&lt;b&gt;" in html
    assert "goat" in html


def test_suggestions_come_only_from_a_model_that_suits_the_text(solver):
    assert solver.suggest("The ____ ran.", "rnn-bi", 1) == [("dog", 0.5)]
    for model, sentence in (("rnn-bi-ko", "does not read English"), ("combined", "only ranks")):
        with pytest.raises(ClozeError, match=sentence):
            solver.suggest("The ____ ran.", model, 1)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 30))))
def test_the_cache_keeps_the_latest_notes_that_fit(puts):
    cache, sizes = Cache(limit=50), {}
    for key, size in puts:
        tokens = (Token(0, 1, 0, True, False, 1.0),) * (size - 1)
        cache.put(key, Notes((Reading(Filled("a", ((0, 1),)), tokens),)))
        sizes.pop(key, None)
        sizes[key] = size
        while sum(sizes.values()) > 50:
            del sizes[next(iter(sizes))]
    assert [cache.get(key).size for key in range(10)] == [sizes.get(key, 0) for key in range(10)]
