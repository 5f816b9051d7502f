"""How often the worksheet check catches a wrong key, and how often it doubts a sound question.

python -m benchmarks.worksheet_flags FILE...
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

import typer

from engine import ClozeError, Question, Solver, read_questions
from engine.cli.console import Display
from engine.evaluation.metrics import wilson
from engine.evaluation.report import keyed_questions
from engine.solution import COMBINED
from engine.worksheet import Kind, judge

SPOILT_SHARE = 0.2

Kinds = tuple[Kind, ...]
Test = Callable[[Kinds], bool]

# A title, whether it counts the questions with wrong keys or the sound ones, and what it counts.
RATES: tuple[tuple[str, bool, Test], ...] = (
    ("Wrong keys caught as `wrong-key`", True, lambda kinds: Kind.WRONG_KEY in kinds),
    ("Wrong keys marked `not-judged`", True, lambda kinds: Kind.NOT_JUDGED in kinds),
    ("Wrong keys with no flag at all", True, lambda kinds: not kinds),
    ("Sound keys accused as `wrong-key`", False, lambda kinds: Kind.WRONG_KEY in kinds),
    ("Sound questions marked `not-judged`", False, lambda kinds: Kind.NOT_JUDGED in kinds),
    ("Sound questions with any flag", False, bool),
)


def spoil(questions: Sequence[Question], seed: int) -> list[Question]:
    """The same questions, with a fifth of the keys each moved to another choice."""
    dice, spoilt = random.Random(seed), list(questions)
    for place in dice.sample(range(len(spoilt)), round(SPOILT_SHARE * len(spoilt))):
        question = spoilt[place]
        others = [choice for choice in range(len(question.choices)) if choice != question.answer]
        spoilt[place] = replace(question, answer=dice.choice(others))
    return spoilt


def flags_of(questions: Sequence[Question], solver: Solver, display: Display) -> list[Kinds]:
    flags = []
    solutions = solver.solve_many(questions, [COMBINED])
    for solution in display.track(solutions, len(questions), "Checking"):
        if solution.answer is None or solution.answer.stand_in:
            raise ClozeError("combined lacks its best models, so the rates would mean nothing.")
        flags.append(judge(solution).kinds)
    return flags


def measure(
    questions: Sequence[Question], seed: int, solver: Solver, display: Display
) -> list[str]:
    """A cell for each of `RATES`."""
    given = spoil(questions, seed)
    is_wrong = [new != old for new, old in zip(given, questions, strict=True)]
    outcomes = list(zip(is_wrong, flags_of(given, solver, display), strict=True))
    return [
        _rate([counts(kinds) for wrong, kinds in outcomes if wrong == of_wrong])
        for _, of_wrong, counts in RATES
    ]


def _rate(hits: Sequence[bool]) -> str:
    if not hits:
        return "no questions"
    low, high = wilson(sum(hits), len(hits))
    return f"{sum(hits) / len(hits):.1%} ({sum(hits)} of {len(hits)}; {low:.1f}–{high:.1f})"


def main(
    files: Annotated[list[str], typer.Argument(help="Question files whose keys are right.")],
    seed: Annotated[int, typer.Option(help="Chooses the keys that are made wrong.")] = 0,
) -> None:
    """Print a Markdown table with a column for each file. Brackets hold the 95% interval."""
    sheets = [read_questions(file) for file in files]
    with Display() as display:
        solver = display.solver()
        columns = [measure(keyed_questions(sheet), seed, solver, display) for sheet in sheets]
    rows = [("", *(sheet.name for sheet in sheets)), ("---",) * (len(sheets) + 1)]
    for row in rows + list(zip((title for title, _, _ in RATES), *columns, strict=True)):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    try:
        typer.run(main)
    except ClozeError as error:
        raise SystemExit(str(error)) from error
