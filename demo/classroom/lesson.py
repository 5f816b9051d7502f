"""A lesson: its questions, where it stands, and how the class and the models have done."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.evaluation.metrics import credit
from engine.messages import ClozeError, Message
from engine.questions import Question
from engine.solution import Result, Solution

MOST_QUESTIONS = 200


@dataclass(eq=False)
class Round:
    question: Question
    hands: tuple[int | None, ...]  # for each choice; None where nothing is typed
    chosen: int | None = None  # a clicked choice, which speaks for the class
    revealed: bool = False  # at some time; only such rounds count
    solution: Solution | None = None  # the models' picks, filled in from another thread

    @property
    def vote(self) -> Result | None:
        """The class as one more player, so that its ties are judged like a model's."""
        if self.chosen is None:
            scores = tuple(float(count or 0) for count in self.hands)
        else:
            scores = tuple(float(index == self.chosen) for index in range(len(self.hands)))
        return Result("class", "vote", scores) if any(scores) else None

    @property
    def verdict(self) -> Result | None:
        """The models' one answer."""
        return self.solution.answer if self.solution else None

    @property
    def awaits_models(self) -> bool:
        return self.solution is None or bool(self.solution.pending)

    def count(self, hands: Sequence[int | None]) -> None:
        if len(hands) == len(self.hands):
            self.hands, self.chosen = tuple(hands), None

    def choose(self, index: int) -> None:
        """Choosing it again takes it back."""
        if index in range(len(self.hands)):
            self.chosen = None if index == self.chosen else index

    def credit_for(self, result: Result | None) -> float | None:
        """1, 0, or 1/k for a tie of k. None for what is unanswered, unrevealed or has no key."""
        key = self.question.answer
        return credit(result, key) if result and self.revealed and key is not None else None


class Score(NamedTuple):
    right: float
    asked: int

    @classmethod
    def of(cls, credits: Iterable[float | None]) -> "Score":
        counted = [earned for earned in credits if earned is not None]
        return cls(sum(counted), len(counted))


class Lesson:
    def __init__(self, questions: Sequence[Question], origin: Message) -> None:
        self.rounds = [Round(q, (None,) * len(q.choices)) for q in questions]
        self.origin = origin
        self.position = 0
        self.showing = False  # the current answer; every move hides it
        self.finished = False

    @property
    def current(self) -> Round:
        return self.rounds[self.position]

    def reveal(self) -> None:
        if not self.finished:
            self.showing = self.current.revealed = True

    def hide(self) -> None:
        self.showing = False

    def forward(self) -> None:
        """What a clicker's one button does."""
        if self.showing:
            self.next()
        else:
            self.reveal()

    def next(self) -> None:
        self.showing = False
        if self.position == len(self.rounds) - 1:
            self.finished = True
        elif not self.finished:
            self.position += 1

    def back(self) -> None:
        """From the summary, to the question at which the lesson ended."""
        if not self.finished:
            self.position = max(0, self.position - 1)
        self.showing = self.finished = False

    def finish(self) -> None:
        self.showing, self.finished = False, True

    @property
    def class_score(self) -> Score:
        return Score.of(each.credit_for(each.vote) for each in self.rounds)

    @property
    def models_score(self) -> Score:
        return Score.of(each.credit_for(each.verdict) for each in self.rounds)

    @property
    def missed(self) -> list[Round]:
        """Those that the class answered, without settling on the key."""
        return [each for each in self.rounds if each.credit_for(each.vote) not in (None, 1)]

    @property
    def due(self) -> list[Round]:
        """What the models should score now: this question, the next, and any left waiting."""
        ahead = [] if self.finished else self.rounds[self.position : self.position + 2]
        wanted = dict.fromkeys([*ahead, *(each for each in self.rounds if each.revealed)])
        return [each for each in wanted if each.awaits_models]


def deal(questions: Sequence[Question], length: int | None, shuffle: bool) -> list[Question]:
    """The questions for one lesson, none of them twice. Without a length, all."""
    distinct = list(dict.fromkeys(questions))
    dealt = (random.sample(distinct, len(distinct)) if shuffle else distinct)[:length]
    if not dealt:
        raise ClozeError("There is no question to teach.", "수업할 문항이 없습니다.")
    if len(dealt) > MOST_QUESTIONS:
        raise ClozeError(
            f"A lesson holds up to {MOST_QUESTIONS} questions, so filter them or pick a length.",
            f"한 수업은 {MOST_QUESTIONS}문항까지입니다. 조건으로 거르거나 문항 수를 고르세요.",
        )
    return dealt
