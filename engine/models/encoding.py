"""Turn filled sentences into ids, and losses back into tokens of the user's own text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from engine.messages import ClozeError
from engine.questions.filling import Filled, Span
from engine.tokens import Reading, Token

# The most ids that any model reads at once. `full` costs a masked model the square of this.
LONGEST_INPUT = 512


class Piece(NamedTuple):
    id: int
    start: int
    end: int
    word: int


class Encoder(Protocol):
    size: int
    opening: tuple[int, ...]  # the special ids around every input
    closing: tuple[int, ...]
    mask: int
    unknown: int | None
    unknown_cost: float  # spreads the unknown id's probability over all that it stands for
    limit: int

    def split(self, text: str) -> list[Piece]: ...

    def word_of(self, piece_id: int) -> str | None:
        """The text of a piece that begins a word."""


@dataclass(frozen=True)
class Encoded:
    """A filled sentence as a model takes it. A position is an index into `ids`."""

    sentence: Filled
    pieces: list[Piece]
    encoder: Encoder
    closing: tuple[int, ...]  # read after the text, and not scored
    window: Span | None = None

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return (*self.encoder.opening, *(p.id for p in self.pieces), *self.closing)

    @cached_property
    def tokens(self) -> list[tuple[Token, list[int]]]:
        """Each token with its positions. Pieces that share a character make one token."""
        text, spans = self.sentence
        tokens: list[tuple[Token, list[int]]] = []
        for position, piece in enumerate(self.pieces, len(self.encoder.opening)):
            start, end = _visible_span(text, piece)
            word, unknown, positions = piece.word, piece.id == self.encoder.unknown, [position]
            if tokens and start < tokens[-1][0].end:
                last, earlier = tokens.pop()
                start, end, word = last.start, max(end, last.end), max(word, last.word)
                unknown, positions = unknown or last.unknown, [*earlier, position]
            in_choice = any(start < stop and begin < end for begin, stop in spans)
            tokens.append((Token(start, end, word, in_choice, unknown), positions))
        return tokens

    @cached_property
    def choice(self) -> list[int]:
        return [p for token, positions in self.tokens if token.in_choice for p in positions]

    @cached_property
    def context(self) -> list[int]:
        return [p for token, positions in self.tokens if not token.in_choice for p in positions]

    def piece_at(self, position: int) -> Piece:
        return self.pieces[position - len(self.encoder.opening)]

    def reading(self, losses: Mapping[int, float], logit: float | None = None) -> Reading:
        tokens = tuple(
            token._replace(loss=sum(losses[p] for p in positions))
            if positions[0] in losses
            else token
            for token, positions in self.tokens
        )
        return Reading(self.sentence, tokens, logit, self.window)


def _visible_span(text: str, piece: Piece) -> Span:
    """A piece's characters without leading space. A piece of space alone joins the next one."""
    start = piece.start
    while start < len(text) - 1 and text[start].isspace():
        start += 1
    return start, max(piece.end, start + 1)


def encode(sentences: Sequence[Filled], encoder: Encoder, spare: int = 0) -> list[Encoded]:
    """Encode one question's sentences. If they are too long, all get the same window."""
    encoded = [
        Encoded(each, encoder.split(each.text), encoder, _closing(each, encoder))
        for each in sentences
    ]
    room = encoder.limit - len(encoder.opening) - max(len(e.closing) for e in encoded) - spare
    if not all(each.choice for each in encoded):
        raise ClozeError(
            "A choice holds no character that this model can read.",
            "이 모델이 읽을 수 있는 글자가 없는 선택지가 있습니다.",
        )
    longest = max(encoded, key=lambda each: len(each.pieces))
    if len(longest.pieces) <= room:
        return encoded
    start, end = _window(longest, room)
    dropped = (
        len(longest.sentence.text) - end
    )  # the choices differ in length; what follows does not
    return [_cut(each, start, len(each.sentence.text) - dropped) for each in encoded]


def _closing(sentence: Filled, encoder: Encoder) -> tuple[int, ...]:
    """A model that sees the text end at the blank expects punctuation there, so a stop follows."""
    text, spans = sentence
    if encoder.closing and spans[-1][1] == len(text) and text[-1].isalnum():
        return (encoder.split("a.")[-1].id, *encoder.closing)
    return encoder.closing


def _window(encoded: Encoded, room: int) -> Span:
    """The characters of the `room` pieces that are centred on the blanks."""
    offset, pieces = len(encoded.encoder.opening), encoded.pieces
    first, last = encoded.choice[0] - offset, encoded.choice[-1] - offset
    if (needed := last - first + 1) > room:
        raise ClozeError(
            f"The blanks and their choice span {needed} tokens, but this model reads only {room}.",
            f"빈칸과 선택지가 토큰 {needed}개에 걸쳐 있는데, 이 모델은 {room}개까지만 읽습니다.",
        )
    begin = min(max(first - (room - needed) // 2, 0), len(pieces) - room)
    # A character that lies partly outside is left out whole.
    start = pieces[begin - 1].end if begin else 0
    end = pieces[begin + room].start if begin + room < len(pieces) else len(encoded.sentence.text)
    return start, end


def _cut(encoded: Encoded, start: int, end: int) -> Encoded:
    pieces = [piece for piece in encoded.pieces if start <= piece.start and piece.end <= end]
    return replace(encoded, pieces=pieces, window=(start, end))
