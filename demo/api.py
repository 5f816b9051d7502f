"""The one HTTP endpoint, `/solve`."""

import html
from typing import Any

import gradio as gr

from demo.page import Page
from engine import ClozeError, parse_question


def build(page: Page) -> None:
    def solve(
        text: str, models: list[str] | None = None, strategies: list[str] | None = None
    ) -> dict[str, Any]:
        """Solve one question, written with its choices as it would be pasted into the page."""
        try:
            _check_types(text, models, strategies)
            question = parse_question(text)
            models = models or page.line_up(question.language)
            return page.solver.solve(question, models, strategies).to_dict()
        except ClozeError as error:
            raise gr.Error(html.escape(str(error), quote=False), print_exception=False) from error

    gr.api(solve, api_name="solve")


def _check_types(text: object, *name_lists: object) -> None:
    """Gradio hands over whatever JSON was sent."""
    named = all(
        names is None or (isinstance(names, list) and all(isinstance(n, str) for n in names))
        for names in name_lists
    )
    if not (isinstance(text, str) and named):
        raise ClozeError("Send the question as text, and models and strategies as lists of names.")
