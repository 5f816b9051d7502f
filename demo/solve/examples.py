"""The prepared questions of examples/teaching.jsonl."""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from demo.solve.view import View
from engine.messages import Message
from engine.questions import Question, read_questions
from engine.resources import EXAMPLES
from engine.solution import Cell


class Claim(NamedTuple):
    """What a note says that a model does: `right`, `wrong`, `tie` or `unknown` (flags a word)."""

    cell: Cell
    outcome: str


@dataclass(frozen=True)
class Example:
    question: Question
    view: View
    title: Message
    note: Message
    claims: tuple[Claim, ...]


@cache
def examples() -> dict[str, Example]:
    return {q.id: _example(q) for q in read_questions(EXAMPLES / "teaching.jsonl")}


def example_in(view: View) -> Example | None:
    typed = (view.text, view.choices)
    return next((e for e in examples().values() if (e.view.text, e.view.choices) == typed), None)


def _example(question: Question) -> Example:
    details = question.details
    words = (claim.split() for claim in details["claims"].split(";"))
    claims = tuple(Claim(Cell(model, strategy), outcome) for model, strategy, outcome in words)
    return Example(
        question,
        replace(View.of(question), focus=claims[-1].cell),
        Message(details["title"], details["title_ko"]),
        Message(details["note"], details["note_ko"]),
        claims,
    )
