"""The results file that `evaluate --record` writes, and the paper's figures beside it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import TypeVar

from engine.evaluation.report import Measurement
from engine.messages import ClozeError
from engine.resources import CHECKPOINTS

VERSION = 1
RESULTS = CHECKPOINTS / "results.json"
PAPER = CHECKPOINTS / "paper.json"


@dataclass(frozen=True)
class Record(Measurement):
    set: str
    machine: str
    date: str


@dataclass(frozen=True)
class PaperFigure:
    set: str
    model: str | None  # our nearest model and strategy, where we have one
    strategy: str | None
    name: str  # what the paper calls it
    accuracy: float
    table: int
    same_set: bool = True  # the paper's TOPIK questions were never published


Entry = TypeVar("Entry", Record, PaperFigure)


def read_results(path: Path = RESULTS) -> list[Record]:
    return _read(path, Record) if path.exists() else []


@cache
def read_paper(path: Path = PAPER) -> list[PaperFigure]:
    return _read(path, PaperFigure)


def paper_figure(record: Record) -> PaperFigure | None:
    return next((figure for figure in read_paper() if _key(figure) == _key(record)), None)


def record_results(measurements: Iterable[Measurement], set_name: str, path: Path) -> None:
    """Add these figures, in place of older ones for the same set, model and strategy."""
    machine, today = describe_machine(), date.today().isoformat()
    new = [Record(**asdict(m), set=set_name, machine=machine, date=today) for m in measurements]
    records = {_key(record): record for record in (*read_results(path), *new)}
    rows = ",\n".join(f"  {_as_line(records[key])}" for key in sorted(records))
    draft = path.with_name(f"{path.name}.part")  # a full disk must not cost the older figures
    draft.write_text(f'{{"version": {VERSION}, "results": [\n{rows}\n]}}\n', encoding="utf-8")
    draft.replace(path)


def describe_machine() -> str:
    import torch

    from engine.models.hardware import best_device, best_precision

    device = best_device()
    precision = str(best_precision(device)).removeprefix("torch.")
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {precision}"
    processor = torch.cpu.get_capabilities().get("cpu_name") or "CPU"
    threads = f"{torch.get_num_threads()} threads" if device.type == "cpu" else device.type
    return f"{processor}, {threads}, {precision}"


def _key(entry: Record | PaperFigure) -> tuple[str, str, str]:
    return entry.set, entry.model or "", entry.strategy or ""


def _as_line(record: Record) -> str:
    rounded = {k: round(v, 4) if isinstance(v, float) else v for k, v in asdict(record).items()}
    return json.dumps({"set": record.set} | rounded, ensure_ascii=False)


def _read(path: Path, kind: type[Entry]) -> list[Entry]:
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["version"] != VERSION:
            raise ValueError(stored["version"])
        return [kind(**row) for row in stored["results"]]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ClozeError(
            f"{path.name} is damaged, or is not a results file of version {VERSION}.",
            f"{path.name} 파일이 손상되었거나 버전 {VERSION}의 결과 파일이 아닙니다.",
        ) from error
