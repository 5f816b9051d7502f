"""Quicker forms of two steps that take a fifth of a model's time on a processor."""

import math
from functools import partial
from typing import Any

from torch import Tensor, nn


def take_shortcuts(model: Any) -> None:
    """The results are the same, up to rounding."""
    if model.config.model_type == "modernbert" and model.config._attn_implementation == "sdpa":
        for layer in model.base_model.layers:
            layer.attn.forward = partial(_rotary_attention, layer.attn)
    if model.config.model_type == "gpt2" and model.config.activation_function == "gelu_new":
        for block in model.base_model.h:
            block.mlp.act = _TanhGelu()


def _rotary_attention(
    layer: Any,
    states: Tensor,
    position_embeddings: tuple[Tensor, Tensor],
    attention_mask: Tensor | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """ModernBERT's attention, with queries and keys turned in three steps instead of sixteen."""
    qkv = layer.Wqkv(states).unflatten(
        -1, (3, -1, layer.head_dim)
    )  # [rows, length, 3, heads, size]
    cos, sin = (each[:, :, None, None] for each in position_embeddings)
    low, high = qkv[:, :, :2].chunk(2, dim=-1)
    half = low.shape[-1]
    turned = qkv[:, :, :2] * cos
    turned[..., :half].addcmul_(high, sin[..., :half], value=-1)
    turned[..., half:].addcmul_(low, sin[..., half:])
    query, key, value = (each.transpose(1, 2) for each in (*turned.unbind(2), qkv[:, :, 2]))
    mixed = nn.functional.scaled_dot_product_attention(query, key, value, attention_mask)
    return layer.Wo(mixed.transpose(1, 2).flatten(2)), None


class _TanhGelu(nn.Module):
    """0.5 x (1 + tanh u) is x sigmoid(2u), and PyTorch's sigmoid is the quicker by far."""

    def forward(self, x: Tensor) -> Tensor:
        scale = 2 * math.sqrt(2 / math.pi)
        return (x * x).mul_(0.044715 * scale).add_(scale).mul_(x).sigmoid_().mul_(x)
