"""Score with Cloze Lab, in the precision that CLOZE_PRECISION names."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import torch
from torch.utils.flop_counter import FlopCounterMode

from benchmarks.protocol import Task, serve
from benchmarks.texts import sentences
from engine import Question, Solver
from engine.evaluation.records import describe_machine
from engine.models.catalogue import CATALOGUE, Base
from engine.models.encoding import encode
from engine.models.hardware import best_device, best_precision
from engine.models.hub import fetch
from engine.models.loading import load_scorer
from engine.models.token_scorer import TokenScorer
from engine.strategies import STRATEGIES

PEAK_SIZE = 2048


class ClozeLab:
    def __init__(self, model: str) -> None:
        self.spec = CATALOGUE[model]
        # While this scorer lives, each new solver finds the weights loaded.
        self.scorer = cast(TokenScorer, load_scorer(self.spec, fetch(cast(Base, self.spec.base))))

    def run(self, task: Task) -> dict[str, Any]:
        work = self._prepare(task)
        started = time.perf_counter()
        scores = work()
        return {"seconds": time.perf_counter() - started, "scores": scores}

    def operations(self, task: Task) -> int:
        """Those in matrix products, counted in a pass of their own."""
        work = self._prepare(task)
        packed = {torch.ops.mkldnn._linear_pointwise: _packed_operations}
        with FlopCounterMode(display=False, custom_mapping=packed) as counter:
            work()
        return counter.get_total_flops()

    def _prepare(self, task: Task) -> Callable[[], list[float]]:
        questions = [Question(item["text"], tuple(item["choices"])) for item in task["items"]]
        if task["stride"] > 1:
            return partial(self._sample, questions, task)
        solver = Solver()  # with an empty cache
        solver.suggest(sentences(self.spec.languages[0])[0].text, self.spec.name)  # loads it
        return partial(self._solve, solver, questions, task)

    def _solve(self, solver: Solver, questions: list[Question], task: Task) -> list[float]:
        asked = ([self.spec.name], [task["strategy"]])
        if task["together"] > 1:
            solutions = list(solver.solve_many(questions, *asked, batch_size=task["together"]))
        else:
            solutions = [solver.solve(question, *asked) for question in questions]
        return [score for solution in solutions for score in solution.results[0].scores]

    @torch.inference_mode()
    def _sample(self, questions: list[Question], task: Task) -> list[float]:
        scores = []
        for question in questions:
            encoded = encode(question.fillings, self.scorer.encoder)
            plans = self.scorer.plan(encoded, STRATEGIES[task["strategy"]].needs)
            kept = [[plan[place] for place in sorted(plan)[:: task["stride"]]] for plan in plans]
            losses = self.scorer.losses([probe for probes in kept for probe in probes])
            scores += [-each.sum().item() for each in losses.split(list(map(len, kept)))]
        return scores


def _packed_operations(inputs: torch.Size, *_: Any, out_shape: torch.Size, **__: Any) -> int:
    """PyTorch's counter does not know the product with a packed matrix."""
    return 2 * out_shape.numel() * inputs[-1]


def peak() -> float:
    """Operations a second in the fastest of ten large matrix products."""
    device = best_device()
    matrix = torch.randn(PEAK_SIZE, PEAK_SIZE).to(device, best_precision(device))
    times = []
    for _ in range(10):
        started = time.perf_counter()
        torch.nn.functional.linear(matrix, matrix)[0, 0].item()
        times.append(time.perf_counter() - started)
    return 2 * PEAK_SIZE**3 / min(times)


if __name__ == "__main__":
    tool = ClozeLab(sys.argv[1])
    serve(run=tool.run, operations=tool.operations, peak=peak, machine=describe_machine)
