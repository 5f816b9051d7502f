"""Exports keep the user's rows, and load again unchanged."""

# A sample is easier to read on one line, however long.
# ruff: noqa: E501

import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from bs4 import BeautifulSoup
from openpyxl.styles import Font

from engine.messages import ClozeError
from engine.questions import Question, Sheet, export, format_for, read_pasted

CSV = """Unit 3,,,,,
No,문제,보기1,보기2,정답,Unit
1,1. The owl ___.,hunt,hunts,1,birds

2,No gap here.,x,y,1,
3,비가 ( ).,와요,자요,①,날씨
"""
OWL = Question("The owl ____.", ("hunt", "hunts"), 1)
RAIN = Question("가: 비가 ____?\n나: 네.", ("와요", "자요"), 0)
FORMULAS = Question("=1+1 is ____.", ("-ing", "+2", "@home", "=A1", "'=A1"), 0)


def cells(exported):
    if exported.suffix == ".csv":
        return list(csv.reader(io.StringIO(exported.data.decode("utf-8-sig"))))
    tab = openpyxl.load_workbook(io.BytesIO(exported.data)).active
    return [[value or "" for value in row] for row in tab.iter_rows(values_only=True)]


def reload(read, exported):
    return read(exported.data, "again" + exported.suffix)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_table_keeps_its_rows_and_gains_corrections_and_columns(read, format):
    sheet = read(CSV)
    sheet = sheet.corrected(sheet.rows[0], OWL)
    sheet = sheet.corrected(sheet.rows[2], replace(sheet.rows[2].question, answer=1))
    exported = export(sheet, format, {"Flag": ["wrong-key", "", ""]})
    assert cells(exported) == [
        ["Unit 3", "", "", "", "", "", ""],
        ["No", "문제", "보기1", "보기2", "정답", "Unit", "Flag"],
        ["1", "1. The owl ___.", "hunt", "hunts", "2", "birds", "wrong-key"],
        ["", "", "", "", "", "", ""],
        ["2", "No gap here.", "x", "y", "1", "", ""],
        ["3", "비가 ( ).", "와요", "자요", "②", "날씨", ""],
    ]
    again = export(reload(read, exported), format, {"Flag": ["", "", "give-away"]})
    assert [row[6:] for row in cells(again)[1:]] == [["Flag"], [""], [""], [""], ["give-away"]]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "I ___.,x,y,A\nYou ___.,x,y,B\n",
        "I ___.,x,y\nYou ___.,x,y\n",
        "Satz,Eins,Zwei,Lösung\nI ___.,x,y,A\nYou ___.,x,y,B\n",
        "Question,A,B,Level\nI ___.,x,y,1\nYou ___.,x,y,2\n",
        "Question,A,B,Key\nI ___.,x,y,0\nYou ___.,x,y,1\n",
        "Question,A,B,Key\nI ___.,x,y,x\nYou ___.,x,y,y\n",
        "Question,A,B,Key\nWell, I ___.,x,y,A\nYou ___.,x,y,B\n",
        "Question,Choices,Key\nI ___.,x / y,A\nYou ___.,x / y,B\n",
        "Question\nI (x / y).\nYou (x / y).\n",
        "Question,Answer,Wrong 1\nI ___.,x,y\nYou ___.,y,x\n",
        "I ___.\nA. x\nB. y\n\nNo gap.\nA. x\nB. y\n",
    ],
)
def test_a_correction_in_any_layout_loads_again(read, text, format):
    sheet = read(text, "sheet.csv" if "," in text or "Question" in text else "sheet.txt")
    sheet = sheet.corrected(sheet.rows[0], Question("We ____, too.", ("a", "b", "c"), 2))
    exported = export(
        sheet, format, {"Flag": ["?"] * len(sheet.rows), "Reason": ["A"] * len(sheet.rows)}
    )
    assert [r.question for r in reload(read, exported).rows] == [r.question for r in sheet.rows]


def test_a_correction_leaves_the_old_sheet_for_undo(read):
    sheet = read(CSV)
    mended = sheet.corrected(sheet.faults[0], OWL)
    assert (len(sheet), len(mended), mended.faults) == (2, 3, ())


