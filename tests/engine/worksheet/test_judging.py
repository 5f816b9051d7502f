import random
from dataclasses import replace

import pytest

from engine import Question
from engine.messages import Message
from engine.solution import Skipped, Solution
from engine.worksheet import judge
from tests.engine.worksheet.scripted import member, solution

ENGLISH = Question("Yesterday she ____ home.", ("go", "goes", "going", "went"), 1)
KOREAN = Question("아침마다 신문을 ____.", ("마셔요", "입어요", "자요", "읽어요"), 1)


@pytest.mark.parametrize(
    ("shares", "english", "korean"),
    [
        ((1, 97, 1, 1), (), ()),
        ((10, 60, 15, 15), (), ()),
        ((1, 1, 1, 97), ("wrong-key",), ("wrong-key",)),
        ((5, 10, 5, 80), ("not-judged",), ("not-judged",)),
        ((12, 1, 12, 75), ("wrong-key",), ("not-judged",)),
        ((49, 1, 1, 49), ("wrong-key",), ("not-judged",)),
        ((1, 55, 1, 43), ("two-answers",), ()),
        ((1, 43, 1, 55), ("two-answers",), ("not-judged",)),
        ((1, 20, 1, 78), ("two-answers",), ("not-judged",)),
        ((1, 7, 1, 91), ("two-answers",), ("not-judged",)),  # the rarer of two that fit
        ((25, 25, 25, 25), ("not-judged",), ("not-judged",)),
        ((22, 1, 22, 55), ("wrong-key",), ("not-judged",)),
        ((14, 4, 14, 68), ("not-judged",), ("not-judged",)),
    ],
)
def test_korean_takes_more_to_accuse(shares, english, korean):
    assert judge(solution(ENGLISH, shares)).kinds == english
    assert judge(solution(KOREAN, shares)).kinds == korean


def test_three_fitting_choices_are_all_named():
    question = replace(ENGLISH, answer=None)
    (flag,) = judge(solution(question, (33, 33, 1, 33))).flags
    assert flag.reason == "A “go”, B “goes” and D “went” all seem to fit."


def test_a_wrong_key_is_explained_in_both_languages():
    (flag,) = judge(solution(ENGLISH, (1, 1, 1, 97))).flags
    assert flag.reason == "Your key is B “goes”, but the models clearly prefer D “went”."
    assert "입력한 정답은 B “goes”" in flag.reason.korean
    assert flag.choices == (1, 3)


def test_only_a_question_without_a_key_gets_a_proposal():
    keyless = replace(ENGLISH, answer=None)
    finding = judge(solution(keyless, (1, 1, 1, 97)))
    assert (finding.proposal, finding.kinds) == (3, ())
    assert judge(solution(keyless, (20, 20, 20, 40))).kinds == ("not-judged",)
    assert judge(solution(keyless, (1, 1, 1, 1))).proposal is None
    assert judge(solution(ENGLISH, (1, 1, 1, 97))).proposal is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stand_in": True, "members": (member(ENGLISH, "rnn-bi"),)}, "stand-in models (rnn-bi)"),
        ({"members": (member(ENGLISH, window=(0, 20)),)}, "only the part around the blank"),
        ({"members": (member(ENGLISH, unknown=["goes"]),)}, "No model knows “goes”"),
    ],
)
@pytest.mark.parametrize("shares", [(1, 1, 1, 97), (1, 97, 1, 1)])
def test_shares_that_cannot_be_trusted_neither_accuse_nor_pass(options, cause, shares):
    finding = judge(solution(ENGLISH, shares, **options))
    assert (finding.kinds, finding.shares) == (("not-judged",), ())
    assert cause in finding.flags[0].reason


def test_a_long_key_is_not_accused_for_losing_to_a_short_choice():
    choices = ("did not hear his alarm clock", "is tall", "had eaten all of the apples")
    question = Question("He missed the bus because he ____.", choices, 0)
    assert judge(solution(question, (1, 98, 1))).kinds == ("not-judged",)
    assert judge(solution(question, (1, 1, 98))).kinds == ("wrong-key",)
    assert judge(solution(question, (98, 1, 1))).kinds == ()


def test_a_word_that_one_model_knows_is_judged():
    members = (member(ENGLISH), member(ENGLISH, "rnn-bi", unknown=["goes"]))
    assert judge(solution(ENGLISH, (1, 1, 1, 97), members)).kinds == ("wrong-key",)


@pytest.mark.parametrize("choices", [("1959", "1969"), ("$5", "$7.50"), ("3개", "12개")])
def test_numbers_are_facts_and_not_language(choices):
    question = Question("The answer to the sum is ____.", choices, 0)
    assert judge(solution(question, (1, 99))).kinds == ("not-judged",)


def test_a_question_that_no_model_scored_gives_the_solver_s_reason():
    failed = Solution(ENGLISH, (), None, (Skipped("combined", Message("It broke.")),))
    assert [(flag.kind, flag.reason) for flag in judge(failed).flags] == [
        ("not-judged", "It broke.")
    ]


def test_the_verdict_holds_for_any_shares_in_any_order():
    dice = random.Random(0)
    for _ in range(1000):
        choices = tuple(dice.sample(["cat", "dog", "fox", "hen", "pig", "rat"], dice.randint(2, 6)))
        weights = [dice.random() ** 6 + 1e-9 for _ in choices]
        key = dice.randrange(len(choices))
        question = Question(dice.choice(["The ____ ran.", "그 동물은 ____ 입니다."]), choices, key)
        mirrored = Question(question.text, choices[::-1], len(choices) - 1 - key)
        kinds = judge(solution(question, weights)).kinds
        assert judge(solution(mirrored, weights[::-1])).kinds == kinds
        if weights[key] == max(weights):
            assert "wrong-key" not in kinds
        else:
            assert kinds, "a key that the models do not pick never passes in silence"
