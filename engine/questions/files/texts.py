"""Read a text of many questions, whatever its format."""

import re
from dataclasses import replace

from engine.questions.blanks import has_blank
from engine.questions.characters import clean, without_markdown
from engine.questions.draft import Draft
from engine.questions.files.blocks import split_blocks
from engine.questions.files.jsonl import read_jsonl
from engine.questions.files.records import finish_rows
from engine.questions.files.tables import read_tables
from engine.questions.grids import DELIMITERS, Grid, first_rows, read_delimited, regularity, trimmed
from engine.questions.headers import is_header
from engine.questions.limits import check_limit
from engine.questions.pasting.lists import boxes_as_bullets
from engine.questions.pasting.parser import draft_of
from engine.questions.pasting.remarks import take_key_list
from engine.questions.sheet import Row, Sheet

# Each question has at most one of each, so counting them refuses a huge text without reading it.
_ONCE_A_QUESTION = ("\nANSWER:", "\nAnswer:", "\nA. ", "\n(A)", "\na) ", "\n①", "{=", "{~")


def read_text(text: str, keys_from: int | None, *, is_table: bool = False) -> Sheet:
    if not is_table:
        text = without_markdown(text)
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"', text):
        return read_jsonl(text, keys_from)
    if grid := read_grid(text, is_table=is_table):
        return read_tables({"": grid}, keys_from)
    return _read_blocks(text, keys_from)


def read_grid(text: str, *, is_table: bool) -> Grid:
    """Empty if the text is not a table. `is_table` says that the file's name calls it one."""
    samples = {delimiter: first_rows(text, delimiter) for delimiter in DELIMITERS}
    with_header = [d for d, rows in samples.items() if any(map(is_header, rows))]
    if with_header:
        return read_delimited(text, with_header[0])
    if _has_cells_after_blanks(samples["\t"]):
        return read_delimited(text, "\t")
    if is_table:
        return read_delimited(text, max(DELIMITERS, key=lambda d: regularity(samples[d])))
    return []


def _has_cells_after_blanks(rows: Grid) -> bool:
    """Copied cells follow their sentence on its line, unlike tabs after a number or a label."""
    lasts = [trimmed(cells)[-1] for cells in rows if any(map(has_blank, cells))]
    return 2 * sum(not has_blank(last) for last in lasts) > len(lasts) > 0 and (
        2 * sum(len(trimmed(cells)) > 1 for cells in rows) >= len(rows)
    )


def _read_blocks(text: str, keys_from: int | None) -> Sheet:
    check_limit(max(map(text.count, _ONCE_A_QUESTION)), "questions")
    text, keys = take_key_list(boxes_as_bullets(clean(text)))
    rows = []
    for block in split_blocks(text):
        rows.append(Row(block.number, (block.text,)))
        check_limit(len(rows), "questions")

    def draft(row: Row) -> Draft:
        draft = draft_of(row.cells[0])
        if draft.key or draft.id not in keys:
            return draft
        return replace(draft, key=keys[draft.id], style="label")

    return finish_rows(rows, draft, 1, keys_from)
