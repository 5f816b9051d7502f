"""The Results tab's components and its one event."""

import gradio as gr

from demo.page import Page, panel
from demo.results import charts, drawing
from demo.topik.widgets import REDRAW, chips, on_show
from engine.evaluation.records import read_results
from engine.messages import ClozeError, Language, Message

QUESTION_SET = Message("Question set", "문항 모음")


def build(page: Page) -> None:
    Tab(page)


class Tab:
    def __init__(self, page: Page) -> None:
        self.notice = panel(elem_id="results-notice")
        with gr.Column(visible=False, elem_id="results-body") as self.body:
            with gr.Row(elem_classes="picker-row"):
                self.set = chips([], None, QUESTION_SET)
            with gr.Row():
                self.accuracy_heading, self.accuracy = _add_chart("results-accuracy")
                self.speed_heading, self.speed = _add_chart("results-speed")
            self.table = panel(elem_id="results-table")
        headings = [self.accuracy_heading, self.speed_heading]
        gr.on(
            [*on_show(page), self.set.input],
            self._draw,
            [self.set, page.language],
            [self.notice, self.body, self.set, *headings, self.accuracy, self.speed, self.table],
            **REDRAW,
        )

    def _draw(self, chosen: str | None, language: Language) -> dict:
        try:
            records = read_results()
            if not records:
                raise ClozeError(drawing.NOTHING)
        except ClozeError as error:
            notice = str(drawing.draw_notice(error.message, language))
            return {self.notice: notice, self.body: gr.Column(visible=False)}
        choices = drawing.set_choices(records, language)
        names = [name for _, name in choices]
        name = chosen if chosen in names else names[0]
        shown = [record for record in records if record.set == name]
        return {
            self.notice: "",
            self.body: gr.Column(visible=True),
            self.set: gr.update(choices=choices) | ({} if name == chosen else {"value": name}),
            self.accuracy_heading: str(drawing.draw_accuracy_heading(shown, language)),
            self.accuracy: charts.draw_accuracy(shown, language),
            self.speed_heading: str(drawing.draw_speed_heading(shown, language)),
            self.speed: charts.draw_speed(shown, language),
            self.table: str(drawing.draw_table(shown, language)),
        }


def _add_chart(name: str) -> tuple[gr.HTML, gr.Plot]:
    with gr.Column(min_width=340, elem_id=name):
        return panel(elem_classes="chart-heading"), gr.Plot(show_label=False, elem_classes="chart")
