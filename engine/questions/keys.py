"""Read a key that is written as B, 2, ② or the choice's own text."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.messages import Language
from engine.questions import faults
from engine.questions.characters import one_line
from engine.questions.question import LETTERS

CIRCLED = tuple("".join(chr(ord(first) + index) for index in range(10)) for first in "①➀❶⑴ⓐⒶ㉮㉠")
ALPHABETS = (LETTERS, LETTERS.lower(), "가나다라마바사아자차", "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊ")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")

_POSITIONS = {
    sign: index for signs in (*ALPHABETS, *CIRCLED, ROMAN) for index, sign in enumerate(signs)
}
_LABEL = re.compile(
    r"(?:(?i:option|choice|선택지|보기) ?)?[(\[]?"
    r"(?:(?P<number>[0-9]{1,2})(?:[.,]0+)?(?![0-9])|(?P<sign>[ivx]{2,4}\b|\w|[^\x00-\x7f]))"
    r"(?P<end> ?번(?:입니다)?\.?|[)\].:]*)(?P<rest>.*)"
)

Style = Literal["label", "text"]


class Readings(NamedTuple):
    """The choice that a key names when taken as a label, and when taken as the choice's text."""

    label: int | None
    text: int | None


def label(index: int, language: Language) -> str:
    """A choice's label as exams in that language print it: B or ②."""
    return CIRCLED[0][index] if language == "ko" else LETTERS[index]


def read_key(key: str, choices: Sequence[str], first: int = 1, style: Style | None = None) -> int:
    """`first` is the number of the first choice. `style` settles a key that reads both ways."""
    label, text = readings(key, choices, first)
    if label is not None and text is not None and label != text:
        if style is None:
            raise faults.ambiguous_key(key, LETTERS[label], LETTERS[text])
        return label if style == "label" else text
    if (index := label if text is None else text) is None:
        raise faults.unknown_key(key)
    return index


def readings(key: str, choices: Sequence[str], first: int = 1) -> Readings:
    key = one_line(key)
    label = _as_label(key, choices, first)
    if key in choices:
        return Readings(label, choices.index(key))
    return Readings(label, _as_loose_text(key, choices) if label is None else None)


def names_a_choice(cell: str, choices: Sequence[str]) -> bool:
    """Whether a cell is a key. An "a" beside "the", or a 3 beside a 5, is just another choice."""
    label, text = readings(cell, choices)
    if text is not None or cell == "0":
        return cell in choices or not all(map(str.isdigit, choices))
    if cell.isdigit():
        return label is not None and not all(map(str.isdigit, choices))
    is_word = cell in ("a", "i", "I", "가", "나", "다") and all(
        len(choice) < 5 for choice in choices
    )
    return label is not None and not is_word


def key_number(key: str) -> int | None:
    """The value of a key that is a bare number, which may count from 0 or from 1."""
    match = re.fullmatch(r"([0-9]{1,2})(?:[.,]0+)?", key.strip())
    return int(match[1]) if match else None


def _as_label(key: str, choices: Sequence[str], first: int) -> int | None:
    if not (match := _LABEL.fullmatch(key)):
        return None
    if match["number"]:
        index = int(match["number"]) - (1 if key_number(key) is None else first)
    elif match["sign"] == "i" and len(choices) > LETTERS.index("I"):
        index = LETTERS.index("I")
    else:
        index = _POSITIONS.get(match["sign"], -1)
    if index not in range(len(choices)):
        return None
    rest = match["rest"]  # "B. dog" repeats the choice, and both halves must agree
    is_apart = bool(match["end"]) or not (rest[:1].isalnum() and key[0].isalpha())
    return index if not rest or (is_apart and _loose(rest) == _loose(choices[index])) else None


def _as_loose_text(key: str, choices: Sequence[str]) -> int | None:
    matches = [index for index, choice in enumerate(choices) if _loose(choice) == _loose(key)]
    return matches[0] if len(matches) == 1 and _loose(key) else None


def _loose(text: str) -> list[str]:
    """The words alone, without case or punctuation."""
    return re.findall(r"\w+", text.casefold())
