"""A training run's folder: it resumes after a kill, and never overwrites a checkpoint."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from engine.messages import ClozeError


@contextmanager
def workspace(out: Path, settings: Mapping[str, object]) -> Iterator[tuple[Path, Path]]:
    """Give a folder for the run's state and one for its result, which becomes `out` at the end."""
    if out.exists():
        raise ClozeError(f"'{out}' already exists, and is never overwritten; choose another --out.")
    state = out.with_name(f"{out.name}.training")
    result, record = state / "result", state / "settings.json"
    wanted = json.dumps(settings, default=str, indent=2)
    if any(state.glob("*.pt")) and record.read_text(encoding="utf-8") != wanted:
        raise ClozeError(
            f"'{state}' holds an unfinished run with other settings; "
            "repeat its command, delete it, or choose another --out."
        )
    try:
        shutil.rmtree(result if any(state.glob("*.pt")) else state, ignore_errors=True)
        result.mkdir(parents=True)
        record.write_text(wanted, encoding="utf-8")
    except OSError as error:
        raise ClozeError(f"'{out.parent}' cannot be written to ({error.strerror}).") from error
    try:
        yield state, result
        result.rename(out)
    finally:
        if out.exists() or not any(state.glob("*.pt")):  # nothing worth resuming
            shutil.rmtree(state)
