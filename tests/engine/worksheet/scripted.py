"""A solver whose opinions the test dictates, so that no flag depends on trained weights."""

import math
import threading

from engine import Solver
from engine.solution import COMBINED, Result, Solution
from engine.solving.shelf import ModelStatus
from engine.tokens import Reading, Token


def member(question, model="large", unknown=(), window=None):
    """One model's result, with a token for each choice."""
    readings = tuple(
        Reading(filled, (Token(*filled.spans[0], 0, True, choice in unknown, 1.0),), window=window)
        for choice, filled in zip(question.choices, question.fillings, strict=True)
    )
    return Result(model, "blank", (0.0,) * len(readings), readings)


def solution(question, shares, members=None, stand_in=False):
    scores = tuple(map(math.log, shares))
    members = members or (member(question),)
    answer = Result(COMBINED, COMBINED, scores, members=members, stand_in=stand_in)
    return Solution(question, (answer,), answer)


class ScriptedSolver(Solver):
    """Choices in `likes` get nearly all the share. Work halts at a text that has `HALT` in it."""

    HALT = "slowly"

    def __init__(self, likes):
        super().__init__(shipped_only=True, listed_only=True)
        self.likes = set(likes)
        self.asked = []
        self.go_on = threading.Event()

    def solve_many(self, questions, models=None, strategies=None, stop=None, batch_size=16):
        for question in questions:
            while self.HALT in question.text and not self.go_on.wait(0.02):
                if stop and stop.is_set():
                    return
            self.asked.append(question)
            weights = [200 if choice in self.likes else 1 for choice in question.choices]
            yield solution(question, weights)

    def preload(self, names):
        """There is nothing to load."""

    def status(self, name):
        return ModelStatus("ready", 1.0)
