"""Build a model's scorer. Each family's libraries are imported only when it is asked for."""

from pathlib import Path

from engine.models.catalogue import ModelSpec
from engine.models.hardware import keep_freed_memory
from engine.models.scorer import Scorer


def load_scorer(spec: ModelSpec, base_folder: Path | None) -> Scorer:
    """`base_folder` holds `spec.base`, which an LSTM does not have."""
    keep_freed_memory()
    if base_folder is None:
        from engine.models.rnn_files import load_rnn_scorer

        return load_rnn_scorer(spec.folders)

    from engine.models.transformer_files import load_transformer_scorer

    return load_transformer_scorer(spec, base_folder)
