from dataclasses import replace

import pytest

from engine import ClozeError
from engine.evaluation.records import paper_figure, read_paper, read_results, record_results
from engine.evaluation.report import Measurement
from engine.evaluation.tables import PAGE, refreshed

MEASURED = Measurement("gpt2", "full", 200, 50.0, 43.14, 56.86, 4.0, None)


def test_a_new_figure_replaces_only_its_own_older_one(tmp_path):
    path = tmp_path / "results.json"
    record_results([MEASURED, replace(MEASURED, strategy="blank")], "sat", path)
    record_results([MEASURED], "msr-test", path)
    record_results([replace(MEASURED, accuracy=60.0)], "sat", path)
    assert [(r.set, r.strategy, r.accuracy) for r in read_results(path)] == [
        ("msr-test", "full", 50),
        ("sat", "blank", 50),
        ("sat", "full", 60),
    ]


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2, "results": []}', '{"version": 1}'])
def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, text):
    path = tmp_path / "results.json"
    path.write_text(text)
    with pytest.raises(ClozeError, match="not a results file of version 1"):
        record_results([MEASURED], "sat", path)
    assert path.read_text() == text


def test_a_table_puts_the_papers_figure_beside_ours(tmp_path):
    record_results([MEASURED], "sat", tmp_path / "results.json")
    [record] = read_results(tmp_path / "results.json")
    page = refreshed("Above\n<!-- results -->\nold\n<!-- end of results -->\nBelow", [record])
    assert "| `gpt2` | `full` | 50.0 | 43.1–56.9 | 38.16 | 0.020 |" in page
    assert "The paper's best is 80.92" in page
    assert (page[:5], "old" in page, page[-5:]) == ("Above", False, "Below")
    assert paper_figure(replace(record, set="worksheet")) is None


def test_the_papers_topik_figures_are_marked_as_those_of_another_set():
    assert {figure.set for figure in read_paper() if not figure.same_set} == {
        "topik-dev",
        "topik-test",
    }


def test_the_manuals_tables_are_fresh(pytestconfig):
    page = (pytestconfig.rootpath / PAGE).read_text(encoding="utf-8")
    assert "<!-- results -->\n" in page
    assert page == refreshed(page, read_results()), "run: python -m engine.evaluation.tables"
