"""What bfloat16 does to the answers: python -m benchmarks.precision FILE..."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engine import ClozeError, Question, Solver, read_questions
from engine.evaluation.metrics import credit
from engine.evaluation.report import keyed_questions
from engine.evaluation.tables import markdown_table
from engine.solution import COMBINED, Result

COLUMNS = ("Set", "Model", "float32", "bfloat16", "Picks changed", "Widest lead overturned")

Answers = list[tuple[Result, ...]]  # for each question, the combined result and then its members


def precision(files: Annotated[list[Path], typer.Argument(help="Keyed question files.")]) -> None:
    """Compare the combined answer and its members in both precisions."""
    print(markdown_table(COLUMNS, []), end="")
    for file in files:
        questions = keyed_questions(read_questions(file))
        keys = [question.answer for question in questions if question.answer is not None]
        # A loaded model keeps its precision, so each gets a process of its own.
        with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
            exact, rounded = pool.map(_answer, [questions] * 2, ["float32", "bfloat16"])
        for pair in zip(zip(*exact, strict=True), zip(*rounded, strict=True), strict=True):
            print(f"| {' | '.join([file.stem, *compare(*pair, keys)])} |", flush=True)


def _answer(questions: Sequence[Question], precision: str) -> Answers:
    os.environ["CLOZE_PRECISION"] = precision
    answers = []
    for solution in Solver().solve_many(questions, [COMBINED]):
        if solution.answer is None or solution.answer.stand_in:
            raise ClozeError("combined lacks its transformers, so there is nothing to compare.")
        results = (replace(solution.answer, members=()), *solution.answer.members)
        answers.append(tuple(replace(result, readings=()) for result in results))
    return answers


def compare(exact: Sequence[Result], rounded: Sequence[Result], keys: Sequence[int]) -> list[str]:
    """A lead is how far the float32 pick's score was ahead of the choice that bfloat16 picks."""
    leads = [
        max(before.scores) - min(before.scores[choice] for choice in after.best)
        for before, after in zip(exact, rounded, strict=True)
        if before.best != after.best
    ]
    accuracies = (100 * sum(map(credit, each, keys)) / len(keys) for each in (exact, rounded))
    return [
        f"`{exact[0].model}`",
        *(f"{accuracy:.1f}" for accuracy in accuracies),
        f"{len(leads)} of {len(keys)}",
        f"{max(leads):.2f}" if leads else "",
    ]


if __name__ == "__main__":
    try:
        typer.run(precision)
    except ClozeError as error:
        raise SystemExit(str(error)) from error
