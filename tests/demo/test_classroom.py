"""Lessons, played through the moves that a browser sends."""

import random
import time
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from pydantic import ValidationError

from demo.classroom.lesson import MOST_QUESTIONS, Lesson, deal
from demo.classroom.moves import STEPS, Move, play
from demo.classroom.school import School
from demo.classroom.stage import draw_round
from demo.topik.sets import samples
from engine import ClozeError, Question, parse_question
from engine.messages import Message
from engine.solution import Cell, Result, Solution

QUESTIONS = [
    Question(
        f"Pet {n} is a ____.", ("dog", "cat", "fish"), n % 3, details={"explanation": f"why{n}"}
    )
    for n in range(4)
]


class FirstChoiceSolver:
    """Its one model always picks the first choice, once it has loaded."""

    def __init__(self):
        self.asked, self.loaded = [], True

    def stream(self, question, models, wait):
        self.asked.append(question)
        yield Solution(question, (), None, pending=(Cell("rnn-bi", "full"),))
        if self.loaded:
            result = Result("rnn-bi", "full", (1.0, *[0.0] * (len(question.choices) - 1)))
            yield Solution(question, (result,), result)


class Teacher:
    def __init__(self, questions=QUESTIONS, school=None):
        self.solver = FirstChoiceSolver()
        self.school = school or School(self.solver, lambda language: ["rnn-bi"])
        self.lesson = Lesson(questions, Message("Pets"))
        self.ticket = self.school.open(self.lesson)

    def __call__(self, action, **details):
        move = Move(
            ticket=self.ticket, action=action, **{"position": self.lesson.position} | details
        )
        return BeautifulSoup(play(self.school, move), "html.parser")

    def wait_for_models(self):
        deadline = time.monotonic() + 30
        while (screen := self("look")) and self.lesson.due:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return self("look") if screen else None


def texts(screen, selector):
    return [found.text for found in screen.select(selector)]


def test_until_the_reveal_a_screen_is_the_same_whatever_the_key_and_the_models_say():
    for question in samples().questions:
        bare = Lesson([replace(question, answer=None, details={})], Message("Set"))
        keyed = Lesson([question], Message("Set"))
        *_, keyed.current.solution = FirstChoiceSolver().stream(question, [], False)
        for lesson in (bare, keyed):
            lesson.current.count([5, 7, None, 1])
        assert draw_round(keyed, "ko") == draw_round(bare, "ko")


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_moves_shows_a_key_that_was_not_revealed(seed):
    teacher, chance, revealed = Teacher(), random.Random(seed), set()
    for action in chance.choices([*STEPS, "choose", "count", "look"], k=60):
        before, finished = teacher.lesson.position, teacher.lesson.finished
        screen = teacher(action, choice=chance.randrange(3), hands=[1, 2, 3])
        if action in ("reveal", "forward") and not finished:
            revealed.add(before)
        if teacher.lesson.position != before:
            assert not screen.select(".key, .is-key, .picks")
        assert {n for n in range(4) if f"why{n}" in str(screen)} <= revealed


def test_the_reveal_gives_the_key_the_sentence_the_vote_and_then_the_models():
    teacher = Teacher([parse_question("화분에 ( )이/가 피었다.\n① 구두 ② 꽃\n정답: ②")])
    teacher.wait_for_models()
    key, sentence, vote, picks = texts(teacher("reveal"), ".key, .passage, .class-vote, .picks")
    assert (key, sentence) == ("✓ Key ② 꽃", "화분에 꽃이 피었다.")
    assert "vote" in vote and "① 구두wrong" in picks and "✓" not in picks


