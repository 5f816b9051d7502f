"""Score cells for one request: from the cache where it can, and else in turn with the others."""

import threading
import time
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from engine.combined import Blend, read_blends
from engine.messages import ClozeError, Language
from engine.models.catalogue import ModelSpec
from engine.questions.question import Question
from engine.solution import COMBINED, Cell, Result
from engine.solving.cache import LOSSES, Cache, Notes
from engine.solving.plan import Outcome
from engine.solving.shelf import Shelf
from engine.solving.turns import Urgency, turn
from engine.strategies import STRATEGIES, Strategy
from engine.tokens import Part


@dataclass(frozen=True)
class Job:
    specs: Mapping[str, ModelSpec]
    shelf: Shelf
    cache: Cache
    stop: threading.Event
    wait: bool = True  # for models that are not loaded yet
    bulk: bool = False

    def blends(self, language: Language) -> tuple[Blend, ...]:
        return read_blends(self.specs[COMBINED].folders[0])[language]

    def is_at_hand(self, model: str) -> bool:
        """Whether to use the model now. If not, it starts to load. Shipped LSTMs take a moment."""
        spec = self.specs[model]
        if self.wait or not spec.base or self.shelf.status(model).state in ("ready", "failed"):
            return True
        self.shelf.preload([spec])
        return False

    def urgency(self, cell: Cell) -> Urgency:
        family = self.specs[cell.model].family
        if self.bulk or (family == "masked" and Part.CONTEXT in STRATEGIES[cell.strategy].needs):
            return Urgency.BACKGROUND
        return Urgency.INSTANT if family == "rnn" else Urgency.ANSWER

    def score(
        self, cell: Cell, questions: Sequence[Question], urgency: Urgency | None = None
    ) -> list[Outcome]:
        """An outcome for each question. They are all in one language."""
        urgency = self.urgency(cell) if urgency is None else urgency
        try:
            if cell.model == COMBINED:
                return self._combine(questions, self.blends(questions[0].language))
            return self._score(
                self.specs[cell.model], STRATEGIES[cell.strategy], questions, urgency
            )
        except ClozeError as error:
            if len(questions) == 1:
                return [error.message]
        # One question's fault must not cost the rest of the batch their results.
        return [self.score(cell, [question], urgency)[0] for question in questions]

    def _combine(self, questions: Sequence[Question], blends: Sequence[Blend]) -> list[Outcome]:
        """Each question's result under the first blend that can score it."""
        blend, *others = blends
        at_hand = [self.is_at_hand(member.model) for member in blend.members]
        if others and not all(at_hand):
            return self._combine(questions, others)
        columns = [self.score(cell, questions, self._as_member(cell)) for cell in blend.cells]
        outcomes = [_mix(blend, row) for row in zip(*columns, strict=True)]
        failed = [i for i, outcome in enumerate(outcomes) if not isinstance(outcome, Result)]
        if others and failed:
            retried = self._combine([questions[i] for i in failed], others)
            for i, outcome in zip(failed, retried, strict=True):
                outcomes[i] = outcome
        return outcomes

    def _as_member(self, cell: Cell) -> Urgency:
        return Urgency.BACKGROUND if self.bulk else min(self.urgency(cell), Urgency.ANSWER)

    def _score(
        self, spec: ModelSpec, strategy: Strategy, questions: Sequence[Question], urgency: Urgency
    ) -> list[Outcome]:
        notes = {q: self.cache.get(self._key(spec, strategy.needs, q)) for q in questions}
        # A masked transformer's rounding depends on what shares its batch. Reading each part
        # alone gives the same figures whichever strategy was asked for first.
        for parts in strategy.needs if spec.family == "masked" else [strategy.needs]:
            if unread := {q: known for q, known in notes.items() if parts not in known.parts}:
                notes |= self._read(spec, parts, unread, urgency)
        return [_result(spec, strategy, notes[question]) for question in questions]

    def _read(
        self, spec: ModelSpec, parts: Part, unread: Mapping[Question, Notes], urgency: Urgency
    ) -> dict[Question, Notes]:
        scorer = self.shelf.scorer(spec)
        with turn(urgency, self.stop) as pause:
            # Thirty learners may send one question, and the first has answered it by now.
            notes = {q: self.cache.get(self._key(spec, parts, q)) for q in unread}
            todo = [q for q, known in unread.items() if parts | known.parts not in notes[q].parts]
            started = time.perf_counter()
            batch = scorer.read([q.fillings for q in todo], parts, pause) if todo else []
            seconds = time.perf_counter() - started
            for question, readings in zip(todo, batch, strict=True):
                notes[question] = unread[question].add(parts, readings, seconds / len(todo))
                self.cache.put(self._key(spec, parts, question), notes[question])
        return notes

    def _key(self, spec: ModelSpec, parts: Part, question: Question) -> Hashable:
        # For the same reason of rounding, a file's batches never answer for a single question.
        return spec.name, LOSSES if parts in LOSSES else parts, question.fillings, self.bulk


def _result(spec: ModelSpec, strategy: Strategy, notes: Notes) -> Result:
    scores = tuple(strategy.score(reading) for reading in notes.readings)
    return Result(spec.name, strategy.name, scores, notes.readings, notes.seconds(strategy.needs))


def _mix(blend: Blend, outcomes: Sequence[Outcome]) -> Outcome:
    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    reasons = [outcome for outcome in outcomes if not isinstance(outcome, Result)]
    return reasons[0] if reasons else blend.mix(results)
