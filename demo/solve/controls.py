"""The Solve tab's components, and how a `View` is read from them and written to them."""

from dataclasses import replace
from typing import Any

import gradio as gr

from demo.page import Page, panel
from demo.solve.examples import example_in, examples
from demo.solve.view import View
from engine.messages import Language, Message
from engine.models.catalogue import LINE_UP
from engine.strategies import STRATEGIES

EXAMPLE = Message("Examples", "예제")
PICK_ONE = Message("Pick an example…", "예제를 골라 보세요…")
SENTENCE = Message("Sentence, or a whole question", "문장 또는 문제 전체")
SENTENCE_HINT = Message("The ___ barked at the van.", "밖에 ( ) 내린다.")
CHOICES = Message("Choices; a * marks the key", "선택지 (정답 뒤에 *)")
CHOICES_HINT = Message(
    "Leave empty to see the models’ own words", "비워 두면 모델이 단어를 추천합니다"
)
SOLVE = Message("Solve (Enter)", "풀기 (Enter)")
COPY_LINK = Message("Copy link", "링크 복사")
MODELS = Message("Models", "모델")
STRATEGY = Message("Strategies", "채점 전략")
VIEWS = [(Message("Loss", "손실"), "loss"), (Message("Difference", "1위와의 차"), "difference")]
CHART = Message("Loss along the sentence", "문장을 따라 본 손실")


class Controls:
    def __init__(self, page: Page) -> None:
        self.page = page
        with gr.Row(elem_id="solve-columns"):
            with gr.Column(elem_id="asking"):
                self._add_question()
            with gr.Column(elem_id="choosing"):
                self._add_selection()
            with gr.Column(elem_id="answering"):
                self._add_results()
        self.timer = gr.Timer(1, active=False)  # ticks while a model is on its way

    def _add_question(self) -> None:
        titles = [(example.title, name) for name, example in examples().items()]
        self.example = gr.Dropdown(
            [(PICK_ONE, ""), *titles], value="", label=EXAMPLE, filterable=False, elem_id="example"
        )
        self.text = gr.Textbox(
            label=SENTENCE, placeholder=SENTENCE_HINT, max_lines=5, elem_id="sentence"
        )
        self.choices = gr.Textbox(
            label=CHOICES, placeholder=CHOICES_HINT, max_lines=4, elem_id="choices"
        )
        with gr.Row(elem_id="solve-buttons"):
            self.solve = gr.Button(SOLVE, variant="primary", min_width=0, scale=3)
            self.copy = gr.Button(COPY_LINK, min_width=0, scale=2, elem_id="copy-link")
        self.reading = panel(elem_id="reading")

    def _add_selection(self) -> None:
        # A group for each language of question, so that each keeps its own ticks.
        self.models = {
            language: gr.CheckboxGroup(
                self.offered(language),
                value=self.page.line_up(language),
                label=MODELS,
                visible=language == "en",
                elem_id=f"models-{language}",
                elem_classes="chips",
            )
            for language in LINE_UP
        }
        self.strategies = gr.CheckboxGroup(
            list(STRATEGIES),
            value=self.usual_strategies(),
            label=STRATEGY,
            elem_id="strategies",
            elem_classes="chips",
        )
        self.glossary = panel(elem_id="glossary")

    def _add_results(self) -> None:
        self.ranking = panel(elem_id="ranking", js_on_load="followRanking(element, trigger, watch)")
        with gr.Column(elem_id="detail"):
            self.view = gr.Radio(
                VIEWS, value="loss", container=False, elem_id="token-view", elem_classes="chips"
            )
            self.tokens = panel(elem_id="tokens")
            self.chart = gr.Plot(label=CHART, elem_id="chart")

    def offered(self, language: Language) -> list[str]:
        models = self.page.solver.models
        return [name for name, spec in models.items() if language in spec.languages]

    def usual_strategies(self) -> list[str]:
        """`blank`, and the strategy that each model of the line-ups does best with."""
        names = [name for language in LINE_UP for name in self.page.line_up(language)]
        best = {"blank", *(self.page.solver.models[name].strategies[0] for name in names)}
        return [name for name in STRATEGIES if name in best]

    @property
    def inputs(self) -> set[Any]:
        return {self.text, self.choices, *self.models.values(), self.strategies, self.view}

    def read(self, values: dict, typed: View | None = None) -> View:
        """The selection on the page, for the text on the page unless another is given."""
        typed = typed or View(values[self.text] or "", values[self.choices] or "")
        return replace(
            typed,
            models=tuple(values[self.models[typed.language]]),
            strategies=tuple(values[self.strategies]),
            difference=values[self.view] == "difference",
        )

    def allowed(self, view: View) -> View:
        """A link may name anything, but only what is on offer gets ticked."""
        models = [name for name in self.offered(view.language) if name in view.models]
        strategies = [name for name in STRATEGIES if name in view.strategies]
        return replace(
            view,
            models=tuple(models or self.page.line_up(view.language)),
            strategies=tuple(strategies or self.usual_strategies()),
        )

    def write(self, view: View) -> dict:
        return {
            **self.frame(view),
            self.models[view.language]: gr.update(value=list(view.models), visible=True),
            self.text: view.text,
            self.choices: view.choices,
            self.strategies: list(view.strategies),
            self.view: "difference" if view.difference else "loss",
        }

    def frame(self, view: View) -> dict:
        """What follows from the text: the example's title, and the models that can read it."""
        example, language = example_in(view), view.language
        groups = {group: gr.update(visible=own == language) for own, group in self.models.items()}
        return {self.example: example.question.id if example else "", **groups}
