"""What a scorer returns for one filled sentence."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import NamedTuple

from engine.questions.filling import Filled, Span


class Part(Flag):
    """The pieces of work that a scorer can do apart, so that none is done unasked or twice."""

    CHOICE = auto()  # the loss of the choice's tokens
    CONTEXT = auto()  # the loss of every other token
    JOINT = auto()  # the loss of the choice's tokens, all masked at once
    HEAD = auto()  # the fine-tuned head's logit


class Token(NamedTuple):
    """Characters of the filled sentence that a model reads as one. Tokens never overlap."""

    start: int
    end: int
    word: int  # the pieces of one word share this number
    in_choice: bool
    unknown: bool  # not in the model's vocabulary
    loss: float | None = None  # in nats; None where it was not asked for


@dataclass(frozen=True)
class Reading:
    """One model's view of one filled sentence."""

    sentence: Filled
    tokens: tuple[Token, ...]
    logit: float | None = None
    window: Span | None = (
        None  # set when the text was too long, and only these characters were read
    )

    def text_of(self, token: Token) -> str:
        return self.sentence.text[token.start : token.end]

    def merge(self, later: "Reading") -> "Reading":
        """Add the losses that only `later` has. Known ones stay, so that the sums agree."""
        tokens = tuple(
            new if old.loss is None else old
            for old, new in zip(self.tokens, later.tokens, strict=True)
        )
        return Reading(self.sentence, tokens, self.logit, self.window)
