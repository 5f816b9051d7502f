"""Small things that the TOPIK, Classroom and Results tabs share."""

from collections.abc import Callable, Sequence
from typing import Any

import gradio as gr

from demo.page import QUIET, Page
from engine.messages import Message

# For quick events that draw the present state: the last one wins, and none waits in the queue.
REDRAW: dict[str, Any] = {"trigger_mode": "always_last", "queue": False, **QUIET}


def on_show(page: Page) -> list[Callable]:
    """Triggers for the tab that is being built: it is opened, or the language changes."""
    tab: Any = page.tabs.children[-1]
    return [tab.select, page.language.change]


def chips(choices: Sequence[Any], value: Any, label: Message) -> gr.Radio:
    """A label and its few choices on one line."""
    return gr.Radio(choices, value=value, label=label, elem_classes=["chips", "inline"])
