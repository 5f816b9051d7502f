"""An LSTM's training loss, with a sampled softmax and the masked model's noise."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from engine.models.rnn import WordRnn
from engine.models.vocabulary import MASK, SPECIALS

MASKED_SHARE = 0.15


def corrupt(ids: np.ndarray, mask: int, words: range, chance: np.random.Generator) -> np.ndarray:
    """BERT's noise: 80% become the mask, 10% a random word, and 10% stay."""
    draw = chance.random(ids.shape)
    others = chance.integers(words.start, words.stop, ids.shape)
    return np.where(draw < 0.8, mask, np.where(draw < 0.9, others, ids))


class RnnLoss:
    """Random draws are made on the host, so that a GPU never waits to report a size."""

    def __init__(self, model: WordRnn, counts: np.ndarray, negatives: int | None) -> None:
        self.model = model
        self.device = model.output.weight.device
        self.inclusion = None
        if negatives and negatives < len(counts):
            self.inclusion = _inclusion_chances(counts, negatives)

    def __call__(
        self, batch: np.ndarray, chance: np.random.Generator, *, exact: bool = False
    ) -> tuple[Tensor, int]:
        """The summed loss of a batch [rows, length], and the number of words predicted."""
        inputs = batch.astype(np.int64)
        predicted = np.zeros(batch.shape, dtype=bool)
        predicted[:, 1:-1] = True
        if self.model.shape.direction == "masked":
            draw = np.where(predicted, chance.random(batch.shape), 1)
            predicted = draw <= max(MASKED_SHARE, draw.min())  # never no word at all
            words = range(len(SPECIALS), self.model.shape.vocabulary)
            inputs[predicted] = corrupt(batch[predicted], MASK, words, chance)
        targets = batch[predicted].astype(np.int64)

        lengths = torch.full((len(batch),), batch.shape[1], device=self.device)
        states = self.model(self._put(inputs), lengths).flatten(0, 1)
        states = states.index_select(0, self._put(np.flatnonzero(predicted)))  # [words, output]
        if exact or self.inclusion is None:
            loss = cross_entropy(self.model.output(states), self._put(targets), reduction="sum")
        else:
            loss = self._sampled(states, targets, self.inclusion, chance)
        return loss, len(targets)

    def _sampled(
        self,
        states: Tensor,
        targets: np.ndarray,
        inclusion: np.ndarray,
        chance: np.random.Generator,
    ) -> Tensor:
        """Estimate the softmax's sum from a sample, each word weighted by 1 / its chance."""
        drawn = np.flatnonzero(chance.random(len(inclusion)) < inclusion)
        # Column 0 is for each row's own target. Few distinct widths keep the kernels fast.
        columns = np.pad(drawn, (1, -(len(drawn) + 1) % 64))
        offsets = np.full(len(columns), -np.inf, dtype=np.float32)
        offsets[1 : len(drawn) + 1] = -np.log(inclusion[drawn])
        column_of = np.zeros(len(inclusion), dtype=np.int64)
        column_of[drawn] = np.arange(1, len(drawn) + 1)

        table, bias = self.model.output.weight, self.model.output.bias
        sampled, wanted = self._put(columns), self._put(targets)
        logits = linear(states, table[sampled], bias[sampled] + self._put(offsets))
        own = (states * torch.embedding(table, wanted)).sum(dim=1) + bias.index_select(0, wanted)
        # A target that was drawn has its estimate replaced by its true logit; others use column 0.
        places = self._put(column_of[targets])
        logits.scatter_(1, places[:, None], own[:, None].to(logits.dtype))
        return cross_entropy(logits, places, reduction="sum")

    def _put(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.device, non_blocking=True)


def _inclusion_chances(counts: np.ndarray, negatives: int) -> np.ndarray:
    """Chances that grow with a word's count, are at most 1, and add up to about `negatives`."""
    chances = (counts + 1) ** 0.75
    for _ in range(20):
        chances = np.minimum(chances * negatives / chances.sum(), 1)
    return chances
