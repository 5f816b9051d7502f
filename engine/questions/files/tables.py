"""Read questions from rows of cells: titles and a header, then a question a row."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from engine.messages import ClozeError, Message
from engine.questions import headers
from engine.questions.blanks import has_blank, may_have_gap
from engine.questions.draft import Draft
from engine.questions.faults import quote
from engine.questions.files.columns import describe, guess_columns, text_column
from engine.questions.files.records import draft_from, finish_rows
from engine.questions.grids import Cells, Grid, cell_at, trimmed
from engine.questions.keys import names_a_choice
from engine.questions.limits import MAX_CHARACTERS, check_limit
from engine.questions.pasting.stems import SENTENCE_END
from engine.questions.sheet import Row, Sheet

_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#ERROR!"}


class _Section(NamedTuple):
    """A header, if there is one, and the rows under it. A tab may hold several."""

    header: Row | None
    rows: list[Row]


def read_tables(grids: Mapping[str, Grid], keys_from: int | None) -> Sheet:
    """`grids` has a workbook's tabs by name."""
    tabs = {name: _rows(grid, name if len(grids) > 1 else "") for name, grid in grids.items()}
    sections = [section for rows in tabs.values() for section in _sections(rows)]
    check_limit(sum(len(section.rows) for section in sections), "questions")
    sheets = [_read_section(section, keys_from) for section in sections]
    rows = tuple(row for sheet in sheets for row in sheet.rows)
    taken = {(row.tab, row.number) for row in rows}
    frame = [row for tab in tabs.values() for row in tab if (row.tab, row.number) not in taken]
    notes = [note for sheet in sheets for note in sheet.notes]
    notes += map(_skipped, sorted({row.tab for row in frame} - {row.tab for row in rows}))
    return Sheet(rows, notes=tuple(dict.fromkeys(notes)), frame=tuple(frame))


def _rows(grid: Grid, tab: str) -> list[Row]:
    numbered = enumerate(grid, start=1)
    return [Row(number, cells, tab=tab) for number, cells in numbered if trimmed(cells)]


def _sections(rows: list[Row]) -> Iterator[_Section]:
    starts = [index for index, row in enumerate(rows) if headers.is_header(row.cells)]
    opening = rows[: starts[0]] if starts else rows
    if not starts or any(_is_whole_question(row.cells) for row in opening):
        yield _without_known_header(opening)
    for start, end in pairwise([*starts, len(rows)]):
        yield _Section(rows[start], rows[start + 1 : end])


def _is_whole_question(cells: Cells) -> bool:
    """Unlike a title such as "Name: ____"."""
    return _filled(cells) > 2 and any(has_blank(c) and len(c.split()) > 2 for c in cells)


def _without_known_header(rows: list[Row]) -> _Section:
    """Above the questions there may be titles, which are rows of one cell, and a header."""
    text = text_column([row.cells for row in rows[:200]])
    width = max((_filled(row.cells) for row in rows[:200]), default=0)
    header = None
    for index, row in enumerate(rows):
        cell = cell_at(row.cells, text)[:MAX_CHARACTERS]
        is_title = _filled(row.cells) == 1 and (width > 2 or not may_have_gap(cell))
        if not is_title and (header or not _may_be_header(row.cells, cell)):
            return _Section(header, rows[index:])
        if not is_title or (width == 1 and headers.named(headers.TEXT, row.cells)):
            header = row
    return _Section(None, [])


def _may_be_header(cells: Cells, above_sentences: str) -> bool:
    """A header has only a word or two where the sentences belong, and ends in no key."""
    *others, last = trimmed(cells)
    is_short = len(above_sentences.split()) < 4 and not SENTENCE_END.search(above_sentences)
    is_keyed = (
        len(others) > 2 and names_a_choice(last, others) and not headers.choice_columns(cells)
    )
    return is_short and not may_have_gap(above_sentences) and not is_keyed


def _filled(cells: Cells) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _read_section(section: _Section, keys_from: int | None) -> Sheet:
    header, rows = section
    columns = guess_columns(header.cells if header else (), [row.cells for row in rows])
    if not columns or not rows:
        return Sheet(())
    columns = replace(columns, header_row=header.number if header else 0)
    usual = 0 if headers.counts_from_0(columns.names) else 1
    sheet = finish_rows((replace(row, columns=columns) for row in rows), _draft, usual, keys_from)
    return replace(sheet, notes=(describe(columns), *sheet.notes))


def _draft(row: Row) -> Draft:
    cells, columns = row.cells, row.columns
    assert columns
    choices = trimmed([cell_at(cells, index) for index in columns.choices])
    key = cell_at(cells, columns.key)
    _check_cells(row, choices)
    if len(choices) == 1 < len(columns.choices):
        draft = Draft(cell_at(cells, columns.text), choices)
    else:
        draft = draft_from(cell_at(cells, columns.text), choices)
    if columns.key_is_choice and choices:  # sorted, or the key would always come first
        ordered = sorted(draft.choices, key=str.casefold)
        draft, key = replace(draft, choices=ordered, marked=[ordered.index(draft.choices[0])]), ""
    taken = (columns.text, columns.key, columns.id, *columns.choices)
    others = [(name, cell_at(cells, i)) for i, name in enumerate(columns.names) if i not in taken]
    return replace(
        draft,
        key=key or draft.key,
        style=None if key else draft.style,
        id=cell_at(cells, columns.id) or draft.id,
        details={**draft.details, **{name.strip(): cell for name, cell in others if name and cell}},
    )


def _check_cells(row: Row, choices: Cells) -> None:
    if row.columns and 0 < len(row.columns.names) < len(trimmed(row.cells)):
        raise ClozeError(
            "This row has more cells than the header: put text that has a comma in quotation "
            'marks, as in "Yes, I ___."',
            '이 행은 머리글보다 칸이 많으니 쉼표가 있는 글은 큰따옴표로 묶으세요(예: "네, ___.").',
        )
    for choice in _SPREADSHEET_ERRORS.intersection(choices):
        raise ClozeError(
            f"The spreadsheet took a choice for a formula and left {quote(choice)}: "
            "type it again after an apostrophe, as in '-ing.",
            f"스프레드시트가 선택지를 수식으로 여겨 {quote(choice)}만 남았으니 작은따옴표를 앞에 "
            "붙여 다시 입력하세요(예: '-는데).",
        )


def _skipped(tab: str) -> Message:
    return Message(
        f"The tab {quote(tab)} has no sentences with blanks, so it was not read.",
        f"{quote(tab)} 시트에는 빈칸이 있는 문장이 없어 읽지 않았습니다.",
    )
