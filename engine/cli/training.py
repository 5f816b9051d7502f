"""The commands that make models and training data. Each imports torch only when it runs."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from engine.messages import Language
from engine.training.recipes import Preset, recipe_for
from engine.training.tuning import Objective, Tuning

Texts = Annotated[
    list[Path], Argument(help="Text files, folders or archives. Name one twice to count it twice.")
]
NewFolder = Annotated[Path, Option(help="The new folder. Repeat the command to resume.")]
Minutes = Annotated[float | None, Option(min=0.001, help="End by then, with the schedule fitted.")]
Seed = Annotated[int, Option(min=0)]


def train(
    texts: Texts,
    out: NewFolder,
    direction: Literal["uni", "bi", "masked"] = "bi",
    preset: Preset = "shipped",
    language: Annotated[Language | None, Option(help="By default, the text's own.")] = None,
    minutes: Minutes = None,
    epochs: Annotated[float | None, Option(min=0.001)] = None,
    width: Annotated[int | None, Option(min=1, help="The size of a word's vector.")] = None,
    hidden: Annotated[int | None, Option(min=1, help="The size of the LSTM's state.")] = None,
    vocabulary: Annotated[int | None, Option(min=100, help="The most words or pieces.")] = None,
    batch_tokens: Annotated[int | None, Option(min=1)] = None,
    negatives: Annotated[int | None, Option(min=1, help="Words sampled for the softmax.")] = None,
    rate: Annotated[float | None, Option(min=0)] = None,
    seed: Seed = 0,
) -> None:
    """Train a word LSTM on your own text."""
    from engine.training.corpus import language_of_text
    from engine.training.rnn_trainer import train_rnn

    language = language or language_of_text(texts)
    recipe = recipe_for(preset, language)
    recipe = replace(
        recipe,
        minutes=minutes or recipe.minutes,
        epochs=epochs or recipe.epochs,
        embedding=width or recipe.embedding,
        output=width or recipe.output,
        hidden=hidden or recipe.hidden,
        vocabulary=vocabulary or recipe.vocabulary,
        batch_tokens=batch_tokens or recipe.batch_tokens,
        negatives=negatives or recipe.negatives,
        rate=rate or recipe.rate,
    )
    train_rnn(texts, out, language=language, direction=direction, recipe=recipe, seed=seed)


def finetune(
    files: Annotated[
        list[Path], Argument(help="Files or folders of questions with keys; of text for `mask`.")
    ],
    base: Annotated[str, Option(help="A model's name, a hub id, or a checkpoint to go on from.")],
    out: NewFolder,
    objective: Annotated[
        Objective, Option(help="Train the blank score, the paper's head, or masked words.")
    ] = Tuning.objective,
    holdout: Annotated[
        list[Path] | None, Option(help="Files to judge by; by default the last 100 examples.")
    ] = None,
    rate: Annotated[list[float] | None, Option(min=0, help="Repeat to try several.")] = None,
    seed: Annotated[list[int] | None, Option(min=0, help="Repeat to try several.")] = None,
    epochs: Annotated[float, Option(min=0.001)] = Tuning.epochs,
    minutes: Minutes = None,
    validations: Annotated[
        int, Option(min=1, help="Times that the holdout is scored; the best weights are kept.")
    ] = Tuning.validations,
    batch: Annotated[int, Option(min=1, help="Examples in a step.")] = Tuning.batch,
    rank: Annotated[int, Option(min=1, help="The rank of a new LoRA adapter.")] = Tuning.rank,
    all_weights: Annotated[bool, Option("--all-weights", help="Instead of LoRA.")] = False,
    freeze: Annotated[int, Option(min=0, help="Lower layers to leave as they are.")] = 0,
    pool_choice: Annotated[
        bool, Option("--pool-choice", help="The head reads the choice's tokens, not the first.")
    ] = False,
    separators: Annotated[
        bool, Option("--separators", help="The head sees separators around the choice.")
    ] = False,
    segments: Annotated[
        bool, Option("--segments", help="The head sees the choice as a second segment.")
    ] = False,
    span: Annotated[int, Option(min=1, help="The most words masked in a row.")] = Tuning.span,
) -> None:
    """Fine-tune a masked or causal transformer."""
    from engine.models.catalogue import CATALOGUE
    from engine.models.custom import describe
    from engine.training import finetuner

    tuning = Tuning(
        objective=objective,
        rates=tuple(rate or ([2e-5] if all_weights else Tuning.rates)),
        seeds=tuple(seed or Tuning.seeds),
        epochs=epochs,
        minutes=minutes,
        validations=validations,
        batch=batch,
        rank=rank,
        all_weights=all_weights,
        frozen_layers=freeze,
        pool_choice=pool_choice,
        separators=separators,
        segments=segments,
        span=span,
    )
    finetuner.finetune(files, out, CATALOGUE.get(base) or describe(base), tuning, holdout or ())


def practice(
    texts: Texts,
    out: Annotated[Path, Option(help="The new folder, for JSONL files of 2,000 questions.")],
    count: Annotated[int, Option(min=1, help="Questions to make.")] = 2000,
    seed: Seed = 0,
) -> None:
    """Make practice questions from plain text, as training data for finetune."""
    from engine.training.practice_files import write_practice

    print(f"Wrote {write_practice(texts, out, count, seed):,} questions to {out}.")
