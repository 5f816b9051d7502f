"""Measure waiting times, scaling and memory against their goals: python -m benchmarks.goals"""

import re
import resource
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from statistics import median
from typing import Annotated, Any, NamedTuple

import typer
from gradio_client import Client

from benchmarks import texts
from benchmarks.tools import ROOT
from engine import Question, Solver
from engine.evaluation.records import describe_machine
from engine.evaluation.tables import markdown_table
from engine.messages import Language
from engine.models.catalogue import CATALOGUE, LINE_UP
from engine.questions import format_question

REPEATS = 5
CLIENTS = 30
NAMES = {"en": "English", "ko": "Korean"}


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    goal: float | None = None  # at most

    def cells(self) -> list[str]:
        if self.goal is None:
            return [self.what, f"{self.value:.3g} {self.unit}", "", ""]
        verdict = "met" if self.value <= self.goal else "MISSED"
        return [self.what, f"{self.value:.3g} {self.unit}", f"{self.goal:g} {self.unit}", verdict]


def goals(
    questions: Annotated[
        int, typer.Option(min=10, max=1000, help="How many to solve for scaling and memory.")
    ] = 1000,
) -> None:
    """Run it on an idle computer, after `cloze download`."""
    print(markdown_table(("What", "Measured", "Goal", ""), []), end="")
    for figure in _figures(questions):
        print(f"| {' | '.join(figure.cells())} |", flush=True)


def _figures(count: int) -> Iterator[Figure]:
    yield from _command_line()
    yield from _page()
    solver = Solver()
    for language in LINE_UP:
        yield from _waiting(solver, language)
    yield from _scaling(solver, count)


def _seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def _cloze(*arguments: str) -> None:
    command = [sys.executable, "-m", "engine", *arguments]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)


def _command_line() -> Iterator[Figure]:
    yield Figure("`cloze --help`", median(_seconds(_cloze, "--help") for _ in range(3)), "s", 1)
    text = format_question(texts.sentences("en")[0])
    yield Figure("`cloze solve`, rnn-bi", _seconds(_cloze, "solve", text, "-m", "rnn-bi"), "s")
    yield Figure("`cloze solve`, default models", _seconds(_cloze, "solve", text), "s")


def _page() -> Iterator[Figure]:
    first, *others = map(format_question, texts.sentences("en")[: REPEATS + 2])
    started = time.perf_counter()
    command = [sys.executable, "app.py"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as app:
        try:
            assert app.stdout
            [address] = re.findall(r"http://\S+", app.stdout.readline())
            client = Client(address, verbose=False, analytics_enabled=False)
            client.predict(first, _lstms("en"), api_name="/solve")
            yield Figure(
                "`python app.py` to a first answer", time.perf_counter() - started, "s", 10
            )
            client.predict(format_question(texts.sentences("ko")[0]), api_name="/solve")  # loads
            times = [_seconds(client.predict, text, api_name="/solve") for text in others]
            yield Figure("Default models over HTTP, a sentence", median(times[1:]), "s", 2)
            yield Figure(f"{CLIENTS} clients at once, all answered", _seconds(_crowd, address), "s")
        finally:
            app.terminate()
    yield _memory("Peak memory of the page, after those clients", resource.RUSAGE_CHILDREN)


def _crowd(address: str) -> None:
    """Each client sends a question of its own: half of them Korean, a fifth of them passages."""
    passages, sentences = CLIENTS // 10, 4 * CLIENTS // 10
    questions = [
        question
        for language in LINE_UP
        for question in (
            *islice(texts.passages(language), passages),
            *texts.sentences(language)[-sentences:],
        )
    ]

    def ask(question: Question) -> None:
        client = Client(address, verbose=False, analytics_enabled=False)
        client.predict(format_question(question), api_name="/solve")

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(ask, questions))


def _waiting(solver: Solver, language: Language) -> Iterator[Figure]:
    name, sentences = NAMES[language], texts.sentences(language)[-60:]
    passages = list(texts.passages(language))[-20:]
    if skipped := solver.solve(sentences.pop()).skipped:  # loads the line-up
        sys.exit(skipped[0].reason)

    def typical(questions: Sequence[Question], *asked: list[str]) -> float:
        return median(_seconds(solver.solve, question, *asked) for question in questions)

    seen, unseen = sentences[:REPEATS], sentences[REPEATS : 2 * REPEATS]
    yield Figure(f"LSTMs, {name} sentence", typical(seen, _lstms(language)), "s", 0.3)
    yield Figure(f"Another strategy, {name}", typical(seen, _lstms(language), ["blank"]), "s")
    yield Figure(f"Combined, {name} sentence", typical(unseen, ["combined"]), "s", 2)
    yield Figure(f"Combined, {name} passage", typical(passages[:REPEATS], ["combined"]), "s", 5)
    worksheet = [*sentences[-35:], *passages[-5:]]
    yield Figure(f"40 {name} questions, 5 of them passages", _solve_all(solver, worksheet), "s", 60)


def _scaling(solver: Solver, count: int) -> Iterator[Figure]:
    sentences, tenth = texts.sentences("en"), count // 10
    few, before = _solve_all(solver, sentences[:tenth]), _peak_gigabytes()
    many, after = _solve_all(solver, sentences[tenth : tenth + count]), _peak_gigabytes()
    yield Figure(f"{count} questions against {tenth}", many / few, "×", 11)
    yield Figure(f"Growth in peak memory over {count} questions", after - before, "GB", 0.1)
    yield _memory("Peak memory from Python", resource.RUSAGE_SELF)


def _memory(what: str, whose: int) -> Figure:
    is_halved = "bfloat16" in describe_machine()
    return Figure(what, _peak_gigabytes(whose), "GB", 5 if is_halved else 8)


def _solve_all(solver: Solver, questions: Sequence[Question]) -> float:
    return _seconds(deque, solver.solve_many(questions), 0)


def _lstms(language: Language) -> list[str]:
    return [name for name in LINE_UP[language] if CATALOGUE[name].family == "rnn"]


def _peak_gigabytes(whose: int = resource.RUSAGE_SELF) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(whose).ru_maxrss * unit / 1e9


if __name__ == "__main__":
    typer.run(goals)
