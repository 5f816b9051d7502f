"""Accuracy by level, section and type, like the paper's Figure 5."""

import html
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import plotly.graph_objects as go

from demo.charts import styled
from demo.topik.selection import ANY, COLUMNS, TITLES, Selection, category
from engine.evaluation.metrics import credit
from engine.messages import Language, Message
from engine.questions import Question
from engine.solution import Result

ACCURACY = Message("Accuracy (%)", "정답률 (%)")
CHANCE = Message("guessing", "무작위로 고를 때")


class Group(NamedTuple):
    title: Message
    name: Message
    questions: list[Question]


def draw_chart(selection: Selection, language: Language) -> go.Figure | None:
    """For the whole set, whatever the filters. None until a question with a key is scored."""
    keyed = [q for q in selection.source.questions if q.answer is not None]
    scored = {model: marks for model, marks in selection.marks.by_model.items() if marks}
    if not (keyed and scored):
        return None
    groups = _groups(selection, keyed)
    axis = [
        [group.title.say(language) for group in groups],
        [
            f"{html.escape(g.name.say(language), quote=False)}<br>n={len(g.questions)}"
            for g in groups
        ],
    ]
    figure = styled(go.Figure([_bars(*pair, groups, axis) for pair in scored.items()]))
    chance = 100 * fmean(1 / len(question.choices) for question in keyed)
    line = {"dash": "dot", "color": "#888888", "width": 2}
    figure.add_hline(chance, line=line, layer="below", name=CHANCE.say(language), showlegend=True)
    figure.update_yaxes(title=ACCURACY.say(language), range=[0, 108], dtick=25)
    figure.update_xaxes(tickfont_size=14, dividercolor="#888888")
    return figure.update_layout(height=400, showlegend=True, dragmode=False)


def _groups(selection: Selection, keyed: list[Question]) -> list[Group]:
    groups = [
        Group(
            TITLES[facet],
            selection.name(facet, value),
            [question for question in keyed if category(question, facet) == value],
        )
        for facet in COLUMNS
        for value in selection.values(facet)
    ]
    whole = Group(Message(" "), selection.name("", ANY), keyed)
    return [whole, *(group for group in groups if group.questions)]


def _bars(
    model: str, marks: Mapping[Question, Result], groups: Sequence[Group], axis: list[list[str]]
) -> go.Bar:
    return go.Bar(
        name=model,
        x=axis,
        y=[_accuracy(marks, group.questions) for group in groups],
        texttemplate="%{y:.0f}",
        textposition="outside",
        textfont_size=13,
        hovertemplate="%{y:.1f}%",
    )


def _accuracy(marks: Mapping[Question, Result], questions: Sequence[Question]) -> float | None:
    credits = [credit(marks[q], q.answer) for q in questions if q in marks and q.answer is not None]
    return 100 * fmean(credits) if credits else None
