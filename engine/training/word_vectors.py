"""First word vectors from counts, which a minute of counting gives for the whole corpus.

An LSTM learns a rare word only as often as it meets it. Starting from these, it knows from its
first step which words are alike. They are the singular vectors of positive mutual information.
"""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor

NEIGHBOURS = 1000  # the commonest words, counted right before and right after a word: its grammar
TOPICS = 6000  # the next commonest but for the first `STOP_WORDS`, counted nearby: its meaning
STOP_WORDS = 100
WINDOW = 6
SIZE = 0.25  # root mean square of a vector's numbers


def word_vectors(batches: Iterable[np.ndarray], counts: np.ndarray, width: int) -> Tensor:
    """[vocabulary, width], for batches of ids [rows, length] and each id's count."""
    tables = _count(batches, rank=np.argsort(np.argsort(-counts, kind="stable")))
    vectors = torch.zeros(len(counts), width)
    # Each table gets its share of the width, so that neither drowns the other.
    for table, part in zip(tables, vectors.tensor_split([width // 3], dim=1), strict=True):
        kept = min(part.shape[1], *table.shape)
        left, sizes, _ = torch.svd_lowrank(_mutual_information(table), kept, niter=3)
        found = left * sizes.sqrt()
        part[:, :kept] = torch.nn.functional.rms_norm(found - found.mean(dim=0), [kept])
    return SIZE * vectors


def _count(batches: Iterable[np.ndarray], rank: np.ndarray) -> tuple[Tensor, Tensor]:
    size = len(rank)
    beside = np.zeros((size, 2, min(NEIGHBOURS, size)), np.float32)
    nearby = np.zeros((size, min(TOPICS, size)), np.float32)
    for batch in batches:
        ids, ranks = batch.astype(np.int64), rank[batch]
        for distance in range(1, WINDOW + 1):
            early, late = np.s_[:, :-distance], np.s_[:, distance:]
            for side, (here, there) in enumerate([(early, late), (late, early)]):
                _add(nearby, ids[here], ranks[there] - min(STOP_WORDS, size // 10))
                if distance == 1:
                    _add(beside, 2 * ids[here] + side, ranks[there])
    return torch.from_numpy(beside).flatten(1), torch.from_numpy(nearby)


def _add(table: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> None:
    inside = (columns >= 0) & (columns < table.shape[-1])
    np.add.at(table.reshape(-1), (rows * table.shape[-1] + columns)[inside], np.float32(1))


def _mutual_information(table: Tensor) -> Tensor:
    """In place. Smoothing the columns keeps rare ones from seeming telling."""
    columns = (table.sum(dim=0) + 1) ** 0.75
    table /= table.sum(dim=1, keepdim=True) + 1
    table /= columns / columns.sum()
    return table.clamp_(min=1).log_()
