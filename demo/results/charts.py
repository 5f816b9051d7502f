"""Charts of one question set's records."""

import html
from collections.abc import Sequence

import plotly.graph_objects as go

from demo.charts import COLOURS, styled
from engine.evaluation.records import Record, paper_figure
from engine.messages import Language, Message
from engine.solution import COMBINED
from engine.strategies import STRATEGIES

ROW_HEIGHT = 30  # pixels
GREY = "#888888"
STRATEGY_COLOURS = dict(zip([*STRATEGIES, COMBINED], (*COLOURS[:4], *COLOURS[6:]), strict=False))
SYMBOLS = ("circle", "square", "triangle-up", "cross", "star", "x", "triangle-down")

ACCURACY = Message("Accuracy (%)", "정답률 (%)")
SECONDS = Message("Seconds a question (log scale)", "문항당 시간 (초, 로그 눈금)")
PAPER = Message("the paper", "논문")
PAPER_OTHER_SET = Message("the paper, on other questions", "논문 (다른 문항)")


def ranked(records: Sequence[Record]) -> list[Record]:
    """The best model first, and each model's strategies together."""
    by_accuracy = sorted(records, key=lambda record: -record.accuracy)
    models = list(dict.fromkeys(record.model for record in by_accuracy))
    return sorted(by_accuracy, key=lambda record: models.index(record.model))


def frontier(records: Sequence[Record]) -> list[Record]:
    """Those that nothing faster matches, fastest first."""
    best: list[Record] = []
    for record in sorted(records, key=lambda record: (record.seconds_each, -record.accuracy)):
        if not best or record.accuracy > best[-1].accuracy:
            best.append(record)
    return best


def draw_accuracy(records: Sequence[Record], language: Language) -> go.Figure:
    rows = ranked(records)
    strategies = dict.fromkeys(record.strategy for record in rows)
    bars = [_bars([record for record in rows if record.strategy == name]) for name in strategies]
    figure = styled(go.Figure([*bars, _paper(rows, language)]))
    figure.update_xaxes(title=ACCURACY.say(language), range=[0, 102], dtick=20)
    figure.update_yaxes(
        categoryarray=[*map(_name, reversed(rows))],
        tickvals=[*map(_name, rows)],
        ticktext=[f"{_name(record)}  <b>{record.accuracy:.1f}</b> " for record in rows],
        range=[-0.6, len(rows) - 0.4],
        showgrid=False,
    )
    height = 110 + ROW_HEIGHT * len(rows)
    return figure.update_layout(height=height, barmode="overlay", dragmode=False, showlegend=True)


def draw_speed(records: Sequence[Record], language: Language) -> go.Figure:
    timed = [record for record in ranked(records) if record.seconds > 0]
    machines = dict.fromkeys(record.machine for record in timed)
    models = dict.fromkeys(record.model for record in timed)
    lines = [_line([record for record in timed if record.machine == name]) for name in machines]
    marks = [
        _marks([record for record in timed if record.model == name], number)
        for number, name in enumerate(models)
    ]
    figure = styled(go.Figure([*lines, *marks]))
    figure.update_xaxes(title=SECONDS.say(language), type="log", dtick=1, exponentformat="none")
    figure.update_yaxes(title=ACCURACY.say(language))
    return figure.update_layout(height=520, dragmode=False, showlegend=True)


def _name(record: Record) -> str:
    name = record.model if record.strategy == COMBINED else f"{record.model} · {record.strategy}"
    return html.escape(name)


def _bars(records: Sequence[Record]) -> go.Bar:
    strategy = records[0].strategy
    return go.Bar(
        name=strategy,
        orientation="h",
        y=[*map(_name, records)],
        x=[record.accuracy for record in records],
        marker={"color": STRATEGY_COLOURS.get(strategy, GREY), "opacity": 0.75},
        error_x={
            "array": [record.high - record.accuracy for record in records],
            "arrayminus": [record.accuracy - record.low for record in records],
        },
        hovertemplate="%{x:.1f}%",
        showlegend=False,
    )


def _paper(records: Sequence[Record], language: Language) -> go.Scatter:
    found = {_name(record): figure for record in records if (figure := paper_figure(record))}
    same_set = all(figure.same_set for figure in found.values())
    return go.Scatter(
        name=(PAPER if same_set else PAPER_OTHER_SET).say(language),
        y=list(found),
        x=[figure.accuracy for figure in found.values()],
        text=[figure.name for figure in found.values()],
        mode="markers",
        marker={"symbol": "diamond", "size": 13, "color": "white", "line_width": 2},
        marker_line_color="black",
        hovertemplate="%{text}: %{x:.1f}%<extra></extra>",
    )


def _line(records: Sequence[Record]) -> go.Scatter:
    best = frontier(records)
    return go.Scatter(
        x=[record.seconds_each for record in best],
        y=[record.accuracy for record in best],
        mode="lines",
        line={"color": GREY, "dash": "dot", "width": 2},
        hoverinfo="skip",
        showlegend=False,
    )


def _marks(records: Sequence[Record], number: int) -> go.Scatter:
    """A model has a shape as well as a colour, and no two share both."""
    shape, colour = SYMBOLS[number % len(SYMBOLS)], COLOURS[number % len(COLOURS)]
    return go.Scatter(
        name=html.escape(records[0].model),
        x=[record.seconds_each for record in records],
        y=[record.accuracy for record in records],
        text=[f"{_name(record)}<br>{html.escape(record.machine)}" for record in records],
        mode="markers",
        marker={"color": colour, "size": 13, "symbol": shape},
        hovertemplate="%{text}<br>%{y:.1f}%, %{x:.2r} s<extra></extra>",
    )
