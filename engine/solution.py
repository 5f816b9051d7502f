"""What the solver returns: a result for each model and strategy, and the answer drawn from them."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.messages import Message
from engine.questions.question import Question
from engine.tokens import Reading

if TYPE_CHECKING:
    import pandas as pd

COMBINED = "combined"
TIE_WIDTH = 1e-5  # scores closer than this differ by rounding alone


@dataclass(frozen=True)
class Result:
    """How one model ranks the choices under one strategy. Everything is in the choices' order."""

    model: str
    strategy: str
    scores: tuple[float, ...]  # higher wins
    readings: tuple[Reading, ...] = ()  # none for `combined`

    @property
    def best(self) -> tuple[int, ...]:
        """The winning choice, or all of those that tie."""
        top = max(self.scores)
        return tuple(i for i, score in enumerate(self.scores) if top - score < TIE_WIDTH)

    @property
    def pick(self) -> int | None:
        return self.best[0] if len(self.best) == 1 else None

    @property
    def shares(self) -> tuple[float, ...]:
        """The softmax of the scores. Only for `combined` is it a calibrated confidence."""
        weights = [math.exp(score - max(self.scores)) for score in self.scores]
        return tuple(weight / sum(weights) for weight in weights)


class Cell(NamedTuple):
    model: str
    strategy: str


class Skipped(NamedTuple):
    """A model that has no part in the answer."""

    model: str
    reason: Message


@dataclass(frozen=True)
class Solution:
    question: Question
    results: tuple[Result, ...]
    answer: Result | None  # `combined`, or else the one result that stands in for it
    skipped: tuple[Skipped, ...] = ()
    pending: tuple[Cell, ...] = ()  # still to come, while results are streamed

    @property
    def pick(self) -> int | None:
        return self.answer.pick if self.answer else None

    def to_frame(self) -> "pd.DataFrame":
        """A row for each model, strategy and choice."""
        import pandas as pd  # slow to import, and seldom needed

        return pd.DataFrame(
            (result.model, result.strategy, choice, score, share, index == result.pick)
            for result in self.results
            for index, (choice, score, share) in enumerate(
                zip(self.question.choices, result.scores, result.shares, strict=True)
            )
        ).set_axis(["model", "strategy", "choice", "score", "share", "picked"], axis="columns")
