"""The question that a visitor has open, and its scores as they arrive."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from markupsafe import Markup

from demo.solve.remarks import progress_of
from demo.topik.selection import Selection
from engine import Solver
from engine.drawing import draw_answer, draw_grid, draw_tokens, tag
from engine.drawing.token_view import find_result
from engine.messages import Language
from engine.questions import Question
from engine.solution import Cell, Solution

PAUSE = 1.0  # seconds between looks at a model that is still loading


@dataclass(frozen=True, eq=False)
class Opened:
    """Each step gives a new state, and stops the work for the old one."""

    question: Question | None = None
    shown: bool = False  # the key and the scores
    focus: Cell | None = None  # whose tokens are drawn
    stop: threading.Event | None = None  # none at first: Gradio copies that state for each visitor

    def turn_to(self, question: Question | None, shown: bool = False) -> Self:
        if self.stop:
            self.stop.set()
        return replace(self, question=question, shown=shown, stop=threading.Event())

    def show(self, focus: Cell | None = None) -> Self:
        return replace(self.turn_to(self.question, shown=True), focus=focus or self.focus)

    def within(self, selection: Selection) -> Self:
        """Stay on this question if the filters keep it, or else turn to the first."""
        questions = selection.questions
        if any(question is self.question for question in questions):
            return self.turn_to(self.question, self.shown)
        return self.turn_to(questions[0] if questions else None)

    def put_away(self, selection: Selection) -> Self:
        """No key stays behind in a hidden tab, where a lesson might be about to ask for it."""
        return self.turn_to(self.within(selection).question)


def follow(
    solver: Solver, question: Question, models: Sequence[str], stop: threading.Event
) -> Iterator[Solution]:
    """Ever fuller solutions, until no model is left loading or `stop` is set."""
    # Each model's own strategy, asked of all of them, so that the grid has no holes.
    strategies = list(dict.fromkeys(solver.models[name].strategies[0] for name in models))
    known = 0
    while not stop.is_set():
        for solution in solver.stream(question, models, strategies, wait=False, stop=stop):
            if len(solution.results) >= known and not stop.is_set():
                known = len(solution.results)
                yield solution
        if not solution.pending:
            return
        stop.wait(PAUSE)


def draw_scores(
    solver: Solver, solution: Solution, focus: Cell | None, language: Language
) -> Markup:
    shown = find_result(solution, focus)
    cell = Cell(shown.model, shown.strategy) if shown else None
    progress = {model: progress_of(solver, model) for model, _ in solution.pending}
    waiting = {model: message.say(language) for model, message in progress.items() if message}
    return tag(
        "div.cz-solution",
        draw_answer(solution, language),
        draw_grid(solution, language, cell, waiting),
        draw_tokens(solution, language, cell),
    )
