"""The controls that open a set and filter it. The TOPIK tab and Classroom each have their own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import gradio as gr

from demo.page import QUIET, Page, panel
from demo.topik import sets
from demo.topik.drawing import draw_origin
from demo.topik.selection import ANY, TITLES, VERDICT, Selection
from demo.topik.sets import QuestionSet
from demo.topik.widgets import REDRAW, chips, on_show
from engine.messages import ClozeError, Language, Message
from engine.questions import SUFFIXES

SOURCE = Message("Questions", "문항")
SOURCES = [
    (Message("TOPIK-style samples", "TOPIK 형식 예시"), "samples"),
    (Message("The paper’s ten real ones", "논문의 기출 10문항"), "paper"),
    (Message("My own", "내 문항"), "own"),
]
UPLOAD = Message("Open a file…", "파일 열기…")
PASTE = Message(
    "Or paste questions or spreadsheet cells, in Korean or English",
    "또는 한국어나 영어 문항, 스프레드시트의 셀을 붙여 넣으세요",
)
READ = Message("Read the paste", "붙여 넣은 문항 읽기")
SEARCH = Message("Search", "검색")
SEARCH_HINT = Message("Search the questions", "문항 검색")
CLEAR = Message("Clear filters", "조건 지우기")


Opener = Callable[[Any], Iterable[QuestionSet]]


class Picker:
    """`selection` holds the visitor's `Selection`, and changes with every control."""

    def __init__(self, page: Page, facets: Sequence[str]) -> None:
        self.page = page
        self.selection = gr.State(Selection(sets.samples()))
        with gr.Column(elem_classes="picker"):
            with gr.Row(elem_classes="picker-row"):
                self.source = chips(SOURCES, "samples", SOURCE)
                self.origin = panel()
            self._add_own()
            with gr.Row(elem_classes="picker-row"):
                self.facets = {facet: chips([ANY], ANY, TITLES[facet]) for facet in facets}
            with gr.Row(elem_classes=["picker-row", "tools"]) as self.tools:
                self.search = gr.Textbox(
                    label=SEARCH, placeholder=SEARCH_HINT, max_lines=1, elem_classes="search"
                )
                self.clear = gr.Button(CLEAR, size="sm")
        self._connect()

    @property
    def inputs(self) -> list[Any]:
        """What `current` takes."""
        return [self.selection, self.search, *self.facets.values()]

    def current(self, selection: Selection, search: str | None, *values: str | None) -> Selection:
        """As the controls stand, which `selection` may not have caught up with yet."""
        filters = {facet: value or ANY for facet, value in zip(self.facets, values, strict=True)}
        return replace(selection, filters=filters, search=search or "")

    def _add_own(self) -> None:
        with gr.Row(visible=False, elem_classes="own") as self.own:
            self.upload = gr.UploadButton(UPLOAD, file_types=list(SUFFIXES), size="md", scale=0)
            self.paste = gr.Textbox(
                label=PASTE, placeholder=PASTE, show_label=False, lines=2, max_lines=8, scale=1
            )
            self.read = gr.Button(READ, size="md", scale=0)

    def _connect(self) -> None:
        self.on_open(
            self.source.input, partial(sets.from_source, offline=self.page.offline), self.source
        )
        self.on_open(self.upload.upload, sets.from_file, self.upload)
        self.on_open(self.read.click, sets.from_paste, self.paste)
        self.source.change(
            lambda name: gr.Row(visible=name == "own"), self.source, self.own, **QUIET
        )
        gr.on(
            # A Textbox sends no `input` for text that is put in without a key press.
            [self.search.change, *(facet.input for facet in self.facets.values())],
            self.current,
            self.inputs,
            self.selection,
            trigger_mode="always_last",
            **QUIET,
        )
        self.clear.click(self._unfiltered, self.selection, self.inputs, **QUIET)

    def on_open(self, trigger: Callable, opener: Opener, given: Any) -> Any:
        """On `trigger`, replace the set with each that `opener(given)` yields."""

        def open_set(earlier: Selection, value: Any) -> Iterator[list]:
            earlier.marks.cancel()
            try:
                for opened in opener(value):
                    yield self._unfiltered(Selection(opened))
            except ClozeError as error:
                yield self._unfiltered(Selection(sets.unreadable(error)))

        inputs = [self.selection, given]
        return trigger(open_set, inputs, self.inputs, trigger_mode="always_last", **QUIET)

    def draw_on(self, *triggers: Callable) -> None:
        """Keep the counts true after the picker's own changes, and after these."""
        gr.on(
            [*on_show(self.page), self.selection.change, *triggers],
            self._draw,
            [self.selection, self.page.language],
            [self.origin, self.search, self.clear, *self.facets.values()],
            **REDRAW,
        )

    def _unfiltered(self, selection: Selection) -> list:
        return [replace(selection, filters={}, search=""), "", *[ANY] * len(self.facets)]

    def _draw(self, selection: Selection, language: Language) -> list:
        searchable = gr.update(visible=bool(selection.source.questions))
        facets = (_counted(selection, facet, language) for facet in self.facets)
        return [str(draw_origin(selection.source, language)), searchable, searchable, *facets]


def _counted(selection: Selection, facet: str, language: Language) -> dict:
    known = facet != VERDICT or bool(selection.marks.by_model)
    choices = [
        (selection.name(facet, value).say(language) + f" ({count})" * known, value)
        for value, count in selection.counts(facet).items()
    ]
    return gr.update(choices=choices, visible=len(choices) > 1)
