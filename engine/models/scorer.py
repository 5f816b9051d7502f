"""What every family of models offers to the solver."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from engine.questions.filling import Filled
from engine.tokens import Part, Reading

Pause = Callable[[], None]


def no_pause() -> None:
    """Carry straight on."""


class Suggestion(NamedTuple):
    word: str
    probability: float


class Scorer(Protocol):
    """Scorers are safe to call from several threads."""

    def read(
        self, questions: Sequence[Sequence[Filled]], parts: Part, pause: Pause = no_pause
    ) -> list[list[Reading]]:
        """A reading for each filled sentence of each question.

        `parts` is JOINT alone, HEAD alone, or CHOICE, CONTEXT or both. A model that gets more
        losses than were asked for at no cost returns them too. `pause` is called before each
        batch with no lock held: it may wait, or raise to cancel.
        """

    def suggest(self, text: str, count: int) -> list[Suggestion]:
        """The model's own best words for the first blank in `text`."""
