"""Line up the choices' sentences word by word, and find the words that decided the ranking."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from engine.solution import Result
from engine.strategies import STRATEGIES, Strategy
from engine.tokens import Reading, Token

WORD = re.compile(r"\w+(?:['’]\w+)*|\S")
DECISIVE = 0.25  # of the largest lead in any column
MOST_NAMED = 3


class Piece(NamedTuple):
    text: str
    word: int
    unknown: bool
    loss: float | None  # None where the strategy does not count it


@dataclass(frozen=True)
class Entry:
    """What one sentence has in one column."""

    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).strip()

    @property
    def loss(self) -> float | None:
        losses = [piece.loss for piece in self.pieces if piece.loss is not None]
        return sum(losses) if losses else None


@dataclass(frozen=True)
class Column:
    """A blank, or one word outside the blanks, with an entry for each choice."""

    is_blank: bool
    entries: tuple[Entry, ...]

    def lead(self, winner: int, rival: int) -> float:
        """How much more loss the rival has here."""
        return (self.entries[rival].loss or 0.0) - (self.entries[winner].loss or 0.0)


class Place(NamedTuple):
    """Counted in words, as "a" may be "an" in the next row. Odd stretches are blanks."""

    stretch: int
    word: int


def align(result: Result) -> list[Column]:
    """Each token lies in exactly one column, so a row adds up to its choice's loss."""
    rows = [_entries(reading, STRATEGIES[result.strategy]) for reading in result.readings]
    return [
        Column(place.stretch % 2 == 1, tuple(row.get(place, Entry(())) for row in rows))
        for place in sorted({place for row in rows for place in row})
    ]


def deciders(columns: list[Column], winner: int, rival: int) -> list[Column]:
    """The few columns that did most for the winner, the weightiest first."""
    ranked = sorted(columns, key=lambda column: -column.lead(winner, rival))[:MOST_NAMED]
    return [c for c in ranked if c.lead(winner, rival) > DECISIVE * ranked[0].lead(winner, rival)]


def _entries(reading: Reading, strategy: Strategy) -> dict[Place, Entry]:
    found: dict[Place, list[Piece]] = defaultdict(list)
    end = 0
    for token, place in zip(reading.tokens, _places(reading), strict=True):
        # A piece takes the space before it, so that the pieces of a phrase join up again.
        text = reading.sentence.text[end if found[place] else token.start : token.end]
        loss = token.loss if strategy.counts(token) else None
        found[place].append(Piece(text, token.word, token.unknown, loss))
        end = token.end
    return {place: Entry(tuple(pieces)) for place, pieces in found.items()}


def _places(reading: Reading) -> list[Place]:
    text, spans = reading.sentence
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    word_ends = [
        [word.end() for word in WORD.finditer(text, start, end)]
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]

    def place(token: Token) -> Place:
        passed = sum(end <= token.start for _, end in spans)
        if token.in_choice:
            return Place(2 * min(passed, len(spans) - 1) + 1, 0)
        return Place(2 * passed, bisect_right(word_ends[passed], token.start))

    return [place(token) for token in reading.tokens]
