"""All that decides what the Solve tab shows, and the link that restores it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import parse_qs, urlencode

from engine.messages import ClozeError, Language
from engine.questions import (
    NoChoices,
    Question,
    format_question,
    language_of,
    parse_question,
    parse_sentence,
)
from engine.solution import Cell


@dataclass(frozen=True)
class View:
    text: str  # the two boxes, as typed
    choices: str = ""
    models: tuple[str, ...] = ()
    strategies: tuple[str, ...] = ()
    focus: Cell | None = None  # whose tokens are shown
    difference: bool = False

    def read(self) -> Question | str:
        """The question, or the bare sentence if no choices were given."""
        try:
            return parse_question(self.text, self.choices)
        except NoChoices:
            return parse_sentence(self.text)

    @property
    def language(self) -> Language:
        with suppress(ClozeError):
            asked = self.read()
            return language_of(asked) if isinstance(asked, str) else asked.language
        return language_of(self.text)

    def after(self, earlier: "View") -> Self:
        """Carry the focus over, or move it to what has just been ticked."""
        if self.language != earlier.language:
            return self
        model, strategy = earlier.focus or ("", "")
        model = _newest(self.models, earlier.models) or model
        strategy = _newest(self.strategies, earlier.strategies) or strategy
        return replace(self, focus=Cell(model, strategy) if model or strategy else None)

    def to_link(self) -> str:
        """For the part of an address after `#`, which browsers do not send when they open it."""
        fields = {
            "text": self.text,
            "choices": self.choices,
            "model": self.models,
            "strategy": self.strategies,
            "focus": self.focus or (),
            "view": "difference" if self.difference else "loss",
        }
        return urlencode({"v": 1, **fields}, doseq=True)

    @classmethod
    def from_link(cls, link: str) -> Self | None:
        fields = parse_qs(link.removeprefix("#"), keep_blank_values=True)
        if "text" not in fields:
            return None
        focus = fields.get("focus", [])
        return cls(
            fields["text"][0],
            fields.get("choices", [""])[0],
            tuple(fields.get("model", ())),
            tuple(fields.get("strategy", ())),
            Cell(*focus) if len(focus) == 2 else None,
            fields.get("view") == ["difference"],
        )

    @classmethod
    def of(cls, question: Question) -> Self:
        """The question as a person would type it, in the shortest form that reads back."""
        marked = [c + "*" * (i == question.answer) for i, c in enumerate(question.choices)]
        for separator in (" / ", "\n"):
            if _own_question(question.text, separator.join(marked)) == question:
                return cls(question.text, separator.join(marked))
        return cls(format_question(question))


def is_fresh_paste(text: str, choices: str, earlier: View) -> bool:
    """Whether a whole question has replaced the sentence, above the last question's choices."""
    leftover = bool(choices) and choices == earlier.choices
    return leftover and bool(_own_question(text)) and not _own_question(earlier.text)


def _own_question(text: str, choices: str = "") -> Question | None:
    with suppress(ClozeError):
        return parse_question(text, choices)
    return None


def _newest(now: Sequence[str], before: Sequence[str]) -> str | None:
    return next((name for name in now if name not in before), None)
