"""Spreadsheets, as people and Excel save them."""

# A sample is easier to read on one line, however long.
# ruff: noqa: E501

import datetime
import io
import zipfile

import pytest

from engine.messages import ClozeError
from engine.questions import Question, read_pasted, read_questions

OWL = Question("At night, the owl ____.", ("hunt", "hunts", "hunting"), 1)
RAIN = Question("비가 ____ 우산을 써요.", ("와도", "오려고", "와서"), 2)
HEADER = "Question,A,B,C,Answer\n"
BODY = '"At night, the owl ___.",hunt,hunts,hunting,B\n비가 ( ) 우산을 써요.,와도,오려고,와서,C\n'
CSV = HEADER + BODY
ROWS = [
    ["Question", "A", "B", "C", "Answer"],
    ["At night, the owl ___.", "hunt", "hunts", "hunting", 2],
    ["비가 ( ) 우산을 써요.", "와도", "오려고", "와서", 3],
]


def delimited(delimiter, rows=ROWS):
    return "".join(delimiter.join(map(str, row)) + "\r\n" for row in rows)


def keyed(*keys, choices="red,green,blue"):
    return HEADER + "".join(f"Car {n} is ___.,{choices},{key}\n" for n, key in enumerate(keys))


def answers(sheet):
    return [row.question.answer if row.question else "fault" for row in sheet.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("name", ["sheet.csv", "SHEET.TSV", "sheet.txt"])
@pytest.mark.parametrize("text", [CSV, delimited(";"), delimited("\t"), delimited(" | ")])
def test_encodings_and_delimiters(read, text, name, encoding):
    sheet = read(text, name, encoding)
    assert (list(sheet), sheet.faults) == ([OWL, RAIN], ())


@pytest.mark.parametrize(
    ("row", "encoding"),
    [
        ("The owl ___.,hunt,hunts,hunting,②", "cp949"),
        ("It isn’t ___.,hunt,hunts,hunting,B", "cp949"),
        ("It isn’t ___ at the café.,hunt,hunts,hunting,B", "cp1252"),
        ("저는 똠양꿍을 정말 좋아해서 자주 ___.,입어요,먹어요,읽어요,2", "cp949"),
    ],
)
def test_a_few_special_characters_survive_a_legacy_encoding(read, row, encoding):
    assert read(HEADER + row, encoding=encoding).questions == read(HEADER + row).questions


@pytest.mark.parametrize(
    "header",
    [
        *["QUESTION,a,b,c,ANSWER", " Sentence , Option A , Option B , Option C , Correct answer "],
        *["text,choice_1,choice_2,choice_3,key", "Q,C1,C2,C3,A", "Stem,(A),(B),(C),Key (A-C)"],
        *[
            "문제,보기1,보기2,보기3,정답",
            "문항,①,②,③,답",
            "지문,선택지 1,선택지 2,선택지 3,정답 번호",
        ],
        *["Question,Answer 1,Answer 2,Answer 3,Correct", "Satz,Erste,Zweite,Dritte,Lösung"],
        *["Question,Option,Option,Option,Answer", "Question,Options,,,Answer", ""],
    ],
)
def test_headers(read, header):
    sheet = read(f"{header}\n{BODY}")
    assert (list(sheet), sheet.faults) == ([OWL, RAIN], ())
    assert [row.number for row in sheet.rows] == [2, 3]


@pytest.mark.parametrize("header", [HEADER, ""])
@pytest.mark.parametrize(
    "above", ["Unit 3 quiz\n", "Unit 3 quiz,,,,\n,,,,\n", "sep=,\n", "Name: ______,,,,\n\n"]
)
def test_titles_and_empty_rows(read, above, header):
    sheet = read(above + header + BODY.replace("\n", "\n,,,,\n"))
    first = (above + header).count("\n") + 1
    assert (list(sheet), sheet.faults) == ([OWL, RAIN], ())
    assert [row.number for row in sheet.rows] == [first, first + 2]


@pytest.mark.parametrize(
    "text",
    [
        'Key,Level,C,B,A,Question\nB,1,hunting,hunts,hunt,"At night, the owl ___."',
        'Question,Sentence,A,B,C,Answer\n1,"1. At night, the owl ___.",A. hunt,B. hunts,C. hunting,B',
        'Question,Choices,Answer\n"At night, the owl ___.",hunt / hunts / hunting,hunts',
        'Question,Choices,Answer\n"At night, the owl ___.","[""hunt"", ""hunts"", ""hunting""]",B',
        'Question,Answer\n"At night, the owl ___.\nA. hunt\nB. hunts\nC. hunting",B',
        'Question,Answer\n"At night, the owl (hunt / hunts / hunting).",2',
        'Question,A,B,C,D,E,Answer\n"At night, the owl ___.",hunt,hunts,hunting,,,B',
        '7,"At night, the owl ___.",hunt,hunts,hunting,②,unit 3',
        '"At night, the owl ___.",B,hunt,hunts,hunting',
        'Question,option0,option1,option2,label\n"At night, the owl ___.",hunt,hunts,hunting,1',
        'Q,a,b,c,ans\n"At night, the owl ___.","At night, the owl hunt.",'
        '"At night, the owl hunts.","At night, the owl hunting.",b',
    ],
)
def test_other_layouts(read, text):
    assert [row.question for row in read(text).rows] == [OWL]


def test_a_right_answer_with_distractors_does_not_always_come_first(read):
    sheet = read("Sentence,Answer,Distractor 1,Distractor 2\nOwls ___.,hunt,bark,moo\n")
    assert list(sheet) == [Question("Owls ____.", ("bark", "hunt", "moo"), 1)]


def test_other_columns_become_details_and_never_the_key(read):
    sheet = read("No,Question,A,B,Level,Model's answer\nq7,Owls ___.,hunt,moo,2,B\n")
    (question,) = sheet
    assert (question.id, question.answer) == ("q7", None)
    assert question.details == {"Level": "2", "Model's answer": "B"}
    assert "there is no key" in sheet.notes[0]


def test_of_two_columns_named_like_a_key_the_one_that_names_choices_is_taken(read):
    assert answers(read("Question,A,B,Label,Answer\nI ___.,x,y,verbs,B\nWe ___.,x,y,verbs,\n")) == [
        1,
        None,
    ]


def test_a_question_about_questions_is_not_a_header(read):
    assert answers(read(HEADER + "I know the ... now.,question,answer,text,B\n")) == [1]


def test_choices_stay_text(read):
    (question,) = read("Q,A,B,C,D,E,F,Key\nIt is ___.,None,NA,007,1.50,TRUE,-ing,007\n")
    assert (question.choices, question.answer) == (("None", "NA", "007", "1.50", "TRUE", "-ing"), 2)


def test_keys_may_be_written_in_any_way(read):
    keys = ["B", "b", "(B)", "2", "2.0", "②", "2번", "green", "GREEN", "B. green", "Option B", ""]
    assert answers(read(keyed(*keys))) == [1] * 11 + [None]


@pytest.mark.parametrize(
    ("keys", "expected", "note"),
    [
        ((1, 2, 3), [0, 1, 2], "from 1, so 2 means choice B."),
        ((0, 1, 2), [0, 1, 2], "from 0, so 2 means choice C."),
        ((1, 2, 2), [0, 1, 1], "if they count from 0, write them as letters"),
        ((0, 2, 3), ["fault", 1, 2], "if they count from 0"),
    ],
)
def test_numeric_keys_are_never_shifted_in_silence(read, keys, expected, note):
    sheet = read(keyed(*keys))
    assert answers(sheet) == expected
    assert note in sheet.notes[-1]


def test_the_counting_can_be_given(read):
    assert answers(read(keyed(1, 2), keys_from=0)) == [1, 2]


def test_a_key_that_reads_two_ways_follows_its_column(read):
    assert answers(read(keyed("a", "c", choices="the,a,an"))) == [0, 2]
    assert answers(read(keyed("a", "an", choices="the,a,an"))) == [1, 2]
    assert "could mean choice A or choice B" in read(keyed("a", choices="the,a,an")).faults[0].fault


def test_a_bad_row_is_reported_and_the_others_go_on(read):
    bad = {
        "No gap here.,x,y,z,A": "no blank",
        "I ___.,x,,,A": "only one choice",
        "I ___.,x,,z,A": "Choice B is empty",
        "I ___.,x,y,x,A": "duplicate",
        "I ___.,x,y,z,F": "is not one of",
        "Well, I ___.,x,y,z,A": "more cells than the header",
        "I ___.,x,#NAME?,z,A": "formula",
        ",x,y,z,A": "empty",
        "very " * 40_000 + "___.,x,y,z,A": "too long",
    }
    sheet = read(HEADER + "\n".join(bad) + "\n" + BODY)
    assert list(sheet) == [OWL, RAIN]
    assert [row.number for row in sheet.faults] == list(range(2, 2 + len(bad)))
    assert all(cause in row.fault for cause, row in zip(bad.values(), sheet.faults, strict=True))


@pytest.mark.parametrize("first", ["The owl hunts.,x,y,z,", "Owls,x,y,z,A"])
def test_a_first_row_without_a_blank_is_not_taken_for_a_header(read, first):
    assert answers(read(f"{first}\n{BODY}")) == ["fault", 1, 2]


def test_a_stray_quotation_mark_swallows_no_rows(read):
    sheet = read(HEADER + '"Stop! he ___.,said,say,says,A\n"Go" he ___.,said,say,says,A\n' + BODY)
    assert [q.text for q in sheet] == ['"Stop! he ____.', '"Go" he ____.', OWL.text, RAIN.text]


def test_a_repeated_header_starts_a_new_table(read):
    sheet = read(CSV + 'Key,Question,A,B,C\nB,"At night, the owl ___.",hunt,hunts,hunting\n')
    assert (list(sheet), sheet.faults) == ([OWL, RAIN, OWL], ())


@pytest.mark.parametrize("rows", [ROWS, ROWS[1:]])
def test_pasted_cells(rows):
    assert list(read_pasted(delimited("\t", rows))) == [OWL, RAIN]


def test_a_code_fence_and_a_stray_control_character_are_ignored(read):
    sheet = read("```csv\n" + CSV.replace("owl", "owl\0") + "```\n")
    assert [row.question for row in sheet.rows] == [OWL, RAIN]


def test_a_pasted_markdown_table():
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in ROWS]
    text = "\n".join(["```", lines[0], "|---|:-:|---|---|---|", *lines[1:], "```"])
    assert [row.question for row in read_pasted(text).rows] == [OWL, RAIN]


