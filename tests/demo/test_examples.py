"""Each teaching example does on the shipped LSTMs what its note says."""

import re

import pytest

from demo.solve.examples import examples
from engine import Solver

EXAMPLES = examples()
CLAIMS = [
    pytest.param(example.question, claim, id=" ".join((name, *claim.cell, claim.outcome)))
    for name, example in EXAMPLES.items()
    for claim in example.claims
]
HOLDS = {
    "right": lambda result, key: result.pick == key,
    "wrong": lambda result, key: key not in result.best,
    "tie": lambda result, key: result.pick is None,
    "unknown": lambda result, key: any(
        token.unknown and token.in_choice for reading in result.readings for token in reading.tokens
    ),
}


@pytest.fixture(scope="module")
def solver():
    return Solver(shipped_only=True)


@pytest.mark.parametrize(("question", "claim"), CLAIMS)
def test_the_claim_holds(solver, question, claim):
    (result,) = solver.solve(question, [claim.cell.model], [claim.cell.strategy]).results
    assert HOLDS[claim.outcome](result, question.answer), result.scores


def test_there_are_enough_in_each_language():
    languages = [example.question.language for example in EXAMPLES.values()]
    assert len(languages) >= 20
    assert min(languages.count("en"), languages.count("ko")) >= 6


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_an_example_is_labelled_translated_and_reads_back_from_the_boxes(example):
    assert example.question.details["source"] == "model-written"
    assert re.search("[가-힣]", example.title.korean)
    assert re.search("[가-힣]", example.note.korean)
    assert example.view.read() == example.question


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_a_note_names_only_models_that_have_a_claim(example):
    named = re.findall(r"rnn(?:-[a-z]+)+", f"{example.note} {example.note.korean}")
    assert set(named) <= {claim.cell.model for claim in example.claims}
