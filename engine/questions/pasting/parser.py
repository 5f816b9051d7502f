"""Read one pasted question, in stages that each take one thing off the text.

The key and explanation go first (remarks), then the choices (labels, inline, lists), then the
number and instructions (stems). Draft.finish marks the blanks in what is left, and checks it.
"""

import re
from dataclasses import replace

from engine.messages import ClozeError
from engine.questions import faults
from engine.questions.blanks import count_blanks, has_blank, mark_blanks
from engine.questions.characters import clean, without_markdown
from engine.questions.draft import Draft
from engine.questions.keys import CIRCLED, Style
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.pasting.gift import read_gift, write_gift
from engine.questions.pasting.inline import close_up, split_inline
from engine.questions.pasting.instructions import without_instructions
from engine.questions.pasting.labels import Labelled, opening_label, split_labelled, without_labels
from engine.questions.pasting.lists import (
    HEADING,
    as_run_in,
    boxes_as_bullets,
    read_list,
    split_after_sentence,
    split_listed,
)
from engine.questions.pasting.remarks import take_remarks, take_ticks
from engine.questions.pasting.row import read_pasted_row
from engine.questions.pasting.stems import SENTENCE_END, bare_sentence, question_number
from engine.questions.question import LETTERS, Question, check_length, checked_text

_TRAILING_HEADING = re.compile(rf"{HEADING}\s*\Z")
_WRAPPED_LENGTH = 20  # a shorter line was not broken for want of room


def parse_question(text: str, choices: str | None = None) -> Question:
    """Read a question as it was pasted. `choices` is the text of a second box, if there is one."""
    return draft_of(text, choices).finish()


def parse_sentence(text: str) -> str:
    """Read a sentence that comes without choices. Its blanks become `____`."""
    return checked_text(mark_blanks(bare_sentence(_cleaned(text))))


def format_question(question: Question) -> str:
    """The question as text that `parse_question` reads back unchanged."""
    text = write_aiken(question)
    try:
        return text if parse_question(text) == question else write_gift(question)
    except ClozeError:
        return write_gift(question)


def write_aiken(question: Question) -> str:
    key = "" if question.answer is None else f"\nANSWER: {LETTERS[question.answer]}"
    return f"{question.text}\n{lettered(question)}{key}"


def lettered(question: Question) -> str:
    return "\n".join(f"{LETTERS[index]}. {choice}" for index, choice in enumerate(question.choices))


def draft_of(text: str, choices: str | None = None) -> Draft:
    text, choices = _cleaned(text), _cleaned(choices or "")
    if choices.strip():
        return _from_two_boxes(text, choices)
    return read_gift(text) or read_pasted_row(text) or _from_lines(boxes_as_bullets(text))


def is_continuation(line: str, previous: str) -> bool:
    """Whether a line is the rest of the last choice, rather than a footer or a new question."""
    line, previous = line.strip(), previous.strip()
    had_no_room = len(previous) >= max(_WRAPPED_LENGTH, len(line)) and not SENTENCE_END.search(
        previous
    )
    goes_on = line[:1].islower() or (had_no_room and not line.isupper())
    return bool(line) and goes_on and not has_blank(line)


def _cleaned(text: str) -> str:
    check_length(len(text), allowance=2 * MAX_CHARACTERS)  # for labels, and decomposed Hangul
    return without_markdown(clean(text))


def _from_lines(text: str) -> Draft:
    body, key, explanation = take_remarks(text)
    labelled = split_labelled(body)
    draft = _from_labelled(labelled, key) if labelled else _from_unlabelled(body, key)
    return replace(
        take_ticks(draft),
        text=bare_sentence(draft.text),
        id=question_number(draft.text),
        details={"explanation": explanation} if explanation else {},
    )


def _from_two_boxes(text: str, choices: str) -> Draft:
    stem, stem_key, _ = take_remarks(text)
    listed, key, _ = take_remarks(choices)
    _check_no_choices(stem)
    stem, labelled = bare_sentence(stem), split_labelled(listed)
    if labelled and not _TRAILING_HEADING.sub("", labelled.stem).strip():
        return take_ticks(replace(_from_labelled(labelled, key or stem_key), text=stem))
    bare = without_labels(read_list(listed, count_blanks(stem)))
    return take_ticks(Draft(stem, bare, key or stem_key))


def _from_unlabelled(body: str, key: str) -> Draft:
    body = without_instructions(body).strip()
    # Without a blank, bracketed choices are the blank, and later lines only go on with the text.
    finders = (split_listed, split_inline) if has_blank(body) else (split_inline, split_listed)
    splits = (find(body) for find in (*finders, split_after_sentence))
    stem, choices = next(filter(None, splits), (body, []))
    labels = [label.position for choice in choices if (label := opening_label(choice))]
    if len(labels) == len(choices) > 1 and labels[0] == 0 and labels[1] != 1:
        raise faults.labels_out_of_order(choices[1].split()[0])
    return Draft(stem, without_labels(choices), key)


def _from_labelled(labelled: Labelled, key: str) -> Draft:
    _check_no_choices(labelled.stem)
    stem, choices = _TRAILING_HEADING.sub("", labelled.stem), list(labelled.choices)
    if bracket := re.search(r"[(\[] *\Z", stem):  # "She (a. go / b. goes) home"
        choices[-1], _, after = choices[-1].partition(")" if bracket[0][0] == "(" else "]")
        stem = close_up(stem[: bracket.start()], after)
    choices = [*(choice.strip() for choice in choices[:-1]), _own_lines(choices[-1])]
    if any("\n" not in choice for choice in labelled.choices[:-1]):
        choices = as_run_in(choices)
    return Draft(stem, choices, key, labelled.ticked, _key_style(key, labelled))


def _key_style(key: str, labelled: Labelled) -> Style | None:
    """In "Answer: 2", the 2 is a label where labels are numbers, and else a choice's text."""
    if key.lower() in tuple(labelled.family.series):
        return "label"
    return None if labelled.family.series in CIRCLED and key.isdigit() else "text"


def _own_lines(choice: str) -> str:
    """The last choice may wrap, but a page number or a remark below it is no part of it."""
    own, *rest = choice.strip().split("\n")
    while rest and is_continuation(rest[0], own):
        own += " " + rest.pop(0)
    if has_blank("\n".join(rest)):
        raise faults.several_questions()
    return own.strip()


def _check_no_choices(stem: str) -> None:
    """A stem that has a blank and then lines of choices is a whole earlier question."""
    earlier = split_labelled(stem)
    if earlier and earlier.family.is_sure and has_blank(earlier.stem) and earlier.stem[-1] == "\n":
        raise faults.several_questions()
