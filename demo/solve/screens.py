"""Turn a `View` into the screens that the visitor sees, one after another as results arrive."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from markupsafe import Markup

from demo.solve.examples import example_in
from demo.solve.remarks import draw_fault, draw_glossary, draw_note, draw_reading, progress_of
from demo.solve.suggestions import draw_suggestions, suggest
from demo.solve.view import View
from engine import ClozeError, Solver
from engine.drawing import draw_answer, draw_grid, draw_tokens, join, say, tag
from engine.drawing.token_view import find_result
from engine.messages import Language, Message
from engine.questions import Question
from engine.solution import Cell, Result, Solution

PATIENCE = 0.15  # seconds; a screen that would be replaced sooner is not sent, so none flickers

NO_MODEL = Message("Tick at least one model.", "모델을 하나 이상 고르세요.")
NO_STRATEGY = Message("Tick at least one strategy.", "채점 전략을 하나 이상 고르세요.")
STALE = Message(
    "The text has changed. Press Enter to solve it.", "내용이 바뀌었습니다. Enter를 눌러 푸세요."
)
COPIED = Message("Copied", "복사했습니다")


@dataclass(frozen=True)
class Screen:
    ranking: Markup
    reading: Markup = Markup()  # noqa: RUF009 (a string)
    glossary: Markup = Markup()  # noqa: RUF009
    tokens: Markup = Markup()  # noqa: RUF009
    charted: Result | None = None
    ask_again: bool = False  # a model is still downloading or loading


def screens(
    solver: Solver, view: View, language: Language, stop: threading.Event
) -> Iterator[Screen]:
    glossary = draw_glossary(view.strategies, language)
    for screen in _unhurried(_screens(solver, view, language, stop)):
        yield replace(screen, ranking=_stamped(screen.ranking, view, language), glossary=glossary)


def _screens(
    solver: Solver, view: View, language: Language, stop: threading.Event
) -> Iterator[Screen]:
    try:
        asked = view.read()
        if not (view.models and view.strategies):
            raise ClozeError(NO_STRATEGY if view.models else NO_MODEL)
        reading = draw_reading(asked, language)
        if isinstance(asked, Question):
            drawn = _solutions(solver, asked, view, language, stop)
        else:
            drawn = _suggestions(solver, asked, view, language)
        yield from (replace(screen, reading=reading) for screen in drawn)
    except ClozeError as error:
        yield Screen(draw_fault(error, language))


def _solutions(
    solver: Solver, question: Question, view: View, language: Language, stop: threading.Event
) -> Iterator[Screen]:
    needed = [spec for name in view.models for spec in solver.needed_for(name)]
    awaited = any(
        progress_of(solver, spec.name) for spec in needed if question.language in spec.languages
    )
    for solution in solver.stream(question, view.models, view.strategies, wait=False, stop=stop):
        screen = _draw(solver, solution, view, language)
        yield screen
    stood_in = solution.answer is not None and solution.answer.stand_in
    yield replace(screen, ask_again=bool(solution.pending) or (stood_in and awaited))


def _draw(solver: Solver, solution: Solution, view: View, language: Language) -> Screen:
    shown = find_result(solution, view.focus)
    focus = Cell(shown.model, shown.strategy) if shown else None
    progress = {cell.model: progress_of(solver, cell.model) for cell in solution.pending}
    waiting = {model: message.say(language) for model, message in progress.items() if message}
    example = example_in(view)
    ranking = join(
        draw_answer(solution, language),
        draw_grid(solution, language, focus, waiting),
        draw_note(example.note, language) if example else None,
    )
    tokens = draw_tokens(solution, language, focus, view.difference)
    return Screen(ranking, tokens=tokens, charted=shown)


def _suggestions(solver: Solver, sentence: str, view: View, language: Language) -> Iterator[Screen]:
    for rows in suggest(solver, sentence, view.models):
        screen = Screen(draw_suggestions(sentence, rows, language))
        yield screen
    yield replace(screen, ask_again=any(row.pending for row in rows))


def _stamped(ranking: Markup, view: View, language: Language) -> Markup:
    """solve.js hides results whose stamp is not the text in the boxes, and keeps the link."""
    return tag(
        "div.cz-solution",
        tag("p.stale-hint", say(STALE, language)),
        ranking,
        data_typed=json.dumps([view.text, view.choices], ensure_ascii=False),
        data_link=view.to_link(),
        data_copied=COPIED.say(language),
    )


def _unhurried(all_screens: Iterator[Screen]) -> Iterator[Screen]:
    """The last screen, and before it only those that the next one keeps waiting."""
    with ThreadPoolExecutor(1) as worker:
        screen = next(all_screens)
        while True:
            coming = worker.submit(next, all_screens, None)
            if wait([coming], PATIENCE).not_done:
                yield screen
            if (following := coming.result()) is None:
                break
            screen = following
    yield screen
