"""A question: a text with blanks, and the choices that may fill them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.messages import Language
from engine.questions.filling import Filled, fill, language_of


@dataclass(frozen=True)
class Question:
    """Each blank in `text` is `____`; a choice for two blanks is `first .. second`."""

    text: str
    choices: tuple[str, ...]
    answer: int | None = None
    id: str = field(default="", compare=False)
    details: Mapping[str, str] = field(default_factory=dict, compare=False)

    @cached_property
    def fillings(self) -> tuple[Filled, ...]:
        return tuple(fill(self.text, choice) for choice in self.choices)

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filling.text for filling in self.fillings)

    @cached_property
    def language(self) -> Language:
        return language_of(" ".join((self.text, *self.choices)))
