import json
import math

import pytest

from engine import ClozeError, Question, Solver
from engine.combined import Blend, Member, install_blend, read_blends
from engine.models.catalogue import CATALOGUE

QUESTION = Question("The ____ ran.", ("horse", "ox"))


def members(result):
    return [member.model for member in result.members]


def test_the_score_is_the_weighted_sum_and_its_softmax_the_confidence(solver):
    answer = solver.solve(QUESTION, ["combined"]).answer
    assert answer.scores == (-5 / 2 - 11 / 4, -2 / 2 - 8 / 4)
    assert answer.confidence == pytest.approx(1 / (1 + math.exp(-2.25)))
    assert (members(answer), answer.stand_in) == (["bert-base", "rnn-bi"], False)
    assert not answer.close_call


def test_combined_runs_whatever_strategies_are_named(solver):
    assert solver.solve(QUESTION, ["combined"], ["head"]).answer.model == "combined"


def test_the_lstms_stand_in_for_missing_models_and_say_so(scorers, blends):
    answer = Solver(shipped_only=True).solve(QUESTION, ["combined"]).answer
    assert (members(answer), answer.stand_in) == (["rnn-bi"], True)
    assert answer.scores == (-11 / 8, -8 / 8)
    assert answer.close_call


def test_they_stand_in_only_for_the_question_that_needs_it(solver):
    questions = [QUESTION, Question("An unreadable ____.", QUESTION.choices)]
    solutions = solver.solve_many(questions, ["combined"])
    assert [solution.answer.stand_in for solution in solutions] == [False, True]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:50],
        lambda text: text.replace('"version": 1', '"version": 2'),
        lambda text: text.replace("0.5", "-0.5"),
        lambda text: text.replace("0.5", "NaN"),
        lambda text: text.replace("bert-base", "bert-bass"),
        lambda text: text.replace('"blank"', '"head"'),
        lambda text: json.dumps({"version": 1, "blends": {"en": [], "ko": []}}),
    ],
)
def test_a_damaged_config_costs_only_the_combined_answer(solver, blends, spoil):
    config = blends / "config.json"
    config.write_text(spoil(config.read_text()))
    solver.preload(["combined", "rnn-bi"])
    solution = solver.solve(QUESTION, ["combined", "rnn-bi"])
    assert solution.answer.model == "rnn-bi"
    assert "is damaged or from another version" in solution.skipped[0].reason
    with pytest.raises(ClozeError, match="damaged"):
        solver.solve(QUESTION, ["combined"])


def test_a_new_blend_never_displaces_the_stand_in(blends):
    for model, place in (("gpt2", 1), ("mbert", 5), ("rnn-uni", 1)):
        install_blend("en", Blend((Member(model, "blank", 1.0),)), place)
    english = read_blends(blends)["en"]
    assert [blend.members[0].model for blend in english] == ["gpt2", "mbert", "rnn-uni"]


def test_each_languages_last_shipped_blend_needs_no_download():
    for language, blends in read_blends(CATALOGUE["combined"].folders[0]).items():
        assert not any(CATALOGUE[member.model].base for member in blends[-1].members)
        assert all(language in CATALOGUE[m.model].languages for b in blends for m in b.members)
