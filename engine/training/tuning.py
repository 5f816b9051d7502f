"""The settings of a transformer's fine-tuning."""

from dataclasses import dataclass
from typing import Literal

Objective = Literal["blank", "head", "mask"]


@dataclass(frozen=True)
class Tuning:
    objective: Objective = "blank"
    rates: tuple[float, ...] = (1e-4,)  # every rate is tried with every seed, and the best is kept
    seeds: tuple[int, ...] = (0,)
    epochs: float = 2
    minutes: float | None = None  # for each try
    validations: int = 5  # the weights of the best one are kept
    batch: int = 1  # questions or passages in a step

    rank: int = 8
    all_weights: bool = False
    frozen_layers: int = 0

    pool_choice: bool = False
    separators: bool = False
    segments: bool = False

    span: int = 1  # the most words masked in a row
