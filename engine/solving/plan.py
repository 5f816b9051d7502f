"""Decide which cells a question gets, and gather their outcomes into a `Solution`."""

from collections.abc import Sequence

from engine.messages import Message
from engine.models.catalogue import LINE_UP, ModelSpec
from engine.questions.question import Question
from engine.solution import COMBINED, Cell, Result, Skipped, Solution

Outcome = Result | Message  # a cell's result, or the reason why it has none

_LANGUAGES = {"en": Message("English", "영어"), "ko": Message("Korean", "한국어")}


class Plan:
    def __init__(
        self, question: Question, specs: Sequence[ModelSpec], strategies: Sequence[str]
    ) -> None:
        self.question = question
        self.cells: list[Cell] = []
        self.outcomes: dict[Cell, Outcome] = {}
        self._specs = {spec.name: spec for spec in specs}
        self._unfit: list[Skipped] = []
        for spec in self._specs.values():
            if reason := wrong_language(spec, question.language) or _lacking(spec, strategies):
                self._unfit.append(Skipped(spec.name, reason))
            else:
                self.cells += [Cell(spec.name, name) for name in strategies_for(spec, strategies)]

    def solution(self) -> Solution:
        """What is known so far, in the order in which it was asked for."""
        known = [(cell, self.outcomes[cell]) for cell in self.cells if cell in self.outcomes]
        results = tuple(outcome for _, outcome in known if isinstance(outcome, Result))
        failed = {cell.model: reason for cell, reason in known if isinstance(reason, Message)}
        return Solution(
            self.question,
            results,
            answer=max(results, key=self._standing, default=None),
            skipped=(*self._unfit, *(Skipped(*pair) for pair in failed.items())),
            pending=tuple(cell for cell in self.cells if cell not in self.outcomes),
        )

    def _standing(self, result: Result) -> tuple[int, ...]:
        spec = self._specs[result.model]
        line_up = LINE_UP[self.question.language]
        place = line_up.index(spec.name) if spec.name in line_up else -1
        return (*_strength(spec), place, result.strategy == spec.strategies[0])


def _strength(spec: ModelSpec) -> tuple[int, ...]:
    """What makes a model likelier to be right, weightiest first."""
    return (
        spec.name == COMBINED,
        spec.base is not None,  # a transformer
        bool(spec.folders),  # fine-tuned
        spec.family == "masked",
        -len(spec.languages),
        (spec.base and spec.base.megabytes) or 0,
        len(spec.folders),  # an ensemble
    )


def strategies_for(spec: ModelSpec, named: Sequence[str]) -> list[str]:
    """Those of `named` that the model has, or its default. `combined` needs none named."""
    if not named or spec.name == COMBINED:
        return [spec.strategies[0]]
    return [name for name in dict.fromkeys(named) if name in spec.strategies]


def wrong_language(spec: ModelSpec, language: str) -> Message | None:
    if language in spec.languages:
        return None
    name = _LANGUAGES[language]
    return Message(
        f"{spec.name} does not read {name}.", f"{spec.name} 모델은 {name.korean}를 읽지 못합니다."
    )


def _lacking(spec: ModelSpec, named: Sequence[str]) -> Message | None:
    if strategies_for(spec, named):
        return None
    asked, offered = ", ".join(named), ", ".join(spec.strategies)
    return Message(
        f"{spec.name} cannot score by {asked}; it has {offered}.",
        f"{spec.name} 모델에는 {asked} 전략이 없습니다. {offered} 중에서 고르세요.",
    )
