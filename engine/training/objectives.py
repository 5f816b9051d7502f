"""What a transformer is trained to do: pick the right choice, or restore masked words."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from engine.models.encoding import encode
from engine.models.probes import Probe, Row
from engine.questions.question import Question
from engine.training.rnn_loss import MASKED_SHARE, corrupt
from engine.training.trainable import Trainable


class ChoiceObjective:
    """A softmax over the choices' scores: the head's logits, or their `blank` scores."""

    def __init__(self, model: Trainable) -> None:
        self.model = model

    def loss(self, questions: Sequence[Question]) -> Tensor:
        return torch.nn.functional.cross_entropy(*self._scores_and_keys(questions))

    def validate(self, questions: Sequence[Question]) -> tuple[float, str]:
        """Judged by loss, which tells runs apart more finely than accuracy on few questions."""
        scores, keys = self._scores_and_keys(questions)
        loss = torch.nn.functional.cross_entropy(scores, keys).item()
        best = scores == scores.amax(dim=1, keepdim=True)
        accuracy = (best[range(len(keys)), keys] / best.sum(dim=1)).mean().item()
        chance = float(np.mean([1 / len(question.choices) for question in questions]))
        margin = 2 * (chance * (1 - chance) / len(questions)) ** 0.5
        verdict = ", no better than chance" if accuracy <= chance + margin else ""
        return loss, f"holdout loss {loss:.3f}, accuracy {100 * accuracy:.1f}%{verdict}"

    def _scores_and_keys(self, questions: Sequence[Question]) -> tuple[Tensor, Tensor]:
        if head := self.model.head:
            flat = head.scores([head.encode(question.fillings) for question in questions])
        else:
            tokens = self.model.tokens
            flat = tokens.scores([encode(each.fillings, tokens.encoder) for each in questions])
        rows = list(flat.split([len(question.choices) for question in questions]))
        keys = torch.tensor([question.answer for question in questions])
        scores = pad_sequence(rows, batch_first=True, padding_value=-torch.inf)
        return scores, keys.to(flat.device, non_blocking=True)


class MaskObjective:
    """Whole words, or spans of them, are hidden and restored."""

    def __init__(self, model: Trainable, span: int, seed: int) -> None:
        self.tokens, self.span = model.tokens, span
        self.chance = np.random.default_rng(seed)

    def loss(self, texts: Sequence[str]) -> Tensor:
        return self._loss(texts, self.chance)

    def validate(self, texts: Sequence[str]) -> tuple[float, str]:
        loss = self._loss(texts, np.random.default_rng(0)).item()
        return loss, f"holdout loss {loss:.3f}"

    def _loss(self, texts: Sequence[str], chance: np.random.Generator) -> Tensor:
        probes = [probe for text in texts for probe in self._probes(text, chance)]
        return self.tokens.losses(probes).mean()

    def _probes(self, text: str, chance: np.random.Generator) -> list[Probe]:
        encoder = self.tokens.encoder
        pieces = encoder.split(text)[: encoder.limit - len(encoder.opening + encoder.closing)]
        numbered = enumerate(pieces, len(encoder.opening))
        words = [[p for p, _ in word] for _, word in groupby(numbered, lambda each: each[1].word)]
        hidden: set[int] = set()
        while len(hidden) < MASKED_SHARE * len(pieces):
            first = chance.integers(len(words))
            span = [
                p for word in words[first : first + chance.integers(self.span) + 1] for p in word
            ]
            # Scoring reveals a choice left to right, so half of the spans start partly revealed.
            hidden.update(span[chance.integers(len(span)) * chance.integers(2) :])
        ids = np.array([*encoder.opening, *(piece.id for piece in pieces), *encoder.closing])
        places = sorted(hidden)
        targets = ids[places].tolist()
        ids[places] = corrupt(ids[places], encoder.mask, range(encoder.size), chance)
        row = Row(tuple(ids.tolist()))
        return [Probe(row, place, target) for place, target in zip(places, targets, strict=True)]
