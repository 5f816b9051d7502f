"""Cut a text of many questions (Aiken, GIFT, or a worksheet as typed) into one block each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, groupby, pairwise

from engine.messages import ClozeError
from engine.questions.blanks import has_blank, has_inline_choices
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.pasting import gift
from engine.questions.pasting.instructions import without_instructions
from engine.questions.pasting.labels import Label, opening_label, split_labelled
from engine.questions.pasting.lists import without_bullet
from engine.questions.pasting.parser import draft_of, is_continuation
from engine.questions.pasting.remarks import EXPLANATION, KEY_LINE
from engine.questions.pasting.stems import NUMBER, SENTENCE_END, SPEAKER

_PARAGRAPH = re.compile(r"(?:[^\S\n]*+\S.*\n?)+")
_RULE = re.compile(r"\s*([-=*~#_])\1{2,}\s*")
_TITLE_LENGTH = 30
_MOST_GAPS, _MOST_LINES = 5, 100  # in one question; they keep the work linear


class _Kind(Enum):
    STEM = auto()
    CHOICE = auto()
    KEY = auto()
    EXPLANATION = auto()


@dataclass
class Block:
    number: int  # of its numbered line, or else its first
    lines: list[str] = field(default_factory=list)
    gaps: int = 0  # lines that have one
    is_numbered: bool = False
    last: _Kind = _Kind.STEM
    last_label: Label | None = None

    @property
    def has_gap(self) -> bool:
        return self.gaps > 0

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")

    def add(self, number: int, line: str, has_gap: bool, kind: _Kind) -> None:
        if kind == _Kind.CHOICE:
            self.last_label = opening_label(line) or self.last_label
        elif kind == _Kind.STEM and not self.has_gap and NUMBER.match(line):
            self.number, self.is_numbered = number, True
        self.lines.append(line)
        self.gaps += has_gap
        self.last = kind


def split_blocks(text: str) -> Iterator[Block]:
    lines = enumerate(text.split("\n"), start=1)
    return _gift_blocks(lines) if _is_gift(text[:20_000]) else _typed_blocks(lines)


def _is_gift(text: str) -> bool:
    paragraphs = _PARAGRAPH.findall(gift.COMMENT.sub("", text))
    in_braces = sum("{" in paragraph for paragraph in paragraphs)
    return bool(gift.ANSWERS.search(text)) and 2 * in_braces >= len(paragraphs)


def _gift_blocks(lines: Iterator[tuple[int, str]]) -> Iterator[Block]:
    """GIFT parts questions by empty lines, but people also write one a line."""
    uncommented = (line for line in lines if not gift.COMMENT.match(line[1]))
    for is_text, group in groupby(uncommented, key=lambda line: bool(line[1].strip())):
        paragraph = list(group)
        if is_text and all(gift.ANSWERS.search(line) for _, line in paragraph):
            yield from (Block(number, [line]) for number, line in paragraph)
        elif is_text:
            yield Block(paragraph[0][0], [line for _, line in paragraph])


def _typed_blocks(lines: Iterator[tuple[int, str]]) -> Iterator[Block]:
    block = None
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        if not line.strip() or _is_rule(line, block):
            if block and block.lines[-1]:
                block.lines.append("")
            continue
        has_gap = _has_gap(line)
        kind = _kind(line, has_gap, block)
        if block and kind == _Kind.STEM and not has_gap and _goes_on(line, following, block):
            kind = block.last
        if block and kind == _Kind.STEM and _starts_question(line, has_gap, block):
            yield block
            block = None
        block = block or Block(number)
        block.add(number, line, has_gap, kind)
    if block:
        yield block


def _is_rule(line: str, block: Block | None) -> bool:
    """A rule parts questions or underlines a title, but in a stem it may be the wrapped blank."""
    if not _RULE.fullmatch(line):
        return False
    if not block or block.has_gap or not block.lines[-1]:
        return True
    return line.strip()[0] in "=~#" or not (
        block.is_numbered or len(block.lines[0]) > _TITLE_LENGTH
    )


def _has_gap(line: str) -> bool:
    line = without_bullet(line[:MAX_CHARACTERS]) or line[:MAX_CHARACTERS]
    if not (has_blank(line) or has_inline_choices(line)):
        return False
    # A gap in an instruction does not count, so it is tried beside another one.
    rest = without_instructions(line + "\n___")[:-4]
    return has_blank(rest) or has_inline_choices(rest)


def _kind(line: str, has_gap: bool, block: Block | None) -> _Kind:
    """What a line is, given the block that it would join."""
    label = opening_label(line)
    if not block or (has_gap and not (label and _is_next(label, block) and not NUMBER.match(line))):
        return _Kind.STEM
    if EXPLANATION.match(line):
        return _Kind.EXPLANATION
    if KEY_LINE.match(line):
        return _Kind.KEY
    if label and (not NUMBER.match(line) or _is_next(label, block)):
        return _Kind.CHOICE
    if block.has_gap and without_bullet(line):
        return _Kind.CHOICE
    return _Kind.STEM


def _goes_on(line: str, following: str, block: Block) -> bool:
    """Whether a line of plain text is the rest of the choice or explanation above it."""
    if not block.lines[-1] or NUMBER.match(line):
        return False
    if block.last != _Kind.CHOICE:
        return block.last == _Kind.EXPLANATION
    label = opening_label(following)
    if label and label.position > 0 and not NUMBER.match(following):
        return True
    labelled = split_labelled(block.lines[-1][:MAX_CHARACTERS])
    return is_continuation(line, labelled.choices[-1] if labelled else block.lines[-1])


def _is_next(label: Label, block: Block) -> bool:
    """Whether "2." goes on with this block's choices, or numbers the next question."""
    last = block.last_label
    if last is None:
        is_waiting = not _is_complete(block) if block.has_gap else block.is_numbered
        return label.position == 0 and is_waiting
    if last.position > 0 and not block.lines[-1] and block.lines[-3:-2] != [""]:
        return False  # an empty line, where the other choices had none between them
    is_alike = block.last == _Kind.CHOICE and label.family == last.family
    return is_alike and label.position in (last.position + 1, last.position + 2)


