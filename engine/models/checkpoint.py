"""A checkpoint folder's config.json: its format version, its contents and their checksums."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from engine.messages import ClozeError

FORMAT = 1
CONFIG = "config.json"
FORMAT_KEY = "cloze_lab_format"  # also tells our folders from those of transformers

Config = dict[str, Any]


@contextmanager
def opening(folder: Path) -> Iterator[None]:
    """Whatever goes wrong while a folder's files are read becomes one sentence."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".:")
        if isinstance(error, FileNotFoundError) and error.filename:
            cause = f"{Path(error.filename).name} is missing"
        raise ClozeError(
            f"The model in '{folder.name}' is damaged or incomplete ({cause}).",
            f"'{folder.name}' 폴더의 모델이 손상되었거나 불완전합니다({cause}).",
        ) from error


def read_config(folder: Path) -> Config:
    with opening(folder):
        config = dict(json.loads((folder / CONFIG).read_text(encoding="utf-8")))
        if config.get(FORMAT_KEY, FORMAT) > FORMAT:
            raise ClozeError(
                f"The model in '{folder.name}' was saved by a newer Cloze Lab; upgrade to open it.",
                f"'{folder.name}' 폴더의 모델을 열려면 Cloze Lab을 업그레이드하세요.",
            )
    return config


def write_config(folder: Path, config: Config) -> None:
    """Call this last: it records the checksums of the weights that the folder then holds."""
    weights = sorted(folder.rglob("*.safetensors"))
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in weights}
    whole = {FORMAT_KEY: FORMAT, **config, "sha256": checksums}
    text = json.dumps(whole, indent=2, ensure_ascii=False)
    (folder / CONFIG).write_text(text + "\n", encoding="utf-8")


def read_verified_config(folder: Path) -> Config:
    config = read_config(folder)
    with opening(folder):
        for name, checksum in config["sha256"].items():
            if _checksum(folder / name) != checksum:
                raise ValueError(f"{name} does not match its checksum")
    return config


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
