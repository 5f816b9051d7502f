"""Lay a Sheet out as rows of cells again: the user's own, with corrections and extra columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from engine.questions import headers
from engine.questions.grids import cell_at
from engine.questions.keys import CIRCLED, key_number, readings
from engine.questions.pasting.parser import format_question, lettered
from engine.questions.question import LETTERS, Question
from engine.questions.sheet import Columns, Row, Sheet

Extra = Mapping[str, Sequence[str]]  # a column's name, and its cell for each of the sheet's rows
_Line = dict[int, str]  # cells by column


def lay_out(sheet: Sheet, extra: Extra) -> dict[str, list[list[str]]]:
    """A grid for each tab. Rows keep their numbers, unless a missing header has to be added."""
    rows = sheet.rows if all(row.columns for row in sheet.rows) else _in_plain_columns(sheet.rows)
    tabs: dict[str, dict[float, _Line]] = {}
    for row in (*sheet.frame, *rows):
        tabs.setdefault(row.tab, {})[row.number] = dict(enumerate(row.cells))
    added = [dict(zip(extra, cells, strict=True)) for cells in zip(*extra.values(), strict=True)]
    pairs = zip(rows, added or [{}] * len(rows), strict=True)
    for (tab, columns), section in groupby(pairs, key=lambda pair: (pair[0].tab, pair[0].columns)):
        assert columns
        _write_section(tabs[tab], columns, list(section))
    return {tab: _grid(lines) for tab, lines in tabs.items()}


def _in_plain_columns(rows: Sequence[Row]) -> list[Row]:
    """Questions that came from no table get one. A row with a fault keeps its text in one cell."""
    questions = [row.question for row in rows if row.question]
    count = max((len(question.choices) for question in questions), default=2)
    details = list(dict.fromkeys(name for question in questions for name in question.details))
    names = ("ID", "Question", *LETTERS[:count], "Answer", *details)
    columns = Columns(1, tuple(range(2, 2 + count)), 2 + count, 0, names)
    return [
        Row(number, _plain_cells(row, count, details), row.question, columns=columns)
        for number, row in enumerate(rows, start=1)
    ]


def _plain_cells(row: Row, count: int, details: list[str]) -> tuple[str, ...]:
    if not (question := row.question):
        return ("", row.source)
    choices = question.choices + ("",) * (count - len(question.choices))
    others = (question.details.get(name, "") for name in details)
    return (question.id, question.text, *choices, _key_like("A", question), *others)


def _write_section(
    lines: dict[float, _Line], columns: Columns, section: list[tuple[Row, dict[str, str]]]
) -> None:
    rows = [row for row, _ in section]
    width = max(len(columns.names), *(len(row.cells) for row in rows))
    names = [*columns.names, *[""] * (width - len(columns.names))]
    columns = _make_room(columns, names, [r.question for r in rows if r.original and r.question])
    for row, added in section:
        line = lines[row.number]
        line |= _corrections(row, columns)
        line |= {_column_named(name, names): cell for name, cell in added.items()}
    if columns.first == 0:
        _keep_counting_clear(lines, rows, columns)
    lines[columns.header_row or rows[0].number - 0.5] = dict(enumerate(names))


def _make_room(columns: Columns, names: list[str], corrected: list[Question]) -> Columns:
    """Add columns, and their `names`, for a key or more choices than the table had."""
    needed = max((len(question.choices) for question in corrected), default=0)
    missing = needed - len(columns.choices) if len(columns.choices) > 1 else 0
    choices = (*columns.choices, *range(len(names), len(names) + missing))
    names += [""] * missing
    if not columns.names or missing > 0:
        _name_columns(replace(columns, choices=choices), names)
    if columns.key is None and any(question.answer is not None for question in corrected):
        names.append("Answer")
        return replace(columns, choices=choices, key=len(names) - 1)
    return replace(columns, choices=choices)


def _name_columns(columns: Columns, names: list[str]) -> None:
    names[columns.text] = names[columns.text] or "Question"
    stem, first = ("Distractor", 0) if columns.key_is_choice else ("Choice", 1)
    for number, index in enumerate(columns.choices, start=first):
        names[index] = f"{stem} {number}" if len(columns.choices) > 1 else "Choices"
    if columns.key is not None:
        is_known = columns.key in headers.named(headers.KEY, columns.names)
        names[columns.key] = columns.names[columns.key] if is_known else "Answer"


def _column_named(name: str, names: list[str]) -> int:
    """An extra column replaces the one of that name from an earlier export."""
    if name not in names:
        names.append(name)
    return names.index(name)


def _corrections(row: Row, columns: Columns) -> _Line:
    """Only the cells whose meaning has changed."""
    new, old = row.question, row.original.question if row.original else None
    if not row.original or not new or new == old:
        return {}
    line = {}
    if not old or (new.text, new.choices) != (old.text, old.choices) or columns.key_is_choice:
        line = dict.fromkeys(range(len(columns.names) or len(row.cells), len(row.cells)), "")
        line |= _wording(new, columns)
    if old and old.text == new.text and len(columns.choices) > 1:
        line.pop(columns.text, None)
    if columns.key is not None and not columns.key_is_choice:
        line[columns.key] = _key_like(cell_at(row.cells, columns.key), new, columns.first, old)
    return line


def _wording(question: Question, columns: Columns) -> _Line:
    if len(columns.choices) < 2:
        whole = format_question(replace(question, answer=None))
        if not columns.choices:
            return {columns.text: whole}
        return {columns.text: question.text, columns.choices[0]: lettered(question)}
    choices = list(question.choices)
    if columns.key_is_choice:
        choices.insert(0, "" if question.answer is None else choices.pop(question.answer))
    cells = dict.fromkeys(columns.choices, "") | dict(zip(columns.choices, choices, strict=False))
    return {columns.text: question.text} | cells


def _key_like(model: str, question: Question, first: int = 1, old: Question | None = None) -> str:
    """The key, written in the manner of `model` where that can be read only one way."""
    if (answer := question.answer) is None:
        return ""
    if key_number(model) is not None:
        wanted = str(answer + first)
    elif old and model in old.choices:
        wanted = question.choices[answer]
    else:
        series = next((s for s in (*CIRCLED, LETTERS.lower()) if model and model in s), LETTERS)
        wanted = series[answer]
    letter = LETTERS[answer]
    for key in (wanted, letter, f"({letter})", f"{letter}. {question.choices[answer]}"):
        if set(readings(key, question.choices, first)) - {None} == {answer}:
            break
    return key


def _keep_counting_clear(lines: dict[float, _Line], rows: list[Row], columns: Columns) -> None:
    """Keys that count from 0 but include no 0 would load as counting from 1, so become letters."""
    key = columns.key
    if key is not None and not any(key_number(lines[r.number].get(key, "")) == 0 for r in rows):
        for row in rows:
            lines[row.number] |= {key: _key_like("A", row.question)} if row.question else {}


def _grid(lines: dict[float, _Line]) -> list[list[str]]:
    numbers = sorted({*range(1, int(max(lines)) + 1), *lines})
    width = 1 + max(max(line, default=0) for line in lines.values())
    return [[lines.get(number, {}).get(index, "") for index in range(width)] for number in numbers]
