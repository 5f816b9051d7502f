"""The frame around the tabs: title, language switch, and an address that remembers both."""

import gradio as gr

from demo import api, classroom, results, solve, topik, worksheet
from demo.language import NAMES, follow_language
from demo.page import QUIET, Page, panel
from engine import Solver
from engine.messages import Message

TABS = {
    "solve": (Message("Solve", "풀기"), solve.build),
    "worksheet": (Message("Worksheet", "문제지 검토"), worksheet.build),
    "topik": (Message("TOPIK"), topik.build),
    "classroom": (Message("Classroom", "수업"), classroom.build),
    "results": (Message("Results", "결과"), results.build),
}
WAITING_LIMIT = 200  # events; a class of thirty that opens the page at once stays under it
AT_ONCE = 4  # visitors whom one event serves together, unless it sets its own limit
HOUR = 3600


def build_page(solver: Solver, *, offline: bool = False) -> gr.Blocks:
    with gr.Blocks(
        title="Cloze Lab", analytics_enabled=False, fill_width=True, delete_cache=(HOUR, HOUR)
    ) as blocks:
        with gr.Row(elem_id="masthead"):
            panel("<h1>Cloze <span>Lab</span></h1>", elem_id="brand")
            language = gr.Radio(
                NAMES, value="en", container=False, elem_id="language", elem_classes="chips"
            )
        page = Page(solver, offline, blocks, gr.Tabs(elem_id="tabs"), language, gr.State())
        _follow_address(page)  # first, since Gradio runs a trigger's listeners in order
        _add_tabs(page)
        api.build(page)
        follow_language(page)
    return blocks.queue(api_open=False, max_size=WAITING_LIMIT, default_concurrency_limit=AT_ONCE)


def _add_tabs(page: Page) -> None:
    with page.tabs:
        for name, (label, build) in TABS.items():
            with gr.Tab(label, id=name, elem_id=name) as tab:
                build(page)
            tab.select(None, js=f"() => remember({{tab: '{name}'}})", **QUIET)


def _follow_address(page: Page) -> None:
    """A refresh keeps the tab and the language. A first visit gets the browser's language."""
    asked_tab, outputs = gr.Textbox(visible=False), [page.tabs, page.language]
    read_tab = "() => OPENED_AT.searchParams.get('tab')"
    page.blocks.load(_open_at, asked_tab, outputs, js=read_tab, queue=False, **QUIET)
    page.language.change(None, page.language, js="lang => speak(lang)", **QUIET)


def _open_at(tab: str | None, request: gr.Request) -> tuple[gr.Tabs, str]:
    language = request.query_params.get("lang") or request.headers.get("accept-language", "")
    return gr.Tabs(selected=tab if tab in TABS else "solve"), "ko" if language[:2] == "ko" else "en"
