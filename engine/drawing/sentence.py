"""The small things that every drawing shows: a sentence, a choice's label, the key, a share."""

import re
from collections.abc import Iterator

from markupsafe import Markup

from engine.drawing.markup import say, tag
from engine.messages import Language, Message
from engine.questions import BLANK, Filled, Question, keys

KEY = Message("key", "정답")


def draw_sentence(filled: Filled, reach: int | None = None) -> Markup:
    """The choice is marked. Text more than `reach` characters away from it is left out."""
    return tag("span.cz-sentence", _stretches(filled, reach))


def blanks_marked(text: str) -> Filled:
    return Filled(text, tuple(blank.span() for blank in re.finditer(BLANK, text)))


def _stretches(filled: Filled, reach: int | None) -> Iterator[str]:
    position = 0
    for number, (start, end) in enumerate(filled.spans):
        yield _shorten(filled.text[position:start], reach, keep_start=number > 0, keep_end=True)
        yield tag("mark", filled.text[start:end])
        position = end
    yield _shorten(filled.text[position:], reach, keep_start=True, keep_end=False)


def _shorten(text: str, reach: int | None, *, keep_start: bool, keep_end: bool) -> str:
    if reach is None or len(text) <= reach * (keep_start + keep_end) * 1.25:
        return text
    start = text[:reach].rsplit(" ", 1)[0] if keep_start else ""
    end = text[-reach:].split(" ", 1)[-1] if keep_end else ""
    return f"{start} … {end}"


def label(question: Question, index: int) -> str:
    return keys.label(index, question.language)


def draw_label(question: Question, index: int) -> Markup:
    return tag("span.cz-label", label(question, index))


def draw_key_badge(question: Question, index: int, language: Language) -> Markup | None:
    return tag("span.cz-key", "✓ ", say(KEY, language)) if index == question.answer else None


def percent(share: float) -> str:
    """Rounding never claims that a model is certain."""
    return ">99%" if share >= 0.995 else "<1%" if share < 0.005 else f"{share:.0%}"


def text_width(text: str) -> int:
    """In Latin letters. From ① upwards, Hangul included, a character is as wide as two."""
    return sum(1 + (character >= "①") for character in text)
