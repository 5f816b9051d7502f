"""Put a choice into a text's blanks."""

import re
from typing import NamedTuple

from engine.messages import Language

BLANK = "____"
PART_SEPARATOR = " .. "

Span = tuple[int, int]


class Filled(NamedTuple):
    """A completed text, and the characters that the choice put there: one span a blank."""

    text: str
    spans: tuple[Span, ...]


def fill(text: str, choice: str) -> Filled:
    filled, *rests = text.split(BLANK)
    parts = choice.split(PART_SEPARATOR) if len(rests) > 1 else [choice]
    spans = []
    for part, rest in zip(parts, rests, strict=True):
        spans.append((len(filled), len(filled) + len(part)))
        filled += part + rest
    return Filled(filled, tuple(spans))


def language_of(text: str) -> Language:
    return (
        "ko" if 3 * len(re.findall("[가-힣]", text)) > len(re.findall("[A-Za-z]", text)) else "en"
    )
