"""One thread computes at a time, the most urgent first.

A model already uses every core, so two at once would only slow both. Long work pauses
between forward passes, so that a quick question waits for one pass at most.
"""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum


class Urgency(IntEnum):
    INSTANT = 0  # an LSTM on one question
    ANSWER = 1  # what the answer to one question needs
    BACKGROUND = 2  # slow cells and whole files


class Cancelled(Exception):
    """Whoever asked for this work no longer wants it."""


class _Queue:
    """A lock that is granted by urgency, and then in order of arrival."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[tuple[Urgency, int]] = []
        self._arrivals = itertools.count()
        self._holder: int | None = None

    def enter(self, urgency: Urgency) -> None:
        with self._changed:
            ticket = (urgency, next(self._arrivals))
            self._waiting.append(ticket)
            try:
                self._changed.wait_for(lambda: not self._holder and min(self._waiting) == ticket)
                self._holder = threading.get_ident()
            finally:  # also on Ctrl-C, or the ticket would block everyone behind it
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def leave(self) -> None:
        with self._changed:
            if self._holder == threading.get_ident():
                self._holder = None
                self._changed.notify_all()


_QUEUE = _Queue()


@contextmanager
def turn(urgency: Urgency, stop: threading.Event) -> Iterator[Callable[[], None]]:
    """Hold the processor. Gives a `pause`, which raises `Cancelled` once `stop` is set."""

    def pause() -> None:
        _QUEUE.leave()
        _QUEUE.enter(urgency)
        if stop.is_set():
            raise Cancelled

    try:
        pause()
        yield pause
    finally:
        _QUEUE.leave()
