"""The settings of an LSTM's training, and the presets."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.messages import Language

Preset = Literal["shipped", "classroom", "paper", "paper-large"]


@dataclass(frozen=True)
class Recipe:
    embedding: int = 256
    hidden: int = 512
    output: int = 256
    layers: int = 2
    tied: bool = True
    dropout: float = 0.05

    vocabulary: int = 44_000  # at most
    least_count: int = 2  # rarer words are unknown
    passage_words: int = 10  # sentences are joined until they hold this many
    shortest: int = 3  # tokens; other passages are left out
    longest: int = 100

    optimizer: Literal["muon", "sgd"] = "muon"
    rate: float = 3e-3
    weight_decay: float = 0.05
    clip: float = 1.0
    epochs: float = 2
    minutes: float | None = None
    steady_epochs: int = 0  # with SGD, the rate is multiplied by `decay` in each later epoch
    decay: float = 1.0
    batch_tokens: int = 24_576
    batch_sentences: int | None = None  # instead of `batch_tokens`
    negatives: int | None = 6144  # sampled words in the softmax; None is all of them


_PAPER = Recipe(
    embedding=200,
    hidden=600,
    output=400,
    tied=False,
    dropout=0.1,
    vocabulary=1_000_000,
    least_count=6,
    passage_words=1,
    shortest=10,
    longest=80,
    optimizer="sgd",
    rate=0.5,
    weight_decay=0.0,
    clip=5.0,
    epochs=10,
    steady_epochs=5,
    decay=0.5,
    batch_sentences=20,
    negatives=None,
)

PRESETS: dict[Preset, Recipe] = {
    "shipped": Recipe(),
    "classroom": Recipe(
        embedding=128,
        hidden=256,
        output=128,
        layers=1,
        dropout=0.2,
        vocabulary=10_000,
        shortest=1,
        rate=8e-3,
        epochs=20,
        minutes=1.5,
        batch_tokens=1024,
        negatives=1024,
    ),
    "paper": _PAPER,
    "paper-large": replace(
        _PAPER,
        embedding=500,
        hidden=2000,
        output=500,
        rate=1.0,
        steady_epochs=1,
        decay=0.8,
        negatives=8192,
    ),
}


def recipe_for(preset: Preset, language: Language) -> Recipe:
    recipe = PRESETS[preset]
    if language == "en":
        return recipe
    # Korean is read in pieces, and its questions are passages whose clue may be sentences away.
    return replace(recipe, vocabulary=min(recipe.vocabulary, 12_000), passage_words=40, longest=160)
