"""Drawings of made-up results, whose right figures can be worked out on paper."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from engine.drawing import draw_answer, draw_grid, draw_solution, draw_tokens
from engine.messages import Message
from engine.questions import Question
from engine.solution import Cell, Result, Skipped, Solution
from engine.strategies import STRATEGIES
from engine.tokens import Reading, Token

VAN = Question("The ____ barked at the van.", ("man", "dog", "car"), 1)


def read(filled, piece_length):
    """A piece costs 1, but "man" costs 0.5, and "barked" costs 7 unless a dog does it."""
    tokens = []
    for number, word in enumerate(re.finditer(r"\w+|\S", filled.text)):
        for start in range(word.start(), word.end(), piece_length):
            end = min(start + piece_length, word.end())
            text = filled.text[start:end]
            loss = {"man": 0.5, "barked": 1 if "dog" in filled.text else 7}.get(text, 1)
            chosen = any(start < stop and begin < end for begin, stop in filled.spans)
            tokens.append(Token(start, end, number, chosen, text == "zorb", loss))
    return Reading(filled, tuple(tokens))


def result(question, strategy, model="rnn-uni", piece_length=20):
    readings = tuple(read(filled, piece_length) for filled in question.fillings)
    return Result(model, strategy, tuple(map(STRATEGIES[strategy].score, readings)), readings)


def solved(question, *strategies, **options):
    results = tuple(result(question, strategy, **options) for strategy in strategies)
    return Solution(question, results, results[-1])


def texts(html, selector):
    found = BeautifulSoup(str(html), "html.parser").select(selector)
    return [" ".join(element.get_text(" ").split()) for element in found]


def test_rows_keep_the_choices_order_and_say_who_wins_and_why():
    html = draw_tokens(solved(VAN, "full"))
    assert texts(html, "tbody .cz-total") == ["12.5", "7.0 lowest ✓ key", "13.0"]
    assert texts(html, ".cz-decided") == [
        "“dog” beats “man” by 5.5 nats. What decided it: “barked” (+6.0)."
    ]


@pytest.mark.parametrize(
    ("strategy", "grey"), [("blank", "The barked at the van ."), ("partial", "man"), ("full", "")]
)
def test_words_that_do_not_count_are_grey(strategy, grey):
    html = draw_tokens(solved(VAN, strategy))
    assert " ".join(texts(html, "tbody tr:first-child .uncounted")) == grey


@pytest.mark.parametrize("strategy", ["blank", "full", "partial"])
@pytest.mark.parametrize("piece_length", [1, 3, 20])
@pytest.mark.parametrize(
    "question",
    [
        Question("She ate a(n) ____ today.", ("orange", "very ripe pear")),
        Question("____ is walk____ home", ("He .. ing", "The old dog .. ed")),
        Question("나는 ____(으)로 간다.", ("집", "큰 학교")),
        Question("word " * 60 + "____, and" + " more" * 60, ("here", "not at all")),
    ],
)
def test_every_character_is_shown_once_and_the_numbers_add_up(question, piece_length, strategy):
    solution = solved(question, strategy, piece_length=piece_length)
    html = draw_tokens(solution)
    for row, (sentence, score) in enumerate(
        zip(question.filled, solution.answer.scores, strict=True), 1
    ):
        chips = f"tbody tr:nth-child({row}) .cz-chip"
        assert "".join(texts(html, f"{chips} > span")) == sentence.replace(" ", "")
        assert sum(map(float, texts(html, f"{chips} small"))) == pytest.approx(-score)


def test_columns_line_up_around_choices_of_different_lengths():
    question = Question("She ate a(n) ____ today.", ("orange", "very ripe pear"))
    html = draw_tokens(solved(question, "blank"))
    assert texts(html, "tbody td:nth-of-type(4)") == ["today", "today"]


def test_pieces_are_grouped_under_their_word_with_its_total():
    html = draw_tokens(solved(VAN, "full", piece_length=4))
    assert texts(html, "tbody tr:first-child td:nth-of-type(3)") == ["bark 1.0 ed 1.0 2.0"]


def test_the_difference_is_from_the_winner():
    html = draw_tokens(solved(VAN, "full"), difference=True)
    assert texts(html, "tbody tr:first-child small") == ["0", "−0.5", "+6.0", "0", "0", "0", "0"]
    assert texts(html, ".cz-total b") == ["+5.5", "0", "+6.0"]


def test_head_is_never_drawn_as_a_loss():
    head = replace(result(VAN, "full"), strategy="head", scores=(-1.0, 2.5, 0.5))
    html = draw_tokens(Solution(VAN, (head,), head), difference=True)
    assert texts(html, ".cz-chip, .cz-scale") == []
    assert texts(html, "tbody .cz-total") == ["−1.0", "+2.5 highest ✓ key", "+0.5"]


def test_the_grid_marks_picks_against_the_key_and_the_answer():
    html = draw_grid(solved(VAN, "blank", "full"))
    assert texts(html, ".cz-pick") == ["man ✗ ≠", "dog ✓"]
    # e^-0.5 against e^-1 twice, and e^-7 against e^-12.5 and e^-13.
    assert texts(html, ".cz-shares") == ["man 45% dog 27% car 27%", "man <1% dog 99% car <1%"]


def test_each_model_keeps_its_place_and_says_why_it_has_no_result():
    early = result(VAN, "blank", model="gpt2")
    skipped = (Skipped("rnn-bi", Message("It is damaged.", "손상되었습니다.")),)
    pending = (Cell("modernbert", "blank"), Cell("rnn-uni", "blank"))
    solution = Solution(VAN, (early,), early, skipped, pending)
    html = draw_grid(solution, "ko", waiting={"modernbert": "40%"})
    assert texts(html, "tbody th b") == ["rnn-uni", "rnn-bi", "modernbert", "gpt2"]
    assert texts(html, ".cz-idle") == ["계산 중…", "손상되었습니다.", "40%"]


def test_a_tie_names_no_winner():
    html = draw_solution(solved(Question("We fed the ____.", ("zorb", "cat"), 0), "full"))
    assert texts(html, ".cz-completed mark") == ["____"]
    assert texts(html, ".cz-pick") == ["Tie: zorb = cat"]
    assert texts(html, ".cz-caveat")[0].endswith("rnn-uni, so scored by a guess: zorb")


def test_a_window_is_stated():
    whole = result(VAN, "full")
    cut = replace(whole, readings=tuple(replace(r, window=(4, 14)) for r in whole.readings))
    (caveat,) = texts(draw_grid(Solution(VAN, (cut,), cut)), ".cz-caveat")
    assert "read 10 of its 26 characters" in caveat


@pytest.mark.parametrize(
    ("scores", "badges"),
    [
        ((0, 3, 0), ["91% confident", "✓ Matches the key"]),
        ((0.2, 0, -9), ["55% confident", "Close call", "✗ The key is “dog”"]),
    ],
)
def test_the_combined_answer_gives_its_confidence(scores, badges):
    combined = Result("combined", "combined", scores, members=(result(VAN, "full"),))
    assert texts(draw_answer(Solution(VAN, (combined,), combined)), ".cz-badge") == badges


def test_one_model_claims_no_confidence_and_a_stand_in_names_its_members():
    assert "confident" not in draw_answer(solved(VAN, "full"))
    stand_in = Result("combined", "combined", (0, 3, 0), members=(result(VAN, "full"),))
    solution = Solution(VAN, (), replace(stand_in, stand_in=True))
    assert "Combined from rnn-uni only" in draw_answer(solution)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_text_stays_text(language):
    question = Question('Use <img src="x"> for ____ & {more}.', ("<script>", '"><img {x}'), 0)
    html = draw_solution(solved(question, "blank", "full", model='"><img>'), language)
    assert texts(html, "img, script") == []
    assert texts(html, ".cz-completed") == ['Use <img src="x"> for <script> & {more}.']


def test_a_notebook_gets_the_tokens_and_their_style():
    html = solved(VAN, "full")._repr_html_()
    assert ".cz-chip" in BeautifulSoup(html, "html.parser").style.string
    assert "barked 7.0" in texts(html, ".cz-chip")


def test_drawing_needs_no_page_library(pytestconfig):
    code = "import sys, engine.drawing; print({'gradio', 'plotly', 'torch'} & set(sys.modules))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert printed.strip() == b"set()"
