"""What the browser may ask of a lesson, and the screen that it gets back."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from demo.classroom.lesson import Lesson
from demo.classroom.school import School
from demo.classroom.stage import draw_gone, draw_round
from demo.classroom.summary import draw_summary
from engine.messages import Language

MOST_HANDS = 999

STEPS: dict[str, Callable[[Lesson], None]] = {
    "reveal": Lesson.reveal,
    "hide": Lesson.hide,
    "forward": Lesson.forward,
    "next": Lesson.next,
    "back": Lesson.back,
    "finish": Lesson.finish,
}


class Move(BaseModel):
    ticket: str
    action: Literal[
        "look", "count", "choose", "reveal", "hide", "forward", "next", "back", "finish", "close"
    ]
    language: Language = "en"
    position: int | None = None  # of the question that was on the screen
    choice: int = 0
    hands: list[Annotated[int, Field(ge=0, le=MOST_HANDS)] | None] = []


def play(school: School, move: Move) -> str:
    """The next screen, which is empty when there is no lesson."""
    if move.action == "close":
        school.close(move.ticket)
        return ""
    lesson = school.find(move.ticket)
    if lesson is None:
        return str(draw_gone(move.language))
    _apply(move, lesson)
    school.score_ahead(lesson)
    return str((draw_summary if lesson.finished else draw_round)(lesson, move.language))


def _apply(move: Move, lesson: Lesson) -> None:
    if move.action in STEPS:
        STEPS[move.action](lesson)
    elif move.position is not None and move.position in range(len(lesson.rounds)):
        # A vote goes to the question that the teacher saw, even if the lesson has moved on.
        seen = lesson.rounds[move.position]
        if move.action == "count":
            seen.count(move.hands)
        elif move.action == "choose" and not lesson.showing:
            seen.choose(move.choice)
