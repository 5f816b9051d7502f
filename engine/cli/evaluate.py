"""cloze evaluate"""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.cli.console import (
    AsJson,
    Display,
    KeysFrom,
    Models,
    Strategies,
    emit_json,
    plain_table,
    show,
)
from engine.evaluation.records import RESULTS, read_results, record_results
from engine.evaluation.report import STAND_IN, Report, keyed_questions, measure, unusable_rows
from engine.messages import ClozeError
from engine.questions import Sheet, read_questions


def evaluate(
    file: Annotated[
        str, typer.Argument(help="A question file with keys, or a set's name such as msr-test.")
    ],
    models: Models = None,
    strategies: Strategies = None,
    as_json: AsJson = False,
    keys_from: KeysFrom = None,
    record: Annotated[
        bool, typer.Option("--record", help="Keep the figures in the results file.")
    ] = False,
    results: Annotated[
        Path, typer.Option(help="The results file.", show_default="the one in checkpoints/")
    ] = RESULTS,
    batch_size: Annotated[int, typer.Option(min=1, help="Questions scored together.")] = 16,
) -> None:
    """Measure accuracy on a question file, with a 95% interval."""
    if record:
        _check_writable(results)
    with Display() as display:
        sheet = read_sheet(file, display, keys_from)
        questions = keyed_questions(sheet)
        solutions = display.solver().solve_many(questions, models, strategies, None, batch_size)
        report = measure(display.track(solutions, len(questions), "Scoring"))
        for note in _notes(report):
            display.note(note)
    if as_json:
        emit_json(_as_json(sheet, report))
    else:
        show(_table(report))
    if record:
        _check_whole(sheet, report)
        record_results(report.measurements, Path(file).stem, results)


def read_sheet(file: str, display: Display, keys_from: int | None = None) -> Sheet:
    """Read a file, and say what was guessed and which rows cannot count."""
    sheet = read_questions(file, keys_from)
    keyed_questions(sheet)  # a file without keys gets one sentence, not one for each row
    for note in sheet.notes:
        display.note(note)
    for row, reason in unusable_rows(sheet):
        display.note(f"Left out {row.place}: {reason}")
    return sheet


def _check_writable(results: Path) -> None:
    """Better known now than after an hour's scoring."""
    if not os.access(results.parent, os.W_OK):
        raise ClozeError(f"{results} cannot be written; name another file with --results.")
    read_results(results)


def _check_whole(sheet: Sheet, report: Report) -> None:
    is_stand_in = any(measurement.model == STAND_IN for measurement in report.measurements)
    if is_stand_in or any(m.questions < len(sheet.rows) for m in report.measurements):
        raise ClozeError("Nothing was recorded, since a model did not score the whole set.")


def _notes(report: Report) -> list[str]:
    notes = [f"{reason} Questions left out: {n}." for (_, reason), n in report.skipped.items()]
    if any(measurement.model == STAND_IN for measurement in report.measurements):
        notes.append(f"combined lacks its best models; what stood in is listed as {STAND_IN}.")
    return notes


def _table(report: Report) -> Table:
    headers = ("Model", "Strategy", "Questions", "Accuracy", "95% interval", "Seconds")
    table = plain_table(*headers, numbers_from=2)
    for m in report.measurements:
        figures = (f"{m.accuracy:.1f}%", f"{m.low:.1f}-{m.high:.1f}", f"{m.seconds:.1f}")
        table.add_row(m.model, m.strategy, str(m.questions), *figures)
    table.caption = "\n".join(
        f"Calibration error of {m.model}: {m.calibration_error:.3f}"
        for m in report.measurements
        if m.calibration_error is not None
    )
    return table


def _as_json(sheet: Sheet, report: Report) -> dict[str, Any]:
    return {
        "results": [asdict(measurement) for measurement in report.measurements],
        "skipped": [each._asdict() | {"questions": n} for each, n in report.skipped.items()],
        "left_out": [
            {"row": row.number, "tab": row.tab, "reason": reason}
            for row, reason in unusable_rows(sheet)
        ],
    }
