import json

import numpy as np
import pytest
import torch

from engine import Question, Solver
from engine.models.rnn import RnnShape, WordRnn
from engine.training import loop
from engine.training.recipes import PRESETS
from engine.training.rnn_loss import RnnLoss
from engine.training.rnn_trainer import rate_schedule

pytestmark = pytest.mark.usefixtures("float32")

QUICK = ["--preset", "classroom", "--width", 24, "--hidden", 32, "--batch-tokens", 256]
QUESTION = Question("The ____ quacked near the gate all day long.", ("dog", "duck", "cow"))


@pytest.mark.parametrize("direction", ["uni", "bi", "masked"])
def test_a_trained_lstm_loads_and_has_learnt(run_cloze, english_text, tmp_path, direction):
    out, epochs = tmp_path / "mine", 20 if direction == "masked" else 5
    settings = ["--direction", direction, "--epochs", epochs, "--rate", 0.02]
    status, _, err = run_cloze("train", english_text, "--out", out, *QUICK, *settings)
    assert status == 0
    assert "validation loss" in err and "min left" in err
    assert Solver().solve(QUESTION, [str(out)]).answer.shares[1] > 0.8
    assert "animals.txt" in (out / "README.md").read_text()
    assert str(english_text.parent) not in (out / "config.json").read_text()
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_korean_text_is_trained_in_pieces(run_cloze, korean_lines, tmp_path):
    (tmp_path / "ko.txt").write_text("\n".join(korean_lines), "cp949")
    run_cloze("train", tmp_path / "ko.txt", "--out", tmp_path / "ko", *QUICK, "--epochs", 8)
    question = Question("나는 어제 집에서 ____ 마셨다.", ("빵을", "물을", "책을"))
    assert Solver().solve(question, [str(tmp_path / "ko")]).pick == 1
    assert (tmp_path / "ko" / "pieces.model").exists()


def test_several_folders_are_an_ensemble_with_the_mean_loss(run_cloze, english_text, tmp_path):
    folders = [str(tmp_path / name) for name in "ab"]
    for seed, out in enumerate(folders):
        run_cloze("train", english_text, "--out", out, *QUICK, "--epochs", 0.5, "--seed", seed)
    a, b, both = Solver().solve(QUESTION, [*folders, ",".join(folders)]).results
    assert a.scores != b.scores
    assert both.scores == pytest.approx(np.mean([a.scores, b.scores], axis=0), abs=1e-4)


def test_a_killed_run_resumes_where_it_was(run_cloze, english_text, tmp_path, monkeypatch):
    steps, step = [], loop._step

    def dying(*arguments):
        steps.append(None)
        if len(steps) == 11:
            raise KeyboardInterrupt
        step(*arguments)

    monkeypatch.setattr(loop, "_step", dying)
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    command = ["train", english_text, "--out", tmp_path / "mine", *QUICK, "--epochs", 1]
    assert run_cloze(*command)[0] != 0
    assert not (tmp_path / "mine").exists()
    assert "other settings" in run_cloze(*command, "--seed", 1)[2]

    status, _, err = run_cloze(*command)
    [record] = json.loads((tmp_path / "mine" / "config.json").read_text())["training"]
    assert status == 0 and "resuming at step 10" in err
    assert record["steps"] == len(steps) - 1


def test_the_papers_recipe_trains_with_its_own_sizes(run_cloze, english_text, tmp_path):
    run_cloze("train", english_text, "--out", tmp_path / "p", "--preset", "paper", "--epochs", 0.05)
    shape = json.loads((tmp_path / "p" / "config.json").read_text())["shape"]
    assert [shape[key] for key in ("embedding", "hidden", "output", "tied")] == [
        200,
        600,
        400,
        False,
    ]


def test_the_papers_rate_halves_in_each_epoch_after_the_fifth():
    share = rate_schedule(PRESETS["paper"])
    assert [share((epoch + 0.5) / 10) for epoch in range(10)] == [1] * 5 + [
        2**-n for n in range(1, 6)
    ]


def test_the_sampled_softmax_estimates_the_exact_loss():
    torch.manual_seed(0)
    chance, counts = np.random.default_rng(0), 1e5 / np.arange(1, 2001)
    loss = RnnLoss(WordRnn(RnnShape("bi", 2000, 8, 8, 8)).eval(), counts, negatives=500)
    batch = chance.integers(4, 2000, (20, 12))
    with torch.no_grad():
        exact, words = loss(batch, chance, exact=True)
        sampled = np.mean([loss(batch, chance)[0].item() for _ in range(40)])
    assert sampled / words == pytest.approx(exact.item() / words, abs=0.03)


def test_bad_input_gets_one_sentence_and_overwrites_nothing(run_cloze, english_text, tmp_path):
    (tmp_path / "short.txt").write_text("Too little.")
    cases = {
        "already exists": [english_text, "--out", tmp_path],
        "no text file": [tmp_path / "absent.txt", "--out", tmp_path / "a"],
        "training needs": [tmp_path / "short.txt", "--out", tmp_path / "a"],
    }
    for said, arguments in cases.items():
        status, _, err = run_cloze("train", *arguments)
        assert status == 2 and said in err
    assert [path.name for path in tmp_path.iterdir()] == ["short.txt"]
