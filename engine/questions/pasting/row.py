"""Read one row copied from a spreadsheet: a number, the sentence, its choices and a key."""

import re
from collections.abc import Sequence

from engine.questions import faults, headers
from engine.questions.blanks import has_blank, may_have_blank
from engine.questions.draft import Draft
from engine.questions.grids import cell_at, read_delimited, trimmed
from engine.questions.keys import names_a_choice, readings
from engine.questions.pasting.labels import split_labelled, without_labels
from engine.questions.pasting.lists import BRACKETED
from engine.questions.pasting.stems import bare_sentence


def read_pasted_row(text: str) -> Draft | None:
    """None if the text is not a row. Its header may come with it."""
    delimiter = _delimiter(text)
    if text.count(delimiter) < 2:
        return None
    rows = [trimmed(cells) for cells in read_delimited(text, delimiter) if trimmed(cells)]
    names = rows.pop(0) if len(rows) > 1 and headers.is_header(rows[0]) else ()
    if len(rows) > 1 and all(any(map(has_blank, cells[:-2])) for cells in rows):
        raise faults.several_questions()
    return _from_cells(rows[0], names) if len(rows) == 1 else None


def _delimiter(text: str) -> str:
    """Tabs; or, in a single line, bars or the bare commas of a CSV file."""
    if "\t" in text or "\n" in text.strip() or BRACKETED.search(text.replace("( )", "")):
        return "\t"
    unquoted = re.sub('"[^"]*"', "", text)
    is_csv = "," in unquoted and not re.search(r", |\d,\d{3}|[.?!] \S+,", unquoted)
    return "|" if " | " in text else "," if is_csv else "\t"


def _from_cells(cells: Sequence[str], names: Sequence[str]) -> Draft | None:
    at = next((index for index, cell in enumerate(cells[:-2]) if may_have_blank(cell)), None)
    if at is None:
        return None
    if named := headers.choice_columns(names):
        keys = [index for index in headers.named(headers.KEY, names) if index not in named]
        choices = list(trimmed([cell_at(cells, index) for index in named]))
        key = cell_at(cells, next(iter(keys), None))
    else:
        choices, key = _choices_and_key([cell.strip() for cell in cells[at + 1 :] if cell.strip()])
    if without_labels(choices) is choices and split_labelled("\t".join(cells)):
        return None  # the tabs only follow labels
    return Draft(bare_sentence(cells[at]), without_labels(choices), key, id=cells[0] if at else "")


def _choices_and_key(cells: list[str]) -> tuple[list[str], str]:
    """The key is the first cell that names one of those before it. Remarks may follow."""
    for index in range(2, len(cells)):
        choices = without_labels(cells[:index])
        if names_a_choice(cells[index], choices):
            if index < len(cells) - 1 and cells[index] in choices:
                break  # a repeated choice, which is a fault
            return cells[:index], cells[index]
    is_number_row = len(cells) > 2 and all(map(str.isdigit, cells))
    if is_number_row and readings(cells[-1], cells[:-1]).label is not None:
        raise faults.key_or_choice(cells[-1])
    return cells, ""
