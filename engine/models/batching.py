"""Run probes through a network: each distinct row once, in batches that follow a budget."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor

from engine.models.probes import Probe, Row
from engine.models.scorer import Pause, no_pause

Spot = tuple[int, int]  # a row's index in its batch, and a place in that row


class Network(Protocol):
    @property
    def device(self) -> torch.device: ...

    def logits(self, rows: Sequence[Row], spots: Sequence[Spot]) -> list[Tensor]:
        """[spots, vocabulary] for each member of an ensemble; most networks have one."""


class Budget(NamedTuple):
    tokens: int  # in a batch, with padding
    logits: int  # in a batch
    softmax: int  # logits normalised at a time


def budget_for(device: torch.device) -> Budget:
    """A processor is fastest on what fits its cache, a GPU on large batches."""
    if device.type == "cuda":
        return Budget(tokens=2**14, logits=2**28, softmax=2**28)
    return Budget(tokens=2**10, logits=2**24, softmax=2**20)


def batches(places: Mapping[Row, int], tokens: int, spots: int) -> Iterator[list[Row]]:
    """Group rows of like length. `places` says how many places of each row are read."""
    batch: list[Row] = []
    read = 0
    for row in sorted(places, key=lambda row: len(row.ids)):
        if batch and ((len(batch) + 1) * len(row.ids) > tokens or read + places[row] > spots):
            yield batch
            batch, read = [], 0
        batch.append(row)
        read += places[row]
    if batch:
        yield batch


def pad(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> Tensor:
    padded = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return torch.from_numpy(padded).to(device, non_blocking=True)


def probe_losses(
    network: Network, probes: Sequence[Probe], vocabulary: int, pause: Pause = no_pause
) -> Tensor:
    """The loss of each probe, in nats. Gradients flow through it, so training uses it too."""
    asked: dict[Row, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, probe in enumerate(probes):
        asked[probe.row][probe.place].append(index)

    budget = budget_for(network.device)
    counts = {row: len(places) for row, places in asked.items()}
    losses = torch.zeros(len(probes), device=network.device)
    for rows in batches(counts, budget.tokens, budget.logits // vocabulary):
        pause()
        spots = [(number, place) for number, row in enumerate(rows) for place in asked[row]]
        askers = [indexes for row in rows for indexes in asked[row].values()]
        wanted = [(i, spot, probes[i].target) for spot, each in enumerate(askers) for i in each]
        indexes, spot_of, targets = pad(wanted, 0, network.device).T
        each = [_losses(logits, spot_of, targets) for logits in network.logits(rows, spots)]
        losses.index_add_(0, indexes, torch.stack(each).mean(dim=0))
    return losses


def _losses(logits: Tensor, spots: Tensor, targets: Tensor) -> Tensor:
    """`logits` is [spots, vocabulary], and is normalised in pieces that fit the cache."""
    chunks = logits.split(max(budget_for(logits.device).softmax // logits.shape[1], 1))
    totals = torch.cat([chunk.float().logsumexp(dim=1) for chunk in chunks])
    return totals[spots] - logits[spots, targets].float()
