import random

import pytest

from demo.solve.view import View, is_fresh_paste
from engine.questions import Question
from engine.solution import Cell

SENTENCE = "The ___ barked."


@pytest.mark.parametrize("seed", range(20))
def test_a_link_restores_any_view(seed):
    rng = random.Random(seed)

    def noise():
        return "".join(rng.choices("a 가\n&=#%+?/<\"'*☃", k=rng.randrange(12)))

    focus = rng.choice([None, Cell(noise(), noise())])
    view = View(noise(), noise(), (noise(), "gpt2"), ("full",), focus, rng.random() < 0.5)
    assert View.from_link("#" + view.to_link()) == view


@pytest.mark.parametrize("link", ["", "#", "#top", "#%%%&&==", "#model=gpt2"])
def test_an_address_without_a_question_restores_nothing(link):
    assert View.from_link(link) is None


@pytest.mark.parametrize(
    "choices", [("man", "dog"), ("yes / no", "and / or"), ("5*", "6"), ("A. Smith", "B. Jones")]
)
@pytest.mark.parametrize("key", [None, 1])
def test_a_question_from_another_tab_reads_back_unchanged(choices, key):
    question = Question("We wrote ____ down.", choices, key)
    assert View.of(question).read() == question


def test_a_whole_question_replaces_leftover_choices_but_not_new_ones():
    earlier, pasted = View(SENTENCE, "man / dog"), "Fish ___.\nA. swim\nB. vote"
    assert is_fresh_paste(pasted, "man / dog", earlier)
    assert not is_fresh_paste(pasted, "fly / sing", earlier)
    assert not is_fresh_paste("The ___ honked.", "man / dog", earlier)


def test_the_focus_moves_to_what_was_just_ticked():
    earlier = View(SENTENCE, "man / dog", ("rnn-uni",), ("blank",), Cell("rnn-uni", "blank"))
    more_strategies = View(SENTENCE, "man / dog", ("rnn-uni",), ("blank", "full"))
    more_models = View(SENTENCE, "man / dog", ("rnn-uni", "gpt2"), ("blank",))
    assert more_strategies.after(earlier).focus == ("rnn-uni", "full")
    assert more_models.after(earlier).focus == ("gpt2", "blank")
