import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from engine import ClozeError, Question, Solution
from engine.evaluation.metrics import calibration_error, wilson
from engine.evaluation.report import measure
from engine.messages import Message
from engine.solution import Result, Skipped

QUESTION = Question("The ____ ran.", ("ox", "goat", "horse"), answer=0)


def solved(*results, skipped=()):
    return Solution(QUESTION, results, None, skipped)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 600), st.integers(1, 600))
def test_the_interval_is_wilsons(right, others):
    for correct in (right, right + others):
        expected = binomtest(correct, right + others).proportion_ci(method="wilson")
        assert wilson(correct, right + others) == pytest.approx([100 * end for end in expected])


def test_calibration_error_weighs_each_bins_gap():
    # Four at 95% of which three are right, and one at 55% that is right.
    error = calibration_error([0.95] * 4 + [0.55], [1, 1, 1, 0, 1])
    assert error == pytest.approx(0.8 * 0.2 + 0.2 * 0.45)
    assert calibration_error([1.0], [1]) == 0


def test_a_tie_of_k_earns_a_kth_and_seconds_add_up():
    scores = [(1, 0, 0), (0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)]
    report = measure(solved(Result("m", "full", each, seconds=2)) for each in scores)
    [measured] = report.measurements
    assert measured.accuracy == pytest.approx(100 * (1 + 1 / 2 + 1 / 3) / 5)
    assert (measured.questions, measured.seconds, measured.calibration_error) == (5, 10, None)


def test_the_stand_in_is_never_counted_as_combined():
    members = (Result("m", "full", (0, 0, 0)),)
    real = Result("combined", "combined", (9, 0, 0), members=members)
    stand_in = Result("combined", "combined", (0, 9, 0), members=members, stand_in=True)
    report = measure([solved(real), solved(stand_in)])
    figures = [(m.model, m.accuracy, round(m.calibration_error)) for m in report.measurements]
    assert figures == [("combined", 100, 0), ("combined-stand-in", 0, 1)]


def test_questions_that_a_model_left_out_are_counted():
    skipped = Skipped("m", Message("Too long."))
    left_out = [solved(skipped=(skipped,))] * 2
    assert measure([solved(Result("m", "full", (1, 0, 0))), *left_out]).skipped == {skipped: 2}
    with pytest.raises(ClozeError, match="Too long"):
        measure(left_out)
