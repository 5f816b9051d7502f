"""Find choices that stand in brackets inside their sentence: "She (go / goes) home"."""

import re

from engine.questions import faults
from engine.questions.blanks import count_blanks, has_blank, may_have_blank
from engine.questions.english import OPEN_ARTICLE
from engine.questions.filling import BLANK
from engine.questions.korean import OPEN_PARTICLE
from engine.questions.pasting.lists import BRACKETED, Split, read_list
from engine.questions.pasting.stems import SENTENCE_END

_BLANK_BEFORE = re.compile(r"(?:__|--|\.\.|……|[(\[] *[)\]]) ?$")
_BLANK_AFTER = re.compile(r" ?(?:__|--|\.\.|……|[(\[] *[)\]])")


def split_inline(text: str) -> Split | None:
    """The brackets stand for the blank, or else go with the blank that the text has."""
    groups = _groups(text, "/|") or [g for g in BRACKETED.finditer(text) if _is_list(g)]
    if has_blank(text):
        groups = [group for group in groups if _goes_with_blank(group)]
    if not groups:
        return None
    if len(groups) > 1:
        raise faults.several_questions()
    stem = close_up(text[: groups[0].start()], text[groups[0].end() :])
    return stem, read_list(groups[0][1], count_blanks(stem))


def close_up(before: str, after: str) -> str:
    """The sentence once its bracketed choices are taken from between these two halves."""
    is_last = not after.strip(" .")
    if not (has_blank(before + " " + after) or (is_last and may_have_blank(before))):
        return before + BLANK + after
    return before.rstrip() + ("" if is_last and SENTENCE_END.search(before) else after)


def _groups(text: str, separators: str) -> list[re.Match[str]]:
    return [group for group in BRACKETED.finditer(text) if set(group[1]) & set(separators)]


def _is_list(group: re.Match[str]) -> bool:
    """Commas and "or" also occur in asides, such as "(a nurse, I think)" or "(Paris, France)"."""
    items = re.split(r"[,;] ?| or ", group[1].strip())
    is_last = not group.string[group.end() :].strip() and has_blank(group.string)
    are_words = all(re.fullmatch(r"[a-z'’가-힣-]+", item) for item in items)
    return len(items) > 1 and (is_last or are_words or _is_beside_blank(group) or len(items) > 2)


def _is_beside_blank(group: re.Match[str]) -> bool:
    return bool(_BLANK_BEFORE.search(group.string[: group.start()][-20:]))


def _goes_with_blank(group: re.Match[str]) -> bool:
    """Not "(이/가)" or "(a/an)" beside the blank, nor an aside such as "(Paris, 1870)"."""
    before, after = group.string[: group.start()], group.string[group.end() :]
    if _is_beside_blank(group):
        return not OPEN_PARTICLE.match(group[0])
    if _BLANK_AFTER.match(after):
        return not OPEN_ARTICLE.search(group[0])
    is_last = not after.strip(" .?!")
    return is_last and bool(SENTENCE_END.search(before) or set(group[1]) & set("/|"))
