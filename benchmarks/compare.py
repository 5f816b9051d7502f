"""Time Cloze Lab against minicons: python -m benchmarks.compare --quick"""

import itertools
import math
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Annotated, NamedTuple

import typer

from benchmarks import texts
from benchmarks.protocol import Item, Task
from benchmarks.tools import Tool, cloze_lab, minicons
from engine import ClozeError, Question, read_questions
from engine.evaluation.tables import markdown_table
from engine.models.catalogue import CATALOGUE, ModelSpec
from engine.questions import BLANK

MODELS = ["bert-base", "modernbert-untuned", "xlm-r-untuned", "gpt2"]
STRATEGIES = ["blank", "full"]
TEXTS = ["sentences", "passages"]
COUNTS = [1, 500]
QUICK_TERAFLOPS = 0.7
TOGETHER = 16
REPEATS = 5  # of "one question", each with another one
AGREEMENT = 1e-3  # nats for each token that is scored

COLUMNS = (
    *("Model", "Strategy", "Text", "Asked", "Timed", "minicons, s", "Ours, s", "As installed"),
    *("Both float32", "Share of peak", "Largest gap"),
)


class Tools(NamedTuple):
    minicons: Tool
    float32: Tool
    default: Tool


@dataclass(frozen=True)
class Timing:
    """Seconds a question."""

    minicons: float
    float32: float
    default: float
    operations_a_second: float
    gap: float | None  # the largest between float32 scores; None where the rules differ

    @property
    def ratios(self) -> tuple[float, float]:
        return self.minicons / self.default, self.minicons / self.float32


def compare(
    model: Annotated[list[str], typer.Option(help="Repeat for several.")] = MODELS,
    strategy: Annotated[list[str], typer.Option()] = STRATEGIES,
    text: Annotated[
        list[str], typer.Option(help="sentences, passages or a question file.")
    ] = TEXTS,
    questions: Annotated[list[int], typer.Option(min=1)] = COUNTS,
    teraflops: Annotated[
        float, typer.Option(min=0, help="Time a sample of a row that costs minicons more.")
    ] = 10,
    quick: Annotated[bool, typer.Option("--quick", help=f"--teraflops {QUICK_TERAFLOPS}")] = False,
) -> None:
    """Run both tools in turn on the same questions, check their scores, and print the ratios."""
    if unknown := {*model} - {*MODELS} | {*strategy} - {*STRATEGIES}:
        raise ClozeError(f"{min(unknown)} is none of {', '.join(MODELS)}, blank and full.")
    budget = 1e12 * (QUICK_TERAFLOPS if quick else teraflops)
    grid = list(itertools.product(strategy, text, questions))
    print(markdown_table(COLUMNS, []), end="")
    timings = {name: list(_time_model(CATALOGUE[name], grid, budget)) for name in model}
    _summarise(timings)


def _time_model(
    spec: ModelSpec, grid: Sequence[tuple[str, str, int]], budget: float
) -> Iterator[Timing]:
    with minicons(spec) as theirs, cloze_lab(spec, "float32") as exact, cloze_lab(spec) as ours:
        tools = Tools(theirs, exact, ours)
        warm_up = _task(theirs, "blank", _questions(spec, "sentences")[-1:], 1, math.inf)
        for tool in tools:
            tool.ask("run", warm_up)
        peak = ours.ask("peak")
        for strategy, text, count in grid:
            task = _task(theirs, strategy, _questions(spec, text), count, budget)
            timing = _time(tools, task)
            cells = (spec.name, strategy, text, str(count), _timed(task), *_figures(timing, peak))
            print(f"| {' | '.join(cells)} |", flush=True)
            yield timing
        print(f"{ours.ask('machine')}: peak {peak / 1e9:.0f} GFLOP/s", file=sys.stderr)


def _questions(spec: ModelSpec, text: str) -> list[Question]:
    [language] = spec.languages
    if text in TEXTS:
        return list(getattr(texts, text)(language))
    # minicons finds a choice by counting the tokens before it, so the choice must start a word.
    suited = (q for q in read_questions(text) if q.blanks == 1 and f" {BLANK}" in q.text)
    if found := [question for question in suited if question.language == language]:
        return found
    raise ClozeError(f"{text} has no question for {spec.name} with one blank after a space.")


def _task(
    theirs: Tool, strategy: str, questions: Sequence[Question], count: int, budget: float
) -> Task:
    """As many of the questions as the budget allows, or else a sample of one question's tokens."""
    cost, passes = theirs.ask("cost", strategy, _item(questions[0]))
    affordable = max(int(min(budget / cost, count if count > 1 else REPEATS)), 1)
    stride = max(round(min(cost / max(budget, 1), passes)), 1) if strategy == "full" else 1
    items = [_item(question) for question in questions[:affordable]]
    return Task(strategy=strategy, items=items, together=min(count, TOGETHER), stride=stride)


def _item(question: Question) -> Item:
    filled = [(filling.text, *filling.spans[0]) for filling in question.fillings]
    return Item(text=question.text, choices=list(question.choices), filled=filled)


def _time(tools: Tools, task: Task) -> Timing:
    theirs, exact, ours = (tool.ask("run", task) for tool in tools)
    scale = _unsampled(tools.minicons, task) / len(task["items"])
    return Timing(
        theirs["seconds"] * scale,
        exact["seconds"] * scale,
        ours["seconds"] * scale,
        tools.default.ask("operations", task) / ours["seconds"],
        largest_gap(task, theirs["scores"], exact["scores"]),
    )


def _unsampled(theirs: Tool, task: Task) -> float:
    """How many times more tokens the questions have than were scored."""
    _, passes = theirs.ask("cost", task["strategy"], task["items"][0])
    return passes / math.ceil(passes / task["stride"]) if task["stride"] > 1 else 1.0


def largest_gap(task: Task, theirs: list[float], ours: list[float]) -> float | None:
    sentences = [sentence for item in task["items"] for sentence in item["filled"]]
    gaps = []
    for (text, start, end), their, our in zip(sentences, theirs, ours, strict=True):
        # minicons shows a choice's later words and we hide them, so compare single words only.
        if re.fullmatch(r" [^\W\d_]+ ", text[max(start - 1, 0) : end + 1]):
            words = len(text.split()) / task["stride"] if task["strategy"] == "full" else 1
            gaps.append(abs(their - our))
            if not gaps[-1] <= AGREEMENT * max(words, 1):
                raise ClozeError(f"minicons gives {their:.4f} and we give {our:.4f} for: {text}")
    return max(gaps, default=None)


def _timed(task: Task) -> str:
    sampled = f", 1 token in {task['stride']}" if task["stride"] > 1 else ""
    return f"{len(task['items'])}{sampled}"


def _figures(timing: Timing, peak: float) -> list[str]:
    return [
        f"{timing.minicons:.3g}",
        f"{timing.default:.3g}",
        *(f"{ratio:.1f}×" for ratio in timing.ratios),
        f"{timing.operations_a_second / peak:.0%}",
        "not comparable" if timing.gap is None else f"{timing.gap:.0e}",
    ]


def _summarise(timings: dict[str, list[Timing]]) -> None:
    groups = timings | {"all": list(itertools.chain(*timings.values()))}
    rows = [
        [name, *(f"{geometric_mean(r):.1f}×" for r in zip(*(t.ratios for t in each), strict=True))]
        for name, each in groups.items()
    ]
    print("\n" + markdown_table(("Geometric mean", "As installed", "Both float32"), rows))


if __name__ == "__main__":
    try:
        typer.run(compare)
    except ClozeError as error:
        sys.exit(str(error))
