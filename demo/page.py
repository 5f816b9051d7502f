"""What the shell hands to each tab."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import gradio as gr

from engine import Solver
from engine.messages import Language
from engine.models.catalogue import LINE_UP
from engine.questions.question import Question


@dataclass(frozen=True)
class Page:
    """Shared by all visitors: what belongs to one of them lives in components and `gr.State`."""

    solver: Solver
    offline: bool
    blocks: gr.Blocks
    tabs: gr.Tabs
    language: gr.Radio  # as an event's input, the visitor's "en" or "ko"
    handed_over: gr.State  # (a stamp, the question) on its way to the Solve tab
    for_class: gr.State = field(default_factory=gr.State)  # a question set, on its way to Classroom

    @property
    def on_language(self) -> list[Callable]:
        """Triggers for `gr.on`: whatever is drawn in the visitor's language is due again.

        Give the event `trigger_mode="always_last"`, as a Korean visit fires both at once.
        """
        return [self.blocks.load, self.language.change]

    def line_up(self, language: Language) -> list[str]:
        """The models that answer a question in this language, unless the visitor picks others."""
        names = LINE_UP[language]
        return [n for n in names if not self.offline or not self.solver.models[n].base]

    def open_in_solve(
        self, trigger: Callable, find: Callable[..., Question | None], inputs: Sequence[Any]
    ) -> None:
        """On `trigger`, show in the Solve tab the question that `find(*inputs)` returns."""

        def hand_over(*values: Any) -> Any:
            question = find(*values)
            # The stamp makes it a change even when the same question is opened twice.
            return (gr.Tabs(selected="solve"), (uuid4(), question)) if question else gr.skip()

        trigger(hand_over, list(inputs), [self.tabs, self.handed_over], **QUIET)


# For every event: no overlay on its outputs, and no place in the HTTP API.
QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}


def panel(value: str = "", **options: Any) -> gr.HTML:
    """A place for drawn HTML, free of Gradio's prose styles. It escapes nothing itself."""
    return gr.HTML(value, apply_default_css=False, **options)
