import numpy as np
import pytest
from scipy.special import softmax

from engine.evaluation.calibration import cross_validate, fit_weights
from engine.evaluation.metrics import calibration_error


def drawn(weights, count, scales=1.0):
    """Questions of two to five choices, whose keys follow the softmax of the weighted scores."""
    random = np.random.default_rng(0)
    shapes = [(random.integers(2, 6), len(weights)) for _ in range(count)]
    tables = [random.normal(size=shape) * scales - random.uniform(0, 99) for shape in shapes]
    return tables, [random.choice(len(table), p=softmax(table @ weights)) for table in tables]


def test_the_true_weights_are_found_whatever_the_members_scales():
    weights = [2.0, 0.03]
    assert fit_weights(*drawn(weights, 4000, [1, 30])) == pytest.approx(weights, rel=0.1)


def test_a_few_wrong_keys_do_not_make_the_blend_timid():
    tables, keys = drawn([8.0], 4000)
    keys[::60] = [table.argmin() for table in tables[::60]]
    assert fit_weights(tables, keys) == pytest.approx([8.0], rel=0.15)


def test_a_misleading_or_constant_member_gets_no_weight():
    tables, keys = drawn([1.0, -1.0, 0.0], 500, [1, 1, 0])
    assert fit_weights(tables, keys)[1:] == pytest.approx([0, 0])


def test_weights_stay_finite_when_every_question_is_easy():
    [weight] = fit_weights([np.array([[1.0], [-1.0]])] * 50, [0] * 50)
    grid = np.linspace(0, 10, 10_001)
    losses = -50 * np.log(0.98 / (1 + np.exp(-2 * grid)) + 0.01) + 0.05 * grid**2
    assert weight == pytest.approx(grid[losses.argmin()], abs=0.01)


def test_cross_validated_confidence_is_honest():
    trials = cross_validate(*drawn([2.0, 0.5], 2000))
    assert calibration_error(*zip(*trials, strict=True)) < 0.04


def test_cross_validation_never_sees_the_question_that_it_answers():
    # Each question has a member that knows its key alone, which fitting would exploit.
    tables = [np.stack([np.eye(20)[number], np.zeros(20)]) for number in range(20)]
    assert cross_validate(tables, [0] * 20) == [(0.5, 0.5)] * 20
