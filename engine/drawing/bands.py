"""Break a long row of columns into bands that fit a projector's width."""

from collections.abc import Iterator, Sequence

from engine.drawing.alignment import Column
from engine.drawing.sentence import text_width

WIDTH = 66  # letters across
HOME_WIDTH = 54  # the band with the first blank also holds the totals
NUMBER_WIDTH = len("10.0")

Band = Sequence[Column]


def break_up(columns: Band) -> tuple[list[Band], Band]:
    """All the bands in order, and the one that is built around the first blank."""
    blank = next(index for index, column in enumerate(columns) if column.is_blank)
    start, end = blank, blank + 1
    for _ in range(HOME_WIDTH // NUMBER_WIDTH):  # a column to the right, then one to the left
        if end < len(columns) and _width(columns[start : end + 1]) <= HOME_WIDTH:
            end += 1
        if start > 0 and _width(columns[start - 1 : end]) <= HOME_WIDTH:
            start -= 1
    if len(columns) - end == 1:  # the full stop
        end += 1
    home = columns[start:end]
    return [*_filled(columns[:start]), home, *_filled(columns[end:])], home


def _filled(columns: Band) -> Iterator[Band]:
    band: list[Column] = []
    for column in columns:
        if band and _width([*band, column]) > WIDTH:
            yield band
            band = []
        band.append(column)
    if band:
        yield band


def _width(band: Band) -> int:
    return sum(
        max(
            sum(max(NUMBER_WIDTH, text_width(piece.text.strip()) + 1) for piece in entry.pieces)
            for entry in column.entries
        )
        for column in band
    )
