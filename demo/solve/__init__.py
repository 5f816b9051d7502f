"""The Solve tab."""

from demo.page import Page
from demo.solve.controls import Controls
from demo.solve.events import Events


def build(page: Page) -> None:
    Events(page, Controls(page)).connect()
