"""Find a text's blanks, however they are spelt, and the part of a choice that goes in each."""

import re
from collections.abc import Sequence

from engine.questions.filling import BLANK, PART_SEPARATOR

_MARK = r"(?:\d{1,3}|[A-Ea-e]|[㉠-㉭ⓐ-ⓔ①-⑩])"  # the name of a numbered or lettered gap
_LINE = r"(?:(?<!_)_{1,2}(?:\ _{1,2}(?!_))+|_{2,}|(?<![\w\\])_(?!\w)|(?:\\_){2,}|[▁‗]{2,})"
_DASHES = r"(?:[-‐‑–−]{3,}|[—―─━ㅡ]{2,})"
_DOTS = r"(?:\.{4,}|…{2,}\.*|⋯{2,}|…\.{2,}|·{3,}|\.(?:\ \.){4,})"

_UNDERSCORES = rf"""
      [(\[]\ *{_LINE}\ *[)\]] | \(\ +\)
    | _+\ ?\({_MARK}\)\ ?_+ | _+(?:\d{{1,3}}|[㉠-㉭])_+(?![^\W가-힣])
    | (?:(?:\({_MARK}\)|\[{_MARK}\]|[㉠-㉭])\ ?)?{_LINE}(?:\(\d{{1,2}}\))?
"""
_BRACKETS = rf"""
      \(\s*(?:\?|[㉠-㉭ⓐ-ⓔ]|\.{{2,}}|…+|{_DASHES})?\s*\) | \[\s*(?:\?|[㉠-㉭]|{_DASHES})?\s*\]
    | \{{\ *\}} | <\ +> | 【\s*】 | 〔\s*〕 | 〈\s*〉 | [□☐⬜]+(?:\ [□☐⬜]+)*
"""
_WORDS = r"(?i:[\[<({]{1,2}\ ?(?:mask|blank|gap|빈\ ?칸)\ ?\d?\ ?/?[\]>)}]{1,2})|\bBLANK\b"
_RULES = rf"(?:\({_MARK}\)\ ?)?(?:{_DASHES}|{_DOTS})"

# The first spelling that occurs is the text's own, so that an ellipsis or a dash is a blank only
# where nothing else is.
_SPELLINGS = [
    re.compile(pattern, re.VERBOSE)
    for pattern in (
        _UNDERSCORES,
        _WORDS,
        _BRACKETS,
        rf"(?<![^\s\"“]){_RULES}",
        _RULES,
        r"[㉠-㉭] | \[(?:\.{3}|…)\] | \*{3,} | [○◯]{2,} | \?{3,}(?<![\w]\?\?\?)",
        r"(?<!\S)(?:\.{3}|…|\.\ \.\ \.|(?:-\ ){2,}-)",
        r"\(\ *(?:\d{1,2}|[A-E]|[가나다ㄱㄴㄷ])\ *\)(?<=.{4}) | \[\d{1,2}\]",
        r"(?<!\S)--(?![\w-])",
        r"(?<=[\w,]\ )\ {3,}(?=\ \w)",  # underlined spaces lose their line when copied
    )
]
_PLAIN_SPELLINGS = _SPELLINGS[:4]

_INLINE_CHOICES = re.compile(r"[(\[{][^()\[\]{}\n/|~]*+[/|~][^()\[\]{}\n]*+[)\]}]")

_PART_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        r" \.\. ",
        r" ?(?:\.(?: ?\.)+|[…⋯‥]+|·{2,}) ?",
        r" [/|] ",
        r" (?:-+|[–—―−~]) ",
        r" ?; ?",
        r", ",
        r"/",
        r"\t+| {2,}",
        r"[–—―]|--+",
        r",",
        r"-",
    )
]
_PART_NAME = re.compile(r"(?:^|(?<=\s))(?:[㉠-㉭]:?|\([㉠-㉭]\)) *")


def mark_blanks(text: str) -> str:
    """The text with each blank written as BLANK."""
    for spelling in _SPELLINGS:
        marked, count = spelling.subn(BLANK, text)
        if count:
            return marked
    return text


def count_blanks(text: str) -> int:
    return mark_blanks(text).count(BLANK)


def has_blank(text: str) -> bool:
    """Whether the text has something that can hardly be anything but a blank."""
    return any(spelling.search(text) for spelling in _PLAIN_SPELLINGS)


def may_have_blank(text: str) -> bool:
    return any(spelling.search(text) for spelling in _SPELLINGS)


def has_inline_choices(text: str) -> bool:
    """As in "She (go / goes) home", or GIFT's "She {~go =goes} home"."""
    return bool(_INLINE_CHOICES.search(text))


def may_have_gap(text: str) -> bool:
    return may_have_blank(text) or has_inline_choices(text)


def mark_parts(choices: Sequence[str], blanks: int) -> tuple[str, ...]:
    """The choices with PART_SEPARATOR between the parts for each blank."""
    if blanks < 2:
        return tuple(choices)
    choices = [_PART_NAME.sub("  ", choice).strip() for choice in choices]
    # A separator that suits every choice beats one that a single choice happens to contain.
    separators = sorted(
        _PART_SEPARATORS, key=lambda one: -sum(bool(_parts(c, one, blanks)) for c in choices)
    )
    if not all(_parts(choice, _PART_SEPARATORS[-1], blanks) for choice in choices):
        separators.remove(_PART_SEPARATORS[-1])  # the hyphen of "second-hand" parts nothing
    return tuple(_joined(choice, separators, blanks) for choice in choices)


def _joined(choice: str, separators: Sequence[re.Pattern[str]], blanks: int) -> str:
    splits = (_parts(choice, separator, blanks) for separator in separators)
    return PART_SEPARATOR.join(next(filter(None, splits), [choice]))


def _parts(choice: str, separator: re.Pattern[str], blanks: int) -> list[str]:
    parts = [part.strip() for part in separator.split(choice)]
    return parts if len(parts) == blanks and all(parts) else []
