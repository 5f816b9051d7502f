"""A solution as plain HTML, for the page and for notebooks."""

from pathlib import Path

from engine.drawing.markup import join, tag

STYLE_SHEET = Path(__file__).with_name("drawing.css")

__all__ = ["STYLE_SHEET", "join", "tag"]
