"""Build a model's scorer. Each family's libraries are imported only when it is asked for."""

from pathlib import Path

from engine.models.catalogue import ModelSpec
from engine.models.memory import limit_kernel_caches, release_free_memory, tune_allocator
from engine.models.scorer import Scorer


def load_scorer(spec: ModelSpec, base_folder: Path | None) -> Scorer:
    """`base_folder` holds `spec.base`, which an LSTM does not have."""
    tune_allocator()
    limit_kernel_caches()
    scorer: Scorer
    if base_folder is None:
        from engine.models.rnn_files import load_rnn_scorer

        scorer = load_rnn_scorer(spec.folders)
    else:
        from engine.models.transformer_files import load_transformer_scorer

        scorer = load_transformer_scorer(spec, base_folder)
    release_free_memory()
    return scorer
