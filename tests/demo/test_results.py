"""The Results tab draws what the results file holds, and nothing else."""

import pytest
from bs4 import BeautifulSoup

from demo.results import charts, drawing
from engine.evaluation.records import Record


def record(model, strategy, accuracy, seconds, set="msr-test", machine="a laptop"):
    low, high = accuracy - 4, accuracy + 3
    return Record(model, strategy, 100, accuracy, low, high, seconds, None, set, machine, "")


RECORDS = [
    record("rnn-bi", "blank", 50, 1),
    record("gpt2", "full", 55, 9),
    record("rnn-bi", "full", 60, 2),
    record("modernbert", "blank", 90, 20),
]


def test_bars_carry_the_recorded_accuracy_and_interval_best_model_first():
    figure = charts.draw_accuracy(RECORDS, "en")
    drawn = {
        name: (x - below, x, x + above)
        for bars in figure.select_traces({"type": "bar"})
        for name, x, below, above in zip(
            bars.y, bars.x, bars.error_x.arrayminus, bars.error_x.array, strict=True
        )
    }
    assert drawn == {f"{r.model} · {r.strategy}": (r.low, r.accuracy, r.high) for r in RECORDS}
    from_the_top = ["modernbert · blank", "rnn-bi · full", "rnn-bi · blank", "gpt2 · full"]
    assert list(figure.layout.yaxis.categoryarray[::-1]) == from_the_top


def test_the_papers_figure_stands_beside_its_counterpart_only():
    (paper,) = charts.draw_accuracy(RECORDS, "en").select_traces({"name": "the paper"})
    assert dict(zip(paper.y, paper.x, strict=True)) == {"rnn-bi · full": 72.0, "gpt2 · full": 44.04}


def test_each_machine_has_its_own_line_through_what_nothing_faster_matches():
    records = [*RECORDS, record("bert-base", "blank", 70, 0.5, machine="a server")]
    lines = charts.draw_speed(records, "en").select_traces({"mode": "lines"})
    assert [(line.x, line.y) for line in lines] == [
        ((0.01, 0.02, 0.2), (50, 60, 90)),
        ((0.005,), (70,)),
    ]
    assert "several machines" in drawing.draw_speed_heading(records, "en")


@pytest.mark.parametrize(
    ("name", "other_questions", "flattered"),
    [("msr-test", False, False), ("topik-test", True, False), ("topik-dev", True, True)],
)
def test_a_set_states_its_caveats(name, other_questions, flattered):
    heading = drawing.draw_accuracy_heading([record("mbert", "blank-joint", 40, 1, name)], "en")
    assert ("other questions" in heading, "flatters" in heading) == (other_questions, flattered)


def test_the_table_has_a_row_a_record():
    rows = BeautifulSoup(drawing.draw_table(RECORDS, "en"), "html.parser").select("tbody tr")
    assert len(rows) == len(RECORDS)
    assert [cell.text for cell in rows[1]][:6] == [
        "rnn-bi",
        "full",
        "60.0",
        "56.0–63.0",
        "0.020",
        "72.0",
    ]


def test_only_recorded_sets_are_offered_with_the_held_out_ones_first():
    records = [record("gpt2", "full", 50, 1, name) for name in ("mine", "msr-dev", "sat")]
    assert [name for _, name in drawing.set_choices(records, "ko")] == ["sat", "msr-dev", "mine"]
