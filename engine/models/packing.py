"""Lay a transformer's matrices out once in the order that the processor multiplies them.

PyTorch's own layers do so again for every product, and its float32 ones leave half of an AMD
processor idle. These are the oneDNN calls that torch.compile would make, without its wait.
"""

import platform
import re
from typing import Any

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

USUAL_ROWS = 256  # oneDNN picks a layout for an input of this many tokens


def inner_layers(model: nn.Module) -> dict[str, nn.Linear | Conv1D]:
    """The matrix layers of the numbered blocks, by name."""
    return {
        name: module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear | Conv1D) and re.search(r"\.\d+\.", name)
    }


def pack(model: Any) -> None:
    """The model computes as before, but can no longer be trained or saved."""
    if not _is_supported(model.device, model.dtype):
        return
    for layer in inner_layers(model).values():
        weight = layer.weight.T.contiguous() if isinstance(layer, Conv1D) else layer.weight
        _multiply_by(layer, torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS))
        # Adapters still ask for the shape. NaN takes no room, and would show any other use.
        stand_in = torch.full((), torch.nan, dtype=model.dtype).expand_as(layer.weight)
        layer.weight = nn.Parameter(stand_in, requires_grad=False)
    # The output layer shares the embeddings, of which a packed copy would cost too much memory.
    output = model.get_output_embeddings()
    _multiply_by(output, output.weight)


def _is_supported(device: torch.device, dtype: torch.dtype) -> bool:
    return (
        device.type == "cpu"
        and platform.machine().lower() in ("x86_64", "amd64")
        and torch.backends.mkldnn.is_available()
        and (dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
    )


def _multiply_by(layer: Any, weight: Tensor) -> None:
    bias = layer.bias

    def forward(inputs: Tensor) -> Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")

    layer.forward = forward
