"""Find choices that have no labels: bullets, bare lines, a list on one line, or brackets."""

import re

from engine.questions import faults
from engine.questions.blanks import has_blank, mark_blanks, mark_parts, may_have_blank
from engine.questions.english import OPEN_ARTICLE
from engine.questions.filling import BLANK, PART_SEPARATOR
from engine.questions.korean import OPEN_PARTICLE
from engine.questions.labels import without_bullet
from engine.questions.stems import SENTENCE_END, SPEAKER

HEADING = r"(?:(?i:choices|options|answers|word bank)\ ?:|[<\[(]?(?:보기|선택지)(?:[>\])]:?|\ ?:))"
BRACKETED = re.compile(r"[(\[{]([^()\[\]{}\n]{1,400})[)\]}]")

_LIST_START = re.compile(rf"(?<!\S)(?:{HEADING}|→|->|=>)")
_SEPARATORS = [
    re.compile(pattern)
    for pattern in (r"\t+", r"\|", r" / ", r";", r" [•·] ", r", (?:or )?", r"/", r" {2,}")
] + [re.compile(r"(?<!\d),|,(?!\d{3})"), re.compile(r" [-–—] "), re.compile(r" or ")]
_ENDS_IN_BLANK = re.compile(rf"{BLANK}\W*$")

Split = tuple[str, list[str]]


def split_unlabelled(text: str) -> Split:
    """The stem and its choices, which are none if no list is found."""
    text = text.strip()
    stem, listed = _at_heading(text) or _at_line(text)
    if listed.strip():
        return stem, read_list(listed, mark_blanks(stem).count(BLANK))
    return _in_brackets(text) or _after_sentence(text) or (text, [])


def has_inline_choices(text: str) -> bool:
    """As in "She (go / goes) home", or GIFT's "She {~go =goes} home"."""
    return bool(_groups(text, "/|~"))


def read_list(text: str, blanks: int = 1) -> list[str]:
    """Choices on a line each, or on one line with something between them."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    bulleted = [bare for line in lines if (bare := without_bullet(line))]
    if len(bulleted) == len(lines):
        lines = bulleted
    return _split_line(lines[0], blanks) if len(lines) == 1 else lines


def _split_line(line: str, blanks: int) -> list[str]:
    if bracketed := BRACKETED.fullmatch(line.rstrip(".")):
        line = bracketed[1]
    splits = (separator.split(line.strip(" |,;")) for separator in _SEPARATORS)
    lists = [[choice.strip() for choice in split] for split in splits if len(split) > 1]
    # With two blanks, "a / b, c / d" parts at the comma: only then has each choice two parts.
    whole = [choices for choices in lists if _all_have_parts(choices, blanks)]
    return (whole or lists or [[line]])[0]


def _all_have_parts(choices: list[str], blanks: int) -> bool:
    return all(c.count(PART_SEPARATOR) == blanks - 1 for c in mark_parts(choices, blanks))


def _at_heading(text: str) -> tuple[str, str] | None:
    for match in list(_LIST_START.finditer(text))[-1:]:
        stem, listed = text[: match.start()], text[match.end() :]
        if may_have_blank(stem) and not has_blank(listed) and len(read_list(listed)) > 1:
            return None if without_bullet(stem.rstrip().split("\n")[-1]) else (stem, listed)
    return None


def _at_line(text: str) -> tuple[str, str]:
    lines = text.split("\n")
    count = _stem_length(lines)
    return "\n".join(lines[:count]), "\n".join(lines[count:])


def _stem_length(lines: list[str]) -> int:
    """The stem runs through its last blank, and on to the end of its last sentence or turn."""
    start = _last_blank(lines) + 1
    while start < len(lines) and SPEAKER.match(lines[start]) and not without_bullet(lines[start]):
        start += 1
    rest = lines[start:]
    if breaks := [i for i, line in enumerate(rest) if not line.strip() or without_bullet(line)]:
        if breaks[0] == 0 or SENTENCE_END.search(rest[breaks[0] - 1]):
            return start + breaks[0]
    ends = [i + 1 for i, line in enumerate(rest) if SENTENCE_END.search(line)]
    if not ends:
        return start
    return start + _sentences_in_stem(lines[start - 1], rest, ends)


def _sentences_in_stem(last: str, rest: list[str], ends: list[int]) -> int:
    """How many lines after the blank's still belong to the stem, when some end as sentences do."""
    ends_in_blank = bool(_ENDS_IN_BLANK.search(mark_blanks(last)))
    is_closed = bool(SENTENCE_END.search(last))
    if len(ends) == len(rest) > 1 and ends_in_blank:
        return 0  # whole replies
    if len(rest) == 1 and is_closed and re.search(r" / |\|", rest[0]):
        return 0
    if is_closed and any(rest[end - 1].strip()[0].islower() for end in ends[:1]) and ends[0] == 1:
        return 0  # a choice such as "etc."
    if is_closed and len(rest) > 1 and all(len(rest[end - 1].split()) < 3 for end in ends):
        raise faults.two_readings(rest[ends[0] - 1])
    return ends[-1]


def _last_blank(lines: list[str]) -> int:
    """Dots and dashes may also part a choice, so the first line that has only those is taken."""
    plain = [
        i
        for i, line in enumerate(lines)
        if has_blank(re.sub(r"^\s*[□☐\[] ?\]? ", "", line) if i else line)
    ]
    if plain:
        return plain[-1]
    if bracketed := [i for i, line in enumerate(lines) if _groups(line, "/|")]:
        return bracketed[-1]
    return next((i for i, line in enumerate(lines) if may_have_blank(line)), 0)


def _in_brackets(text: str) -> Split | None:
    """Choices in brackets stand for the blank, or else go with the blank that the text has."""
    marked = mark_blanks(text) if has_blank(text) else text
    groups = _groups(marked, "/|") or _groups(marked, ",;")
    if BLANK in marked:
        groups = [group for group in groups if _goes_with_blank(group)]
    if not groups:
        return None
    if len(groups) > 1:
        raise faults.several_questions()
    before, after = marked[: groups[0].start()], marked[groups[0].end() :]
    choices = read_list(groups[0][1], max(1, marked.count(BLANK)))
    if BLANK in marked or (may_have_blank(before) and not after.strip(" .")):
        return before.rstrip() + (
            "" if SENTENCE_END.search(before) and after == "." else after
        ), choices
    return before + BLANK + after, choices


def _groups(text: str, separators: str) -> list[re.Match[str]]:
    return [group for group in BRACKETED.finditer(text) if set(group[1]) & set(separators)]


def _goes_with_blank(group: re.Match[str]) -> bool:
    """Not "(이/가)" or "(a/an)" beside the blank, nor an aside such as "(Paris, 1870)"."""
    before, after = group.string[: group.start()].rstrip(), group.string[group.end() :].lstrip()
    if before.endswith(BLANK):
        return not OPEN_PARTICLE.match(group[0])
    if after.startswith(BLANK):
        return not OPEN_ARTICLE.search(group[0])
    is_last = not after.strip(" .?!")
    return is_last and (bool(SENTENCE_END.search(before)) or bool(set(group[1]) & set("/|")))


def _after_sentence(text: str) -> Split | None:
    """ "The ___ barked. dog / cat", all on one line."""
    match = re.fullmatch(r"(?s)(.*[.?!][\"'”’]?) +([^.?!\n]+)", text)
    if not match or not may_have_blank(match[1]) or has_blank(match[2]):
        return None
    choices = read_list(match[2], mark_blanks(match[1]).count(BLANK))
    return (match[1], choices) if len(choices) > 1 else None
