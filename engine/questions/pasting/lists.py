"""Find choices that follow their sentence without labels: bullets, bare lines, or one line."""

import re

from engine.questions import faults
from engine.questions.blanks import count_blanks, has_blank, mark_blanks, may_have_blank
from engine.questions.filling import BLANK, PART_SEPARATOR
from engine.questions.parts import mark_parts
from engine.questions.pasting.stems import SENTENCE_END, SPEAKER

HEADING = r"(?:(?i:choices|options|word bank) ?:|[<\[(]?(?:보기|선택지)(?:[>\])]:?| ?:))"
BRACKETED = re.compile(r"[(\[{]([^()\[\]{}\n]{1,400})[)\]}]")

_BULLET = re.compile(r"[ \t]*+(?:[•◦▪▫‣·●■▶►→\uf0b7]|[-–*+](?=[ \t]))[ \t]*")
_BOX = r"^[ \t]*+(?:\( ?\)|\[ ?\]|[○◯□☐o])[ \t]"
_BOXED_LINES = re.compile(rf"(?<=\n)(?:{_BOX}.*\n*+){{2,}}", re.MULTILINE)
_LIST_START = re.compile(rf"(?<!\S)(?:{HEADING}|→|->|=>)")
_SEPARATORS = [  # the likeliest first, since a choice may itself hold a later one
    re.compile(pattern)
    for pattern in (
        *(r"\t+", r"\|", r" / ", r";", r" [•·] ", r", (?:or )?", r"/", r" {2,}"),
        *(r"(?<!\d),|,(?!\d{3})", r" [-–—] ", r" or "),
    )
]
_ENDS_IN_BLANK = re.compile(rf"{BLANK}\W*$")

Split = tuple[str, list[str]]  # a stem and its choices


def split_listed(text: str) -> Split | None:
    """The stem, and the choices that come after a heading or on lines of their own."""
    stem, listed = _at_heading(text) or _at_line(text)
    return (stem, read_list(listed, count_blanks(stem))) if listed.strip() else None


def split_after_sentence(text: str) -> Split | None:
    """As in "The ___ barked. dog / cat", all on one line."""
    match = re.fullmatch(r"(?s)(.*[.?!][\"'”’]?) ++([^.?!\n]++)", text)
    if not match or not may_have_blank(match[1]) or has_blank(match[2]):
        return None
    choices = read_list(match[2], count_blanks(match[1]))
    return (match[1], choices) if len(choices) > 1 else None


def read_list(text: str, blanks: int = 1) -> list[str]:
    """Choices on a line each, or on one line with something between them."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    bulleted = [bare for line in lines if (bare := without_bullet(line))]
    if len(bulleted) == len(lines):
        lines = bulleted
    return _split_line(lines[0], blanks) if len(lines) == 1 else lines


def without_bullet(line: str) -> str | None:
    match = _BULLET.match(line)
    return line[match.end() :] if match else None


def boxes_as_bullets(text: str) -> str:
    """Tick boxes look like blanks, but several lines in a row start with them."""
    return _BOXED_LINES.sub(lambda lines: re.sub(f"(?m){_BOX}", "• ", lines[0]), text)


def _split_line(line: str, blanks: int) -> list[str]:
    if bracketed := BRACKETED.fullmatch(line.rstrip(".")):
        line = bracketed[1]
    splits = (separator.split(line.strip(" |,;")) for separator in _SEPARATORS)
    lists = [[choice.strip() for choice in split] for split in splits if len(split) > 1]
    # With two blanks, "a / b, c / d" parts at the comma: only then has each choice two parts.
    whole = [choices for choices in lists if _all_have_parts(choices, blanks)]
    return as_run_in((whole or lists or [[line]])[0])


def as_run_in(choices: list[str]) -> list[str]:
    """Choices that share a line lose the commas, quotes and full stop that only list them."""
    if all(choice.endswith((",", ";", " /")) for choice in choices[:-1]) and choices[1:]:
        choices = [choice.rstrip(",;/ ") or choice for choice in choices]
    if "".join(choices).count(".") == 1:
        choices = [*choices[:-1], choices[-1].removesuffix(".") or choices[-1]]
    quoted = [re.fullmatch("[\"'“‘](.+)[\"'”’]", choice) for choice in choices]
    return [match[1] for match in quoted if match] if all(quoted) else choices


def _all_have_parts(choices: list[str], blanks: int) -> bool:
    return all(c.count(PART_SEPARATOR) == blanks - 1 for c in mark_parts(choices, blanks))


def _at_heading(text: str) -> tuple[str, str] | None:
    headings = list(_LIST_START.finditer(text))
    if len(headings) != 1:
        return None
    stem, listed = text[: headings[0].start()], text[headings[0].end() :]
    is_list = may_have_blank(stem) and not has_blank(listed) and len(read_list(listed)) > 1
    is_arrow_in_stem = headings[0][0] in "→->=>" and SENTENCE_END.search(listed.split("\n")[0])
    return (stem, listed) if is_list and not is_arrow_in_stem else None


def _at_line(text: str) -> tuple[str, str]:
    """The stem runs through its last blank, and on to the end of its last sentence or turn."""
    lines = text.split("\n")
    end = _last_blank(lines) + 1
    while end < len(lines) and SPEAKER.match(lines[end]) and not without_bullet(lines[end]):
        end += 1
    end += _lines_still_in_stem(lines[end - 1], lines[end:])
    return "\n".join(lines[:end]), "\n".join(lines[end:])


def _last_blank(lines: list[str]) -> int:
    """Dots and dashes may also part a choice, so of lines with only those the first is taken."""
    plain = [index for index, line in enumerate(lines) if has_blank(line)]
    faint = (index for index, line in enumerate(lines) if may_have_blank(line))
    return plain[-1] if plain else next(faint, 0)


def _lines_still_in_stem(last: str, rest: list[str]) -> int:
    """How many lines of `rest` go on from `last`, the line with the blank."""
    ends = [count for count, line in enumerate(rest, start=1) if SENTENCE_END.search(line)]
    gap = next((i for i, line in enumerate(rest) if not line.strip() or without_bullet(line)), None)
    if gap is not None and (gap == 0 or gap in ends):
        return gap
    if not ends or (len(ends) == len(rest) > 1 and _ENDS_IN_BLANK.search(mark_blanks(last))):
        return 0  # bare words, or whole replies
    if SENTENCE_END.search(last):
        if rest[0].lstrip()[0].islower() or re.search(r" / |\|", rest[0]):
            return 0  # no new sentence starts here
        if len(rest) > 1 and all(len(line.split()) < 3 for line in rest[: ends[-1]]):
            raise faults.two_readings(rest[ends[0] - 1])
    return ends[-1]