def test_a_workbook_with_a_title_and_a_margin(read, workbook):
    rows = [["Quiz"], [], *([None, *row] for row in ROWS)]
    sheet = read(workbook(Quiz=rows), "quiz.xlsx")
    assert [(row.place, row.question) for row in sheet.rows] == [("row 4", OWL), ("row 5", RAIN)]


def test_every_visible_tab_is_read(read, workbook):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    data = workbook(hide, About=[["By Ms Kim"]], One=ROWS[:2], Old=ROWS, Two=[ROWS[0], ROWS[2]])
    sheet = read(data, "quiz.xlsx")
    assert [(r.place, r.question) for r in sheet.rows] == [
        ("One, row 2", OWL),
        ("Two, row 2", RAIN),
    ]
    assert "“About” has no sentences" in sheet.notes[-1]


def test_workbook_cells_read_as_excel_shows_them(read, workbook):
    def style(book):
        for cell, form in (("B2", "000"), ("C2", "0%"), ("D2", '"$"#,##0.00')):
            book.active[cell].number_format = form

    row = ["It is ___.", 7, 0.5, 1200, 3.0, True, datetime.date(2020, 5, 3), datetime.time(9, 30)]
    (question,) = read(workbook(style, Quiz=[["Question", *"ABCDEFG"], row]), "quiz.xlsx")
    assert question.choices == ("007", "50%", "$1,200.00", "3", "TRUE", "2020-05-03", "09:30")


