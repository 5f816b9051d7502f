"""A solution as plain HTML, for the page and for notebooks."""

from pathlib import Path

from markupsafe import Markup

from engine.drawing.answer import draw_answer
from engine.drawing.grid import draw_grid
from engine.drawing.markup import join, say, tag
from engine.drawing.sentence import draw_sentence
from engine.drawing.token_view import draw_tokens
from engine.messages import Language
from engine.solution import Solution

STYLE_SHEETS = sorted(Path(__file__).with_name("styles").glob("*.css"))

__all__ = [
    "STYLE_SHEETS",
    "draw_answer",
    "draw_grid",
    "draw_sentence",
    "draw_solution",
    "draw_tokens",
    "join",
    "notebook_html",
    "say",
    "tag",
]


def draw_solution(solution: Solution, language: Language = "en") -> Markup:
    parts = (draw(solution, language) for draw in (draw_answer, draw_grid, draw_tokens))
    return tag("div.cz-solution", parts)


def notebook_html(solution: Solution) -> str:
    style = Markup("".join(sheet.read_text(encoding="utf-8") for sheet in STYLE_SHEETS))
    return str(join(tag("style", style), draw_solution(solution)))
