"""Keep lessons on the server, so that a browser holds a ticket and never a hidden answer."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from cachetools import TTLCache

from demo.classroom.lesson import Lesson, Round
from demo.topik.marks import without_tokens
from engine import Solver
from engine.messages import Language

WEEK = 7 * 24 * 3600
MOST_CHARACTERS = 50_000_000  # of all lessons together; the one unused for longest goes first
ROUND_OVERHEAD = 2000  # what a round's votes and scores weigh, in characters
SCORERS = 4


class School:
    def __init__(self, solver: Solver, line_up: Callable[[Language], list[str]]) -> None:
        self._solver, self._line_up = solver, line_up
        self._lessons: TTLCache[str, Lesson] = TTLCache(MOST_CHARACTERS, WEEK, getsizeof=_size)
        self._in_hand: set[Round] = set()
        self._scorers = ThreadPoolExecutor(SCORERS)
        self._lock = threading.Lock()

    def open(self, lesson: Lesson) -> str:
        """The lesson's ticket, which nobody can guess."""
        ticket = secrets.token_urlsafe()
        with self._lock:
            self._lessons[ticket] = lesson
        return ticket

    def find(self, ticket: str) -> Lesson | None:
        with self._lock:
            if lesson := self._lessons.get(ticket):
                self._lessons[ticket] = lesson  # its week starts again
        return lesson

    def close(self, ticket: str) -> None:
        with self._lock:
            self._lessons.pop(ticket, None)

    def score_ahead(self, lesson: Lesson) -> None:
        """Returns at once: a reveal never waits for a model."""
        with self._lock:
            due = [each for each in lesson.due if each not in self._in_hand]
            self._in_hand.update(due)
        for each in due:
            self._scorers.submit(self._score, each)

    def _score(self, round_: Round) -> None:
        question = round_.question
        try:
            for found in self._solver.stream(
                question, self._line_up(question.language), wait=False
            ):
                if round_.solution is None or len(found.pending) <= len(round_.solution.pending):
                    results = tuple(map(without_tokens, found.results))
                    answer = found.answer and without_tokens(found.answer)
                    round_.solution = replace(found, results=results, answer=answer)
        finally:
            with self._lock:
                self._in_hand.discard(round_)


def _size(lesson: Lesson) -> int:
    questions = (each.question for each in lesson.rounds)
    texts = ((q.text, *q.choices, *q.details.values()) for q in questions)
    return sum(ROUND_OVERHEAD + sum(map(len, parts)) for parts in texts)
