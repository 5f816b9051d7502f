import itertools

import pytest

from benchmarks import texts
from benchmarks.compare import largest_gap
from engine import ClozeError


@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_question_comes_twice_so_that_the_cache_cannot_help(language):
    questions = texts.sentences(language)
    assert len(set(questions)) == 1200
    assert {question.language for question in questions} == {language}
    for passage in itertools.islice(texts.passages(language), 50):
        assert 145 <= len(passage.text.split()) <= 165


def task(*filled):
    return {"strategy": "blank", "stride": 1, "items": [{"filled": filled}]}


def test_scores_must_agree_where_both_tools_follow_one_rule():
    word, phrase = ("The ox ran.", 4, 6), ("The red ox ran.", 4, 10)
    assert largest_gap(task(word, phrase), [-1, -2], [-1.0005, -9]) == pytest.approx(0.0005)
    assert largest_gap(task(phrase), [-2], [-9]) is None
    for wrong in (-1.01, float("nan")):
        with pytest.raises(ClozeError, match="The ox ran"):
            largest_gap(task(word), [-1], [wrong])
