"""A question: a text with blanks, and the choices that may fill them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from engine.messages import Language
from engine.questions import faults
from engine.questions.characters import one_line, tidy
from engine.questions.filling import BLANK, PART_SEPARATOR, Filled, fill_all, language_of
from engine.questions.limits import MAX_CHARACTERS, MAX_CHOICES

LETTERS = "ABCDEFGHIJ"

_UNDERSCORES = re.compile("_{3,}")
_BRACKETED_BLANK = re.compile(rf"[(\[] ?{BLANK} ?[)\]]")


@dataclass(frozen=True)
class Question:
    """Each blank in `text` is `____`; a choice for two blanks is `first .. second`.

    Spacing and Unicode forms are normalised. Anything short of a blank and 2 to 10 distinct
    choices raises ClozeError.
    """

    text: str
    choices: tuple[str, ...]
    answer: int | None = None
    id: str = field(default="", compare=False)
    details: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", checked_text(self.text))
        object.__setattr__(self, "choices", tuple(map(one_line, self.choices)))
        check_length(len(self.text) + sum(map(len, self.choices)))
        _check_choices(self.choices)
        for choice in self.choices:
            _check_parts(choice, self.blanks)
        if self.answer is not None and self.answer not in range(len(self.choices)):
            raise faults.unknown_key(str(self.answer))

    @property
    def blanks(self) -> int:
        return self.text.count(BLANK)

    @cached_property
    def fillings(self) -> tuple[Filled, ...]:
        return fill_all(self.text, self.choices)

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filling.text for filling in self.fillings)

    @cached_property
    def language(self) -> Language:
        return language_of(" ".join((self.text, *self.choices)))


def checked_text(text: str) -> str:
    """A question's text in its normal form."""
    text = _UNDERSCORES.sub(BLANK, tidy(text))
    check_length(len(text))
    while _BRACKETED_BLANK.search(text):
        text = tidy(_UNDERSCORES.sub(BLANK, _BRACKETED_BLANK.sub(BLANK, text)))
    if not text:
        raise faults.empty()
    if BLANK not in text:
        raise faults.no_blank()
    if not any(map(str.isalnum, text)):
        raise faults.only_blank()
    return text


def check_length(length: int, allowance: int = 0) -> None:
    if length > MAX_CHARACTERS + allowance:
        raise faults.too_long(length)


def _check_choices(choices: tuple[str, ...]) -> None:
    if not any(choices):
        raise faults.no_choices()
    if len(choices) == 1:
        raise faults.one_choice(choices[0])
    if len(choices) > MAX_CHOICES:
        raise faults.too_many_choices(len(choices))
    for index, choice in enumerate(choices):
        if not choice:
            raise faults.empty_choice(LETTERS[index])
        if choice in choices[:index]:
            raise faults.duplicate_choices(choice)


def _check_parts(choice: str, blanks: int) -> None:
    if _UNDERSCORES.search(choice):
        raise faults.blank_in_choice(choice)
    parts = len(choice.split(PART_SEPARATOR))
    if parts != blanks:
        raise faults.parts_differ(choice, parts, blanks)
