"""Load each model once, on first use or in the background, and say how far it has come."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterable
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


class Shelf:
    def __init__(self) -> None:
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
            if self.status(spec.name).state not in ("ready", "failed"):
                self._load(spec)
            if problem := self.status(spec.name).problem:
                raise ClozeError(problem)
        return self._scorers[spec.name]

    def retry(self, name: str) -> None:
        with self._lock:
            loading = self._loading[name]
        if self.status(name).state == "failed":
            with loading:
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

    def _load(self, spec: ModelSpec) -> None:
        try:
            base_folder = self._fetch(spec)
            self._statuses[spec.name] = ModelStatus("loading", 1.0)
            self._scorers[spec.name] = _build(spec, base_folder)
            self._statuses[spec.name] = ModelStatus("ready", 1.0)
        except Exception as error:  # whatever broke this model, the others must go on
            self._statuses[spec.name] = ModelStatus("failed", problem=_explain(spec, error))

    def _fetch(self, spec: ModelSpec) -> Path | None:
        if spec.base is None:
            return None
        from engine.models.hub import fetch

        def report(fraction: float) -> None:
            self._statuses[spec.name] = ModelStatus("downloading", fraction)

        return fetch(spec.base, report)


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
