"""Scorers whose losses can be worked out by hand, in place of every model in the catalogue."""

import re
from collections import defaultdict
from dataclasses import replace

import pytest

from engine import ClozeError, Solver
from engine.combined import Blend, Member, write_blends
from engine.models.catalogue import CATALOGUE
from engine.models.scorer import Suggestion
from engine.tokens import Part, Reading, Token


class Counting:
    """A word costs a nat for each of its letters."""

    def __init__(self):
        self.family = None
        self.loads = 0
        self.calls = []
        self.before_loading = lambda: None
        self.during_reading = lambda parts, pause: pause()

    def read(self, questions, parts, pause):
        self.calls.append((len(questions), parts))
        self.during_reading(parts, pause)
        texts = [sentences[0].text for sentences in questions]
        if self.family == "masked" and any("unreadable" in text for text in texts):
            raise ClozeError("This model cannot read that.")
        if self.family == "rnn":
            parts = Part.CHOICE | Part.CONTEXT
        return [[self._reading(each, parts) for each in sentences] for sentences in questions]

    def suggest(self, text, count):
        return [Suggestion("dog", 0.5)][:count]

    def _reading(self, sentence, parts):
        tokens = []
        for word, match in enumerate(re.finditer(r"\w+", sentence.text)):
            in_choice = any(start <= match.start() < end for start, end in sentence.spans)
            asked = parts & (Part.CHOICE | Part.JOINT if in_choice else Part.CONTEXT)
            loss = float(len(match[0])) if asked else None
            tokens.append(Token(*match.span(), word, in_choice, False, loss))
        return Reading(sentence, tuple(tokens), 1.0 if parts == Part.HEAD else None)


@pytest.fixture
def scorers(monkeypatch, tmp_path):
    scorers = defaultdict(Counting)

    def load(spec, base_folder):
        scorer = scorers[spec.name]
        scorer.family, scorer.loads = spec.family, scorer.loads + 1
        return scorer

    def fetch(base, report):
        for name, spec in CATALOGUE.items():
            if spec.base == base:
                report(0.25)
                scorers[name].before_loading()
        return tmp_path

    monkeypatch.setattr("engine.models.loading.load_scorer", load)
    monkeypatch.setattr("engine.models.hub.fetch", fetch)
    return scorers


@pytest.fixture
def blends(monkeypatch, tmp_path):
    """The folder of a combined answer with round weights."""
    english = (
        Blend((Member("bert-base", "blank", 0.5), Member("rnn-bi", "full", 0.25))),
        Blend((Member("rnn-bi", "full", 0.125),)),
    )
    write_blends(tmp_path, {"en": english, "ko": (Blend((Member("rnn-bi-ko", "full", 1.0),)),)})
    monkeypatch.setitem(CATALOGUE, "combined", replace(CATALOGUE["combined"], folders=(tmp_path,)))
    return tmp_path


@pytest.fixture
def solver(scorers, blends):
    return Solver()