def _starts_question(line: str, has_gap: bool, block: Block) -> bool:
    if block.last != _Kind.STEM:
        return True
    if NUMBER.match(line) and (has_gap or not _is_wrapped_number(line, block)):
        return block.has_gap or (block.is_numbered and _has_sentence(block))
    if not block.has_gap:
        return False
    if not block.lines[-1]:
        return has_gap or _is_complete(block)
    opens_dialogue = SPEAKER.match(line) and not SPEAKER.match(block.lines[-1])
    return bool(has_gap or (opens_dialogue and has_blank(block.text))) and _is_complete(block)


def _is_wrapped_number(line: str, block: Block) -> bool:
    """A choice such as "12", or the "10." that ends "on September 10."."""
    in_sentence = block.lines[-1] and not SENTENCE_END.search(block.lines[-1])
    ends_it = in_sentence and line.strip(" .").isdigit() and not _is_complete(block)
    return line.strip().isdigit() or bool(ends_it)


def _has_sentence(block: Block) -> bool:
    """Unlike a block that is only a numbered instruction so far."""
    return bool(SENTENCE_END.search(without_instructions(block.text[:MAX_CHARACTERS])))


def _is_complete(block: Block) -> bool:
    """Whether the block has choices of some kind after its gap."""
    is_overlong = block.gaps >= _MOST_GAPS or len(block.lines) >= _MOST_LINES
    is_inline = not is_overlong and not has_blank(block.text)
    return is_overlong or is_inline or len(_choices_in(block.text)) > 1


def _choices_in(text: str) -> Sequence[str]:
    try:
        return draft_of(text).choices
    except ClozeError:
        return ()
