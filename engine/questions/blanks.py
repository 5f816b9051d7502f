"""Find a text's blanks, however they are spelt."""

import re
import string

from engine.questions.filling import BLANK

_LETTERS = frozenset(string.ascii_letters)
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
        rf"(?<![^\s\"“]){_RULES}",  # dashes or dots that stand apart
        _RULES,  # or that touch a word
        r"[㉠-㉭] | \[(?:\.{3}|…)\] | \*{3,} | [○◯]{2,} | (?<![\w?])\?{3,}",
        r"(?<!\S)(?:\.{3}|…|\.\ \.\ \.|(?:-\ ){2,}-)",  # an ellipsis that stands apart
        r"\(\ *(?:\d{1,2}|[A-E]|[가나다ㄱㄴㄷ])\ *\) | \[\d{1,2}\]",  # a gap's name alone
        r"(?<!\S)--(?![\w-])",
        r"(?<=[\w,]\ )\ {3,}(?=\ \w)",  # underlined spaces lose their line when copied
        r"(?<=[^\W\d_])(?:…|\.{3})(?=\s*\Z)",  # a sentence that trails off
    )
]
_PLAIN_SPELLINGS = [*_SPELLINGS[:4], re.compile(r"\.{5}|-{4}")]

_INLINE_CHOICES = re.compile(r"[(\[{][^()\[\]{}\n/|~]*+[/|~][^()\[\]{}\n]*+[)\]}]")


def mark_blanks(text: str) -> str:
    """The text with each blank written as BLANK."""
    for spelling in _SPELLINGS:
        marked, count = spelling.subn(_as_blank, text)
        if count:
            return marked
    return text


def _as_blank(match: re.Match[str]) -> str:
    """Dots are typed right up to English words. Underscores there mean part of a word."""
    if not match[0].endswith((".", "…")):
        return BLANK
    before, after = match.string[: match.start()][-1:], match.string[match.end() :][:1]
    return " " * (before in _LETTERS) + BLANK + " " * (after in _LETTERS)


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
