"""Fetch published weights from the Hugging Face hub, or find them in its cache."""

from collections.abc import Callable
from pathlib import Path

from engine.models.catalogue import Base


def fetch(base: Base, report: Callable[[float], None] = lambda fraction: None) -> Path:
    from huggingface_hub import try_to_load_from_cache

    if Path(base.source).is_dir():
        return Path(base.source)
    return Path(
        str(try_to_load_from_cache(base.source, "config.json", revision=base.revision))
    ).parent
