"""The paper's choice head: one linear layer rates each filled sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import torch
from torch import Tensor, nn

from engine.messages import ClozeError
from engine.models.batching import batches, budget_for, pad
from engine.models.encoding import Encoded, Encoder, encode
from engine.models.probes import Row
from engine.models.scorer import Pause, Suggestion, no_pause
from engine.models.token_scorer import TokenScorer
from engine.questions.filling import Filled
from engine.tokens import Part, Reading

Pooling = Literal["first", "last", "choice"]
HEAD_WEIGHTS = "linear.safetensors"


class Body(Protocol):
    device: torch.device

    def states(self, rows: Sequence[Row]) -> Tensor: ...


@dataclass(frozen=True)
class HeadInput:
    pooling: Pooling = "first"  # [CLS], a causal model's last token, or the mean of the choice's
    separators: bool = False  # [SEP] on both sides of the choice
    segments: bool = False  # the choice is a second segment

    def arrange(self, sentence: Encoded) -> tuple[Row, tuple[int, ...]]:
        """The input row, and a 1 at each of its places that the head reads."""
        choice = set(sentence.choice)
        ids, inside = [], []
        for position, piece_id in enumerate(sentence.ids):
            if self.separators and (position in choice) != (position - 1 in choice):
                ids.append(sentence.encoder.closing[-1])
                inside.append(0)
            ids.append(piece_id)
            inside.append(int(position in choice))
        rest = [0] * (len(ids) - 1)
        read = {"first": [1, *rest], "last": [*rest, 1], "choice": inside}[self.pooling]
        return Row(tuple(ids), segments=tuple(inside) if self.segments else None), tuple(read)


@dataclass(frozen=True)
class HeadScorer:
    encoder: Encoder
    body: Body
    linear: nn.Linear
    layout: HeadInput
    tokens: TokenScorer | None = None  # the same model's token losses, if it has them

    def encode(self, sentences: Sequence[Filled]) -> list[Encoded]:
        separators = 2 * len(sentences[0].spans) * self.layout.separators
        return encode(sentences, self.encoder, spare=separators)

    @torch.inference_mode()
    def read(
        self, questions: Sequence[Sequence[Filled]], parts: Part, pause: Pause = no_pause
    ) -> list[list[Reading]]:
        if parts != Part.HEAD:
            return self._token_scorer().read(questions, parts, pause)
        encoded = [self.encode(sentences) for sentences in questions]
        logits = iter(self.scores(encoded, pause).tolist())
        return [[each.reading({}, next(logits)) for each in sentences] for sentences in encoded]

    def scores(self, questions: Sequence[Sequence[Encoded]], pause: Pause = no_pause) -> Tensor:
        """Every sentence's logit, with gradients. Equal rows run once, and so tie exactly."""
        arranged = [self.layout.arrange(each) for sentences in questions for each in sentences]
        read, device = dict(arranged), self.body.device
        order: dict[Row, int] = {}
        logits = []
        for rows in batches(dict.fromkeys(read, 0), budget_for(device).tokens, spots=0):
            pause()
            weights = pad([read[row] for row in rows], 0, device)[..., None]  # [rows, length, 1]
            pooled = (self.body.states(rows).float() * weights).sum(dim=1) / weights.sum(dim=1)
            with torch.autocast(device.type, enabled=False):  # choices may differ very little
                logits.append(self.linear(pooled)[:, 0])
            order |= {row: index for index, row in enumerate(rows, len(order))}
        return torch.cat(logits)[[order[row] for row, _ in arranged]]

    def suggest(self, text: str, count: int) -> list[Suggestion]:
        return self._token_scorer().suggest(text, count)

    def _token_scorer(self) -> TokenScorer:
        if self.tokens is None:
            raise ClozeError(
                "This model only rates completed sentences, so it needs choices.",
                "이 모델은 완성된 문장만 평가하므로 선택지가 필요합니다.",
            )
        return self.tokens
