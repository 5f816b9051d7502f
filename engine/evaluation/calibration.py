"""Fit the weights of a blend, so that the softmax of its scores is an honest confidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from engine.evaluation.metrics import credit
from engine.solution import COMBINED, Result

Table = NDArray[np.float64]  # one question's scores: [choices, members]

FOLDS = 10
PENALTY = 0.1  # a prior that keeps weights finite even when every question is answered rightly
# The share of keys that are taken to be random. Question files have some wrong ones, and a fit
# that believed them all would learn never to be sure.
STRAY_KEYS = 0.02


class Trial(NamedTuple):
    """One question, answered with weights that were fitted without it."""

    confidence: float
    credit: float


def fit_weights(
    tables: Sequence[Table], keys: Sequence[int], penalty: float = PENALTY
) -> NDArray[np.float64]:
    """The non-negative weights that make the keys likeliest, less a penalty on their squares."""
    scores, absent = _stack(tables)  # [questions, choices, members], [questions, choices]
    # In units of its own spread, each member is penalised alike whatever its scale.
    spread = np.maximum(scores[~absent].std(axis=0), 1e-9)
    scores, is_key = scores / spread, np.eye(absent.shape[1], dtype=bool)[list(keys)]

    def objective(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        shares = softmax(np.where(absent, -np.inf, scores @ weights), axis=1)
        earned = (1 - STRAY_KEYS) * shares[is_key]
        likelihoods = earned + STRAY_KEYS / (~absent).sum(axis=1)
        loss = -np.log(likelihoods).sum() + penalty / 2 * weights @ weights
        slope = np.einsum("q,qc,qcm->m", earned / likelihoods, shares - is_key, scores)
        return loss, slope + penalty * weights

    start = np.zeros(len(spread))
    return minimize(objective, start, jac=True, bounds=[(0, None)] * len(start)).x / spread


def cross_validate(
    tables: Sequence[Table], keys: Sequence[int], penalty: float = PENALTY
) -> list[Trial]:
    """A trial for each question, in order. Question i is in fold i modulo ten."""
    weights = []
    for fold in range(FOLDS):
        rest = [i for i in range(len(keys)) if i % FOLDS != fold]
        weights.append(fit_weights([tables[i] for i in rest], [keys[i] for i in rest], penalty))
    return [_trial(tables[i] @ weights[i % FOLDS], key) for i, key in enumerate(keys)]


def table_of(results: Sequence[Result]) -> Table:
    return np.array([result.scores for result in results]).T


def _trial(scores: NDArray[np.float64], key: int) -> Trial:
    result = Result(COMBINED, COMBINED, tuple(scores))
    return Trial(float(softmax(scores).max()), credit(result, key))


def _stack(tables: Sequence[Table]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Centred scores, padded to the same number of choices, and where the padding is."""
    counts = np.array([len(table) for table in tables])
    absent = np.arange(counts.max()) >= counts[:, None]
    scores = np.zeros((*absent.shape, tables[0].shape[1]))
    scores[~absent] = np.concatenate([table - table.mean(axis=0) for table in tables])
    return scores, absent
