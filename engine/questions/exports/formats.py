"""Write a Sheet to a file's bytes, and say which rows the format cannot take."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.messages import ClozeError, Language, Message
from engine.questions.exports import printing
from engine.questions.exports.layout import Extra, lay_out
from engine.questions.files.jsonl import write_record
from engine.questions.files.opening import read_pasted
from engine.questions.grids import write_csv
from engine.questions.pasting.gift import write_gift
from engine.questions.pasting.parser import write_aiken
from engine.questions.question import Question
from engine.questions.sheet import Row, Sheet

FORMATS = {
    "xlsx": ".xlsx",
    "csv": ".csv",
    "jsonl": ".jsonl",
    "aiken": ".txt",
    "gift": ".gift",
    "print": ".html",  # the student copy, then the key sheet on a page of its own
    "student": ".html",
    "key": ".html",
}

_NEEDS_KEY = Message(
    "A quiz site needs a key, and this question has none.",
    "퀴즈 사이트에는 정답이 필요한데 이 문제에는 정답이 없습니다.",
)
_ONE_LINE = Message(
    "Aiken cannot hold a line break in a question: export it as GIFT.",
    "Aiken 형식에는 줄바꿈을 넣을 수 없으니 GIFT로 내보내세요.",
)
_WOULD_CHANGE = Message(
    "This question would not load again unchanged from this format: export it as XLSX.",
    "이 형식으로는 문제를 그대로 다시 불러올 수 없으니 XLSX로 내보내세요.",
)


class Export(NamedTuple):
    data: bytes
    suffix: str
    left_out: tuple[Row, ...]  # each with a `fault` that says why


def export(
    sheet: Sheet, format: str, extra: Extra | None = None, language: Language = "en"
) -> Export:
    """`extra` adds columns (xlsx, csv) or fields (jsonl): a name, and a text for each row."""
    if format not in FORMATS:
        raise ClozeError(f"There is no export format “{format}”: use {', '.join(FORMATS)}.")
    if format in ("xlsx", "csv"):
        return Export(_table(sheet, format, extra or {}), FORMATS[format], ())
    rows = [_checked(row, format) for row in sheet.rows]
    kept = {i: row.question for i, row in enumerate(rows) if row.question and not row.fault}
    text = _text(kept, format, extra or {}, language)
    left_out = tuple(row for row in rows if row.fault)
    return Export(text.encode("utf-8", errors="replace"), FORMATS[format], left_out)


def format_for(path: str | Path) -> str:
    """The export format that a file's name asks for."""
    by_suffix = {suffix: name for name, suffix in reversed(FORMATS.items())} | {".aiken": "aiken"}
    if (suffix := Path(path).suffix.lower()) not in by_suffix:
        raise ClozeError(
            f"The name “{Path(path).name}” shows no format to write: end it in .xlsx, .csv, "
            ".jsonl, .txt (Aiken), .gift or .html (to print)."
        )
    return by_suffix[suffix]


def _table(sheet: Sheet, format: str, extra: Extra) -> bytes:
    grids = lay_out(sheet, extra)
    if format == "xlsx":
        from engine.questions.files.workbooks import write_workbook

        return write_workbook(grids, sheet.workbook)
    tabs = dict.fromkeys(row.tab for row in sheet.rows)  # those with questions, one after another
    return write_csv(cells for tab in tabs for cells in grids[tab])


_QUIZ_WRITERS: dict[str, Callable[[Question], str]] = {"aiken": write_aiken, "gift": write_gift}


def _checked(row: Row, format: str) -> Row:
    """The row, with a fault if a quiz format cannot take it."""
    if not (question := row.question) or format not in _QUIZ_WRITERS:
        return row
    if question.answer is None:
        return replace(row, fault=_NEEDS_KEY)
    if format == "aiken" and "\n" in question.text:
        return replace(row, fault=_ONE_LINE)
    if read_pasted(_QUIZ_WRITERS[format](question)).questions != (question,):
        return replace(row, fault=_WOULD_CHANGE)
    return row


def _text(questions: dict[int, Question], format: str, extra: Extra, language: Language) -> str:
    """`questions` are keyed by their place among the sheet's rows."""
    if format in _QUIZ_WRITERS:
        return "".join(_QUIZ_WRITERS[format](question) + "\n\n" for question in questions.values())
    if format == "jsonl":
        return "".join(
            write_record(question, {name: cells[index] for name, cells in extra.items()}) + "\n"
            for index, question in questions.items()
        )
    listed = list(questions.values())
    copy = printing.student_copy(listed, language) if format != "key" else ""
    keys = printing.key_sheet(listed, language) if format != "student" else ""
    return printing.page(copy + keys, language)
