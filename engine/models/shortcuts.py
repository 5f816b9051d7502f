"""Quicker forms of the steps between a model's matrix products.

The results are the same, up to rounding.
"""

import math
from functools import partial
from typing import Any

import torch
from peft.tuners.lora import Linear as LoraLinear
from torch import Tensor, nn

BERT_LAYOUT = {"bert", "roberta", "xlm-roberta"}


def take_shortcuts(model: Any) -> None:
    kind = model.config.model_type
    # On a processor, fused attention gains nothing from bfloat16, and plain products do.
    is_plain_quicker = model.device.type == "cpu" and model.dtype == torch.bfloat16
    if is_plain_quicker and kind in {*BERT_LAYOUT, "modernbert"}:
        model.set_attn_implementation("eager")
    if kind == "modernbert":
        _rewrite_modernbert(model)
    if kind == "gpt2" and model.config.activation_function == "gelu_new":
        for block in model.base_model.h:
            block.mlp.act = _TanhGelu()


def first_placewise_layer(model: Any) -> nn.Module:
    """From here on, the places of a row no longer see each other, so unread ones can be dropped."""
    if model.config.model_type in BERT_LAYOUT:
        return model.base_model.encoder.layer[-1].attention.output
    return getattr(model, "last_passage", model.get_output_embeddings())


def add_adapters_in_place(model: nn.Module) -> None:
    """peft makes three copies of each layer's output, which costs a tenth of a pass."""
    for layer in model.modules():
        if isinstance(layer, LoraLinear):
            layer.forward = partial(_adapted_linear, layer)  # type: ignore[method-assign]


def _adapted_linear(layer: Any, inputs: Tensor) -> Tensor:
    outputs = layer.base_layer(inputs)
    for name in () if layer.disable_adapters else layer.active_adapters:
        if name in layer.lora_A:
            narrow = layer.lora_A[name](inputs).flatten(0, -2)
            flat = outputs.view(len(narrow), -1)
            flat.addmm_(narrow, layer.lora_B[name].weight.T, alpha=layer.scaling[name])
    return outputs


def _rewrite_modernbert(model: Any) -> None:
    for layer in model.base_model.layers:
        model.last_passage = _Passage()
        layer.forward = partial(_modernbert_layer, layer, model.last_passage)


class _Passage(nn.Module):
    """Does nothing, but can be hooked."""

    def forward(self, *states: Tensor) -> tuple[Tensor, ...]:
        return states


def _modernbert_layer(
    layer: Any,
    passage: _Passage,
    states: Tensor,
    attention_mask: Tensor | None,
    position_embeddings: tuple[Tensor, Tensor],
    **_: Any,
) -> Tensor:
    attention, mlp = layer.attn, layer.mlp
    qkv = attention.Wqkv(layer.attn_norm(states)).unflatten(-1, (3, -1, attention.head_dim))
    query, key = _rotate(qkv[:, :, :2], *position_embeddings).unbind(2)
    query, key, value = (each.transpose(1, 2) for each in (query, key, qkv[:, :, 2]))
    is_plain = attention.config._attn_implementation == "eager"
    attend = _plain_attention if is_plain else nn.functional.scaled_dot_product_attention
    mixed = attend(query, key, value, attention_mask).transpose(1, 2).flatten(2)
    mixed, states = passage(mixed, states)
    states = attention.Wo(mixed).add_(states)
    signal, gate = mlp.Wi(layer.mlp_norm(states)).chunk(2, dim=-1)
    return mlp.Wo(mlp.act(signal).mul_(gate)).add_(states)


def _rotate(vectors: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """Turn [rows, length, 2, heads, size] by position, in three steps instead of sixteen."""
    cos, sin = cos[:, :, None, None], sin[:, :, None, None]
    low, high = vectors.chunk(2, dim=-1)
    half = low.shape[-1]
    turned = vectors * cos
    turned[..., :half].addcmul_(high, sin[..., :half], value=-1)
    turned[..., half:].addcmul_(low, sin[..., half:])
    return turned


def _plain_attention(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, /) -> Tensor:
    affinities = (query * query.shape[-1] ** -0.5) @ key.mT
    if mask is not None:
        affinities += mask
    return affinities.softmax(dim=-1) @ value


class _TanhGelu(nn.Module):
    """0.5 x (1 + tanh u) is x sigmoid(2u), and PyTorch's sigmoid is the quicker by far."""

    def forward(self, x: Tensor) -> Tensor:
        scale = 2 * math.sqrt(2 / math.pi)
        return (x * x).mul_(0.044715 * scale).add_(scale).mul_(x).sigmoid_().mul_(x)
