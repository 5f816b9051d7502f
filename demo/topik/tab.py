"""The TOPIK tab's components and events."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import gradio as gr

from demo.page import QUIET, Page, panel
from demo.topik.chart import draw_chart
from demo.topik.drawing import draw_chart_notes, draw_list, draw_progress, draw_question
from demo.topik.picker import Picker
from demo.topik.reader import Opened, draw_scores, follow
from demo.topik.selection import ANY, TITLES, VERDICT, Selection
from demo.topik.widgets import REDRAW, on_show
from engine.messages import Language, Message
from engine.solution import Cell

VISITORS_AT_ONCE = 16  # the solver gives each a turn

SHOW = Message("Show the key and the models’ scores", "정답과 모델 점수 보기")
SOLVE = Message("Open in Solve", "‘풀기’에서 열기")
TEACH = Message("Teach these in Classroom", "이 문항들로 수업하기")
SCORE = Message("Score the whole set and chart it", "전체 문항 채점하고 그래프 보기")
ACCURACY = Message("Accuracy by level, section and type", "등급·영역·유형별 정답률")
STOP = Message("Stop", "멈추기")

# A click on a button in the drawn HTML becomes a `select` event with the button's data.
ON_CLICK = """element.addEventListener("click", ({target}) => {
  const button = target.closest("button");
  if (button) trigger("select", {value: button.value, ...button.dataset});
})"""


def build(page: Page) -> None:
    Tab(page).connect()


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.picker = Picker(page, list(TITLES))
        self.selection = self.picker.selection
        self.opened = gr.State(Opened())
        self.scored = gr.State()  # changes whenever a model has finished the set
        self._add_scoring()
        with gr.Row(elem_id="topik-columns"):
            self.listing = panel(elem_id="topik-list", js_on_load=ON_CLICK)
            with gr.Column(elem_id="topik-open"):
                self.question = panel(elem_id="topik-question")
                with gr.Row(elem_classes="buttons") as self.buttons:
                    self.show = gr.Button(SHOW, variant="primary", size="md")
                    self.solve = gr.Button(SOLVE, size="md")
                self.scores = panel(elem_id="topik-scores", js_on_load=ON_CLICK)

    def _add_scoring(self) -> None:
        with self.picker.tools:
            self.teach = gr.Button(TEACH, size="sm")
            self.score = gr.Button(SCORE, size="sm")
            self.stop = gr.Button(STOP, size="sm", visible=False)
            self.progress = panel(elem_id="topik-progress")
        with gr.Accordion(ACCURACY, open=False, visible=False, elem_id="topik-fold") as self.fold:
            self.chart = gr.Plot(container=False, elem_id="topik-chart")
        self.notes = panel(elem_id="topik-notes")

    def connect(self) -> None:
        page, selection = self.page, self.selection
        renewed = [*on_show(page), selection.change, self.scored.change]
        self.picker.draw_on(self.scored.change)
        self._on(renewed, Opened.within, selection)
        self._on([self.listing.select], _turn, selection)
        self._on([self.show.click], lambda opened: opened.show())
        self._on([self.scores.select], _focus)
        self._on([page.tabs.change], Opened.put_away, selection)
        self.teach.click(self._hand_over, self.picker.inputs, [page.tabs, page.for_class], **QUIET)
        page.open_in_solve(self.solve.click, lambda opened: opened.question, [self.opened])
        self._connect_scoring(renewed)

    def _connect_scoring(self, renewed: list[Callable]) -> None:
        inputs, verdict = [self.selection, self.page.language], self.picker.facets[VERDICT]
        outputs = [self.progress, self.stop, self.scored]
        options: dict[str, Any] = {"concurrency_limit": VISITORS_AT_ONCE, **QUIET}
        self.score.click(self._score, inputs, outputs, **options)
        verdict.input(self._score_for_filter, [verdict, *inputs], outputs, **options)
        self.stop.click(lambda selection: selection.marks.cancel(), self.selection, **QUIET)
        self.score.click(lambda: gr.Accordion(open=True), None, self.fold, **QUIET)
        charted = [self.fold, self.chart, self.notes, self.score, self.teach]
        gr.on(renewed, _chart, inputs, charted, **REDRAW)

    def _on(self, triggers: list[Callable], action: Callable[..., Opened], *inputs: Any) -> None:
        """The action gives the next `Opened` at once, and its drawing streams after it."""
        acted = gr.on(
            triggers,
            action,
            [self.opened, *inputs],
            self.opened,
            trigger_mode="always_last",
            **QUIET,
        )
        acted.then(
            self._draw,
            [self.opened, self.selection, self.page.language],
            [self.listing, self.question, self.buttons, self.scores],
            trigger_mode="multiple",
            concurrency_id="topik",
            concurrency_limit=VISITORS_AT_ONCE,
            **QUIET,
        )

    def _draw(self, opened: Opened, selection: Selection, language: Language) -> Iterator[dict]:
        question, solver = opened.question, self.page.solver
        drawn = draw_question(selection, question, opened.shown, language) if question else ""
        screen = {
            self.listing: str(draw_list(selection, question, language)),
            self.question: str(drawn),
            self.buttons: gr.Row(visible=question is not None),
            self.scores: gr.skip() if opened.shown else "",
        }
        yield gr.skip() if opened.stop and opened.stop.is_set() else screen
        if question and opened.shown and opened.stop:
            models = self.page.line_up(question.language)
            for solution in follow(solver, question, models, opened.stop):
                yield {self.scores: str(draw_scores(solver, solution, opened.focus, language))}

    def _hand_over(self, *controls: Any) -> tuple:
        selection = self.picker.current(*controls)
        chosen = replace(selection.source, questions=tuple(selection.questions))
        return gr.Tabs(selected="classroom"), chosen

    def _score(self, selection: Selection, language: Language) -> Iterator[Any]:
        marks, questions = selection.marks, selection.source.questions
        if marks.complete or marks.stop:
            yield gr.skip()
            return
        for progress in marks.score(self.page.solver, questions, self.page.line_up):
            drawn = str(draw_progress(progress, language))
            yield drawn, gr.update(visible=True), (id(marks), len(marks.by_model))
        yield "", gr.update(visible=False), (id(marks), len(marks.by_model), "ended")

    def _score_for_filter(self, verdict: str, *inputs: Any) -> Iterator[Any]:
        yield from [gr.skip()] if verdict == ANY else self._score(*inputs)


def _turn(opened: Opened, selection: Selection, clicked: gr.EventData) -> Opened:
    numbered = {str(n): question for n, question in enumerate(selection.source.questions, start=1)}
    return opened.turn_to(numbered.get(clicked.value, opened.question))


def _focus(opened: Opened, clicked: gr.EventData) -> Opened:
    return opened.show(Cell(str(clicked.model), str(clicked.strategy)))


def _chart(selection: Selection, language: Language) -> tuple:
    figure = draw_chart(selection, language)
    return (
        gr.Accordion(visible=figure is not None),
        figure,
        str(draw_chart_notes(selection.marks, language)),
        gr.update(interactive=bool(selection.source.questions)),
        gr.update(interactive=bool(selection.questions)),
    )
