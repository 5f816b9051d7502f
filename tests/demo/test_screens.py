"""What the Solve tab sends while hub models download, load or fail. An LSTM plays their part."""

import threading
import time

import pytest
from bs4 import BeautifulSoup

from demo.solve.screens import screens
from demo.solve.view import View
from engine import ClozeError, Solver
from engine.models import hub, loading
from engine.models.catalogue import CATALOGUE
from engine.solution import Cell

VAN = ("The ___ barked at the van.", "man / dog* / car")


def last(solver, view, language="en"):
    return list(screens(solver, view, language, threading.Event()))[-1]


def settled(solver, view):
    while (screen := last(solver, view)).ask_again:
        time.sleep(0.05)
    return screen


def text(html):
    return " ".join(BeautifulSoup(str(html), "html.parser").get_text(" ").split())


@pytest.fixture(scope="module")
def lstm():
    return loading.load_scorer(CATALOGUE["rnn-bi"], None)


@pytest.fixture
def reads(monkeypatch, lstm):
    """Every model is the LSTM, and each reading that it is asked for is listed here."""
    calls = []

    class Counting:
        suggest = lstm.suggest

        def read(self, *arguments):
            calls.append(arguments)
            return lstm.read(*arguments)

    monkeypatch.setattr(loading, "load_scorer", lambda *_: Counting())
    return calls


@pytest.mark.parametrize("choices", [VAN[1], ""])
def test_a_download_shows_its_size_and_holds_nothing_up(monkeypatch, reads, choices):
    begun, finished = threading.Event(), threading.Event()

    def fetch(base, report):
        report(0.4)
        begun.set()
        finished.wait(60)

    monkeypatch.setattr(hub, "fetch", fetch)
    solver, view = Solver(), View(VAN[0], choices, ("rnn-bi", "gpt2"), ("full",))
    last(solver, view)
    begun.wait(60)
    meanwhile = last(solver, view)
    finished.set()
    assert meanwhile.ask_again
    assert "Downloading 551 MB, once only: 40%" in text(meanwhile.ranking)
    assert meanwhile.ranking.count("--share") * 2 == settled(solver, view).ranking.count("--share")


def test_a_model_that_fails_says_why_and_the_others_answer(monkeypatch, reads):
    def fetch(base, report):
        raise ClozeError("There is no network.")

    monkeypatch.setattr(hub, "fetch", fetch)
    shown = text(settled(Solver(), View(*VAN, ("rnn-bi", "gpt2"), ("full",))).ranking)
    assert "The pick of rnn-bi · full" in shown
    assert "There is no network." in shown


def test_another_strategy_view_or_language_recomputes_nothing(reads):
    solver = Solver()
    last(solver, View(*VAN, ("rnn-bi",), ("blank",)))
    view = View(*VAN, ("rnn-bi",), ("blank", "full", "partial"), Cell("rnn-bi", "partial"), True)
    assert "rnn-bi · partial" in text(last(solver, view, "ko").tokens)
    assert len(reads) == 1


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        (View("No gap.", "a / b", ("rnn-bi",), ("full",)), "빈칸"),
        (View(*VAN, (), ("full",)), "모델을 하나 이상"),
        (View(*VAN, ("rnn-bi",), ()), "전략을 하나 이상"),
        (View(VAN[0], "", ("combined",), ("full",)), "선택지의 순위만"),
    ],
)
def test_a_fault_replaces_the_results_in_the_visitors_language(view, cause):
    screen = last(Solver(shipped_only=True), view, "ko")
    assert cause in BeautifulSoup(str(screen.ranking), "html.parser").find(role="alert").text
    assert (screen.tokens, screen.charted) == ("", None)
