"""Many questions in one text: as typed, Aiken, GIFT and JSON Lines."""

# A sample is easier to read on one line, however long.
# ruff: noqa: E501

import json
import random
from pathlib import Path

import pytest

from engine.questions import Question, parse_question, read_pasted

OWL = Question("The owl ____ at night.", ("hunts", "hunt"), 0)
HEN = Question("Hens ____ eggs.", ("lays", "lay"), 1)


def outline(sheet):
    return [(row.number, row.question or row.fault[:24]) for row in sheet.rows]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n\n", "\n-----\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    "form",
    [
        "{text}\nA. {a}\nB. {b}\nANSWER: {letter}",
        "{n}. {text}\n\n   a) {a}\n   b) {b}\n\nAnswer: {letter}\nExplanation: it agrees.\nThat is all.",
        "{n}. {text}\n1. {a}\n2. {b}\nKey: {n}",
        "{n}) {text}\n1) {a} 2) {b}\nKey: {n}",
        "{n}. (2점)\n{text}\n① {a} ② {b}\n정답: {n}",
        "{n}.\t{text}\nA.\t{a}\tB.\t{b}\nAnswer:\t{letter}",
        "Question {n}\nChoose the best word.\n{text}\n(A) {a}\n(B) {b}\nAnswer: {letter}",
        "### Question {n}\n{text}\n- **A)** {a}\n- **B)** {b}\n\n**Answer: {letter}**",
        "{text}\n{a}\n{b}\nAnswer: {letter}",
        "{text}\n- {a}\n- {b}\nAnswer: {letter}",
        "{n}. {text} (A) {a} (B) {b} Answer: {letter}",
        "{text} ({a} / {b}) Answer: {letter}",
    ],
)
def test_questions_one_after_another(form, between):
    text = between.join(
        form.format(n=n, text=q.text, a=q.choices[0], b=q.choices[1], letter="AB"[q.answer])
        for n, q in enumerate((OWL, HEN), start=1)
    )
    assert [row.question for row in read_pasted(text).rows] == [OWL, HEN]


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_the_sample_pastes_reads_as_each_does_alone(seed):
    lines = (Path(__file__).parent / "pasted.jsonl").read_text(encoding="utf-8").splitlines()
    pastes = [case["input"] for case in map(json.loads, lines) if "filled" in case["expect"]]
    random.Random(seed).shuffle(pastes)
    rows = read_pasted("\n\n".join(pastes)).rows
    assert [row.question for row in rows] == [parse_question(paste) for paste in pastes]


@pytest.mark.parametrize("keys", ["Answer key\n1. A\n2. B\n", "Answers: 1-a, 2-b", "정답: 1.① 2.②"])
def test_a_worksheet_with_a_heading_and_its_keys_at_the_end(keys):
    sheet = read_pasted(
        "Unit 3 quiz\nName: ________  Date: ______\n\nChoose the correct word.\n\n"
        f"1. The owl (hunts / hunt) at night.\n2. Hens (lays / lay) eggs.\n\n{keys}"
    )
    assert [row.question for row in sheet.rows] == [OWL, HEN]
    assert [row.number for row in sheet.rows] == [6, 7]


@pytest.mark.parametrize(
    "pastes",
    [
        ["1. Owls hunt for\n-------\n(A) food\n(B) fed", "2. We met ___ May\n10.\n(A) on\n(B) in"],
        [
            "눈이 ( ).\n① 와요 ② 가요",
            "오늘은 날씨가 춥습니다. 그래서\n옷을 ( ).\n① 입어요 ② 먹어요",
        ],
        [
            "I met ___.\nA. the mayor of\nLeeds\nB. him",
            "A: Hi.\nB: I ___.\nam / is",
            "A: You ___.\nare / is",
        ],
        ["9) I ___. A. am B. is", "1) A: Hi.\nB: I ___. A. am B. is"],
        ["I ___.\nam / is", "A: Hi.\nB: I ___.\nam / is", "You ___.\nA: am\nB: is\nC: are"],
        ["비.....와요.\n가 / 를", "눈.....와요.\n이 / 을"],
    ],
)
def test_wrapped_lines_stay_with_their_own_question(pastes):
    rows = read_pasted("\n".join(pastes)).rows
    assert [row.question for row in rows] == [parse_question(paste) for paste in pastes]


def test_a_bad_question_is_reported_at_its_line():
    sheet = read_pasted(
        "1. The owl hunts.\nA. x\nB. y\n\n2. I ___.\n\n3. I ___.\nA. x\nC. y\n"
        "4. No gap or choices.\n5. Hens ___ eggs.\nA. lays\n*B. lay\n"
    )
    assert outline(sheet) == [
        (1, "The sentence has no blan"),
        (5, "The question has no choi"),
        (7, "The choices' labels skip"),
        (10, "The sentence has no blan"),
        (11, HEN),
    ]


def test_gift(read):
    text = r"""// Birds
$CATEGORY: $course$/Birds

// question: 1
::owl:: The owl {
  =hunts # Yes
  // the wrong one
  ~hunt # No
} at night.

::truth:: Owls are birds. {T}

Hens _____ eggs. {~lays =lay}
Is 1 \= 1 \{or not\}\: {=yes\~ ~no\#}?

Write about owls. {}
"""
    sheet = read(text, "birds.gift")
    assert outline(sheet)[:4] == [
        (5, OWL),
        (11, "This GIFT question is no"),
        (13, HEN),
        (14, Question("Is 1 = 1 {or not}: ____?", ("yes~", "no#"), 0)),
    ]
    assert sheet.questions[0].id == "owl"
    assert [row.number for row in sheet.faults] == [11, 16]


def test_json_lines(read):
    sheet = read(
        '{"id": 7, "text": "The owl ____ at night.", "choices": ["hunts", "hunt"], "answer": 0,'
        ' "level": 1, "tags": ["bird", 2]}\n\n'
        '{"text": "broken\n[1]\n{"text": "I ___.", "choices": ["a"]}\n'
        '{"Question": "Hens ___ eggs.", "options": {"A": "lays", "B": "lay"}, "key": "B"}\n'
        '{"text": "It is ___.", "choices": [1.50, 1, 0], "answer": 1}\n',
        "birds.jsonl",
    )
    assert outline(sheet) == [
        (1, OWL),
        (3, "This line is not a JSON "),
        (4, "This line is not a JSON "),
        (5, "There is only one choice"),
        (6, HEN),
        (7, Question("It is ____.", ("1.50", "1", "0"), 1)),
    ]
    assert (sheet.questions[0].id, sheet.questions[0].details) == (
        "7",
        {"level": "1", "tags": '["bird", 2]'},
    )


@pytest.mark.parametrize(("keys", "expected", "first"), [((1, 1), [1, 1], 0), ((1, 2), [0, 1], 1)])
def test_json_keys_count_from_0_unless_they_cannot(read, keys, expected, first):
    records = [{"text": "I ___.", "choices": ["x", "y"], "answer": key} for key in keys]
    sheet = read(json.dumps(records, indent=2), "keys.json")
    assert [question.answer for question in sheet] == expected
    assert f"counting from {first}" in sheet.notes[0]
