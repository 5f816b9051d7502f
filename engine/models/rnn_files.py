"""Save and load an LSTM. Matrices are stored in 8 bits, with a scale for each row."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from engine.messages import ClozeError, Language
from engine.models.checkpoint import Config, opening, read_verified_config, write_config
from engine.models.hardware import best_device
from engine.models.probes import plan_direct, plan_masked
from engine.models.rnn import RnnNetwork, RnnShape, WordRnn
from engine.models.token_scorer import TokenScorer
from engine.models.vocabulary import Vocabulary, load_vocabulary

WEIGHTS = "model.safetensors"
SCALE = ".scale"


def save_rnn(
    folder: Path, model: WordRnn, vocabulary: Vocabulary, language: Language, training: Config
) -> None:
    tensors = {name: tensor.cpu().clone() for name, tensor in model.state_dict().items()}
    for name, tensor in list(tensors.items()):
        if tensor.ndim == 2:
            scale = tensor.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            tensors |= {name: (tensor / scale).round().to(torch.int8), name + SCALE: scale}
    save_file(tensors, folder / WEIGHTS)
    vocabulary.save(folder)
    about = {"family": "rnn", "languages": [language], "shape": asdict(model.shape)}
    write_config(folder, about | {"training": [training]})


def load_rnn(folder: Path) -> tuple[WordRnn, Vocabulary]:
    config = read_verified_config(folder)
    with opening(folder):
        stored, vocabulary = load_file(folder / WEIGHTS), load_vocabulary(folder)
        model = WordRnn(RnnShape(**config["shape"]))
        model.load_state_dict({k: stored[k] * stored.get(k + SCALE, 1) for k in model.state_dict()})
        if vocabulary.size != model.shape.vocabulary:
            raise ValueError(f"{vocabulary.FILE} does not belong to its weights")
    return model.eval(), vocabulary


def load_rnn_scorer(folders: Sequence[Path]) -> TokenScorer:
    """LSTMs are quick enough in float32, in which a batch's other rows never change a score."""
    models, vocabularies = zip(*map(load_rnn, folders), strict=True)
    kinds = {
        (model.shape.direction == "masked", *map(vocabulary.word_of, range(vocabulary.size)))
        for model, vocabulary in zip(models, vocabularies, strict=True)
    }
    if len(kinds) > 1:
        raise ClozeError(
            "An ensemble's LSTMs must have one vocabulary, and be all masked or all unmasked: "
            "train them on the same text, with different seeds."
        )
    device = best_device()
    plan = plan_masked if models[0].shape.direction == "masked" else plan_direct
    network = RnnNetwork([model.to(device) for model in models], device)
    return TokenScorer(vocabularies[0], plan, network)
