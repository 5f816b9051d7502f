"""The `cloze` command with the shipped LSTMs, on a computer that cannot reach the hub."""

import io
import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from benchmarks.texts import sentences
from engine import ClozeError, Solver, parse_question
from engine.cli.main import app
from engine.combined import read_blends
from engine.evaluation.records import read_results
from engine.models.catalogue import CATALOGUE

TEXT = "She opened the ___ and went into the room.\nA. slowly\nB. door\nAnswer: B"


class Run(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def json(self):
        assert self.status == 0, self.errors
        return json.loads(self.output)

    @property
    def refusal(self):
        assert (self.status, self.output) == (2, "")
        [sentence] = self.errors.splitlines()
        return sentence


@pytest.fixture
def cloze(monkeypatch, run_cloze):
    def unreachable(base, report):
        raise ClozeError("The hub cannot be reached.")

    def run(*arguments, given=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        return Run(*run_cloze(*arguments))

    monkeypatch.setattr("engine.models.hub.fetch", unreachable)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("HF_HUB_VERBOSITY", "error")
    return run


def write_set(path, questions, *lines):
    rows = [{"text": q.text, "choices": q.choices, "answer": q.answer} for q in questions]
    path.write_text("\n".join([*map(json.dumps, rows), *lines]), encoding="utf-8")
    return path


@pytest.fixture
def keyed(tmp_path):
    return write_set(tmp_path / "mine.jsonl", sentences("en")[:24])


def test_a_real_process_ends_a_fault_with_one_sentence_and_status_2():
    command = [sys.executable, "-m", "engine", "solve", "No gap here.\nA. one\nB. two"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert "blank" in Run(ended.returncode, ended.stdout, ended.stderr).refusal


def test_json_holds_what_python_gives(cloze):
    printed = cloze("solve", "-", "-m", "rnn-bi", "-s", "full", "--json", given=TEXT.encode()).json
    [expected] = Solver().solve(parse_question(TEXT), ["rnn-bi"], ["full"]).results
    [result] = printed["results"]
    assert (printed["pick"], result["model"], result["strategy"]) == (1, "rnn-bi", "full")
    assert (result["pick"], result["scores"]) == (1, list(expected.scores))


def test_offline_the_table_answers_and_says_what_is_missing(cloze):
    output = cloze("solve", TEXT).output
    assert output.startswith("She opened the door and went into the room.\nAnswer: B (combined, ")
    assert "* B. door (key)" in output
    assert "combined lacks its best models" in output
    assert output.count("The hub cannot be reached.") == 1


def test_a_tie_is_shown_as_one_and_brackets_stay_text(cloze):
    output = cloze("solve", "We saw [bold] ___ :dog:\nA. Paris\nB. paris", "-m", "rnn-bi").output
    assert output.startswith("A tie between A and B (rnn-bi, full)")
    output = cloze("solve", "We [bold] saw ___ :dog:\nA. him\nB. [/red]", "-m", "rnn-bi").output
    assert re.match(r"We \[bold\] saw \S+ :dog:", output)
    assert "B. [/red]" in output


def test_without_choices_each_model_gives_its_best_words(cloze):
    printed = cloze("solve", "He took off his ___ and sat down.", "--json").json
    words = {each["model"]: [w["word"] for w in each["words"]] for each in printed["suggestions"]}
    expected = Solver().suggest("He took off his ____ and sat down.", "rnn-bi")
    assert words["rnn-bi"] == [word for word, _ in expected]
    assert {"model": "modernbert", "reason": "The hub cannot be reached."} in printed["skipped"]
    assert words["rnn-bi"][0] in cloze("solve", "He took off his ___ and sat down.").output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", TEXT, "-m", "nothing"], "no model named 'nothing'"),
        (["solve", TEXT, "-s", "nothing"], "no strategy named 'nothing'"),
        (["solve", TEXT, "-m", "gpt2"], "hub cannot be reached"),
        (["solve", "A ___ ran.", "-m", "rnn-bi-ko"], "does not read English"),
        (["solve", "-"], "not UTF-8"),
        (["evaluate", "missing.csv"], "missing.csv"),
        (["evaluate", "x.csv", "--record", "--results", "no/such.json"], "cannot be written"),
        (["calibrate", "x.csv", "--member", "rnn-bi"], "as rnn-bi:full is"),
        (["download", "gpt2"], "hub cannot be reached"),
    ],
)
def test_bad_input_gets_one_sentence(cloze, arguments, cause):
    assert cause in cloze(*arguments, given=b"\xff").refusal


def test_evaluating_in_batches_gives_the_accuracy_of_solving_one_by_one(cloze, keyed):
    solver = Solver()
    right = sum(solver.solve(q, ["rnn-bi"]).pick == q.answer for q in sentences("en")[:24])
    [result] = cloze("evaluate", keyed, "-m", "rnn-bi", "--json").json["results"]
    assert (result["strategy"], result["questions"]) == ("full", 24)
    assert result["low"] < result["accuracy"] == pytest.approx(100 * right / 24)
    assert f"{100 * right / 24:.1f}%" in cloze("evaluate", keyed, "-m", "rnn-bi").output


def test_every_row_that_does_not_count_is_reported(cloze, tmp_path):
    first, second = sentences("en")[:2]
    questions = [first, replace(second, answer=None), sentences("ko")[0]]
    path = write_set(tmp_path / "mixed.jsonl", questions, '{"text": "None.", "choices": ["a"]}')
    run = cloze("evaluate", path, "-m", "rnn-bi", "--json")
    assert run.json["results"][0]["questions"] == 1
    assert [each["row"] for each in run.json["left_out"]] == [2, 4]
    assert "Left out row 2: It has no key." in run.errors
    assert "rnn-bi does not read Korean. Questions left out: 1." in run.errors


def test_a_file_without_keys_is_refused(cloze, tmp_path):
    path = write_set(tmp_path / "bare.jsonl", [replace(sentences("en")[0], answer=None)])
    assert "has a key" in cloze("evaluate", path).refusal


def test_figures_are_recorded_but_never_the_stand_ins(cloze, keyed, tmp_path):
    recording = ("--json", "--record", "--results", tmp_path / "results.json")
    refused = cloze("evaluate", keyed, "-m", "combined", *recording)
    assert (refused.status, "Nothing was recorded" in refused.errors) == (2, True)
    assert json.loads(refused.output)["results"][0]["model"] == "combined-stand-in"
    [printed] = cloze("evaluate", keyed, "-m", "rnn-uni", *recording).json["results"]
    [record] = read_results(tmp_path / "results.json")
    assert (record.set, record.model) == ("mine", "rnn-uni")
    assert record.accuracy == pytest.approx(printed["accuracy"], abs=1e-4)


def test_calibrating_the_lstms_changes_the_stand_in_and_nothing_else(
    cloze, keyed, tmp_path, monkeypatch
):
    shipped = CATALOGUE["combined"]
    folder = shutil.copytree(shipped.folders[0], tmp_path / "combined")
    monkeypatch.setitem(CATALOGUE, "combined", replace(shipped, folders=(folder,)))
    before = read_blends(folder)
    assert "mine" in cloze("calibrate", keyed, "--member", "rnn-bi:blank", "--dry-run").output
    assert read_blends(folder) == before
    assert cloze("calibrate", keyed, "--member", "gpt2:full").status == 2
    assert cloze("calibrate", keyed, "--member", "rnn-bi:blank").status == 0
    after = read_blends(folder)
    assert (after["ko"], after["en"][:-1]) == (before["ko"], before["en"][:-1])
    assert after["en"][-1].fit["mine"]["questions"] == 24
    [answer] = cloze("solve", TEXT, "-m", "combined", "--json").json["results"]
    assert answer["members"] == [{"model": "rnn-bi", "strategy": "blank"}]


def test_models_lists_the_catalogue(cloze):
    listed = {each["name"]: each for each in cloze("models", "--json").json["models"]}
    assert list(listed) == list(CATALOGUE)
    assert (listed["rnn-bi"]["here"], listed["gpt2"]["default"]) == (True, False)
    assert "rnn-bi *" in cloze("models").output


def test_the_manual_names_every_command(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/command-line.md").read_text(encoding="utf-8")
    names = [command.callback.__name__ for command in app.registered_commands]
    assert [name for name in names if f"cloze {name}" not in manual] == []


def test_the_python_manuals_examples_run(pytestconfig, monkeypatch, capsys):
    monkeypatch.chdir(pytestconfig.rootpath)
    manual = Path("docs/python.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert "2 done, 0 to come" in capsys.readouterr().out
