"""How each family of models is asked for a token's loss.

A probe names an input row, the place in it to read, and the id whose loss is wanted. Equal rows
run once, so a plan saves work simply by giving several probes the same row.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.models.encoding import Encoded
from engine.tokens import Part


class Row(NamedTuple):
    ids: tuple[int, ...]
    parents: tuple[int, ...] | None = None  # makes the ids a tree: each sees its ancestors alone
    segments: tuple[int, ...] | None = None


class Probe(NamedTuple):
    row: Row
    place: int
    target: int


# For each sentence of one question, the probe of each position.
Plan = Callable[[Sequence[Encoded], Part], list[dict[int, Probe]]]


def plan_direct(sentences: Sequence[Encoded], parts: Part) -> list[dict[int, Probe]]:
    """An LSTM predicts every word of a sentence in one pass, without seeing it."""
    return [_read_row(each, [*each.choice, *each.context], lag=0) for each in sentences]


def plan_causal(sentences: Sequence[Encoded], parts: Part) -> list[dict[int, Probe]]:
    """Each token is predicted at the place before it."""
    return [_read_row(each, _wanted(each, parts), lag=1) for each in sentences]


def plan_causal_tree(sentences: Sequence[Encoded], parts: Part) -> list[dict[int, Probe]]:
    """As `plan_causal`, in one row: a tree in which the sentences share their common start."""
    nodes: dict[tuple[int, int], int] = {}  # (parent, id) -> place
    paths = []
    for sentence in sentences:
        path = [-1]
        for piece_id in sentence.ids[: max(_wanted(sentence, parts))]:
            path.append(nodes.setdefault((path[-1], piece_id), len(nodes)))
        paths.append(path)
    parents, ids = zip(*nodes, strict=True)
    row = Row(ids, parents)
    return [
        {p: Probe(row, path[p], sentence.ids[p]) for p in _wanted(sentence, parts)}
        for sentence, path in zip(sentences, paths, strict=True)
    ]


def plan_masked(sentences: Sequence[Encoded], parts: Part) -> list[dict[int, Probe]]:
    """Each token is masked together with those that would give it away."""
    return [
        {
            position: Probe(mask(sentence, hidden), position, sentence.ids[position])
            for position, hidden in _hidden_with(sentence, parts).items()
        }
        for sentence in sentences
    ]


def mask(sentence: Encoded, positions: Iterable[int]) -> Row:
    ids = list(sentence.ids)
    for position in positions:
        ids[position] = sentence.encoder.mask
    return Row(tuple(ids))


def _hidden_with(sentence: Encoded, parts: Part) -> dict[int, list[int]]:
    choice, context = sentence.choice, sentence.context
    hidden: dict[int, list[int]] = {}
    if Part.JOINT in parts:
        hidden |= dict.fromkeys(choice, choice)
    if Part.CHOICE in parts:  # revealed left to right
        hidden |= {position: choice[i:] for i, position in enumerate(choice)}
    if Part.CONTEXT in parts:
        hidden |= {p: _rest_of_word(sentence, context[i:]) for i, p in enumerate(context)}
    return hidden


def _rest_of_word(sentence: Encoded, positions: list[int]) -> list[int]:
    word = sentence.piece_at(positions[0]).word
    return list(takewhile(lambda position: sentence.piece_at(position).word == word, positions))


def _wanted(sentence: Encoded, parts: Part) -> list[int]:
    return [*sentence.choice, *sentence.context] if Part.CONTEXT in parts else sentence.choice


def _read_row(sentence: Encoded, positions: list[int], lag: int) -> dict[int, Probe]:
    row = Row(sentence.ids[: max(positions)] if lag else sentence.ids)
    return {p: Probe(row, p - lag, sentence.ids[p]) for p in positions}
