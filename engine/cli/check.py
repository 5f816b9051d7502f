"""cloze check"""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.cli.console import AsJson, Display, KeysFrom, emit_json, plain_table, show
from engine.messages import ClozeError
from engine.questions import export, format_for, read_questions
from engine.worksheet import Entry, Finding, Kind, Worksheet, added_columns, reasons
from engine.worksheet.columns import proposal_of
from engine.worksheet.flags import NO_GUARANTEE


def check(
    file: Annotated[str, typer.Argument(help="A question file, with or without keys.")],
    out: Annotated[
        Path | None,
        typer.Option(
            help="Write a copy with the flags (.xlsx, .csv, .jsonl), "
            "for a quiz site (.txt for Aiken, .gift) or to print (.html)."
        ),
    ] = None,
    as_json: AsJson = False,
    keys_from: KeysFrom = None,
) -> None:
    """Look for wrong keys, second answers and give-aways in a worksheet."""
    worksheet = Worksheet(read_questions(file, keys_from))
    if out:
        _check_target(out, Path(file))
    with Display() as display:
        for note in worksheet.sheet.notes:
            display.note(note)
        for _ in display.track(worksheet.check(display.solver()), len(worksheet.due()), "Checking"):
            pass
        if out:
            _write(worksheet, out, display)
    if as_json:
        emit_json({"questions": [_as_json(entry) for entry in worksheet]})
    else:
        show(*_report(worksheet))


def _check_target(out: Path, source: Path) -> None:
    """Better known now than after the check."""
    format_for(out)
    if out.exists() and source.exists() and out.samefile(source):
        raise ClozeError(f"--out would overwrite the input, {source}: name another file.")
    if out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise ClozeError(f"{out} cannot be written: name a file in a folder that exists.")


def _write(worksheet: Worksheet, out: Path, display: Display) -> None:
    exported = export(worksheet.sheet, format_for(out), added_columns(worksheet))
    for row in exported.left_out:
        display.note(f"Left out of {out.name}, {row.place}: {row.fault}")
    out.write_bytes(exported.data)
    display.note(f"Wrote {out}.")


def _as_json(entry: Entry) -> dict[str, Any]:
    question, finding = entry.row.question, entry.finding or Finding()
    return {
        "row": entry.row.number,
        "tab": entry.row.tab,
        "id": question.id if question else "",
        "flags": entry.kinds,
        "reasons": [{"flag": flag.kind, "reason": flag.reason} for flag in finding.flags],
        "key": question.answer if question else None,
        "proposal": finding.proposal,
        "shares": finding.shares,
    }


def _report(worksheet: Worksheet) -> list[Table | str]:
    table = plain_table("Where", "Flags", "Why")
    for entry in worksheet.ranked():
        if entry.kinds or proposal_of(entry):
            table.add_row(entry.row.place, "\n".join(entry.kinds), _explanation(entry) + "\n")
    return [*([table] if table.rows else []), _summary(worksheet), NO_GUARANTEE]


def _explanation(entry: Entry) -> str:
    question, finding = entry.row.question, entry.finding or Finding()
    lines: list[str] = [flag.reason for flag in finding.flags]
    if question is None:
        return "\n".join(lines)
    if finding.proposal is not None:
        lines.append(reasons.proposal(question, finding.proposal))
    sentences = [f"  {question.filled[choice]}" for choice in finding.choices]
    return "\n".join(lines + (sentences or [f"  {question.text}"]))


def _summary(worksheet: Worksheet) -> str:
    counts = Counter(kind for entry in worksheet for kind in entry.kinds)
    unflagged = sum(not entry.kinds for entry in worksheet)
    flagged = "".join(f"{counts[kind]} {kind}, " for kind in Kind if counts[kind])
    return f"{len(worksheet)} read: {flagged}{unflagged} with no flag."
