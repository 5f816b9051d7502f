"""The Solve tab."""

from demo.page import Page, panel


def build(page: Page) -> None:
    panel()
