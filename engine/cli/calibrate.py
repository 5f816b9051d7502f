"""cloze calibrate"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine.cli.console import Display, plain_table, show
from engine.cli.evaluate import read_sheet
from engine.combined import Blend, Member, install_blend
from engine.evaluation.metrics import calibration_error
from engine.evaluation.report import keyed_questions
from engine.messages import ClozeError, Language
from engine.models.catalogue import CATALOGUE
from engine.questions import Question
from engine.solution import COMBINED, Cell, Result

if TYPE_CHECKING:
    from engine.evaluation.calibration import Trial

FEWEST_QUESTIONS = 20
DIGITS = 4


def calibrate(
    files: Annotated[
        list[str], typer.Argument(help="Keyed questions in one language, unseen in training.")
    ],
    members: Annotated[
        list[str], typer.Option("--member", help="MODEL:STRATEGY. Repeat it for each member.")
    ],
    place: Annotated[
        int, typer.Option(min=1, help="Its place in the order of preference; LSTMs alone go last.")
    ] = 1,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Write nothing.")] = False,
) -> None:
    """Fit the combined answer's weights for one language."""
    cells = list(dict.fromkeys(map(_cell, members)))
    with Display() as display:
        sets = {file: keyed_questions(read_sheet(file, display)) for file in files}
        questions = [question for each in sets.values() for question in each]
        language = _language(questions)
        rows = _score(questions, cells, display)
    blend, trials = _fit(cells, rows, questions)
    fit = _fit_by_file(sets, trials)
    _show(blend, fit)
    if not dry_run:
        used = tuple(member for member in blend.members if member.weight)
        install_blend(language, replace(blend, members=used, fit=fit), place)


def _cell(member: str) -> Cell:
    model, _, strategy = member.partition(":")
    if model == COMBINED or model not in CATALOGUE or strategy not in CATALOGUE[model].strategies:
        raise ClozeError(f"'{member}' is not a model and one of its strategies, as rnn-bi:full is.")
    return Cell(model, strategy)


def _language(questions: Sequence[Question]) -> Language:
    if len(questions) < FEWEST_QUESTIONS:
        raise ClozeError(f"Calibrating needs {FEWEST_QUESTIONS} keyed questions or more.")
    language, *others = {question.language for question in questions}
    if others:
        raise ClozeError("These questions mix English and Korean; calibrate one at a time.")
    return language


def _score(
    questions: Sequence[Question], cells: Sequence[Cell], display: Display
) -> list[tuple[Result, ...]]:
    """For each question, each member's result."""
    solver = display.solver()
    columns = [solver.solve_many(questions, [model], [strategy]) for model, strategy in cells]
    rows = []
    for solutions in display.track(zip(*columns, strict=True), len(questions), "Scoring"):
        if reasons := [reason for solution in solutions for _, reason in solution.skipped]:
            raise ClozeError(reasons[0])
        rows.append(tuple(replace(solution.results[0], readings=()) for solution in solutions))
    return rows


def _fit(
    cells: Sequence[Cell], rows: Sequence[Sequence[Result]], questions: Sequence[Question]
) -> tuple[Blend, list["Trial"]]:
    from engine.evaluation.calibration import cross_validate, fit_weights, table_of

    tables = [table_of(row) for row in rows]
    keys = [question.answer for question in questions if question.answer is not None]
    weights = fit_weights(tables, keys).round(DIGITS).tolist()
    if not any(weights):
        raise ClozeError("No member does better than chance on these questions; check their keys.")
    members = tuple(Member(*cell, weight) for cell, weight in zip(cells, weights, strict=True))
    return Blend(members), cross_validate(tables, keys)


def _fit_by_file(sets: dict[str, list[Question]], trials: Sequence["Trial"]) -> dict[str, Any]:
    remaining = iter(trials)
    fit = {Path(file).stem: _figures(list(islice(remaining, len(q)))) for file, q in sets.items()}
    return fit | {"all": _figures(trials)} if len(sets) > 1 else fit


def _figures(trials: Sequence["Trial"]) -> dict[str, float]:
    confidences, credits = zip(*trials, strict=True)
    return {
        "questions": len(trials),
        "accuracy": round(100 * sum(credits) / len(trials), 2),
        "calibration_error": round(calibration_error(confidences, credits), DIGITS),
    }


def _show(blend: Blend, fit: dict[str, Any]) -> None:
    weights = plain_table("Model", "Strategy", "Weight", numbers_from=2)
    for model, strategy, weight in blend.members:
        weights.add_row(model, strategy, f"{weight:g}" if weight else "0, so left out")
    headers = ("Cross-validated on", "Questions", "Accuracy", "Calibration error")
    figures = plain_table(*headers, numbers_from=1)
    for name, row in fit.items():
        figures.add_row(name, *(f"{figure:g}" for figure in row.values()))
    show(weights, "", figures)
