"""A published transformer, run so that only the places that are read reach the vocabulary."""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from engine.models.batching import Spot, pad
from engine.models.checkpoint import opening
from engine.models.hardware import best_device, best_precision
from engine.models.probes import Plan, Row, plan_causal, plan_causal_tree, plan_masked
from engine.models.published import load_tokenizer, load_weights
from engine.models.shortcuts import first_placewise_layer
from engine.models.subwords import SubwordEncoder

# Causal models known to take their positions and attention mask as given, which a tree needs.
TREE_READERS = {"gpt2", "gpt_neox", "llama"}


class Transformer:
    """Hold `lock` around every use: adapters and hooks alter the shared layers."""

    def __init__(self, folder: Path, *, causal: bool, dtype: torch.dtype | None = None) -> None:
        self.device = best_device()
        self.dtype = dtype or best_precision(self.device)
        self.causal = causal
        self.lock = threading.Lock()
        with opening(folder):
            self.tokenizer = load_tokenizer(folder)
            self.model, self.missing = load_weights(folder, self.dtype, causal=causal)
        self.model.to(self.device).eval().requires_grad_(False)
        torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for every input length
        config = self.model.config
        config.use_cache = False
        positions = getattr(config, "max_position_embeddings", self.tokenizer.model_max_length)
        self.encoder = SubwordEncoder(self.tokenizer, positions, causal=causal)

    @property
    def plan(self) -> Plan:
        if not self.causal:
            return plan_masked
        return plan_causal_tree if self.model.config.model_type in TREE_READERS else plan_causal

    def logits(self, rows: Sequence[Row], spots: Sequence[Spot]) -> list[Tensor]:
        numbers, places = pad(spots, 0, self.device).T
        narrowed = False

        def narrow(module: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            """Go on with one row made of the spots alone."""
            nonlocal narrowed
            narrowed = True
            return tuple(states[numbers, places][None] for states in inputs)

        with first_placewise_layer(self.model).register_forward_pre_hook(narrow):
            logits = self.model(**self._inputs(rows)).logits
        return [logits[0] if narrowed else logits[numbers, places]]

    def states(self, rows: Sequence[Row]) -> Tensor:
        """The last layer's output: [rows, length, hidden]."""
        return self.model.base_model(**self._inputs(rows)).last_hidden_state

    def _inputs(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        filler = self.tokenizer.pad_token_id or 0
        inputs = {"input_ids": pad([row.ids for row in rows], filler, self.device)}
        if rows[0].segments:
            inputs["token_type_ids"] = pad([row.segments or () for row in rows], 0, self.device)
        if rows[0].parents:
            return inputs | self._tree_inputs(rows)
        if len({len(row.ids) for row in rows}) > 1:
            inputs["attention_mask"] = pad([[1] * len(row.ids) for row in rows], 0, self.device)
        return inputs

    def _tree_inputs(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        width = max(len(row.ids) for row in rows)
        sees = np.tile(np.eye(width, dtype=bool), (len(rows), 1, 1))
        for visible, row in zip(sees, rows, strict=True):
            for node, parent in enumerate(row.parents or ()):
                if parent >= 0:
                    visible[node] |= visible[parent]
        seen = torch.from_numpy(sees).to(self.device)
        barred = torch.where(seen, 0.0, -torch.inf).to(self.dtype)
        return {"attention_mask": barred[:, None], "position_ids": seen.sum(dim=2) - 1}
