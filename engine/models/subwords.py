"""A transformer's tokenizer, with fixed settings so that threads can share it."""

import math
from typing import Any

from engine.models.encoding import LONGEST_INPUT, Piece


class SubwordEncoder:
    def __init__(self, tokenizer: Any, positions: int, *, causal: bool) -> None:
        self._backend = tokenizer.backend_tokenizer
        self._backend.no_padding()
        self._backend.no_truncation()
        self._backend.encode_special_tokens = True  # a typed [MASK] is plain text

        self.size = len(tokenizer)
        self.limit = min(positions, tokenizer.model_max_length, LONGEST_INPUT)
        self.mask = tokenizer.mask_token_id
        self.unknown: int | None = tokenizer.unk_token_id
        self.unknown_cost = math.log(self.size)
        self._controls = {
            self._backend.token_to_id(token): token for token in tokenizer.all_special_tokens
        }
        self.opening: tuple[int, ...]
        self.closing: tuple[int, ...]
        if causal:
            # One start token gives the first word a real loss. No end token is scored.
            start = tokenizer.bos_token_id
            self.opening, self.closing = (tokenizer.eos_token_id if start is None else start,), ()
        else:
            sample = self._backend.encode("a")
            own = [i for i, special in enumerate(sample.special_tokens_mask) if not special]
            self.opening = tuple(sample.ids[: own[0]])
            self.closing = tuple(sample.ids[own[-1] + 1 :])

    def split(self, text: str) -> list[Piece]:
        found = self._backend.encode(text, add_special_tokens=False)
        pieces = []
        for piece_id, (start, end), word in zip(
            found.ids, found.offsets, found.word_ids, strict=True
        ):
            # A unigram vocabulary matches a typed <mask> all the same.
            if self._controls.get(piece_id) == text[start:end].strip():
                pieces += [Piece(self._id(text[i]), i, i + 1, word) for i in range(start, end)]
            else:
                pieces.append(Piece(piece_id, start, end, word))
        return pieces

    def word_of(self, piece_id: int) -> str | None:
        word = self._backend.decode([piece_id]).strip()
        return word if [p.id for p in self.split(f"a {word}")][-1:] == [piece_id] else None

    def _id(self, character: str) -> int:
        return self._backend.token_to_id(character) or self.unknown or 0