def test_a_workbook_keeps_its_look_and_its_other_tabs(read, workbook):
    def style(book):
        book["Quiz"]["A1"].font = Font(italic=True)

    rows = [["Question", "A", "B", "Key", "Points"], ["The owl ___.", "hunt", "hunts", "A", 2]]
    sheet = read(workbook(style, Notes=[["Hello"]], Quiz=rows), "quiz.xlsx")
    data = export(sheet.corrected(sheet.rows[0], OWL), "xlsx", {"Flag": ["x"]}).data
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert (book["Notes"]["A1"].value, book["Quiz"]["A1"].font.italic) == ("Hello", True)
    assert [cell.value for cell in book["Quiz"][2]] == [*rows[1][:3], "B", 2, "x"]


def test_several_tabs_go_into_one_csv(read, workbook):
    one = [["Question", "A", "B", "Key"], [OWL.text, *OWL.choices, "B"]]
    two = [["Key", "Question", "A", "B"], ["A", RAIN.text, *RAIN.choices]]
    sheet = read(workbook(One=one, Two=two), "quiz.xlsx")
    assert list(reload(read, export(sheet, "csv"))) == [OWL, RAIN]


def test_text_never_becomes_a_formula(read):
    sheet = Sheet.of([FORMULAS])
    as_csv, as_xlsx = (export(sheet, format, {"Reason": ["=B2"]}) for format in ("csv", "xlsx"))
    assert as_csv.data.startswith(b"\xef\xbb\xbf")
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells(as_csv)[1])
    tab = openpyxl.load_workbook(io.BytesIO(as_xlsx.data)).active
    assert {cell.data_type for cell in tab[2] if cell.value} == {"s"}
    assert list(reload(read, as_csv)) == list(reload(read, as_xlsx)) == [FORMULAS]


def test_aiken_and_gift_as_moodle_spells_them():
    sheet = Sheet.of([Question("A=B: it ____ so.", ("is", "are~"), 0, id="q1"), OWL])
    assert (
        export(sheet, "aiken")
        .data.decode()
        .startswith("A=B: it ____ so.\nA. is\nB. are~\nANSWER: A\n\n")
    )
    assert export(sheet, "gift").data.decode() == (
        "::q1::[plain]A\\=B\\: it {=is ~are\\~} so.\n\n[plain]The owl {~hunt =hunts}.\n\n"
    )


def test_what_a_quiz_format_cannot_take_is_listed(read):
    sheet = read_pasted(
        "No gap.\nA. x\nB. y\n\nI ___.\nA. x\nB. y\n\n가: 비가 ( )?\n나: 네.\n① 와요 ② 자요\n정답: ①"
    )
    aiken, gift = export(sheet, "aiken"), export(sheet, "gift")
    causes = ["no blank", "needs a key", "line break"]
    assert all(cause in row.fault for cause, row in zip(causes, aiken.left_out, strict=True))
    assert [row.number for row in gift.left_out] == [1, 5]
    assert list(reload(read, gift)) == [RAIN]


def test_the_student_copy_does_not_depend_on_the_keys():
    other_keys = [
        replace(OWL, answer=0, details={"explanation": "It agrees."}),
        replace(RAIN, answer=None),
    ]
    assert export(Sheet.of([OWL, RAIN]), "student") == export(Sheet.of(other_keys), "student")


def test_the_printed_page_has_the_questions_then_the_keys():
    markup = Question("Use <b> for ____ & more.", ("<script>", "bold"))
    page = BeautifulSoup(export(Sheet.of([OWL, RAIN, markup]), "print").data, "html.parser")
    copy, keys = page.find_all("section")
    assert (
        copy.find_all("li")[2].get_text(" ", strip=True) == "Use <b> for & more. A <script> B bold"
    )
    assert [item.text for item in keys.find_all("li")] == ["B hunts", "① 와요", "no key given"]


def test_a_file_name_picks_the_format():
    assert [format_for(name) for name in ("a.XLSX", "a.txt", "a.html")] == [
        "xlsx",
        "aiken",
        "print",
    ]
    with pytest.raises(ClozeError, match=r"end it in \.xlsx"):
        format_for("a.pdf")
