import json
from functools import partial

import openpyxl
import pytest

from engine.cli.console import Display
from tests.engine.worksheet.scripted import ScriptedSolver

SHEET = """\
문제,보기1,보기2,보기3,정답,비고
신문을 ___.,자요,읽어요,입어요,①,=1+1
빈칸이 없어요.,가,나,다,1,
She is walk___ home.,-ing,-ed,-s,1,
Birds ___.,vote,drive,fly,,
"""


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text(SHEET, encoding="cp949")
    return path


@pytest.fixture
def check(monkeypatch, run_cloze):
    """Gives the exit status, standard output and standard error."""
    monkeypatch.setattr(Display, "solver", lambda _: ScriptedSolver(["읽어요", "-ing", "fly"]))
    return partial(run_cloze, "check")


def test_json_has_every_row_in_the_sheet_s_order(check, sheet):
    status, output, notes = check(sheet, "--json")
    rows = [
        (q["row"], q["flags"], q["key"], q["proposal"]) for q in json.loads(output)["questions"]
    ]
    assert rows == [
        (2, ["wrong-key"], 0, None),
        (3, ["not-judged"], None, None),
        (4, [], 0, None),
        (5, [], None, 2),
    ]
    assert status == 0
    assert "the key in “정답”" in notes


def test_the_table_shows_completed_sentences_and_promises_nothing(check, sheet):
    _, output, _ = check(sheet)
    for text in ("신문을 자요.", "신문을 읽어요.", "Birds fly.", "No flag does not mean correct"):
        assert text in output


def test_out_keeps_the_cells_as_text_and_adds_the_flags(check, sheet, tmp_path):
    check(sheet, "--out", tmp_path / "checked.xlsx")
    tab = openpyxl.load_workbook(tmp_path / "checked.xlsx").active
    rows = [[cell or "" for cell in cells] for cells in tab.iter_rows(values_only=True)]
    assert [",".join(cells[:6]) for cells in rows] == SHEET.splitlines()
    assert [cells[6] for cells in rows] == ["Flag", "wrong-key", "not-judged", "", ""]
    assert tab["F2"].data_type == "s"


def test_rows_that_a_quiz_site_cannot_take_are_named(check, sheet, tmp_path):
    _, _, notes = check(sheet, "--out", tmp_path / "quiz.gift")
    assert "Left out of quiz.gift, row 3" in notes
    assert "row 5: A quiz site needs a key" in notes


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("sheet.csv", "would overwrite the input"),
        ("alias.csv", "would overwrite the input"),
        ("missing/checked.csv", "cannot be written"),
        ("checked.pdf", "shows no format"),
    ],
)
def test_a_bad_target_is_refused_before_the_check(check, sheet, monkeypatch, out, cause):
    monkeypatch.chdir(sheet.parent)
    (sheet.parent / "alias.csv").hardlink_to(sheet)
    status, output, error = check(sheet, "--out", out)
    assert (status, output, len(error.splitlines())) == (2, "", 1)
    assert cause in error
    assert sheet.read_text(encoding="cp949") == SHEET
