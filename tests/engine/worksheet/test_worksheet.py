import csv
import io
from dataclasses import replace

import pytest

from engine import ClozeError, Question, Solver, read_questions
from engine.questions import export, read_pasted
from engine.resources import EXAMPLES
from engine.worksheet import Wording, Worksheet, added_columns
from tests.engine.worksheet.scripted import ScriptedSolver

CELLS = """\
Question\tA\tB\tC\tAnswer\tUnit
The ___ barked.\tdog\tcar\tpen\t1\tpets
I drink ___.\ttea\tsand\tcoffee\t1\tfood
The cat slept.\tcat\tcar\tpen\t2\tpets
Fish ___.\tvote\tswim\tdrive\t1\tpets
She ate an ___.\tegg\tdesk\tox\t1\tfood
Birds ___.\tvote\tdrive\tfly\t\tpets
"""
SOUND, SPLIT, UNREADABLE, WRONG, CLUED, KEYLESS = range(6)


@pytest.fixture
def solver():
    return ScriptedSolver(["dog", "tea", "coffee", "swim", "egg", "fly"])


@pytest.fixture
def worksheet(solver):
    worksheet = Worksheet(read_pasted(CELLS))
    list(worksheet.check(solver))
    return worksheet


def exported(worksheet, language="en"):
    data = export(worksheet.sheet, "csv", added_columns(worksheet, language)).data
    return data.decode("utf-8-sig")


def records(worksheet):
    return list(csv.DictReader(io.StringIO(exported(worksheet))))


def test_the_most_doubtful_come_first_and_no_row_is_lost(worksheet):
    assert [(entry.position, entry.kinds) for entry in worksheet.ranked()] == [
        (WRONG, ("wrong-key",)),
        (SPLIT, ("two-answers",)),
        (CLUED, ("give-away",)),
        (UNREADABLE, ("not-judged",)),
        (KEYLESS, ()),
        (SOUND, ()),
    ]


def test_a_check_changes_no_key(worksheet):
    rows = records(worksheet)
    assert [row["Answer"] for row in rows] == ["1", "1", "2", "1", "1", ""]
    assert [row["Model's proposal"] for row in rows] == [""] * 5 + ["C “fly”"]
    assert [row["Unit"] for row in rows] == ["pets", "food", "pets", "pets", "food", "pets"]


def test_only_a_corrected_row_is_checked_again(worksheet, solver):
    fixed = replace(worksheet[WRONG].row.question, answer=1)
    worksheet.correct(WRONG, fixed)
    assert records(worksheet)[WRONG]["Flag"] == "Not checked yet"
    solver.asked.clear()
    list(worksheet.check(solver))
    assert solver.asked == [fixed]
    assert (records(worksheet)[WRONG]["Answer"], records(worksheet)[WRONG]["Flag"]) == ("2", "")


def test_undo_takes_back_one_row_s_decisions_one_by_one(worksheet):
    worksheet.accept(SPLIT)
    before = exported(worksheet)
    worksheet.accept(WRONG)
    worksheet.correct(WRONG, Question("Fish ____.", ("vote", "drive"), 0))
    assert not worksheet[WRONG].is_accepted
    worksheet.undo(WRONG)
    assert worksheet[WRONG].is_accepted
    worksheet.undo(WRONG)
    worksheet.undo(WRONG)  # one too many
    assert exported(worksheet) == before
    assert records(worksheet)[SPLIT]["Flag"] == "Fine as it is"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_an_export_loads_again_and_gains_no_more_columns(worksheet, solver, language):
    again = Worksheet(read_pasted(exported(worksheet, language)))
    list(again.check(solver))
    assert again.sheet.questions == worksheet.sheet.questions
    assert exported(again, language) == exported(worksheet, language)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_proposals_do_not_load_again_as_keys(solver, language):
    worksheet = Worksheet(read_pasted("The ___ barked.\tdog\tcar\nFish ___.\tvote\tswim"))
    list(worksheet.check(solver))
    again = read_pasted(exported(worksheet, language))
    assert [(q.choices, q.answer) for q in again] == [
        (("dog", "car"), None),
        (("vote", "swim"), None),
    ]


def test_mending_an_unreadable_row_keeps_its_key(worksheet):
    wording = Wording.of(worksheet[UNREADABLE].row)._replace(text="The (  ) slept.")
    worksheet.correct(UNREADABLE, wording.question())
    assert worksheet[UNREADABLE].row.question == Question(
        "The ____ slept.", ("cat", "car", "pen"), 1
    )


def test_the_key_follows_its_choice_when_another_is_removed():
    question = Wording("Birds ___.", ("vote", " ", "fly", ""), 2).question()
    assert (question.choices, question.answer) == (("vote", "fly"), 1)
    with pytest.raises(ClozeError, match="key is empty"):
        Wording("Birds ___.", ("vote", "", "fly"), 1).question()


def test_the_shipped_lstms_alone_accuse_nothing():
    worksheet = Worksheet(read_questions(EXAMPLES / "worksheet.csv"))
    list(worksheet.check(Solver(shipped_only=True)))
    assert {entry.kinds for entry in worksheet} == {("not-judged",), ("give-away", "not-judged")}
    assert "stand-in" in worksheet[0].finding.flags[0].reason
    assert len(worksheet.due()) == len(worksheet.sheet), "better models get another try"


@pytest.mark.hub
def test_the_real_models_find_a_plain_wrong_key():
    text = "Yesterday Mina ___ to the library.\nA. goes\nB. went\nC. going\nAnswer: {}\n\n"
    worksheet = Worksheet(read_pasted(text.format("C") + text.format("B")))
    assert [finding.kinds for finding in worksheet.check(Solver())] == [("wrong-key",), ()]
