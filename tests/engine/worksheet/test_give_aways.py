import pytest

from engine import parse_question
from engine.worksheet.give_aways import give_aways


def reasons(text, choices, key="A"):
    lines = [f"{letter}. {choice}" for letter, choice in zip("ABCD", choices, strict=False)]
    question = parse_question("\n".join([text, *lines, f"Answer: {key}" if key else ""]))
    return [flag.reason for flag in give_aways(question)]


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("She ate an ___.", ("egg", "pear", "olive"), "B “pear” is ruled out by “an” alone."),
        ("It took an ___.", ("hour", "union", "age"), "B “union” is ruled out by “an” alone."),
        ("A ___ barked.", ("dog", "ox", "owl"), "B “ox” and C “owl” are ruled out by “A” alone."),
        (
            "He ___ a ___.",
            ("ate .. pie", "had .. egg"),
            "B “had .. egg” is ruled out by “a” alone.",
        ),
        ("___을 마셔요.", ("물", "의자", "책"), "② “의자” is ruled out by “을” alone."),
        ("___로 가요.", ("학교", "서울", "집"), "③ “집” is ruled out by “로” alone."),
        ("제 직업은 ___예요.", ("의사", "학생"), "② “학생” is ruled out by “예요” alone."),
        (
            "He ___.",
            ("did not hear his alarm", "sang"),
            "The key, A, is far longer than the other choices.",
        ),
    ],
)
def test_a_give_away_is_named(text, choices, expected):
    assert reasons(text, choices) == [expected]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("She ate a(n) ___.", ("egg", "pear")),
        ("She ate a/an ___.", ("egg", "pear")),
        ("She ate a / an ___.", ("egg", "pear")),
        ("Plan A ___ approved.", ("was", "is")),
        ("The man ___ hungry.", ("is", "was")),
        ("Anna ___ hungry.", ("was", "is")),
        ("___을/를 샀어요.", ("책", "의자")),
        ("___을 / 를 샀어요.", ("책", "의자")),
        ("___이(가) 좋아요.", ("책", "의자")),
        ("___ 이 책을 샀어요.", ("방금", "어제")),
        ("그것은 ___이다.", ("책", "의자")),
        ("학교___ 가요.", ("에", "를")),
        ("그는 유명한 ___가.", ("음악", "요리")),
        ("It ___ by us.", ("has been reviewed", "reviewing", "review")),
        ("He ___.", ("sang", "did not hear his alarm clock")),
    ],
)
def test_a_fair_question_is_left_alone(text, choices):
    assert reasons(text, choices) == []


def test_a_clash_is_found_without_a_key():
    assert len(reasons("She ate an ___.", ("egg", "pear"), key=None)) == 1
