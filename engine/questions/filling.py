"""Put a choice into a text's blanks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.messages import Language
from engine.questions.english import settle_article, settle_capital
from engine.questions.korean import settle_particle

BLANK = "____"
PART_SEPARATOR = " .. "

_NOTHING = re.compile(
    r"[Øø∅]|(?i:\(?(?:no|zero) (?:article|preposition)\)?|\((?:nothing|no word)\))"
)
_DASHES = ("-", "--", "–", "—")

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


def fill_all(text: str, choices: Sequence[str]) -> tuple[Filled, ...]:
    """Where one choice is to leave the blank empty, every span takes in a neighbouring word.

    No span is empty then, and all of them end at the same place, so their scores compare.
    """
    pieces = text.split(BLANK)
    columns = [
        list(parts) for parts in zip(*(c.split(PART_SEPARATOR) for c in choices), strict=True)
    ]
    for index, parts in enumerate(columns):
        if nothing := _words_for_nothing(parts):
            pieces[index], left, right, pieces[index + 1] = _neighbour(*pieces[index : index + 2])
            alone = (left + right).strip()
            columns[index] = [alone or p if p in nothing else left + p + right for p in parts]
    rows = zip(*columns, strict=True)
    return tuple(fill(BLANK.join(pieces), PART_SEPARATOR.join(parts)) for parts in rows)


def _words_for_nothing(parts: list[str]) -> list[str]:
    """A dash means "no word" among words, but is itself among punctuation marks."""
    among_words = all(part in _DASHES or any(map(str.isalpha, part)) for part in parts)
    return [p for p in parts if _NOTHING.fullmatch(p) or (among_words and p in _DASHES)]


def _neighbour(before: str, after: str) -> tuple[str, str, str, str]:
    """The two texts, with the word after the blank, or else the one before, cut off between."""
    if (word := re.match(r" ?[\w'’]+", after)) and not before[-1:].isalpha():
        return before, "", word[0], after[word.end() :]
    start = word.start() if (word := re.search(r"\b[\w'’]+ ?$", before)) else len(before)
    return before[:start], before[start:], "", after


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
