"""Turn an XLSX workbook into rows of text cells, and back."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from itertools import zip_longest
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries

from engine.messages import ClozeError
from engine.questions.grids import Grid, check_row, trimmed
from engine.questions.limits import check_limit

_FILLED_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")
_SPAN = re.compile(rb'<(?:mergeCell|hyperlink) [^<>]*?ref="([A-Z]+\d+:[A-Z]+\d+)"')
_WIDEST_COLUMN = 60  # characters


def read_workbook(data: bytes) -> dict[str, Grid]:
    """The visible tabs, by name."""
    try:
        _check_size(data)
        tabs = _open(data, read_only=True).worksheets
        return {tab.title: _read_tab(tab) for tab in tabs if tab.sheet_state == "visible"}
    except ClozeError:
        raise
    except Exception as error:  # a damaged archive can fail anywhere in the zip and XML readers
        raise ClozeError(
            "This workbook is damaged or locked with a password: open it in Excel and save it "
            "again as an unprotected .xlsx file.",
            "통합 문서가 손상되었거나 암호로 잠겨 있으니 Excel에서 열어 암호 없이 .xlsx 파일로 "
            "다시 저장하세요.",
        ) from error


def write_workbook(grids: Mapping[str, Sequence[Sequence[str]]], original: bytes) -> bytes:
    """Write only the cells that differ from the original workbook's, so that it keeps its look."""
    workbook = _open(original, read_only=False) if original else openpyxl.Workbook()
    visible = [tab for tab in workbook.worksheets if tab.sheet_state == "visible"]
    for name, grid in grids.items():
        _write_tab(workbook[name] if name else visible[0], grid)
        if not original:
            _lay_out(visible[0], grid)
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _open(data: bytes, *, read_only: bool) -> Any:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
        return openpyxl.load_workbook(io.BytesIO(data), read_only=read_only, data_only=True)


def _check_size(data: bytes) -> None:
    """Parsing the XML is slow, so a workbook past a limit is refused on counts of its tags."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_limit(sum(part.file_size for part in archive.infolist()), "bytes when unpacked")
        tabs = [archive.read(name) for name in archive.namelist() if "worksheets/" in name]
    check_limit(sum(tab.count(b"<c ") + _spanned_cells(tab) for tab in tabs), "cells")
    check_row((), sum(len(_FILLED_ROW.findall(tab)) for tab in tabs))


def _spanned_cells(xml: bytes) -> int:
    """openpyxl makes an object for every cell of a merged or linked range."""
    ranges = (range_boundaries(ref.decode()) for ref in _SPAN.findall(xml))
    return sum((right - left + 1) * (bottom - top + 1) for left, top, right, bottom in ranges)


def _read_tab(tab: Any) -> Grid:
    tab.reset_dimensions()  # the size that a file declares is often wrong
    grid, cells_read = [], 0
    for number, row in enumerate(tab.iter_rows(), start=1):
        cells_read += len(row)
        check_limit(number, "lines")
        check_limit(cells_read, "cells")
        grid.append(trimmed([_shown(cell) for cell in row]))
        check_row(grid[-1], 0)
    width = max(map(len, grid), default=0)
    return [cells + ("",) * (width - len(cells)) if cells else () for cells in grid]


def _shown(cell: Any) -> str:
    """A cell's value much as Excel shows it, so that 007 and 50% stay what the teacher typed."""
    match cell.value:
        case None:
            return ""
        case bool(value):
            return str(value).upper()
        case int(value) | float(value):
            return _shown_number(value, cell.number_format)
        case datetime() as value:
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case time() as value:
            return value.isoformat("minutes")
        case value:
            return str(value).replace("_x000D_\n", "\n")  # a Windows line break, as XLSX escapes it


def _shown_number(value: float, number_format: str) -> str:
    match = re.match(r'"?([$€£₩]?)"?(#,##)?(0+)(?:\.(0+))?(%?)', number_format)
    if not match:
        return f"{value:.15g}"
    currency, grouped, whole, decimals, percent = match.groups("")
    width = len(whole) + len(decimals) + bool(decimals)
    digits = f"{value * (100 if percent else 1):0{width}{',' * bool(grouped)}.{len(decimals)}f}"
    return currency + digits + percent


def _write_tab(tab: Any, grid: Sequence[Sequence[str]]) -> None:
    for row, texts in enumerate(grid, start=1):
        for column, text in enumerate(texts, start=1):
            cell = tab.cell(row, column)
            if _shown(cell) != text:
                cell = _unmerged(tab, cell)
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", text) or None
                cell.data_type, cell.number_format = "s", "@"  # text, never a formula


def _unmerged(tab: Any, cell: Any) -> Any:
    if isinstance(cell, MergedCell):
        tab.unmerge_cells(next(str(r) for r in tab.merged_cells.ranges if cell.coordinate in r))
    return tab.cell(cell.row, cell.column)


def _lay_out(tab: Any, grid: Sequence[Sequence[str]]) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for index, texts in enumerate(zip_longest(*grid, fillvalue=""), start=1):
        width = max(len(text.encode("cp949", errors="replace")) for text in texts)  # Hangul is wide
        tab.column_dimensions[get_column_letter(index)].width = min(width + 2, _WIDEST_COLUMN)
        tab.cell(1, index).font = Font(bold=True)
        for row in range(1, len(grid) + 1) if width > _WIDEST_COLUMN else ():
            tab.cell(row, index).alignment = wrapped
