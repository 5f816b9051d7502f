"""What holds for any input. The examples are seeded, so each run tries the same ones."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.messages import ClozeError
from engine.questions import Question, Sheet, export, format_question, parse_question, read_pasted

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

WORDS = [
    "owl",
    "Hens",
    "비가",
    "a",
    "None",
    "007",
    "2",
    "B",
    "-ing",
    "=1",
    "@",
    "<b>",
    "isn't",
    "😀",
]
SIGNS = [*",;|/\\\"'{}~=#:%*()[]", "...", "//", "::", "&amp;", "\n", "a(n)", "이/가", "Ø"]
SYNTAX = [
    *["___", "( )", "---", "㉠", "\nA. ", "\nB. ", "\nC. ", " ① ", " ② ", "\n1. ", "\n2. ", "\n- "],
    *["\nAnswer: ", "정답 ", "\t", "\n\n", " .. ", "가: ", "Choose the word.", "\0", "\ud800", "²"],
]


def texts(pieces, **sizes):
    return st.lists(st.sampled_from([*pieces, " ", " ", " "]), **sizes).map("".join)


any_text = st.one_of(st.text(), texts(WORDS + SIGNS + SYNTAX * 3, max_size=30))


@st.composite
def questions(draw):
    phrase = st.tuples(texts(SIGNS, max_size=2), st.sampled_from(WORDS), texts(SIGNS, max_size=2))
    phrase = phrase.map("".join)
    blanks = draw(st.integers(1, 2))
    text = "The " + " ____ ".join(draw(phrase) for _ in range(blanks + 1))
    choice = st.lists(phrase, min_size=blanks, max_size=blanks).map(" .. ".join)
    choices = draw(st.lists(choice, min_size=2, max_size=5))
    with suppress(ClozeError):
        return Question(text, choices, draw(st.sampled_from([None, *range(len(choices))])))
    return Question("The ____.", ("owl", "hen"), 0)


@settings(seeded, max_examples=1500)
@given(any_text, st.none() | any_text)
def test_any_text_gives_a_sound_question_or_a_cloze_error(text, choices):
    with suppress(ClozeError):
        question = parse_question(text, choices)
        for filled in question.fillings:
            assert len(filled.spans) == question.blanks
            assert all(filled.text[start:end].strip() for start, end in filled.spans)
        assert Question(question.text, question.choices, question.answer) == question


@settings(seeded, max_examples=400)
@given(any_text, st.sampled_from(["a.txt", "a.csv", "a.jsonl"]))
def test_any_file_gives_rows_that_export_or_a_cloze_error(read, text, name):
    with suppress(ClozeError):
        sheet = read(text.encode(errors="replace"), name)
        assert all((row.question is None) != (row.fault is None) for row in sheet.rows)
        assert export(sheet, "csv").data


@settings(seeded, max_examples=300)
@given(questions())
def test_a_formatted_question_reads_back(question):
    assert parse_question(format_question(question)) == question


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl", "aiken", "gift"])
@settings(seeded, max_examples=60)
@given(st.lists(questions(), min_size=1, max_size=5))
def test_export_then_import_is_the_identity(read, format, listed):
    exported = export(Sheet.of(listed), format)
    left_out = {row.number for row in exported.left_out}
    kept = [question for number, question in enumerate(listed, start=1) if number not in left_out]
    if format != "aiken":
        assert kept == [q for q in listed if format != "gift" or q.answer is not None]
    if kept:
        assert [row.question for row in read(exported.data, "a" + exported.suffix).rows] == kept


def test_a_paste_of_nothing_is_an_error():
    with pytest.raises(ClozeError, match="No questions"):
        read_pasted(" \n")
