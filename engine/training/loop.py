"""The one training loop: schedule, progress, validation, and saving so as to resume."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from rich.console import Console
from rich.progress import Progress
from torch import Tensor, nn

from engine.messages import ClozeError
from engine.models.hardware import best_device, best_precision
from engine.models.memory import release_free_memory, tune_allocator

Batch = TypeVar("Batch")

SAVE_SECONDS = 60
console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


@dataclass(frozen=True)
class Job(Generic[Batch]):
    name: str
    model: nn.Module
    optimizers: Sequence[torch.optim.Optimizer]
    batches: Callable[[int], Iterator[Batch]]  # from a given step on
    loss: Callable[[Batch], Tensor]
    validate: Callable[[], tuple[float, str]]  # a figure where lower is better, and its wording
    rate: Callable[[float], float]  # the share of the peak rate, by the share of the run done
    steps: int
    minutes: float | None  # if time runs out first, the schedule follows the clock
    validations: int
    clip: float


@dataclass
class Tally:
    step: int = 0
    seconds: float = 0.0
    validations: int = 0
    best: float = math.inf
    report: str = ""

    def done(self, job: Job[Any]) -> float:
        return min(max(self.step / job.steps, self.seconds / 60 / (job.minutes or math.inf)), 1.0)


def slanted_triangle(warm_up: float) -> Callable[[float], float]:
    return lambda done: min(done / warm_up, (1 - done) / (1 - warm_up))


def fit(job: Job[Any], state_file: Path) -> Tally:
    """Train, going on from `state_file` if it exists. The model ends at its best validation."""
    tune_allocator()
    release_free_memory()
    weights = {name: p for name, p in job.model.named_parameters() if p.requires_grad}
    groups = [group for optimizer in job.optimizers for group in optimizer.param_groups]
    peaks = [group["lr"] for group in groups]
    tally, best = _resume(job, state_file)
    batches, saved = job.batches(tally.step), tally.seconds

    with Progress(console=console, transient=True) as progress:
        bar = progress.add_task(job.name, total=1)
        while tally.done(job) < 1:
            started = time.monotonic()
            share = job.rate(min(tally.done(job) + 0.5 / job.steps, 1))  # the middle of this step
            for group, peak in zip(groups, peaks, strict=True):
                group["lr"] = peak * share
            _step(job, next(batches), list(weights.values()))
            tally.step += 1
            tally.seconds += time.monotonic() - started
            progress.update(bar, completed=tally.done(job))

            if int(tally.done(job) * job.validations) > tally.validations and _validate(job, tally):
                best = {
                    name: weight.detach().to("cpu", copy=True) for name, weight in weights.items()
                }
            if tally.seconds - saved > SAVE_SECONDS or tally.done(job) == 1:
                _save(job, weights, best, tally, state_file)
                saved = tally.seconds
    job.model.load_state_dict(best, strict=False)
    job.model.eval()
    return tally


def _autocast() -> torch.autocast:
    device = best_device()
    wanted = best_precision(device) == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted)


def _step(job: Job[Batch], batch: Batch, weights: list[nn.Parameter]) -> None:
    if not job.model.training:
        job.model.train()
    with _autocast():
        loss = job.loss(batch)
    loss.backward()
    nn.utils.clip_grad_norm_(weights, job.clip)
    for optimizer in job.optimizers:
        optimizer.step()
        optimizer.zero_grad()


def _validate(job: Job[Any], tally: Tally) -> bool:
    """Report on the held-out data, and say whether this is the best result so far."""
    job.model.eval()
    with torch.no_grad(), _autocast():
        figure, report = job.validate()
    if not math.isfinite(figure):
        raise ClozeError(f"Training diverged at step {tally.step}; try a lower --rate.")
    done = tally.done(job)
    tally.validations = int(done * job.validations)
    left = tally.seconds * (1 - done) / done / 60
    console.print(f"{job.name}: {done:4.0%}, step {tally.step}, {report}, {left:.1f} min left")
    if improved := figure < tally.best:
        tally.best, tally.report = figure, report
    return improved


def _save(
    job: Job[Any], weights: dict[str, nn.Parameter], best: dict[str, Tensor], tally: Tally, to: Path
) -> None:
    optimizers = [optimizer.state_dict() for optimizer in job.optimizers]
    state = {"weights": weights, "best": best, "optimizers": optimizers, "tally": asdict(tally)}
    torch.save(state, to.with_suffix(".new"))
    to.with_suffix(".new").replace(to)  # a kill while saving leaves the last state whole


def _resume(job: Job[Any], state_file: Path) -> tuple[Tally, dict[str, Tensor]]:
    if not state_file.exists():
        return Tally(), {}
    state = torch.load(state_file, map_location="cpu")
    job.model.load_state_dict(state["weights"], strict=False)
    for optimizer, saved in zip(job.optimizers, state["optimizers"], strict=True):
        optimizer.load_state_dict(saved)
    tally = Tally(**state["tally"])
    console.print(f"{job.name}: resuming at step {tally.step}")
    return tally, state["best"]
