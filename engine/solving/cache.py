"""Remember what the models have read, so that another strategy or view computes nothing twice."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from engine.tokens import Part, Reading

LOSSES = Part.CHOICE | Part.CONTEXT
NOTHING = Part(0)
TOKEN_LIMIT = 200_000  # about 30 MB


@dataclass(frozen=True)
class Notes:
    """One model's readings of one question's choices, and what each piece of that work took."""

    readings: tuple[Reading, ...] = ()
    costs: tuple[tuple[Part, float], ...] = ()

    @property
    def parts(self) -> Part:
        return Part(sum(parts.value for parts, _ in self.costs))

    @property
    def size(self) -> int:
        return sum(len(reading.tokens) + 1 for reading in self.readings)

    def seconds(self, needs: Part) -> float:
        return sum(seconds for parts, seconds in self.costs if parts & needs)

    def add(self, asked: Part, readings: Sequence[Reading], seconds: float) -> "Notes":
        gained = (asked | _complete(readings) if asked in LOSSES else asked) & ~self.parts
        if self.readings:
            readings = [old.merge(new) for old, new in zip(self.readings, readings, strict=True)]
        return Notes(tuple(readings), (*self.costs, (gained, seconds)))


def _complete(readings: Sequence[Reading]) -> Part:
    """The parts whose losses are all there: a model may return more than it was asked for."""
    gaps = {t.in_choice for reading in readings for t in reading.tokens if t.loss is None}
    return (NOTHING if True in gaps else Part.CHOICE) | (NOTHING if False in gaps else Part.CONTEXT)


class Cache:
    """Drops the notes that were used longest ago, once they hold too many tokens."""

    def __init__(self, limit: int = TOKEN_LIMIT) -> None:
        self._notes: OrderedDict[Hashable, Notes] = OrderedDict()
        self._room = limit
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Notes:
        with self._lock:
            if key not in self._notes:
                return Notes()
            self._notes.move_to_end(key)
            return self._notes[key]

    def put(self, key: Hashable, notes: Notes) -> None:
        with self._lock:
            self._room += self._notes.pop(key, Notes()).size - notes.size
            self._notes[key] = notes
            while self._room < 0:
                self._room += self._notes.popitem(last=False)[1].size
