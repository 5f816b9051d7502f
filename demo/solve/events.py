"""Wiring. Every action first makes a new `Request`, at once; `show` then streams its screens."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import gradio as gr
from gradio.blocks import Block

from demo.page import QUIET, Page
from demo.solve.chart import draw_chart
from demo.solve.controls import Controls
from demo.solve.examples import examples
from demo.solve.screens import screens
from demo.solve.view import View, is_fresh_paste
from engine.messages import Language
from engine.solution import Cell

VISITORS_AT_ONCE = 48  # the solver gives each a turn, so that none waits for another's slow cells
READ_LINK = "(request) => [request, OPENED_AT.hash]"


@dataclass(frozen=True)
class Request:
    view: View
    stop: threading.Event = field(default_factory=threading.Event)
    showing: threading.Lock = field(default_factory=threading.Lock)


class Events:
    def __init__(self, page: Page, controls: Controls) -> None:
        self.page, self.controls = page, controls
        self.request = gr.State()  # the visitor's latest
        # Kept on the server too, so that a late `show` cannot bring back the language before.
        self.language = gr.State("en")
        self.link = gr.Textbox(visible=False)

    def connect(self) -> None:
        page, controls = self.page, self.controls
        ticks = [group.input for group in (*controls.models.values(), controls.strategies)]
        submits = [controls.text.submit, controls.choices.submit, controls.solve.click]
        self._on([*submits, *ticks, controls.view.input], self.ask, *controls.inputs)
        self._on([controls.example.input], self.open_example, controls.example, *controls.inputs)
        self._on([page.handed_over.change], self.take_over, page.handed_over, *controls.inputs)
        self._on([controls.ranking.select], self.focus)
        self._on([controls.timer.tick], self.look_again)
        self._on([page.language.change], self.translate, page.language)
        self._on([page.blocks.load], self.open_link, self.link, js=READ_LINK)
        gr.on([controls.text.change, controls.choices.change], js="() => markStale()", **QUIET)
        controls.copy.click(None, js="() => copyLink()", **QUIET)

    def _on(
        self, triggers: list[Callable], action: Callable, *inputs: Block, js: str | None = None
    ) -> None:
        controls = self.controls
        acted = gr.on(
            triggers,
            action,
            {self.request, *inputs},
            [self.request, self.language, controls.example, *controls.inputs],
            js=js,
            queue=False,
            trigger_mode="always_last",
            **QUIET,
        )
        panels = [controls.reading, controls.glossary, controls.ranking, controls.tokens]
        acted.then(
            self.show,
            [self.request, self.language],
            [*panels, controls.chart, controls.timer],
            trigger_mode="multiple",
            concurrency_id="solve",
            concurrency_limit=VISITORS_AT_ONCE,
            **QUIET,
        )

    def ask(self, values: dict) -> dict:
        controls, updates = self.controls, {}
        view = controls.read(values)
        if request := values[self.request]:
            if is_fresh_paste(view.text, view.choices, request.view):
                view, updates = controls.read(values, View(view.text)), {controls.choices: ""}
            view = view.after(request.view)
            # Ticking a model again also gives a failed download another try.
            self.page.solver.preload(set(view.models) - set(request.view.models))
        return updates | controls.frame(view) | self._start(values, view)

    def open_example(self, values: dict) -> dict:
        """The cells that its note speaks of are ticked too."""
        example = examples().get(values[self.controls.example])
        if example is None:
            return gr.skip()
        view = self.controls.read(values, example.view)
        models, strategies = zip(*(claim.cell for claim in example.claims), strict=True)
        view = replace(view, models=view.models + models, strategies=view.strategies + strategies)
        return self._open(values, view)

    def open_link(self, values: dict) -> dict:
        first = next(iter(examples().values()))
        return self._open(values, View.from_link(values[self.link] or "") or first.view)

    def take_over(self, values: dict) -> dict:
        _, question = values[self.page.handed_over]
        return self._open(values, self.controls.read(values, View.of(question)))

    def focus(self, values: dict, clicked: gr.EventData) -> dict:
        return self.renew(values, Cell(str(clicked.model), str(clicked.strategy)))

    def translate(self, values: dict) -> dict:
        return {**self.renew(values), self.language: values[self.page.language]}

    def look_again(self, values: dict) -> dict:
        """For models that have loaded meanwhile. It never cancels the cells that are running."""
        request = values[self.request]
        is_busy = request is not None and request.showing.locked()
        return {self.language: gr.skip()} if is_busy else self.renew(values)

    def renew(self, values: dict, focus: Cell | None = None) -> dict:
        if (request := values[self.request]) is None:
            return {self.language: gr.skip()}  # the page has not opened yet
        return self._start(values, replace(request.view, focus=focus or request.view.focus))

    def _open(self, values: dict, view: View) -> dict:
        view = self.controls.allowed(view)
        return self.controls.write(view) | self._start(values, view)

    def _start(self, values: dict, view: View) -> dict:
        if earlier := values[self.request]:
            earlier.stop.set()
        return {self.request: Request(view)}

    def show(self, request: Request | None, language: Language) -> Iterator[tuple | dict]:
        shown = False
        if request is not None and request.showing.acquire(blocking=False):
            try:
                for outputs in self._outputs(request, language):
                    shown = True
                    yield outputs
            finally:
                request.showing.release()
        if not shown:  # Gradio empties the outputs of a generator that yields nothing
            yield gr.skip()

    def _outputs(self, request: Request, language: Language) -> Iterator[tuple]:
        charted: object = ...
        for screen in screens(self.page.solver, request.view, language, request.stop):
            if request.stop.is_set():
                break
            chart = gr.skip()
            if screen.charted != charted:
                charted = screen.charted
                figure = draw_chart(screen.charted, request.view.difference, language)
                chart = gr.update(value=figure, visible=figure is not None)
            panels = (screen.reading, screen.glossary, screen.ranking, screen.tokens)
            yield *map(str, panels), chart, gr.Timer(active=screen.ask_again)
