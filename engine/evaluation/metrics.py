"""Accuracy with its interval, and calibration error."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from engine.solution import Result

Z_95 = NormalDist().inv_cdf(0.975)
BINS = 10


def credit(result: Result, answer: int) -> float:
    """1 for a right pick and 0 for a wrong one. A tie of k that includes the key earns 1/k."""
    return (answer in result.best) / len(result.best)


def wilson(correct: float, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for an accuracy, in percent."""
    centre = correct + Z_95**2 / 2
    reach = Z_95 * math.sqrt(correct * (total - correct) / total + Z_95**2 / 4)
    scale = 100 / (total + Z_95**2)
    return max(scale * (centre - reach), 0.0), min(scale * (centre + reach), 100.0)


def calibration_error(confidences: Sequence[float], credits: Sequence[float]) -> float:
    """The mean gap between confidence and accuracy, over ten equally wide bins of confidence."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, earned in zip(confidences, credits, strict=True):
        gaps[min(int(confidence * BINS), BINS - 1)] += confidence - earned
    return sum(map(abs, gaps.values())) / len(credits)
