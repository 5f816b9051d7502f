"""What the names in a header row mean, in English and Korean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from engine.questions.blanks import has_blank
from engine.questions.characters import clean

TEXT = re.compile(
    r"(?:cloze|question|gap)?(?:questions?|sentences?|text|stem|prompt|passage|cloze|item)|q"
    r"|(?:문제|문항|빈칸)?(?:문제|문장|문항|질문|지문|본문|내용|예문)"
)
KEY = re.compile(
    r"(?:correct|right)?(?:answer|ans|key|solution)(?:key|index|idx|letter|number|no|text)?"
    r"|(?:correct|right)(?:option|choice|word)?|label|gold|(?:정답|답|답안|해답)(?:번호|기호)?"
)
ID = re.compile(r"(?:question|item|q)?(?:id|no|nr|num|number)|(?:문제|문항)?번호|순번|연번")
ALL_CHOICES = re.compile(r"(?:answer)?(?:choices|options|alternatives|answers)|보기|선택지|선지")
REMARK = re.compile(
    r".*(?:flag|reason|model|note|comment|explanation|level|topic|unit|point|source|difficulty"
    r"|category|translation|type|tag|표시|이유|사유|모델|비고|메모|해설|난이도|단원|배점|출처|유형).*"
)
WRONG = re.compile(r"(?:distractor|wrong|incorrect|오답)(?:answer|choice|option)?[a-j\d]?")

_SENTENCE = re.compile(r" \S++ \S++(?<=[.?!])\s*$")
_CHOICE = re.compile(
    r"(?P<stem>(?:answer)?(?:choice|option|opt|answer|ans|alternative|alt|response|candidate|word"
    r"|ending|보기|선택지|선택|선지|답지|답안|답)|[aco](?=\d)|)(?P<sign>\d{1,2}|[a-z가나다라마])번?"
)


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """So that "Option (A)" is "optiona", "보기 ①" is "보기1", and "Key (A-D)" is "key"."""
    name = re.sub(r"(?<=\S) ?\([^()]{2,}\)", "", clean(name[:60])).strip()
    return (
        "no" if name == "#" else re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())
    )


def named(pattern: re.Pattern[str], names: Sequence[str]) -> list[int]:
    return [index for index, name in enumerate(names) if pattern.fullmatch(plain(name))]


def choice_columns(names: Sequence[str]) -> list[int]:
    """The longest series such as A, B, C or option1, option2, in the order of its signs."""
    series: dict[tuple[str, bool], dict[int, int]] = {}
    for index, name in enumerate(names):
        if match := _CHOICE.fullmatch(plain(name)):
            positions = series.setdefault((match["stem"], match["sign"].isdigit()), {})
            positions.setdefault(_position(match["sign"]), index)
    longest = max(map(_unbroken, series.values()), key=len, default=[])
    return longest if len(longest) > 1 else []


def counts_from_0(names: Sequence[str]) -> bool:
    """As with option0, option1."""
    return any(plain(names[index]).endswith("0") for index in choice_columns(names)[:1])


def is_header(cells: Sequence[str]) -> bool:
    if any(has_blank(cell) or _SENTENCE.search(cell) for cell in cells):
        return False  # a question, whose choices might be "answer" and "text"
    has_choices = choice_columns(cells) or named(ALL_CHOICES, cells) or named(WRONG, cells)
    return bool(named(TEXT, cells)) + bool(named(KEY, cells)) + bool(has_choices) > 1


def _position(sign: str) -> int:
    return int(sign) if sign.isdigit() else "가나다라마".find(sign) + 1 or ord(sign) - ord("a") + 1


def _unbroken(columns: dict[int, int]) -> list[int]:
    first = 0 if 0 in columns else 1
    end = first
    while end in columns:
        end += 1
    return [columns[position] for position in range(first, end)]
