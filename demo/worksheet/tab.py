"""The tab's components, and the events that join them to a visitor's desk."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gradio as gr

from demo.page import QUIET, Page, panel
from demo.worksheet.actions import Click, perform
from demo.worksheet.desk import Desk
from demo.worksheet.guide import draw_guide, sample
from demo.worksheet.listing import draw_listing
from demo.worksheet.run import Run
from demo.worksheet.summary import draw_summary
from engine import ClozeError
from engine.drawing import tag
from engine.messages import Language, Message
from engine.questions import Sheet, read_pasted, read_questions

SOURCE = Message("Upload or paste a worksheet", "문제지 올리기 또는 붙여 넣기")
PASTE = Message("Cells or questions", "셀 또는 문항")
PASTE_HINT = Message(
    "Paste cells from a spreadsheet here, or a whole page of questions.",
    "스프레드시트에서 복사한 셀이나 여러 문항을 여기에 붙여 넣으세요.",
)
READ = Message("Read the paste", "붙여 넣은 글 읽기")
UPLOAD = Message("Upload XLSX or CSV", "XLSX·CSV 올리기")
SAMPLE = Message("Try the sample", "예시로 해 보기")

TICK = 0.3  # seconds between two drawings of the progress
AT_ONCE = 40  # these events mostly wait for the solver, which has its own queue
SCRIPT = "followWorksheet(element, trigger, watch)"

Drawn = tuple[Any, Any]  # the summary and the list


def build(page: Page) -> None:
    WorksheetTab(page).connect()


class WorksheetTab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.desk = gr.State(Desk())  # Gradio gives each visitor a copy
        with gr.Accordion(SOURCE, elem_id="sheet-source") as self.source, gr.Row():
            with gr.Column():
                self._add_inputs()
            with gr.Column():
                self.guide = panel()
        self.summary = panel(elem_id="sheet-summary", js_on_load=SCRIPT)
        self.listing = panel(elem_id="sheet-list", js_on_load=SCRIPT)

    def _add_inputs(self) -> None:
        self.paste = gr.Textbox(
            label=PASTE, placeholder=PASTE_HINT, container=False, lines=7, max_lines=7
        )
        with gr.Row():
            self.read = gr.Button(READ, variant="primary", size="md")
            self.upload = gr.UploadButton(UPLOAD, size="md")
            self.sample = gr.Button(SAMPLE, size="md")
        self.fault = panel(elem_id="sheet-fault")

    def connect(self) -> None:
        page, desk, drawn = self.page, self.desk, [self.summary, self.listing]
        opened = [self.source, self.fault, *drawn]
        pastes = [self.read.click, self.paste.submit]
        gr.on(pastes, partial(_open, _read_paste), [desk, self.paste], opened, **QUIET)
        self.upload.upload(partial(_open, read_questions), [desk, self.upload], opened, **QUIET)
        self.sample.click(partial(_open, sample), desk, opened, **QUIET)
        latest: dict[str, Any] = {"trigger_mode": "always_last", **QUIET}
        gr.on(page.on_language, _speak, [desk, page.language], [self.guide, *drawn], **latest)
        busy: dict[str, Any] = {"concurrency_limit": AT_ONCE, **QUIET}
        self.summary.apply(self._check, desk, drawn, **busy)
        clicks = [self.summary.submit, self.listing.submit]
        gr.on(clicks, self._act, desk, drawn, trigger_mode="multiple", **busy)
        choose = self.listing.select(_choose, desk, **QUIET)
        page.open_in_solve(choose.then, lambda desk: desk.chosen, [desk])

    def _check(self, desk: Desk) -> Iterator[Drawn]:
        desk.cancel()
        desk.download = None
        run = desk.run = Run(desk.worksheet, self.page.solver)
        try:
            yield draw_summary(desk), gr.skip()
            while run.follow(TICK):
                yield draw_summary(desk), gr.skip()
        finally:
            run.cancel()  # the visitor may have left
        if desk.run is run and not desk.editor:
            desk.arrange("all")
        yield _draw(desk)

    def _act(self, desk: Desk, event: gr.EventData) -> Iterator[Drawn]:
        click = Click(**event.click)
        perform(desk, click)
        yield _draw(desk)
        entry = desk.worksheet[click.position]
        if click.is_correction and desk.run and entry.row.question and entry.finding is None:
            for _ in desk.worksheet.check(self.page.solver, [entry.row.question]):
                yield _draw(desk)


def _draw(desk: Desk) -> Drawn:
    return draw_summary(desk), draw_listing(desk)


def _open(read: Callable[..., Sheet], desk: Desk, *source: str) -> tuple[Any, ...]:
    """A source that cannot be read leaves the open worksheet as it is."""
    try:
        desk.open(read(*source))
    except ClozeError as error:
        fault = tag("p.ws-fault", error.message.say(desk.language), role="alert")
        return gr.skip(), fault, gr.skip(), gr.skip()
    return gr.Accordion(open=False), "", *_draw(desk)


def _read_paste(text: str | None) -> Sheet:
    return read_pasted(text or "")


def _speak(desk: Desk, language: Language) -> tuple[Any, ...]:
    desk.language = language
    return draw_guide(language), *_draw(desk)


def _choose(desk: Desk, event: gr.EventData) -> None:
    desk.chosen = desk.worksheet[Click(**event.click).position].row.question
