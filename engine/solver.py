"""The one way in: the page, the command line and Python all ask a `Solver`."""

import itertools
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.combined import read_blends
from engine.messages import ClozeError
from engine.models.catalogue import CATALOGUE, LINE_UP, ModelSpec
from engine.models.scorer import Suggestion
from engine.questions.filling import language_of
from engine.questions.question import Question
from engine.solution import COMBINED, Cell, Solution
from engine.solving.cache import Cache
from engine.solving.job import Job
from engine.solving.plan import Plan, wrong_language
from engine.solving.shelf import ModelStatus, Shelf, Watcher
from engine.solving.turns import Cancelled, Urgency, turn
from engine.strategies import find_strategy

Names = Sequence[str] | str | None


class Solver:
    """Loads models on first use and remembers their readings. Threads may share one.

    A model is named as in the catalogue, or by a folder or a hub id. With `listed_only`, only
    the catalogue and `extra_models` can be named, which is what a public page needs. With
    `shipped_only`, no hub model is used. `watcher` is told of each change in a model's status.
    """

    def __init__(
        self,
        extra_models: Iterable[str] = (),
        *,
        listed_only: bool = False,
        shipped_only: bool = False,
        watcher: Watcher | None = None,
    ) -> None:
        self.models: dict[str, ModelSpec] = dict(CATALOGUE)
        self._sources: dict[str, ModelSpec] = {}
        self._listed_only = listed_only
        self._shelf = Shelf(shipped_only, watcher)
        self._cache = Cache()
        for source in extra_models:
            if source not in self.models:
                self._add(source)

    def solve(self, question: Question, models: Names = None, strategies: Names = None) -> Solution:
        """By default: the line-up for the question's language, each with its default strategy."""
        *_, solution = self.stream(question, models, strategies)
        if not solution.results:
            raise ClozeError(solution.skipped[0].reason)
        return solution

    def stream(
        self,
        question: Question,
        models: Names = None,
        strategies: Names = None,
        wait: bool = True,
        stop: threading.Event | None = None,
    ) -> Iterator[Solution]:
        """A fuller solution after each cell, fastest first; the first has only `pending` cells.

        Without `wait`, hub models that are not loaded start loading and stay pending. Closing
        the iterator cancels the cells to come, and setting `stop` ends the running one too.
        """
        plan, job = self._plan(question, models, strategies), self._job(stop, wait=wait)
        yield plan.solution()
        with suppress(Cancelled):
            for cell in _fastest_first(plan, job):
                if job.is_at_hand(cell.model):
                    (plan.outcomes[cell],) = job.score(cell, [question])
                    yield plan.solution()

    def solve_many(
        self,
        questions: Iterable[Question],
        models: Names = None,
        strategies: Names = None,
        stop: threading.Event | None = None,
        batch_size: int = 16,
    ) -> Iterator[Solution]:
        """A solution for each question, in order. One that nothing could score has no results."""
        job, remaining = self._job(stop, bulk=True), iter(questions)
        with suppress(Cancelled):
            while batch := list(itertools.islice(remaining, batch_size)):
                plans = [self._plan(question, models, strategies) for question in batch]
                _score_together(plans, job)
                yield from (plan.solution() for plan in plans)

    def suggest(self, text: str, model: str, count: int = 5) -> list[Suggestion]:
        """The model's own best words for the first `____` in `text`."""
        spec = self.find(model)
        if spec.name == COMBINED:
            raise ClozeError(
                "combined only ranks choices; ask one of the models for its best words.",
                "combined는 선택지의 순위만 매깁니다. 추천 단어는 개별 모델에서 확인하세요.",
            )
        if reason := wrong_language(spec, language_of(text)):
            raise ClozeError(reason)
        scorer = self._shelf.scorer(spec)
        with turn(Urgency.ANSWER, threading.Event()):
            return scorer.suggest(text, count)

    def preload(self, names: Iterable[str]) -> None:
        """Load these models in the background, trying again any that have failed."""
        specs = []
        for spec in map(self.find, names):
            with suppress(ClozeError):  # a damaged `combined` says so when it is asked to answer
                specs += self.needed_for(spec.name)
        for spec in specs:
            self._shelf.retry(spec.name)
        self._shelf.preload(specs)

    def status(self, name: str) -> ModelStatus:
        """`combined` is always ready, since the shipped LSTMs stand in for what it lacks."""
        spec = self.find(name)
        return ModelStatus("ready", 1.0) if spec.name == COMBINED else self._shelf.status(spec.name)

    def find(self, name: str) -> ModelSpec:
        if name in self.models:
            return self.models[name]
        if not self._listed_only and (name in self._sources or _names_a_place(name)):
            return self._sources.get(name) or self._add(name)
        known = ", ".join(self.models)
        raise ClozeError(
            f"There is no model named '{name}'; choose from {known}.",
            f"'{name}' 모델은 없습니다. {known} 중에서 고르세요.",
        )

    def needed_for(self, name: str) -> list[ModelSpec]:
        """The model itself, or for `combined` its members in every language."""
        spec = self.find(name)
        if spec.name != COMBINED:
            return [spec]
        blends = itertools.chain(*read_blends(spec.folders[0]).values())
        members = dict.fromkeys(member.model for blend in blends for member in blend.members)
        return [self.find(member) for member in members]

    def _add(self, source: str) -> ModelSpec:
        from engine.models.custom import describe

        spec = describe(source)
        if spec.name in self.models:  # a folder called rnn-bi must not pass for the shipped one
            spec = replace(spec, name=source)
        self.models[spec.name] = self._sources[source] = spec
        return spec

    def _plan(self, question: Question, models: Names, strategies: Names) -> Plan:
        named = [n if n == COMBINED else find_strategy(n).name for n in _listed(strategies)]
        specs = [self.find(name) for name in _listed(models) or LINE_UP[question.language]]
        return Plan(question, specs, named)

    def _job(self, stop: threading.Event | None, *, wait: bool = True, bulk: bool = False) -> Job:
        return Job(self.models, self._shelf, self._cache, stop or threading.Event(), wait, bulk)


def _listed(names: Names) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or []


def _names_a_place(name: str) -> bool:
    """A mistyped catalogue name should get the list of models, not a search of the hub."""
    return "/" in name or all(part and Path(part).is_dir() for part in name.split(","))


def _fastest_first(plan: Plan, job: Job) -> list[Cell]:
    """LSTMs, then the combined answer as soon as its members are in, then all the rest."""
    leading: list[Cell] = []
    if Cell(COMBINED, COMBINED) in plan.cells:
        with suppress(ClozeError):  # the cell itself will report it
            leading = [*job.blends(plan.question.language)[0].cells, Cell(COMBINED, COMBINED)]

    def rank(cell: Cell) -> tuple[bool, int, Urgency]:
        place = leading.index(cell) if cell in leading else len(leading)
        return job.urgency(cell) != Urgency.INSTANT, place, job.urgency(cell)

    return sorted(plan.cells, key=rank)


def _score_together(plans: Sequence[Plan], job: Job) -> None:
    groups: dict[tuple[Cell, str], list[Plan]] = {}
    for plan in plans:
        for cell in plan.cells:
            groups.setdefault((cell, plan.question.language), []).append(plan)
    for (cell, _), group in groups.items():
        outcomes = job.score(cell, [plan.question for plan in group])
        for plan, outcome in zip(group, outcomes, strict=True):
            plan.outcomes[cell] = outcome
