import json
import math
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import ClozeError, Question, Solver, read_questions
from engine.models.hub import fetch
from engine.models.loading import load_scorer
from engine.tokens import Part

pytestmark = pytest.mark.usefixtures("float32")

QUICK = ["--batch", 8, "--rate", 0.01, "--epochs", 3]
QUESTION = Question("The ____ barked near the van.", ("wall", "dog", "river"), 1)


def write_questions(path, lines, answer):
    """The animal is right, and things are wrong."""
    chance, rows = random.Random(0), []
    for line in lines[:100]:
        animal = line.split()[1]
        choices = chance.sample([animal, "wall", "river"], 3)
        text = line.replace(animal, "____", 1)
        rows.append({"text": text, "choices": choices, "answer": answer(choices, animal)})
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture
def questions(english_lines, tmp_path):
    return write_questions(tmp_path / "questions.jsonl", english_lines, list.index)


@pytest.fixture
def finetune(run_cloze, tmp_path):
    def run(data, base, name, *options):
        status, _, err = run_cloze(
            "finetune", data, "--base", base, "--out", tmp_path / name, *options
        )
        assert status == 0, err
        return str(tmp_path / name), err

    return run


@pytest.mark.parametrize(
    ("base", "options"),
    [
        ("bert", ["--objective", "blank"]),
        ("gpt2", ["--objective", "blank"]),
        ("modernbert", ["--objective", "head"]),
        ("gpt2", ["--objective", "head"]),
        ("xlm-r", ["--objective", "head", "--pool-choice"]),
        ("bert", ["--objective", "head", "--separators", "--segments"]),
        ("bert", ["--objective", "head", "--all-weights", "--freeze", 1]),
        ("modernbert", ["--objective", "blank", "--all-weights"]),
    ],
)
def test_the_saved_model_is_the_one_that_was_trained(tiny, finetune, questions, base, options):
    out, err = finetune(questions, tiny[base], "tuned", *QUICK, *options)
    reported = float(re.search(r"Kept .*holdout loss ([\d.]+)", err)[1])
    holdout = list(read_questions(questions))[-20:]
    results = [solution.answer for solution in Solver().solve_many(holdout, [out])]
    shares = [result.shares[q.answer] for result, q in zip(results, holdout, strict=True)]
    assert results[0].strategy == options[1]
    assert -sum(map(math.log, shares)) / 20 == pytest.approx(reported, abs=0.01)
    assert reported < 0.8  # chance is 1.1


def test_a_word_head_is_restored_and_a_choice_head_joins_it(
    tiny, finetune, english_text, questions
):
    masking = ["--objective", "mask", "--span", 2, "--epochs", 2, "--batch", 16, "--rate", 0.02]
    restored, _ = finetune(english_text, tiny["squad"], "restored", *masking)
    both, _ = finetune(questions, restored, "both", *QUICK, "--objective", "head")

    sentence = Question("The dog barked at the van all ____ long.", ("day", "gate", "our"))
    before = Solver().solve(sentence, [restored], ["blank"]).answer
    head, blank = Solver().solve(sentence, [both], ["head", "blank"]).results
    assert before.pick == 0
    assert blank.scores == before.scores
    assert all(token.loss is None for token in head.readings[0].tokens)


def test_adapters_on_one_base_are_switched_safely(tiny, finetune, questions):
    tokens, _ = finetune(questions, tiny["bert"], "tokens", *QUICK)
    head, _ = finetune(questions, tiny["bert"], "head", *QUICK, "--objective", "head")
    asked = [(str(tiny["bert"]), Part.CHOICE), (tokens, Part.CHOICE), (head, Part.HEAD)]

    def reader(name, part):
        spec = Solver().find(name)
        scorer = load_scorer(spec, fetch(spec.base))
        return lambda: scorer.read([QUESTION.fillings], part)

    as_published = reader(*asked[0])()
    readers = [reader(*each) for each in asked]
    serial = [read() for read in readers]
    assert serial[0] == as_published != serial[1]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda read: read(), readers * 20)) == serial * 20


def test_the_best_rate_is_kept(tiny, finetune, questions):
    _, err = finetune(questions, tiny["bert"], "tuned", "--rate", 1e-9, *QUICK, "--rate", 1e-8)
    assert "Kept rate 0.01, seed 0" in err


def test_a_run_that_ends_at_chance_says_so(tiny, finetune, english_lines, tmp_path):
    noise = write_questions(tmp_path / "noise.jsonl", english_lines, lambda choices, _: choices[0])
    _, err = finetune(noise, tiny["bert"], "tuned", "--objective", "head", "--batch", 40)
    assert "no better than chance" in err.splitlines()[-1]


def test_an_adapter_on_the_wrong_base_is_refused(tiny, finetune, questions, tmp_path):
    out, _ = finetune(questions, tiny["bert"], "tuned", "--batch", 80, "--epochs", 1)
    config = json.loads((tmp_path / "tuned" / "config.json").read_text())
    config["base"]["source"] = str(tiny["modernbert"])
    (tmp_path / "tuned" / "config.json").write_text(json.dumps(config))
    with pytest.raises(ClozeError, match="another base"):
        Solver().solve(QUESTION, [out])


def test_bad_input_gets_one_sentence(tiny, run_cloze, questions, english_lines, tmp_path):
    keyless = write_questions(tmp_path / "keyless.jsonl", english_lines, lambda *_: None)
    cases = {
        "has a key": [keyless, "--base", tiny["bert"]],
        "not a transformer": [questions, "--base", "rnn-bi"],
        "causal model": [questions, "--base", tiny["gpt2"], "--separators"],
        "no segment": [questions, "--base", tiny["modernbert"], "--segments"],
        "no layer to train": [questions, "--base", tiny["bert"], "--freeze", 9],
    }
    for said, arguments in cases.items():
        status, _, err = run_cloze("finetune", *arguments, "--out", tmp_path / "tuned")
        assert status == 2 and said in err
        assert not list(tmp_path.glob("tuned*"))


@pytest.mark.parametrize("language", ["english", "korean"])
def test_a_practice_questions_key_restores_the_text(run_cloze, request, tmp_path, language):
    lines = request.getfixturevalue(f"{language}_lines")
    if language == "korean":  # passages of two sentences
        lines = [f"{a} 그리고 {b}" for a, b in zip(lines, reversed(lines), strict=True)]
    (tmp_path / "text.txt").write_text("\n".join(lines), "utf-8")
    run_cloze("practice", tmp_path / "text.txt", "--out", tmp_path / "practice", "--count", 200)
    made = list(read_questions(tmp_path / "practice" / "practice-1.jsonl"))
    assert len(made) == 200
    assert all(question.filled[question.answer] in lines for question in made)
    assert {question.answer for question in made} >= {0, 1, 2}
