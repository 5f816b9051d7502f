"""One thread computes at a time, the most urgent first.

A model already uses every core, so two at once would only slow both. Scorers pause between
forward passes, so that a quick question waits for one pass of slower work at most.
"""

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

SLICE = 1.0  # seconds, after which long work goes behind others that are just as urgent
GRACE = 0.2  # seconds that background work holds back, so as not to slip in between two cells


class Urgency(IntEnum):
    INSTANT = 0  # an LSTM on one question
    ANSWER = 1  # what the answer to one question needs
    BACKGROUND = 2  # slow cells and whole files


Ticket = tuple[Urgency, int]


class Cancelled(Exception):
    """Whoever asked for this work no longer wants it."""


class _Queue:
    """A lock that is granted by urgency, and then in order of arrival."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._tickets: dict[int, Ticket] = {}  # by thread
        self._arrivals = itertools.count()
        self._holder: int | None = None
        self._urgent_left = -math.inf  # when

    def wait(self, urgency: Urgency, *, at_the_back: bool) -> None:
        """Give up the lock if this thread has it, and wait until its ticket is the first."""
        me = threading.get_ident()
        with self._changed:
            if at_the_back:
                self._tickets[me] = (urgency, next(self._arrivals))
            self._release(me)
            if not self._is_next(me):
                self._changed.wait_for(lambda: self._is_next(me))
                while urgency == Urgency.BACKGROUND and (rest := self._grace_left()) > 0:
                    self._changed.wait(rest)
                    self._changed.wait_for(lambda: self._is_next(me))
            self._holder = me

    def leave(self, urgency: Urgency) -> None:
        with self._changed:
            if urgency != Urgency.BACKGROUND:
                self._urgent_left = time.monotonic()
            self._tickets.pop(threading.get_ident(), None)
            self._release(threading.get_ident())

    def _is_next(self, thread: int) -> bool:
        return self._holder is None and self._tickets[thread] == min(self._tickets.values())

    def _grace_left(self) -> float:
        return self._urgent_left + GRACE - time.monotonic()

    def _release(self, thread: int) -> None:
        if self._holder == thread:
            self._holder = None
        self._changed.notify_all()


_QUEUE = _Queue()


@contextmanager
def turn(urgency: Urgency, stop: threading.Event) -> Iterator[Callable[[], None]]:
    """Hold the processor. Gives a `pause`, which raises `Cancelled` once `stop` is set."""
    slice_ends = time.monotonic()

    def pause() -> None:
        nonlocal slice_ends
        is_over = time.monotonic() >= slice_ends
        if not stop.is_set():
            _QUEUE.wait(urgency, at_the_back=is_over)
        if stop.is_set():
            raise Cancelled
        if is_over:
            slice_ends = time.monotonic() + SLICE

    try:
        pause()
        yield pause
    finally:
        _QUEUE.leave(urgency)
