"""The paper's three word LSTMs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from engine.models.batching import Spot, pad
from engine.models.probes import Row
from engine.models.vocabulary import END

Direction = Literal["uni", "bi", "masked"]


@dataclass(frozen=True)
class RnnShape:
    direction: Direction
    vocabulary: int
    embedding: int
    hidden: int
    output: int
    layers: int = 2
    tied: bool = False  # one table for all inputs and the output; needs embedding == output


class Reader(nn.Module):
    """Reads a sentence in one direction, and projects each state to the output's size."""

    def __init__(self, shape: RnnShape, dropout: float) -> None:
        super().__init__()
        self.table = None if shape.tied else nn.Embedding(shape.vocabulary, shape.embedding)
        between = dropout if shape.layers > 1 else 0.0
        self.lstm = nn.LSTM(shape.embedding, shape.hidden, shape.layers, dropout=between)
        self.projection = nn.Linear(shape.hidden, shape.output)
        self.dropout = nn.Dropout(dropout)

    def forward(self, ids: Tensor, shared: Tensor) -> Tensor:
        if self.table is None:  # output vectors grow in training; an LSTM wants inputs of one size
            inputs = nn.functional.rms_norm(torch.embedding(shared, ids.T), shared.shape[1:])
        else:
            inputs = self.table(ids.T)
        states, _ = self.lstm(self.dropout(inputs))
        return self.projection(self.dropout(states)).transpose(0, 1)


class WordRnn(nn.Module):
    def __init__(self, shape: RnnShape, dropout: float = 0.0) -> None:
        super().__init__()
        self.shape = shape
        self.forwards = Reader(shape, dropout)
        self.backwards = None if shape.direction == "uni" else Reader(shape, dropout)
        self.output = nn.Linear(shape.output, shape.vocabulary)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """The state that predicts each word: [rows, length] -> [rows, length, output].

        Rows are `<s> words </s>`, padded on the right. Only the words' states have a meaning.
        """
        # A word is predicted from its neighbours' states. The masked model uses the word's own.
        lag = 0 if self.shape.direction == "masked" else 1
        states = self.forwards(ids, self.output.weight).roll(lag, dims=1)
        if self.backwards is None:
            return states
        places = torch.arange(ids.shape[1], device=ids.device)
        mirror = (lengths[:, None] - 1 - places) % ids.shape[1]  # keeps the padding on the right
        behind = self.backwards(ids.gather(1, mirror), self.output.weight).roll(lag, dims=1)
        return states + behind.gather(1, mirror[..., None].expand_as(behind))


@dataclass(frozen=True)
class RnnNetwork:
    """One LSTM, or an ensemble with one vocabulary."""

    members: Sequence[WordRnn]
    device: torch.device

    def logits(self, rows: Sequence[Row], spots: Sequence[Spot]) -> list[Tensor]:
        ids = pad([row.ids for row in rows], END, self.device)
        lengths = torch.tensor([len(row.ids) for row in rows], device=self.device)
        numbers, places = pad(spots, 0, self.device).T
        return [member.output(member(ids, lengths)[numbers, places]) for member in self.members]
