"""Turn delimited text into rows of cells, and back."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from engine.questions.limits import check_limit

Cells = tuple[str, ...]
Grid = list[Cells]  # row n of the sheet is at n - 1

DELIMITERS = "\t,;|"
# A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def read_delimited(text: str, delimiter: str) -> Grid:
    grid = []
    filled = 0
    for cells in _records(text, delimiter):
        grid.append(cells)
        filled += any(cells)
        check_row(cells, filled)
    return grid


def check_row(cells: Cells, filled: int) -> None:
    """Stop early. The exact count of questions waits until titles and headers are known."""
    check_limit(len(trimmed(cells)), "columns")
    check_limit(filled - 500, "questions")


def first_rows(text: str, delimiter: str) -> Grid:
    return list(islice(filter(any, _records(text[:100_000], delimiter)), 50))


def regularity(grid: Grid) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(cells) for cells in grid if len(cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def cell_at(cells: Sequence[str], index: int | None) -> str:
    return cells[index].strip() if index is not None and index < len(cells) else ""


def trimmed(cells: Sequence[str]) -> Cells:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return tuple(cells[:end])


def write_csv(grid: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel garbles Hangul."""
    out = io.StringIO()
    csv.writer(out).writerows(["'" * bool(_FORMULA.match(c)) + c for c in row] for row in grid)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _records(text: str, delimiter: str) -> Iterator[Cells]:
    """A row with a stray quotation mark is read literally, so that it swallows no other rows."""
    lines = io.StringIO(text, newline=None).readlines()
    at = 0
    while at < len(lines):
        remaining = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(remaining, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
            at += reader.line_num
        except csv.Error:
            cells = _literal_cells(lines[at].rstrip("\n"), delimiter)
            at += 1
        yield tuple(c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells)


def _literal_cells(line: str, delimiter: str) -> list[str]:
    cell = rf'(?:^|[{delimiter}]) *(?:"((?:[^"]|"")*+)" *(?=[{delimiter}]|$)|([^{delimiter}]*))'
    return [quoted.replace('""', '"') or plain for quoted, plain in re.findall(cell, line)]
