"""Make a transformer trainable, and save what was trained as a checkpoint folder."""

import re
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors.torch import load_file, save_file
from torch import nn
from transformers.pytorch_utils import Conv1D

from engine.messages import ClozeError, Language
from engine.models.adapters import ADAPTER_CONFIG
from engine.models.catalogue import MASKED, ModelSpec
from engine.models.checkpoint import Config, read_verified_config, write_config
from engine.models.head import HEAD_WEIGHTS, HeadInput, HeadScorer
from engine.models.hub import fetch
from engine.models.packing import inner_layers
from engine.models.token_scorer import TokenScorer
from engine.models.transformer import Transformer
from engine.models.transformer_files import HEAD, TOKENS
from engine.training.tuning import Tuning

ADAPTER_WEIGHTS = "adapter_model.safetensors"


class Trainable(nn.Module):
    """A base with one adapter to train. If `start` is a checkpoint, its training goes on."""

    def __init__(self, start: ModelSpec, tuning: Tuning) -> None:
        super().__init__()
        if start.base is None:
            raise ClozeError(f"{start.name} is not a transformer, so it cannot be fine-tuned.")
        self.start, self.base, self.tuning = start, start.base, tuning
        self.earlier = read_verified_config(start.folders[0]) if start.folders else {}
        self.slot = HEAD if tuning.objective == "head" else TOKENS
        self.transformer = Transformer(
            fetch(start.base),
            causal=start.family == "causal",
            dtype=torch.float32 if tuning.all_weights else None,
        )
        self._check()
        self.network = self._unfreeze() if tuning.all_weights else self._adapt()
        self.tokens = TokenScorer(self.transformer.encoder, self.transformer.plan, self.transformer)
        self.head = self._new_head() if self.slot == HEAD else None
        self.linear = self.head and self.head.linear  # so that it counts among the parameters

    def save(self, folder: Path, languages: list[Language], record: Config) -> None:
        config: Config = {"family": self.start.family, "languages": languages}
        own_base = self.tuning.all_weights or self.earlier.get("base", True) is None
        config["base"] = None if own_base else asdict(self.base) | self._absolute_source()
        if self.start.folders and not self.tuning.all_weights:
            shutil.copytree(self.start.folders[0], folder, dirs_exist_ok=True)
        (folder / self.slot).mkdir(exist_ok=True)
        self._save_network(folder)

        if self.head:
            save_file(self.head.linear.state_dict(), folder / HEAD / HEAD_WEIGHTS)
            config[HEAD] = asdict(self.head.layout)
        elif HEAD in self.earlier and not self.tuning.all_weights:
            config[HEAD] = self.earlier[HEAD]
        by_token = MASKED if self.start.family == "masked" else ("blank", "full", "partial")
        config["strategies"] = [HEAD] * (HEAD in config) + [*by_token] * (folder / TOKENS).exists()
        write_config(folder, config | {"training": [*self.earlier.get("training", ()), record]})

    def _absolute_source(self) -> Config:
        source = Path(self.base.source)
        return {"source": str(source.resolve())} if source.is_dir() else {}

    def _save_network(self, folder: Path) -> None:
        if self.tuning.all_weights:
            self.network.save_pretrained(folder / "base")
            self.transformer.tokenizer.save_pretrained(folder / "base")
            return
        weights = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        save_file(
            {k: v.half().cpu() for k, v in weights.items()}, folder / self.slot / ADAPTER_WEIGHTS
        )
        config = self.network.active_peft_config
        config.base_model_name_or_path = None  # a path in this machine's cache
        config.save_pretrained(folder / self.slot)

    def _check(self) -> None:
        name, tuning, transformer = self.start.name, self.tuning, self.transformer
        if transformer.causal and (tuning.objective == "mask" or tuning.separators):
            raise ClozeError(f"{name} is a causal model, so it has no mask or [SEP] token.")
        if tuning.segments and getattr(transformer.model.config, "type_vocab_size", 0) < 2:
            raise ClozeError(f"{name} has no segment embeddings; leave out --segments.")
        if tuning.all_weights and self._adapter_to_continue():
            raise ClozeError(f"{name} has an adapter; --all-weights starts from its base instead.")

    def _adapter_to_continue(self) -> Path | None:
        """A first head starts from the token adapter, which has already met the language."""
        slots = (folder / slot for folder in self.start.folders for slot in (self.slot, TOKENS))
        return next((slot for slot in slots if (slot / ADAPTER_CONFIG).exists()), None)

    def _is_frozen(self, name: str) -> bool:
        layer = re.search(r"\.(\d+)\.", name)
        if layer is None:
            return bool(self.tuning.frozen_layers and re.search("embed|wte|wpe", name))
        return int(layer[1]) < self.tuning.frozen_layers

    def _unfreeze(self) -> Any:
        for name, weight in self.transformer.model.named_parameters():
            weight.requires_grad_(not self._is_frozen(name))
        return self.transformer.model

    def _adapt(self) -> Any:
        model = self.transformer.model
        # The word head's layers that the base was published without are trained whole.
        lacking = {name.removesuffix(".weight") for name in self.transformer.missing}
        restored = (
            sorted(lacking & dict(model.named_modules()).keys()) if self.slot == TOKENS else []
        )
        if earlier := self._adapter_to_continue():
            config = LoraConfig.from_pretrained(str(earlier))
            config.modules_to_save = restored or None
            adapted = PeftModel.from_pretrained(model, earlier, is_trainable=True, config=config)
        else:
            adapted = get_peft_model(model, self._new_lora(restored))
        for weight in adapted.parameters():
            if weight.requires_grad:
                weight.data = weight.data.float()
        return adapted

    def _new_lora(self, restored: list[str]) -> LoraConfig:
        inner = inner_layers(self.transformer.model)
        layers = {name: layer for name, layer in inner.items() if not self._is_frozen(name)}
        if not layers:
            raise ClozeError(f"--freeze {self.tuning.frozen_layers} leaves no layer to train.")
        return LoraConfig(
            r=self.tuning.rank,
            lora_alpha=2 * self.tuning.rank,
            target_modules=list(layers),
            modules_to_save=restored or None,
            fan_in_fan_out=any(isinstance(module, Conv1D) for module in layers.values()),
        )

    def _new_head(self) -> HeadScorer:
        transformer, tuning = self.transformer, self.tuning
        linear = nn.Linear(transformer.model.config.hidden_size, 1, device=transformer.device)
        if HEAD in self.earlier:
            linear.load_state_dict(load_file(self.start.folders[0] / HEAD / HEAD_WEIGHTS))
            layout = HeadInput(**self.earlier[HEAD])
        else:
            nn.init.normal_(linear.weight, std=0.01)
            layout = HeadInput(
                "choice" if tuning.pool_choice else "last" if transformer.causal else "first",
                tuning.separators,
                tuning.segments,
            )
        return HeadScorer(transformer.encoder, transformer, linear, layout)
