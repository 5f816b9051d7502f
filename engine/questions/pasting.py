"""Read one pasted question. Each stage takes one thing off the text: key, choices, instructions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.messages import ClozeError
from engine.questions import faults
from engine.questions.blanks import has_blank, mark_blanks, may_have_blank
from engine.questions.characters import clean
from engine.questions.draft import Draft
from engine.questions.filling import BLANK
from engine.questions.gift import read_gift, write_gift
from engine.questions.keys import Style, names_a_choice, readings
from engine.questions.labels import Labelled, split_labelled, without_labels
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.lists import HEADING, read_list, split_unlabelled
from engine.questions.question import LETTERS, Question, check_length, checked_text
from engine.questions.remarks import take_remarks, take_ticks
from engine.questions.stems import bare_sentence, question_number, without_instructions

_TRAILING_HEADING = re.compile(rf"(?:{HEADING}|[(\[])\s*\Z")


def parse_question(text: str, choices: str | None = None) -> Question:
    """Read a question as it was pasted. `choices` is the text of a second box, if there is one."""
    return draft_of(text, choices).finish()


def parse_sentence(text: str) -> str:
    """Read a sentence that comes without choices. Its blanks become `____`."""
    return checked_text(mark_blanks(bare_sentence(_cleaned(text))))


def format_question(question: Question) -> str:
    """The question as text that `parse_question` reads back unchanged."""
    text = write_aiken(question)
    return text if reads_back(text, question) else write_gift(question)


def write_aiken(question: Question) -> str:
    choices = [f"{LETTERS[index]}. {choice}" for index, choice in enumerate(question.choices)]
    key = [] if question.answer is None else [f"ANSWER: {LETTERS[question.answer]}"]
    return "\n".join([question.text, *choices, *key])


def reads_back(text: str, question: Question) -> bool:
    try:
        return parse_question(text) == question
    except ClozeError:
        return False


def draft_of(text: str, choices: str | None = None) -> Draft:
    text, choices = _cleaned(text), _cleaned(choices or "")
    if choices.strip():
        return _from_two_boxes(text, choices)
    return read_gift(text) or _from_cells(text) or _from_lines(text)


def _cleaned(text: str) -> str:
    check_length(len(text), allowance=2 * MAX_CHARACTERS)  # for labels, and decomposed Hangul
    return clean(text)


def _from_lines(text: str) -> Draft:
    body, key, explanation = take_remarks(text)
    if labelled := split_labelled(body):
        if _has_choices(labelled.stem):
            raise faults.several_questions()
        draft = _from_labelled(labelled, key)
    else:
        stem, choices = split_unlabelled(without_instructions(body))
        draft = Draft(stem, without_labels(choices), key)
    return replace(
        take_ticks(draft),
        text=bare_sentence(draft.text),
        id=question_number(labelled.stem if labelled else body),
        details={"explanation": explanation} if explanation else {},
    )


def _from_two_boxes(text: str, choices: str) -> Draft:
    stem, stem_key, _ = take_remarks(text)
    if _has_choices(stem):
        raise faults.several_questions()
    listed, key, _ = take_remarks(choices)
    stem = bare_sentence(stem)
    labelled = split_labelled(listed)
    if labelled and not _TRAILING_HEADING.sub("", labelled.stem).strip():
        return take_ticks(replace(_from_labelled(labelled, key or stem_key), text=stem))
    bare = without_labels(read_list(listed, mark_blanks(stem).count(BLANK)))
    return take_ticks(Draft(stem, bare, key or stem_key))


def _has_choices(text: str) -> bool:
    labelled = split_labelled(text)
    return bool(labelled and has_blank(labelled.stem) and labelled.is_sure)


def _from_labelled(labelled: Labelled, key: str) -> Draft:
    """In "Answer: 2", the 2 is a label if the labels are numbers, and else perhaps a choice."""
    choices = [_own_lines(choice) for choice in labelled.choices]
    if all(choice.endswith((",", ";", " /")) for choice in choices[:-1]):
        choices = [choice.rstrip(",;/ ") or choice for choice in choices]
    stem = _TRAILING_HEADING.sub("", labelled.stem)
    if labelled.stem.rstrip().endswith(("(", "[")):
        choices[-1] = choices[-1].rstrip(".").removesuffix(")").removesuffix("]")
    is_label = key.lower() in tuple(labelled.series)
    is_alike = key.isdigit() and labelled.series[0] in "①➀❶⑴"
    style: Style | None = "label" if is_label else None if is_alike else "text"
    return Draft(stem, choices, key, labelled.ticked, style)


def _own_lines(choice: str) -> str:
    """A choice may wrap, but a page number or a remark below the last one is no part of it."""
    first, *rest = choice.strip().split("\n")
    for index, line in enumerate(rest):
        if not is_continuation(line):
            if has_blank("\n".join(rest[index:])):
                raise faults.several_questions()
            break
        first += " " + line
    return first.strip()


def is_continuation(line: str) -> bool:
    return bool(re.match(r"\s*[a-z가-힣]", line)) and not has_blank(line)


def _from_cells(text: str) -> Draft | None:
    """A row copied from a spreadsheet: perhaps a number, the sentence, choices, perhaps a key."""
    line = text.strip("\n ")
    cells = [cell.strip() for cell in line.rstrip().split("\t")]
    if "\n" in line or len(cells) < 3 or not any(map(may_have_blank, cells[:-2])):
        return None
    at = next(index for index, cell in enumerate(cells) if may_have_blank(cell))
    choices, key = [cell for cell in cells[at + 1 :] if cell], ""
    if len(choices) > 2 and _ends_in_key(without_labels(choices[:-1]), choices[-1]):
        key = choices.pop()
    elif split_labelled(line) and without_labels(choices) is choices:
        return None  # the tabs only follow labels
    return Draft(bare_sentence(cells[at]), without_labels(choices), key, id=cells[0] if at else "")


def _ends_in_key(choices: Sequence[str], last: str) -> bool:
    """A last cell of 3 after the choices 1, 2 and 5 could be a key, or one more choice."""
    label, text = readings(last, choices)
    if label is not None and text is None and all(map(str.isdigit, (*choices, last))):
        raise faults.key_or_choice(last)
    return names_a_choice(last, choices)
