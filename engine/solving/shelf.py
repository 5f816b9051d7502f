"""Load each model once, on first use or in the background, and say how far it has come."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.messages import ClozeError, Message
from engine.models.catalogue import ModelSpec
from engine.models.scorer import Scorer

State = Literal["absent", "downloading", "loading", "ready", "failed"]

# Importing transformers and building a model both change state that all threads share.
_BUILDING = threading.Lock()


@dataclass(frozen=True)
class ModelStatus:
    state: State = "absent"
    fraction: float = 0.0  # of the download
    problem: Message | None = None


Watcher = Callable[[str, ModelStatus], None]


class Shelf:
    def __init__(self, shipped_only: bool = False, watcher: Watcher | None = None) -> None:
        self._shipped_only = shipped_only
        self._watcher = watcher
        self._scorers: dict[str, Scorer] = {}
        self._statuses: dict[str, ModelStatus] = {}
        self._promised: set[str] = set()  # those that a background thread will come to
        self._loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._lock = threading.Lock()

    def status(self, name: str) -> ModelStatus:
        return self._statuses.get(name, ModelStatus())

    def scorer(self, spec: ModelSpec) -> Scorer:
        """Wait for the model. One that has failed fails again at once, until `retry`."""
        with self._lock:
            loading = self._loading[spec.name]
        with loading:
            status = self.status(spec.name)
            if status.state not in ("ready", "failed"):
                status = self._load(spec)
        if status.problem:
            raise ClozeError(status.problem)
        return self._scorers[spec.name]

    def retry(self, name: str) -> None:
        with self._lock:
            if self.status(name).state == "failed":
                del self._statuses[name]

    def preload(self, specs: Iterable[ModelSpec]) -> None:
        with self._lock:
            absent = {s.name: s for s in specs if self.status(s.name).state == "absent"}
            new = [spec for name, spec in absent.items() if name not in self._promised]
            self._promised.update(absent)
        if new:
            shipped_first = sorted(new, key=lambda spec: spec.base is not None)
            threading.Thread(target=self._load_all, args=[shipped_first], daemon=True).start()

    def _load_all(self, specs: Iterable[ModelSpec]) -> None:
        for spec in specs:
            with suppress(ClozeError):  # its status holds the reason
                self.scorer(spec)
            self._promised.discard(spec.name)

    def _load(self, spec: ModelSpec) -> ModelStatus:
        try:
            base_folder = self._fetch(spec)
            self._tell(spec, ModelStatus("loading", 1.0))
            self._scorers[spec.name] = _build(spec, base_folder)
            status = ModelStatus("ready", 1.0)
        except Exception as error:  # whatever broke this model, the others must go on
            status = ModelStatus("failed", problem=_explain(spec, error))
        self._tell(spec, status)
        return status

    def _fetch(self, spec: ModelSpec) -> Path | None:
        if spec.base is None:
            return None
        if self._shipped_only:
            raise ClozeError(
                f"{spec.name} is switched off: only the shipped models are in use.",
                f"내장 모델만 쓰도록 설정되어 {spec.name} 모델은 꺼져 있습니다.",
            )
        from engine.models.hub import fetch

        return fetch(spec.base, lambda part: self._tell(spec, ModelStatus("downloading", part)))

    def _tell(self, spec: ModelSpec, status: ModelStatus) -> None:
        self._statuses[spec.name] = status
        if self._watcher:
            self._watcher(spec.name, status)


def _build(spec: ModelSpec, base_folder: Path | None) -> Scorer:
    with _BUILDING:
        from engine.models.loading import load_scorer

        return load_scorer(spec, base_folder)


def _explain(spec: ModelSpec, error: Exception) -> Message:
    if isinstance(error, ClozeError):
        return error.message
    # The error's own text may hold paths on the server, which are not for visitors.
    logging.getLogger(__name__).info("%s failed to load", spec.name, exc_info=error)
    kind = type(error).__name__
    return Message(
        f"{spec.name} could not be loaded ({kind}), so its files may be damaged.",
        f"{spec.name} 모델을 불러오지 못했습니다({kind}). 파일이 손상되었을 수 있습니다.",
    )
