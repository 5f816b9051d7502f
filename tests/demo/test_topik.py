"""Filtering a set, scoring it and charting it."""

import threading
import unicodedata
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from demo.topik import sets
from demo.topik.chart import draw_chart
from demo.topik.drawing import draw_list, draw_origin, draw_question
from demo.topik.marks import Marks
from demo.topik.reader import Opened, follow
from demo.topik.selection import Selection
from engine import ClozeError, Question, Solver
from engine.messages import Message
from engine.solution import Result

SAMPLES = sets.samples()
LSTMS = {"en": ["rnn-uni", "rnn-bi"], "ko": ["rnn-uni-ko", "rnn-bi-ko"]}


@pytest.fixture(scope="module")
def solver():
    return Solver(shipped_only=True)


def text_of(html):
    return BeautifulSoup(html, "html.parser").get_text()


def marked(picks_by_model):
    """Four questions with key 0, two a level. Each pick is the choices that share the top score."""
    questions = tuple(
        Question(f"Question ____ {n}", ("x", "y"), 0, details={"Level": level})
        for n, level in enumerate(["A1", "A1", "<b>B2", "<b>B2"])
    )
    by_model = {
        model: {
            question: Result(model, "full", (float(0 in best), float(1 in best)))
            for question, best in zip(questions, picks, strict=True)
        }
        for model, picks in picks_by_model.items()
    }
    return Selection(sets.QuestionSet(Message("Four"), questions), marks=Marks(by_model))


@pytest.mark.parametrize("facet", ["level", "section", "type"])
def test_each_count_is_what_choosing_that_value_gives(facet):
    filters = {"level": "2", "section": "reading", "type": "long-single"}
    for value, count in Selection(SAMPLES, filters).counts(facet).items():
        wanted = {name: v for name, v in (filters | {facet: value}).items() if v}
        expected = [q for q in SAMPLES.questions if wanted.items() <= q.details.items()]
        assert Selection(SAMPLES, filters | {facet: value}).questions == expected
        assert count == len(expected) > 0


@pytest.mark.parametrize(
    "search", ["다람쥐", unicodedata.normalize("NFD", "도토리"), " SQUIRREL acorn"]
)
def test_search_reads_text_and_translation_however_it_is_typed(search):
    (found,) = Selection(SAMPLES, search=search).questions
    assert found.text.startswith("다람쥐는")


def test_an_empty_list_names_the_way_back():
    assert "Clear filters" in draw_list(Selection(SAMPLES, search="zzz"), None, "en")


def test_wrong_means_the_strongest_model_and_disagree_means_any():
    selection = marked({"weak": [(0,), (1,), (1,), (0,)], "strong": [(0,), (0,), (1,), (0, 1)]})
    questions = selection.source.questions
    assert replace(selection, filters={"verdict": "wrong"}).questions == list(questions[2:])
    assert replace(selection, filters={"verdict": "disagree"}).questions == list(questions[1::2])


def test_the_chart_covers_the_whole_set_and_shares_a_tie():
    selection = marked({"strong": [(0,), (0,), (1,), (0, 1)]})
    (bars,) = draw_chart(replace(selection, filters={"level": "A1"}), "en").data
    assert list(bars.x[1]) == ["All<br>n=4", "A1<br>n=2", "&lt;b&gt;B2<br>n=2"]
    assert bars.y == (62.5, 100, 25)
    assert draw_chart(Selection(SAMPLES), "en") is None


def test_each_model_marks_the_questions_in_its_language_as_solve_would(solver):
    english = Question("The ____ barked.", ("dog", "car"), 0)
    questions, marks = [*SAMPLES.questions[:3], english], Marks()
    list(marks.score(solver, questions, LSTMS.get))
    assert marks.complete
    for question in questions:
        alone = solver.solve(question, LSTMS[question.language]).results
        assert [(r.model, r.best) for r in marks.results(question)] == [
            (r.model, r.best) for r in alone
        ]


def test_a_stopped_run_keeps_whole_models_only_and_goes_on_later(solver):
    questions, marks = SAMPLES.questions[:12], Marks()
    for progress in marks.score(solver, questions, LSTMS.get):
        if progress.model == "rnn-bi-ko" and progress.done:
            marks.cancel()
    assert (list(marks.by_model), marks.complete) == (["rnn-uni-ko"], False)
    assert {step.model for step in marks.score(solver, questions, LSTMS.get)} == {"rnn-bi-ko"}
    assert marks.complete


def test_following_a_question_ends_with_every_model(solver):
    *_, last = follow(solver, SAMPLES.questions[0], LSTMS["ko"], threading.Event())
    assert [result.model for result in last.results] == LSTMS["ko"]


def test_a_filter_that_drops_the_open_question_hides_the_key_and_stops_its_scoring():
    opened = Opened(SAMPLES.questions[0]).show()
    assert opened.within(Selection(SAMPLES, {"level": "1"})).shown
    moved = opened.within(Selection(SAMPLES, {"level": "2"}))
    assert (moved.question.id, moved.shown, opened.stop.is_set()) == ("topik-2-01", False, True)


def test_a_question_is_laid_out_as_on_the_exam():
    question = next(q for q in SAMPLES.questions if q.details["type"] == "short-multi")
    page = BeautifulSoup(draw_question(Selection(SAMPLES), question, False, "en"), "html.parser")
    lines = page.select_one(".passage").text.splitlines()
    assert [line[:2] for line in lines] == ["가:", "나:"]
    assert "()" in "".join("".join(lines).split())
    assert [item.text[0] for item in page.select("li")] == list("①②③④")


def test_a_files_bad_row_is_named_and_its_text_stays_text(tmp_path):
    path = tmp_path / "mine.csv"
    rows = "문제,보기1,보기2,정답,영역\n<b>밖에</b> ( ) 내린다.,눈이,책이,1,어휘\n"
    rows += "빈칸 없음,가방,나무,1,어휘\n"
    path.write_text(rows, encoding="cp949")
    selection = Selection(*sets.from_file(path))
    assert selection.counts("section") == {"": 1, "어휘": 1}
    assert "3행 제외" in text_of(draw_origin(selection.source, "ko"))
    assert "<b>밖에</b>" in text_of(draw_list(selection, None, "ko"))


def test_offline_the_papers_samples_are_not_fetched(tmp_path, monkeypatch):
    monkeypatch.setenv("CLOZE_CACHE", str(tmp_path))
    monkeypatch.setenv("CLOZE_MIRROR", tmp_path.as_uri())
    with pytest.raises(ClozeError, match="--offline"):
        list(sets.from_source("paper", offline=True))
