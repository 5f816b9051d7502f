from benchmarks.precision import compare
from engine.solution import Result


def results(*scores):
    return [Result("model", "blank", each) for each in scores]


def test_changed_picks_are_counted_with_the_lead_that_they_overturned():
    exact = results((0, -5), (0, -0.25), (-0.1, 0), (-3, 0))
    rounded = results((0, -4), (-0.1, 0), (0, 0), (-2, 0))
    assert compare(exact, rounded, [0, 0, 1, 0]) == ["`model`", "75.0", "37.5", "2 of 4", "0.25"]
