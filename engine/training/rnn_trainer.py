"""Train a word LSTM on plain text."""

import math
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from engine.messages import Language
from engine.models.hardware import best_device
from engine.models.rnn import Direction, RnnShape, WordRnn
from engine.models.rnn_files import save_rnn
from engine.models.vocabulary import Vocabulary, load_vocabulary
from engine.training.card import record_of, write_card
from engine.training.loop import Job, console, fit, slanted_triangle
from engine.training.recipes import Recipe
from engine.training.rnn_loss import RnnLoss
from engine.training.run import workspace
from engine.training.token_store import TokenStore, build_vocabulary, write_store
from engine.training.word_vectors import word_vectors

VALIDATION_TOKENS = 20_000  # about; the exact softmax over more would slow a short run


def train_rnn(
    paths: Sequence[Path],
    out: Path,
    *,
    language: Language,
    direction: Direction,
    recipe: Recipe,
    seed: int,
) -> None:
    settings = {"direction": direction, "seed": seed, **asdict(recipe)}
    with workspace(out, {"data": paths, "language": language, **settings}) as (state, result):
        vocabulary = _prepare(state / "corpus", paths, language, recipe)
        train = TokenStore(state / "corpus", "train", recipe)
        held_out = TokenStore(state / "corpus", "held-out", recipe)
        console.print(f"{train.tokens:,} tokens, with a vocabulary of {vocabulary.size:,}")

        torch.manual_seed(seed)
        counts = train.counts(vocabulary.size)
        model, state_file = _new_model(direction, recipe, vocabulary.size), state / "state.pt"
        if recipe.optimizer == "muon" and not state_file.exists():
            _start_from_counts(model, train, counts)
        model.to(best_device())
        tally = fit(_job(out.name, model, recipe, train, held_out, counts, seed), state_file)

        seen = round(tally.step / len(train.batches) * train.tokens)
        record = record_of(paths, tally, settings) | {"tokens seen": seen}
        save_rnn(result, model, vocabulary, language, record)
        write_card(result, out.name)
        del train, held_out  # Windows will not delete a file that is still mapped


def _prepare(folder: Path, paths: Sequence[Path], language: Language, recipe: Recipe) -> Vocabulary:
    if not folder.exists():
        draft = folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        with console.status("Reading the text"):
            vocabulary = build_vocabulary(paths, language, recipe)
            vocabulary.save(draft)
            write_store(draft, paths, vocabulary, recipe)
        draft.rename(folder)
    return load_vocabulary(folder)


def _new_model(direction: Direction, recipe: Recipe, vocabulary: int) -> WordRnn:
    sizes = (recipe.embedding, recipe.hidden, recipe.output, recipe.layers)
    return WordRnn(RnnShape(direction, vocabulary, *sizes, recipe.tied), recipe.dropout)


def _start_from_counts(model: WordRnn, train: TokenStore, counts: np.ndarray) -> None:
    """The paper starts from nothing, which only a long run makes up for."""
    model.output.weight.data = word_vectors(train.batches, counts, model.shape.output)
    model.output.bias.data = torch.from_numpy(np.log((counts + 1) / counts.sum())).float()


def _job(
    name: str,
    model: WordRnn,
    recipe: Recipe,
    train: TokenStore,
    held_out: TokenStore,
    counts: np.ndarray,
    seed: int,
) -> Job[np.ndarray]:
    summed_loss = RnnLoss(model, counts, recipe.negatives)
    chance = np.random.default_rng(seed)

    # A fixed divisor gives a word in a small batch no more weight than any other. A small one keeps
    # gradients from vanishing in 16 bits. Adam's epsilon is set for gradients of this size.
    divisor = recipe.batch_sentences or 64

    def loss(batch: np.ndarray) -> Tensor:
        return summed_loss(batch, chance)[0] / divisor

    judged = held_out.batches[:: math.ceil(held_out.tokens / VALIDATION_TOKENS)]

    def validate() -> tuple[float, str]:
        fixed = np.random.default_rng(0)
        sums, words = zip(*(summed_loss(b, fixed, exact=True) for b in judged), strict=True)
        mean = float(sum(sums)) / sum(words)
        return mean, f"validation loss {mean:.3f}"

    return Job(
        name,
        model,
        _optimizers(model, recipe),
        lambda start: train.shuffled(seed, start),
        loss,
        validate,
        rate_schedule(recipe),
        steps=math.ceil(recipe.epochs * len(train.batches)),
        minutes=recipe.minutes,
        validations=10,
        clip=recipe.clip * (recipe.batch_sentences or recipe.batch_tokens) / divisor,
    )


def _optimizers(model: WordRnn, recipe: Recipe) -> list[torch.optim.Optimizer]:
    if recipe.optimizer == "sgd":
        return [torch.optim.SGD(model.parameters(), recipe.rate)]
    named = dict(model.named_parameters())
    matrices = [
        named.pop(name) for name in list(named) if re.search("(lstm|projection).weight", name)
    ]
    groups = [
        {"params": [p for p in named.values() if p.ndim == 2], "weight_decay": recipe.weight_decay},
        {"params": [p for p in named.values() if p.ndim == 1], "weight_decay": 0.0},
    ]
    return [
        torch.optim.Muon(
            matrices, recipe.rate, recipe.weight_decay, adjust_lr_fn="match_rms_adamw"
        ),
        # A long memory and a large epsilon keep a rare word's few steps from being huge ones.
        torch.optim.AdamW(groups, recipe.rate, betas=(0.9, 0.999), eps=1e-3, fused=True),
    ]


def rate_schedule(recipe: Recipe) -> Callable[[float], float]:
    if recipe.optimizer == "muon":
        return slanted_triangle(warm_up=0.02)
    return lambda done: recipe.decay ** max(int(done * recipe.epochs) + 1 - recipe.steady_epochs, 0)
