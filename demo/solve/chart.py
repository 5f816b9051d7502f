"""The token view as lines: loss along the sentence, a line for each choice."""

import html
from textwrap import shorten

import plotly.graph_objects as go

from demo.charts import styled
from engine.drawing.alignment import Column, align
from engine.messages import Language, Message
from engine.questions import BLANK, PART_SEPARATOR
from engine.solution import Result

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "cross", "hexagon")
MOST_LABELS = 40

LOSS = Message("loss (nats)", "손실 (nat)")
DIFFERENCE = Message("loss minus the winner’s", "1위와의 손실 차")


def draw_chart(result: Result | None, difference: bool, language: Language) -> go.Figure | None:
    """None where there is no line to draw: `head` has no losses, and `blank` just one."""
    if result is None or result.strategy not in ("full", "partial"):
        return None
    columns = align(result)
    figure = styled(go.Figure([_line(result, columns, row, difference) for row in _rows(result)]))
    step = len(columns) // MOST_LABELS + 1
    blank = next(x for x, column in enumerate(columns) if column.is_blank)
    ticks = list(range(blank % step, len(columns), step))
    words = [BLANK if columns[x].is_blank else _plain(columns[x].entries[0].text) for x in ticks]
    figure.update_xaxes(tickvals=ticks, ticktext=words, autotickangles=[0, -45], showgrid=False)
    figure.update_yaxes(
        title=(DIFFERENCE if difference else LOSS).say(language), rangemode="tozero"
    )
    return figure.update_layout(height=300, xaxis_zeroline=False, hovermode="x", dragmode=False)


def _rows(result: Result) -> range:
    return range(len(result.readings))


def _line(result: Result, columns: list[Column], row: int, difference: bool) -> go.Scatter:
    text, spans = result.readings[row].sentence
    choice = PART_SEPARATOR.join(text[start:end] for start, end in spans)
    return go.Scatter(
        y=[c.lead(result.best[0], row) if difference else c.entries[row].loss for c in columns],
        name=_plain(shorten(choice, 40, placeholder="…")),
        text=[_plain(column.entries[row].text) for column in columns],
        hovertemplate="%{text}: %{y:.1f}",
        mode="lines+markers" if len(columns) < MOST_LABELS else "lines",
        cliponaxis=False,
        marker={"symbol": SYMBOLS[row % len(SYMBOLS)], "size": 9},
        line={"width": 4 if row in result.best else 2},
    )


def _plain(text: str) -> str:
    """plotly reads its labels as HTML."""
    return html.escape(text, quote=False)
