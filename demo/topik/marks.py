"""What each model answered to each question of a set."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine import Solver
from engine.messages import Language, Message
from engine.questions import Question
from engine.solution import COMBINED, Result

BATCH = 8  # questions; progress moves once a batch


class Progress(NamedTuple):
    model: str
    done: int
    total: int


@dataclass(eq=False)
class Marks:
    """A model enters once it has seen the whole set, so that no figure rests on a part of it."""

    by_model: dict[str, dict[Question, Result]] = field(default_factory=dict)  # weakest first
    problems: dict[str, Message] = field(default_factory=dict)  # why a model left questions out
    complete: bool = False
    stop: threading.Event | None = None  # of the run in progress

    def results(self, question: Question) -> list[Result]:
        return [marks[question] for marks in self.by_model.values() if question in marks]

    def disagree(self, question: Question) -> bool:
        return len({result.best for result in self.results(question)}) > 1

    def wrong(self, question: Question) -> bool:
        """Whether the strongest model misses the key."""
        results = self.results(question)
        return bool(results) and question.answer is not None and results[-1].pick != question.answer

    def cancel(self) -> None:
        if stop := self.stop:
            stop.set()

    def score(
        self,
        solver: Solver,
        questions: Sequence[Question],
        line_up: Callable[[Language], list[str]],
    ) -> Iterator[Progress]:
        """Go on from the last model that finished, until all have or `cancel` is called."""
        stop = self.stop = threading.Event()
        try:
            for model, share in _shares(questions, line_up).items():
                if model not in self.by_model and not stop.is_set():
                    yield from self._score_with(solver, model, share, stop)
            self.complete = not stop.is_set()
        finally:
            self.stop = None

    def _score_with(
        self, solver: Solver, model: str, questions: Sequence[Question], stop: threading.Event
    ) -> Iterator[Progress]:
        yield Progress(model, 0, len(questions))
        marks = {}
        solutions = solver.solve_many(questions, [model], stop=stop, batch_size=BATCH)
        for done, solution in enumerate(solutions, start=1):
            if solution.answer:
                marks[solution.question] = without_tokens(solution.answer)
            self.problems = self.problems | dict(solution.skipped)
            if done % BATCH == 0:
                yield Progress(model, done, len(questions))
        if not stop.is_set():
            self.by_model = self.by_model | {model: marks}  # a new dict, as others are reading


def without_tokens(result: Result) -> Result:
    """The scores alone, which are small enough to keep for thousands of questions."""
    return replace(result, readings=(), members=())


def _shares(
    questions: Sequence[Question], line_up: Callable[[Language], list[str]]
) -> dict[str, list[Question]]:
    """Each model's questions: those in its language. `combined` comes last."""
    shares: dict[str, list[Question]] = {}
    for question in questions:
        for model in line_up(question.language):
            shares.setdefault(model, []).append(question)
    return dict(sorted(shares.items(), key=lambda share: share[0] == COMBINED))
