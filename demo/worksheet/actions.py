"""What each button in the summary and the list does to a visitor's desk."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from demo.worksheet.desk import Desk, Download, Editor
from demo.worksheet.form import read_form
from engine import ClozeError
from engine.questions import export
from engine.worksheet import Wording, added_columns


class Click(NamedTuple):
    """As worksheet.js sends it."""

    action: str
    value: str = ""
    position: int = 0  # of the row whose card holds the button
    fields: Mapping[str, str] = {}

    @property
    def is_correction(self) -> bool:
        return self.action in ("save", "key", "undo")


def perform(desk: Desk, click: Click) -> None:
    desk.download = None  # or it could be the file from before a correction
    match click.action:
        case "cancel":
            desk.cancel()
        case "back":
            desk.go_back()
        case "filter":
            desk.arrange(click.value)
        case "page":
            desk.turn_to(int(click.value))
        case "export":
            _export(desk, click.value)
        case _:
            _decide(desk, click)


def _decide(desk: Desk, click: Click) -> None:
    worksheet, position = desk.worksheet, click.position
    before = worksheet[position]
    row = before.row
    match click.action:
        case "edit":
            desk.editor = Editor(position, Wording.of(row))
        case "discard":
            desk.editor = None
        case "save":
            _save(desk, position, read_form(click.fields))
        case "key" if row.question:
            worksheet.correct(position, replace(row.question, answer=int(click.value)))
        case "accept":
            worksheet.accept(position)
        case "undo":
            worksheet.undo(position)
    desk.is_exported &= worksheet[position] == before


def _save(desk: Desk, position: int, wording: Wording) -> None:
    try:
        desk.worksheet.correct(position, wording.question())
        desk.editor = None
    except ClozeError as error:
        desk.editor = Editor(position, wording, error.message)


def _export(desk: Desk, format: str) -> None:
    columns = added_columns(desk.worksheet, desk.language)
    desk.download = Download(format, export(desk.worksheet.sheet, format, columns, desk.language))
    desk.is_exported = True
