from benchmarks.worksheet_flags import measure, spoil
from engine import Question
from engine.cli.console import Display
from tests.engine.worksheet.scripted import ScriptedSolver

QUESTIONS = [Question(f"Dog {n} ____.", ("barks", "votes", "drives"), 0) for n in range(50)]


def test_the_seed_picks_a_fifth_of_the_keys():
    assert sum(question.answer != 0 for question in spoil(QUESTIONS, seed=1)) == 10
    assert spoil(QUESTIONS, seed=1) == spoil(QUESTIONS, seed=1) != spoil(QUESTIONS, seed=2)


def test_a_perfect_model_catches_all_and_accuses_none():
    cells = measure(QUESTIONS, 0, ScriptedSolver(["barks"]), Display())
    assert [cell.split(";")[0] for cell in cells] == [
        "100.0% (10 of 10",
        *["0.0% (0 of 10"] * 2,
        *["0.0% (0 of 40"] * 3,
    ]
