"""Write the tables in docs/results.md from the results file: python -m engine.evaluation.tables"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.evaluation.records import Record, paper_figure, read_paper, read_results
from engine.models.catalogue import CATALOGUE

PAGE = Path("docs/results.md")
_GENERATED = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)
_COLUMNS = ("Model", "Strategy", "Accuracy", "95% interval", "Paper", "Seconds a question")


def refreshed(page: str, records: Sequence[Record]) -> str:
    """The page, with a section for each question set between its markers."""
    sets = sorted({record.set for record in records})
    sections = [_section(name, [r for r in records if r.set == name]) for name in sets]
    return _GENERATED.sub(lambda _: "\n".join(sections), page)


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _section(name: str, records: Sequence[Record]) -> str:
    order = {model: place for place, model in enumerate(CATALOGUE)}
    records = sorted(records, key=lambda record: order.get(record.model, len(order)))
    machines = list(dict.fromkeys(record.machine for record in records))
    rows = [_row(record, machines) for record in records]
    notes = " ".join(_notes(name, records, machines))
    return f"### {name}\n\n{markdown_table(_COLUMNS, rows)}\n{notes}\n"


def _row(record: Record, machines: Sequence[str]) -> list[str]:
    paper = paper_figure(record)
    return [
        f"`{record.model}`",
        f"`{record.strategy}`",
        f"{record.accuracy:.1f}",
        f"{record.low:.1f}–{record.high:.1f}",
        f"{paper.accuracy:g}" if paper else "",
        f"{record.seconds_each:.3f}{_mark(record.machine, machines)}",
    ]


def _notes(name: str, records: Sequence[Record], machines: Sequence[str]) -> Iterable[str]:
    counts = " or ".join(map(str, sorted({record.questions for record in records})))
    yield f"{counts} questions."
    for record in records:
        if record.calibration_error is not None:
            yield f"Calibration error of `{record.model}`: {record.calibration_error:.3f}."
    if figures := [figure for figure in read_paper() if figure.set == name]:
        best = max(figures, key=lambda figure: figure.accuracy)
        elsewhere = "" if best.same_set else "; all of its figures are for other questions"
        yield f"The paper's best is {best.accuracy:g} ({best.name}){elsewhere}."
    yield from (f"Measured on{_mark(machine, machines)} {machine}." for machine in machines)


def _mark(machine: str, machines: Sequence[str]) -> str:
    return f" ({chr(ord('a') + machines.index(machine))})" if len(machines) > 1 else ""


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8"), read_results()), encoding="utf-8")
