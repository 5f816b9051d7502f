"""Fine-tune a transformer, keeping the best of several rates and seeds on a holdout."""

import math
import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import accumulate, count, groupby, islice, product
from pathlib import Path
from typing import Any

import torch

from engine.evaluation.report import keyed_questions, unusable_rows
from engine.messages import ClozeError, Language
from engine.models.catalogue import ModelSpec
from engine.questions import Question, read_questions
from engine.training.card import record_of, write_card
from engine.training.corpus import language_of_text, passages
from engine.training.loop import Job, console, fit, slanted_triangle
from engine.training.objectives import ChoiceObjective, MaskObjective
from engine.training.run import workspace
from engine.training.token_store import sample
from engine.training.trainable import Trainable
from engine.training.tuning import Tuning

HOLDOUT = 100  # the last examples, or a fifth if that is fewer, unless files are named for it
PASSAGE_WORDS = 30
MOST_PASSAGES = 1_000_000
WARM_UP = 0.2
BATCHES_SORTED = 40  # so many batches' examples are sorted by length together


def finetune(
    paths: Sequence[Path], out: Path, start: ModelSpec, tuning: Tuning, holdout: Sequence[Path] = ()
) -> None:
    settings = {"data": paths, "holdout": holdout, "start": start.name, **asdict(tuning)}
    with workspace(out, settings) as (state, result):
        train, held_out, languages = _examples(paths, holdout, tuning)
        best, report = math.inf, ""
        for rate, seed in product(tuning.rates, tuning.seeds):
            torch.manual_seed(seed)
            model = Trainable(start, tuning)
            job = _job(f"rate {rate:g}, seed {seed}", model, train, held_out, rate, seed)
            tally = fit(job, state / f"{rate}-{seed}.pt")
            if tally.best < best:
                best, report = tally.best, f"{job.name}: {tally.report}"
                kept = asdict(tuning) | {"rates": [rate], "seeds": [seed]}
                shutil.rmtree(result)
                result.mkdir()
                model.save(result, languages, record_of(paths, tally, kept))
            del model, job
        write_card(result, out.name)
    console.print(f"Kept {report}.")


def _examples(
    paths: Sequence[Path], holdout: Sequence[Path], tuning: Tuning
) -> tuple[list[Any], list[Any], list[Language]]:
    """What to train on, what to judge by, and their languages."""
    train: list[Any]
    held_out: list[Any]
    if tuning.objective == "mask":
        train = sample(passages(paths, PASSAGE_WORDS), MOST_PASSAGES, seed=0)
        held_out = list(islice(passages(holdout, PASSAGE_WORDS), 10 * HOLDOUT))
        languages = [language_of_text(paths)]
    else:
        train, held_out = _keyed_questions(paths), _keyed_questions(holdout)
        languages = sorted({question.language for question in train})
    if not held_out:
        size = min(HOLDOUT, math.ceil(len(train) / 5))
        train, held_out = train[:-size], train[-size:]
    unseen = set(held_out)
    train = [example for example in train if example not in unseen]
    if not train:
        raise ClozeError("Nothing is left to train on once the holdout is set aside.")
    return train, held_out, languages


def _keyed_questions(paths: Sequence[Path]) -> list[Question]:
    questions = []
    for path in (file for each in paths for file in sorted(each.glob("*.jsonl")) or [each]):
        sheet = read_questions(path)
        questions += keyed_questions(sheet)
        for row, reason in unusable_rows(sheet):
            console.print(f"Left out {row.place} of {sheet.name}: {reason}")
    return questions


def _job(
    name: str, model: Trainable, train: list[Any], held_out: list[Any], rate: float, seed: int
) -> Job[Any]:
    tuning = model.tuning
    objective: ChoiceObjective | MaskObjective = ChoiceObjective(model)
    if tuning.objective == "mask":
        objective = MaskObjective(model, tuning.span, seed)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    return Job(
        name,
        model,
        [torch.optim.AdamW(weights, rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)],
        lambda step: _batches(train, tuning.batch, seed, step),
        objective.loss,
        lambda: objective.validate(held_out),
        slanted_triangle(WARM_UP),
        steps=math.ceil(tuning.epochs * len(train) / tuning.batch),
        minutes=tuning.minutes,
        validations=tuning.validations,
        clip=1.0,
    )


def _batches(examples: Sequence[Any], size: int, seed: int, step: int) -> Iterator[list[Any]]:
    """Batches without end, from a given step on."""
    chance = random.Random(seed)
    epochs = (chance.sample(examples, len(examples)) for _ in count())
    lots = (
        epoch[start : start + BATCHES_SORTED * size]
        for epoch in epochs
        for start in range(0, len(epoch), BATCHES_SORTED * size)
    )
    batches = (_by_length(lot, size) for lot in lots)
    return islice((batch for lot in batches for batch in chance.sample(lot, len(lot))), step, None)


def _by_length(examples: list[Any], size: int) -> list[list[Any]]:
    """Batches of like lengths and equal amounts of text, with `size` examples on average."""
    if size == 1:
        return [[example] for example in examples]
    examples = sorted(examples, key=_length)
    share = sum(map(_length, examples)) / math.ceil(len(examples) / size)
    starts = accumulate(map(_length, examples), initial=0)
    return [list(batch) for _, batch in groupby(examples, lambda _: next(starts) // share)]


def _length(example: Question | str) -> int:
    return len(example if isinstance(example, str) else example.text)