def test_msr_keys_are_found_in_the_file_beside_it(tmp_path):
    questions = 'id,question,a),b),c)\n7,"At night , the owl _____ .",hunt,hunts,hunting\n'
    (tmp_path / "testing_data.csv").write_text(questions)
    assert read_questions(tmp_path / "testing_data.csv").questions[0].answer is None
    (tmp_path / "test_answer.csv").write_text("id,answer\n6,a\n7,b\n")
    assert list(read_questions(tmp_path / "testing_data.csv")) == [OWL]
    assert list(read_questions(tmp_path / "test_answer.csv")) == [OWL]


def zipped(content):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", lambda: "", "No questions"),
        ("a.csv", lambda: HEADER, "No questions"),
        ("a.csv", lambda: "name,age\nAnn,9\n", "No questions"),
        ("a.xlsx", lambda: CSV, "damaged"),
        ("a.xlsx", lambda: zipped("<a"), "damaged"),
        ("a.docx", lambda: zipped(""), "not a kind of file"),
        ("a.png", lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a kind of file"),
        ("a.csv", lambda: b"x" * 10_000_001, "10,000,000 bytes"),
        ("a.csv", lambda: keyed(*"A" * 10_001), "10,000 questions"),
        ("a.txt", lambda: "I ___.\nA. x\nB. y\n\n" * 10_001, "10,000 questions"),
        ("a.jsonl", lambda: "{}\n" * 10_001, "10,000 questions"),
        ("a.txt", lambda: "\n" * 200_001, "200,000 lines"),
        ("a.csv", lambda: HEADER + "x," * 201, "200 columns"),
        ("a.xlsx", lambda: zipped('<mergeCell ref="A1:XFD1048576"/>'), "2,000,000 cells"),
        ("a.xlsx", lambda: zipped(" " * 50_000_001), "when unpacked"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, name, content, cause):
    with pytest.raises(ClozeError, match=cause):
        read(content(), name)


def test_a_missing_file_and_a_folder_say_why(tmp_path):
    with pytest.raises(ClozeError, match=r"no file .* msr-test"):
        read_questions(tmp_path / "absent.csv")
    with pytest.raises(ClozeError, match="cannot be read"):
        read_questions(tmp_path)
