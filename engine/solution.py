"""What the solver returns: a result for each model and strategy, and the answer drawn from them."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.messages import Message
from engine.questions.question import Question
from engine.tokens import Reading

if TYPE_CHECKING:
    import pandas as pd

COMBINED = "combined"
TIE_WIDTH = 1e-5  # scores closer than this differ by rounding alone
CLOSE_CALL = math.log(2)  # the pick is less than twice as likely as the runner-up


@dataclass(frozen=True)
class Result:
    """How one model ranks the choices under one strategy. Everything is in the choices' order."""

    model: str
    strategy: str
    scores: tuple[float, ...]  # higher wins
    readings: tuple[Reading, ...] = ()  # none for `combined`
    seconds: float = field(default=0.0, compare=False)  # the model's work, when it was first done
    members: tuple["Result", ...] = ()  # what `combined` is a weighted sum of
    stand_in: bool = False  # `combined` had to do without the models that it prefers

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

    @property
    def confidence(self) -> float | None:
        """The chance that the pick is right. Only `combined` knows it."""
        return max(self.shares) if self.members else None

    @property
    def close_call(self) -> bool:
        top, runner_up, *_ = sorted(self.scores, reverse=True)
        return top - runner_up < CLOSE_CALL

    @property
    def unknown(self) -> list[str]:
        """The words that are not in the model's vocabulary."""
        words = (r.text_of(token) for r in self.readings for token in r.tokens if token.unknown)
        return list(dict.fromkeys(words))

    @property
    def windowed(self) -> bool:
        """Whether the text was so long that only a window around the blank was read."""
        return any(r.window for r in self.readings) or any(m.windowed for m in self.members)

    def to_dict(self) -> dict[str, Any]:
        combined = {
            "close_call": self.close_call,
            "stand_in": self.stand_in,
            "members": [{"model": m.model, "strategy": m.strategy} for m in self.members],
        }
        return {
            "model": self.model,
            "strategy": self.strategy,
            "scores": list(self.scores),
            "shares": list(self.shares),
            "pick": self.pick,
            "unknown": self.unknown,
            "windowed": self.windowed,
        } | (combined if self.members else {})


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

    def _repr_html_(self) -> str:
        from engine.drawing import notebook_html  # which imports this module

        return notebook_html(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `cloze solve --json` and the HTTP endpoint give it."""
        return {
            "text": self.question.text,
            "choices": list(self.question.choices),
            "key": self.question.answer,
            "pick": self.pick,
            "picked_by": self.answer and self.answer.model,
            "confidence": self.answer and self.answer.confidence,
            "results": [result.to_dict() for result in self.results],
            "skipped": [{"model": model, "reason": str(why)} for model, why in self.skipped],
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each model, strategy and choice."""
        import pandas as pd  # slow to import, and seldom needed

        rows = (
            (result.model, result.strategy, choice, score, share, index == result.pick)
            for result in self.results
            for index, (choice, score, share) in enumerate(
                zip(self.question.choices, result.scores, result.shares, strict=True)
            )
        )
        columns = ["model", "strategy", "choice", "score", "share", "picked"]
        return pd.DataFrame(rows, columns=columns)
