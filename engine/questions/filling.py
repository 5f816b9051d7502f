"""Put a choice into a text's blanks."""

import re
from typing import NamedTuple

from engine.messages import Language
from engine.questions.english import settle_article, settle_capital
from engine.questions.korean import settle_particle

BLANK = "____"
PART_SEPARATOR = " .. "

Span = tuple[int, int]


class Filled(NamedTuple):
    """A completed text, and the characters that the choice put there: one span a blank."""

    text: str
    spans: tuple[Span, ...]


def fill(text: str, choice: str) -> Filled:
    """An article or particle that adapts to the choice lies inside the choice's span."""
    filled, *rests = text.split(BLANK)
    parts = choice.split(PART_SEPARATOR) if len(rests) > 1 else [choice]
    spans: list[Span] = []
    for part, rest in zip(parts, rests, strict=True):
        filled, part, rest = _settle(filled, part, rest, spans[-1][1] if spans else 0)
        spans.append((len(filled), len(filled) + len(part)))
        filled += part + rest
    return Filled(filled, tuple(spans))


def _settle(before: str, part: str, after: str, fixed: int) -> tuple[str, str, str]:
    """Make a part agree with its neighbours. Earlier parts end at `fixed`, and stay as they are."""
    lead, part = settle_article(before[fixed:], _attach(before, part, after))
    before = before[:fixed] + lead
    part, after = settle_particle(settle_capital(before, part), after)
    if part[-1] in ".?!" and after[:1] == "." and after[:2] != "..":
        after = after[1:]  # the choice brings its own full stop
    return before, part, after


def _attach(before: str, part: str, after: str) -> str:
    """Inside a word, the hyphen of "-ing" or "un-" only shows which side joins."""
    if part[0] == "-" and part[1:2].isalpha() and before[-1:].isalpha():
        return part[1:]
    if part[-1] == "-" and part[-2:-1].isalpha() and after[:1].isalpha():
        return part[:-1]
    return part


def language_of(text: str) -> Language:
    """A Hangul syllable weighs as much as three Latin letters."""
    hangul, latin = (len(re.findall(script, text)) for script in ("[가-힣]", "[A-Za-z]"))
    return "ko" if 3 * hangul > latin else "en"
