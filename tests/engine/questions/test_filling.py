"""What changes around a blank when a choice goes in."""

# A sample is easier to read on one line, however long.
# ruff: noqa: E501

import pytest

from engine.messages import ClozeError
from engine.questions import Question, fill


def spans(text, choice):
    filled = fill(text, choice)
    return [filled.text[start:end] for start, end in filled.spans]


AN = """owl, hour, honest man, honour, heir, umbrella, uncle, unusual day, unimportant day,
uninformed man, unidentified man, unassuming man, urgent call, usher, utter fool, onerous task,
onion, MBA, FBI agent, X-ray, x-axis, SUV, MP3, HTML page, 8, 80-page book, 11th, 18-year-old,
11,000, élite, Irish tune, "odd" one, upper room, F, S-bend, ugly one, unending day"""
A = """hen, house, hotel, history, university, unit, unique day, uniform, union, unanimous vote,
user, useful tip, usual day, utensil, utopia, uranium rod, ukulele, European, euro, ewe, one-off,
once-great man, UFO, U-turn, UN envoy, BBC show, NASA probe, SIM card, 1, 110, 180, 7, year,
unilateral step, ubiquitous one, unicorn, U.S. state, universe, eulogy"""


@pytest.mark.parametrize(
    ("article", "phrase"),
    [
        (a, p.strip())
        for a, phrases in (("an", AN), ("a", A))
        for p in phrases.split(", ")
        for p in p.split(",\n")
    ],
)
def test_the_article_follows_the_sound(article, phrase):
    assert spans("It is a(n) ____.", phrase) == [f"{article} {phrase}"]


@pytest.mark.parametrize(
    "spelling", ["a(n) ", "a (n) ", "a/an ", "an/a ", "a / an ", "(a/an) ", "a(n)"]
)
def test_spellings_of_the_open_article(spelling):
    assert fill(f"It is {spelling}____.", "owl").text == "It is an owl."


@pytest.mark.parametrize(
    ("particle", "word", "expected"),
    [
        *[("이/가", "꽃", "꽃이"), ("가/이", "꽃", "꽃이"), ("이(가)", "비", "비가"), ("(이)가", "비", "비가")],
        *[("은/는", "물", "물은"), ("은(는)", "나", "나는"), (" 을/를", "차", "차를"), ("(을/를)", "책", "책을")],
        *[("와/과", "빵", "빵과"), ("과(와)", "차", "차와"), ("아/야", "민수", "민수야")],
        *[("(으)로", "칼", "칼로"), ("(으)로", "펜", "펜으로"), ("으로/로", "차", "차로"), ("로(으로)", "집", "집으로")],
        *[("(이)나", "물", "물이나"), ("(이)랑", "너", "너랑"), ("(이)라고", "산", "산이라고")],
        *[("이에요/예요", "학생", "학생이에요"), ("예요/이에요", "의사", "의사예요"), ("(이)에요", "의사", "의사예요")],
        *[("이었/였어요", "비", "비였어요"), ("(으)면", "먹", "먹으면"), ("(으)면", "살", "살면")],
        *[("이/가", "3", "3이"), ("이/가", "2", "2가"), ("(으)로", "7", "7로"), ("을/를", "10", "10을")],
        *[("을/를", "TV", "TV를"), ("을/를", "URL", "URL을"), ("은/는", "Tom", "Tom은"), ("이/가", "5%", "5%가")],
        *[("을/를", "‘책’", "‘책’을"), ("을/를", "배(과일)", "배(과일)를")],
    ],
)  # fmt: skip
def test_the_particle_follows_the_last_sound(particle, word, expected):
    filled = fill(f"그 ____{particle} 끝", word)
    assert filled.text == f"그 {expected} 끝"
    assert filled.spans[0][0] == 2 and filled.spans[0][1] > 2 + len(word) - 1


def test_a_particle_that_adapts_is_inside_the_span_and_a_fixed_one_is_not():
    assert spans("____이/가 ____을 먹어요.", "새 .. 사과") == ["새가", "사과"]
    assert fill("I saw an ____.", "hen").text == "I saw an hen."


@pytest.mark.parametrize(
    "before",
    [
        "",
        "“",
        "It fell. ",
        "Why? ",
        "It fell! ",
        'He said, "',
        '"It fell." ',
        "B: ",
        "A: Hi\nB: ",
        "No. ",
    ],
)
def test_a_choice_that_opens_a_sentence_gets_a_capital(before):
    assert spans(before + "____ came.", "the owl") == ["The owl"]


@pytest.mark.parametrize(
    "before",
    [
        "Then ",
        "Well, ",
        "Acme Inc. ",
        "At 5 p.m. ",
        "Well... ",
        '"Why?" ',
        "It is so; ",
        'a "',
        "I had one aim: ",
        "Figs, etc. ",
    ],
)
def test_a_choice_inside_a_sentence_keeps_its_case(before):
    assert spans(before + "____ came.", "the owl") == ["the owl"]


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        ("____ sell well.", "iPhones", "iPhones sell well."),
        ("A(n) ____ flew by.", "owl", "An owl flew by."),
        ("She is walk____ home.", "-ing", "She is walking home."),
        ("It is ____fair.", "un-", "It is unfair."),
        ("Add ____ to it.", "-ing", "Add -ing to it."),
        ("We met at 5 ____.", "p.m.", "We met at 5 p.m."),
        ("It is a(n) ____ and a(n) ____.", "owl .. hen", "It is an owl and a hen."),
    ],
)
def test_joins(text, choice, expected):
    assert fill(text, choice).text == expected


@pytest.mark.parametrize("nothing", ["Ø", "(no article)", "no article", "-", "—"])
def test_the_choice_of_no_word_leaves_the_blank_out(nothing):
    question = Question("I like ____ music a lot.", ("the", nothing))
    assert question.filled == ("I like the music a lot.", "I like music a lot.")
    # Both spans reach to the same word, so that their scores can be compared.
    assert [f.text[slice(*f.spans[0])] for f in question.fillings] == ["the music", "music"]
    assert Question("____ owls fly.", ("the", nothing)).filled == ("The owls fly.", "Owls fly.")


def test_a_dash_among_punctuation_marks_is_a_dash():
    assert Question("I came ____ I saw.", (";", "—")).filled[1] == "I came — I saw."


def test_a_question_normalises_itself():
    question = Question(" 물을\u00a0 ______ . ", ["마셨다\u200b ", "\u110b\u1175\u11b0다"])
    assert (question.text, question.choices) == ("물을 ____.", ("마셨다", "읽다"))
    assert question.language == "ko"


def test_choices_may_differ_in_case_alone():
    assert Question("We flew to ____.", ("Paris", "paris")).choices == ("Paris", "paris")


@pytest.mark.parametrize(
    "arguments",
    [
        ("No gap.", ("a", "b")),
        ("I ____.", ("a",)),
        ("I ____.", ("a", "a ")),
        ("I ____.", ("a", "____")),
        ("I ____ ____.", ("a", "b .. c")),
        ("I ____.", ("a", "b"), 2),
        ("I ____.", ("a", "b"), -1),
    ],
)
def test_an_unsound_question_cannot_exist(arguments):
    with pytest.raises(ClozeError):
        Question(*arguments)
