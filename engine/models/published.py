"""Load a published transformer's tokenizer and weights, in little memory."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import torch
import transformers
from safetensors import safe_open
from torch import Tensor, nn

PIECE = 2**24  # numbers read at a time

_tokenizers: WeakValueDictionary[object, Any] = WeakValueDictionary()


def load_tokenizer(folder: Path) -> Any:
    """Models with the same tokenizer files share one: XLM-R's takes 300 MB."""
    files = sorted(folder.glob("tokenizer*.json"))
    key: object = folder
    if (folder / "tokenizer.json") in files:
        key = tuple(hashlib.sha256(file.read_bytes()).digest() for file in files)
    if (tokenizer := _tokenizers.get(key)) is None:
        tokenizer = _tokenizers[key] = transformers.AutoTokenizer.from_pretrained(folder)
    return tokenizer


def load_weights(folder: Path, dtype: torch.dtype, *, causal: bool) -> tuple[Any, list[str]]:
    """The model, and the names of the weights that its files lack."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(folder)
    mapping = transformers.MODEL_FOR_MASKED_LM_MAPPING
    kind: Any = (transformers.MODEL_FOR_CAUSAL_LM_MAPPING if causal else mapping)[type(config)]
    is_gpt2 = config.model_type == "gpt2"
    read_as = torch.float32 if is_gpt2 else dtype
    weights = dict(_tensors(folder, read_as))
    if not weights:
        raise ValueError("it has no model.safetensors")
    model, report = kind.from_pretrained(
        None, config=config, state_dict=weights, dtype=read_as, output_loading_info=True
    )
    if is_gpt2:
        _centre_logits(model)
        model.to(dtype)
    return model, sorted(report["missing_keys"])


def _tensors(folder: Path, dtype: torch.dtype) -> Iterator[tuple[str, Tensor]]:
    for path in folder.glob("model*.safetensors"):
        with safe_open(path, "pt") as file:
            for name in file.keys():  # noqa: SIM118 (the file is no dict)
                tensor = file.get_tensor(name)  # mapped, and not yet read
                wanted = dtype if tensor.is_floating_point() else tensor.dtype
                # A large tensor is usually a word table. Left mapped, unused rows stay on disk.
                if tensor.dtype != wanted or tensor.numel() <= PIECE:
                    tensor = torch.empty_like(tensor, dtype=wanted)
                    _read_into(tensor.view(-1), path, name)
                yield name, tensor


def _read_into(numbers: Tensor, path: Path, name: str) -> None:
    """An open file stays in memory as far as it was read, so it is opened for each piece."""
    for start in range(0, len(numbers), PIECE):
        with safe_open(path, "pt") as file:
            numbers[start : start + PIECE] = file.get_tensor(name).view(-1)[start : start + PIECE]


def _centre_logits(model: Any) -> None:
    """GPT-2's lie near -100, where bfloat16 counts in halves. Centring changes no probability."""
    table = model.lm_head.weight.detach()
    model.lm_head.weight = nn.Parameter(table - table.mean(dim=0))
    model.config.tie_word_embeddings = False
