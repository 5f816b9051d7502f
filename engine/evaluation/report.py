"""Turn the solutions of a keyed question set into a figure for each model and strategy."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.evaluation.metrics import calibration_error, credit, wilson
from engine.messages import ClozeError, Message
from engine.questions import Question, Row, Sheet
from engine.solution import Cell, Result, Skipped, Solution

STAND_IN = "combined-stand-in"  # its accuracy must never pass for that of `combined`

_NO_KEY = Message("It has no key.", "정답이 없습니다.")


@dataclass(frozen=True)
class Measurement:
    model: str
    strategy: str
    questions: int
    accuracy: float  # percent
    low: float  # and `high`: the 95% interval
    high: float
    seconds: float  # for all the questions, without loading
    calibration_error: float | None  # only for the combined answer

    @property
    def seconds_each(self) -> float:
        return self.seconds / self.questions


@dataclass(frozen=True)
class Report:
    measurements: tuple[Measurement, ...]
    skipped: Counter[Skipped]  # how many questions each model left out, and why


@dataclass
class _Tally:
    credits: list[float] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    seconds: float = 0.0

    def add(self, result: Result, answer: int) -> None:
        self.credits.append(credit(result, answer))
        self.seconds += result.seconds
        if result.confidence is not None:
            self.confidences.append(result.confidence)

    def measurement(self, cell: Cell) -> Measurement:
        correct, total = sum(self.credits), len(self.credits)
        error = calibration_error(self.confidences, self.credits) if self.confidences else None
        low, high = wilson(correct, total)
        return Measurement(*cell, total, 100 * correct / total, low, high, self.seconds, error)


def measure(solutions: Iterable[Solution]) -> Report:
    """The solutions are read as they come and not kept, so a long file needs no more memory."""
    tallies: defaultdict[Cell, _Tally] = defaultdict(_Tally)
    skipped: Counter[Skipped] = Counter()
    for solution in solutions:
        if solution.question.answer is None:
            raise ClozeError("Accuracy can be measured only on questions that have a key.")
        skipped.update(solution.skipped)
        for result in solution.results:
            cell = Cell(STAND_IN if result.stand_in else result.model, result.strategy)
            tallies[cell].add(result, solution.question.answer)
    if not tallies:
        raise ClozeError(next(iter(skipped)).reason if skipped else "There are no questions.")
    return Report(tuple(tally.measurement(cell) for cell, tally in tallies.items()), skipped)


def keyed_questions(sheet: Sheet) -> list[Question]:
    questions = [question for question in sheet if question.answer is not None]
    if not questions:
        raise ClozeError(
            f"No question in {sheet.name} has a key; add an 'answer' column or 'Answer: B' lines."
        )
    return questions


def unusable_rows(sheet: Sheet) -> list[tuple[Row, Message]]:
    """The rows that `keyed_questions` leaves out, each with its reason."""
    return [
        (row, row.fault or _NO_KEY)
        for row in sheet.rows
        if row.question is None or row.question.answer is None
    ]
