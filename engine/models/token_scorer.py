"""The scorer of every model that gives token losses: an encoder, a plan and a network."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import torch
from torch import Tensor

from engine.models.batching import Network, probe_losses
from engine.models.encoding import Encoded, Encoder, encode
from engine.models.probes import Plan, Probe
from engine.models.scorer import Pause, Suggestion, no_pause
from engine.questions.filling import BLANK, PART_SEPARATOR, Filled, fill
from engine.tokens import Part, Reading

STAND_IN = "a"  # holds a blank's place, and is never seen by the model
CANDIDATES = 500  # looked through for whole words to suggest


@dataclass(frozen=True)
class TokenScorer:
    encoder: Encoder
    plan: Plan
    network: Network

    @torch.inference_mode()
    def read(
        self, questions: Sequence[Sequence[Filled]], parts: Part, pause: Pause = no_pause
    ) -> list[list[Reading]]:
        encoded = [encode(sentences, self.encoder) for sentences in questions]
        plans = [self.plan(sentences, parts) for sentences in encoded]
        probes = [probe for plan in plans for each in plan for probe in each.values()]
        losses = iter(self.losses(probes, pause).tolist())
        return [
            [
                sentence.reading({position: next(losses) for position in positions})
                for sentence, positions in zip(sentences, plan, strict=True)
            ]
            for sentences, plan in zip(encoded, plans, strict=True)
        ]

    def losses(self, probes: Sequence[Probe], pause: Pause = no_pause) -> Tensor:
        encoder = self.encoder
        losses = probe_losses(self.network, probes, encoder.size, pause)
        costs = [encoder.unknown_cost * (probe.target == encoder.unknown) for probe in probes]
        return losses + torch.tensor(costs).to(losses.device, non_blocking=True)

    def scores(self, questions: Sequence[Sequence[Encoded]]) -> Tensor:
        """Every sentence's `blank` score, with gradients."""
        plans = [each for sentences in questions for each in self.plan(sentences, Part.CHOICE)]
        losses = self.losses([probe for plan in plans for probe in plan.values()])
        lengths = torch.tensor([len(plan) for plan in plans]).to(losses.device, non_blocking=True)
        return -torch.segment_reduce(losses, "sum", lengths=lengths, unsafe=True)

    @torch.inference_mode()
    def suggest(self, text: str, count: int) -> list[Suggestion]:
        sentence = self._with_one_piece_a_blank(text)
        probe = self.plan([sentence], Part.JOINT)[0][sentence.choice[0]]
        members = self.network.logits([probe.row], [(0, probe.place)])
        chances = torch.cat(members).float().softmax(dim=1).mean(dim=0)
        best = chances.topk(min(CANDIDATES, self.encoder.size))
        words = (
            Suggestion(word, chance)
            for chance, piece_id in zip(best.values.tolist(), best.indices.tolist(), strict=True)
            if (word := self.encoder.word_of(piece_id)) and word.isalpha()
        )
        return list(islice(words, count))

    def _with_one_piece_a_blank(self, text: str) -> Encoded:
        filled = fill(text, PART_SEPARATOR.join([STAND_IN] * text.count(BLANK)))
        [sentence] = encode([filled], self.encoder)
        later = (positions[1:] for token, positions in sentence.tokens if token.in_choice)
        spare = {sentence.piece_at(position) for positions in later for position in positions}
        return replace(sentence, pieces=[piece for piece in sentence.pieces if piece not in spare])
