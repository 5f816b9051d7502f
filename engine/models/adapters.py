"""Several LoRA adapters on one loaded transformer, switched safely between threads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peft import PeftConfig, PeftModel
from torch import Tensor

from engine.messages import ClozeError
from engine.models.batching import Spot
from engine.models.packing import pack
from engine.models.probes import Row
from engine.models.shortcuts import add_adapters_in_place, take_shortcuts
from engine.models.transformer import Transformer

ADAPTER_CONFIG = "adapter_config.json"


class Switchboard:
    def __init__(self, base: Transformer) -> None:
        pack(base.model)
        take_shortcuts(base.model)
        self.base = base
        self._peft: Any = None  # the PeftModel around the base, once it has an adapter
        self._active: str | None = None

    def attach(self, folder: Path | None) -> "Adapted":
        """The base with the adapter in `folder`, or as published if there is none."""
        if folder is None or not (folder / ADAPTER_CONFIG).exists():
            return Adapted(self, None)
        with self.base.lock:
            name = f"adapter{len(self._peft.peft_config) if self._peft else 0}"
            try:
                self._load(folder, name)
            except (ValueError, RuntimeError) as error:
                owner = folder.parent.name
                raise ClozeError(
                    f"The adapter in '{owner}' was trained on another base than its config names.",
                    f"'{owner}' 폴더의 어댑터는 설정에 적힌 것과 다른 기반 모델에서 학습했습니다.",
                ) from error
            finally:
                self._switch(None)
        return Adapted(self, name)

    @contextmanager
    def using(self, name: str | None) -> Iterator[Transformer]:
        with self.base.lock:
            if name != self._active:
                self._switch(name)
            yield self.base

    def _load(self, folder: Path, name: str) -> None:
        if self._peft is None:
            config = PeftConfig.from_pretrained(str(folder))
            self._peft = PeftModel(self.base.model, config, name, autocast_adapter_dtype=False)
        found = self._peft.load_adapter(str(folder), name, autocast_adapter_dtype=False)
        if found.missing_keys or found.unexpected_keys:
            raise ValueError("the adapter's layers are not the base's")
        add_adapters_in_place(self.base.model)

    def _switch(self, name: str | None) -> None:
        self._active = name
        if self._peft is None:
            return
        if name is None:
            self._peft.base_model.disable_adapter_layers()
        else:
            self._peft.base_model.enable_adapter_layers()
            self._peft.set_adapter(name, inference_mode=True)


class Adapted:
    """A network that switches to its adapter for each batch."""

    def __init__(self, board: Switchboard, name: str | None) -> None:
        self.device = board.base.device
        self.is_tuned = name is not None
        self._board, self._name = board, name

    def logits(self, rows: Sequence[Row], spots: Sequence[Spot]) -> list[Tensor]:
        with self._board.using(self._name) as transformer:
            return transformer.logits(rows, spots)

    def states(self, rows: Sequence[Row]) -> Tensor:
        with self._board.using(self._name) as transformer:
            return transformer.states(rows)