def test_the_score_counts_revealed_answers_and_shares_ties():
    teacher = Teacher()
    for hands in ([9, 1, 0], [4, 4, None], [None] * 3):  # right, tied with the key, no vote
        teacher("count", hands=hands)
        teacher("forward")
        teacher("forward")
    teacher("choose", choice=0)  # right, but never revealed
    teacher("finish")
    summary = teacher.wait_for_models()
    assert texts(summary, ".score") == ["Class 1.5 / 2", "Models 1 / 3"]
    assert texts(summary, ".missed .passage") == ["Pet 1 is a cat."]
    printed = BeautifulSoup(summary.iframe["srcdoc"], "html.parser").text
    assert [n for n in range(4) if f"Pet {n}" in printed] == [1]


def test_votes_are_kept_and_can_be_corrected_after_the_reveal():
    teacher = Teacher()
    teacher("count", hands=[2, 20, 0])
    assert texts(teacher("reveal"), ".score")[0] == "Class 0 / 1"
    teacher("next")
    assert [box["value"] for box in teacher("back").select("input")] == ["2", "20", "0"]
    assert texts(teacher("count", hands=[21, 20, 0]), ".score")[0] == "Class 1 / 1"


def test_a_click_can_be_taken_back_but_not_made_while_the_key_shows():
    teacher = Teacher()
    assert len(teacher("choose", choice=1).select(".class-pick")) == 1
    assert not teacher("choose", choice=1).select(".class-pick")
    teacher("reveal")
    assert not teacher("choose", choice=0).select(".class-pick")


def test_a_late_vote_goes_to_the_question_that_was_on_the_screen():
    teacher = Teacher()
    teacher("next")
    teacher("count", hands=[1, 2, 3], position=0)
    assert [each.hands for each in teacher.lesson.rounds[:2]] == [(1, 2, 3), (None,) * 3]


def test_moves_that_fit_no_question_change_nothing():
    teacher = Teacher()
    before = teacher("look")
    assert teacher("count", hands=[1]) == teacher("choose", choice=3) == teacher("back") == before
    assert teacher("choose", position=-1) == teacher("choose", position=4) == before
    with pytest.raises(ValidationError):
        teacher("count", hands=[-1, 0, 0])


def test_the_next_question_is_scored_ahead_and_no_further():
    teacher = Teacher()
    teacher.wait_for_models()
    assert set(teacher.solver.asked) == set(QUESTIONS[:2])
    teacher("next")
    assert texts(teacher("reveal"), ".pick") == ["A dog"]


def test_a_reveal_does_not_wait_for_a_loading_model_whose_picks_come_later():
    teacher = Teacher()
    teacher.solver.loaded = False
    screen = teacher("reveal")
    assert screen.select(".key") and screen.select("[data-awaited]")
    teacher("finish")
    teacher.solver.loaded = True
    summary = teacher.wait_for_models()
    assert texts(summary, ".score")[1] == "Models 1 / 1" and not summary.select("[data-awaited]")


def test_a_question_without_a_key_never_borrows_a_models_pick():
    teacher = Teacher([Question("Use <b> for ____.", ("<i>", "bold"))])
    teacher.wait_for_models()
    screen = teacher("reveal")
    assert texts(screen, ".no-key") and not screen.select(".key, .is-key, mark, i")
    assert texts(screen, ".score") == ["Class 0 / 0", "Models 0 / 0"]


def test_lessons_are_apart_and_a_closed_one_is_gone():
    first = Teacher()
    second = Teacher(school=first.school)
    first("next")
    assert texts(second("look"), ".position") == ["1 / 4"]
    assert not first("close").text
    assert "no longer here" in first("look").text and second("look").select(".lesson")


def test_dealing_repeats_nothing_and_refuses_none_or_too_many():
    assert deal(QUESTIONS * 2, None, shuffle=False) == QUESTIONS
    assert len(set(deal(QUESTIONS * 9, 3, shuffle=True))) == 3
    many = [Question(f"{n} ____", ("x", "y")) for n in range(MOST_QUESTIONS + 1)]
    for questions in ([], many):
        with pytest.raises(ClozeError):
            deal(questions, None, shuffle=False)
