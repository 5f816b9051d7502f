"""Record how a checkpoint was made, and write its model card."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch

from engine.models.checkpoint import Config, read_config
from engine.models.hardware import best_device
from engine.training.loop import Tally


def record_of(data: Sequence[Path], tally: Tally, settings: Mapping[str, object]) -> Config:
    """Files are named without their folders, since checkpoints get passed on."""
    device = best_device()
    return {
        "data": ", ".join(path.name for path in data),
        "steps": tally.step,
        "minutes": round(tally.seconds / 60, 1),
        "device": torch.cuda.get_device_name() if device.type == "cuda" else device.type,
        "result": tally.report,
        "settings": dict(settings),
    }


def write_card(folder: Path, name: str) -> None:
    config = read_config(folder)
    lines = [f"# {name}", "", "Trained with Cloze Lab; load this folder with `--model`."]
    if base := config.get("base"):
        lines += ["", f"Base: {base['source']}, revision {base['revision'] or 'not pinned'}."]
    for number, record in enumerate(config["training"], 1):
        lines += ["", f"## Run {number}", ""]
        settings = ", ".join(f"{key} {value}" for key, value in record["settings"].items())
        lines += [f"- {key}: {value}" for key, value in (record | {"settings": settings}).items()]
    (folder / "README.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
