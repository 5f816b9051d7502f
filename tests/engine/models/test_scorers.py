"""Each fast scorer against a plain loop that runs one row at a time through the stock model."""

import random

import pytest
import torch
import transformers

from engine import Question, Solver
from engine.models.catalogue import CATALOGUE
from engine.models.hub import fetch

pytestmark = pytest.mark.usefixtures("float32")

QUESTIONS = [
    Question("The ____ barked at the lighthouse keeper.", ("dog", "cat", "unhappy old horse")),
    Question("____ cow mooed near the ____ all day.", ("Our .. gate", "Whichever .. riverbank")),
]


def plain_pieces(tokenizer, filled):
    found = tokenizer(filled.text, return_offsets_mapping=True, add_special_tokens=False)
    inside = []
    for start, end in found["offset_mapping"]:
        start += filled.text[start] == " "  # a lone space belongs to the word after it
        inside.append(any(start < b and a < max(end, start + 1) for a, b in filled.spans))
    return found["input_ids"], found.word_ids(), inside


def plain_masked(model, tokenizer, filled, joint=False):
    ids, words, inside = plain_pieces(tokenizer, filled)
    losses = []
    for i, target in enumerate(ids):
        row = list(ids)
        for j in range(len(ids)):
            in_choice = inside[i] and inside[j] and (joint or j >= i)
            in_word = not inside[i] and not inside[j] and j >= i and words[j] == words[i]
            if in_choice or in_word:
                row[j] = tokenizer.mask_token_id
        row = [tokenizer.cls_token_id, *row, tokenizer.sep_token_id]
        losses.append(-model(torch.tensor([row])).logits[0, i + 1].log_softmax(0)[target].item())
    return losses, inside


def plain_causal(model, tokenizer, filled):
    ids, _, inside = plain_pieces(tokenizer, filled)
    logits = model(torch.tensor([[tokenizer.bos_token_id, *ids]])).logits[0]
    return [-logits[i].log_softmax(0)[target].item() for i, target in enumerate(ids)], inside


@torch.no_grad()
def assert_matches_the_plain_loop(name, folder, causal, questions):
    kind = transformers.AutoModelForCausalLM if causal else transformers.AutoModelForMaskedLM
    model = kind.from_pretrained(folder, dtype=torch.float32).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    solver = Solver()
    for question in questions:
        solution = solver.solve(question, [name], ["blank", "full", "partial", "blank-joint"])
        results = {result.strategy: result for result in solution.results}
        for index, filled in enumerate(question.fillings):
            losses, inside = (plain_causal if causal else plain_masked)(model, tokenizer, filled)
            blank = sum(loss for loss, own in zip(losses, inside, strict=True) if own)
            wanted = {"blank": blank, "full": sum(losses), "partial": sum(losses) - blank}
            if not causal:
                joint, _ = plain_masked(model, tokenizer, filled, joint=True)
                wanted["blank-joint"] = sum(x for x, own in zip(joint, inside, strict=True) if own)
            got = {strategy: -result.scores[index] for strategy, result in results.items()}
            assert got == pytest.approx(wanted, abs=2e-3)

            tokens = results["full"].readings[index].tokens
            if len(tokens) == len(losses):  # no character is split over pieces
                assert [token.loss for token in tokens] == pytest.approx(losses, abs=1e-3)


@pytest.mark.parametrize("name", ["bert", "modernbert", "xlm-r", "gpt2", "llama", "neox", "opt"])
def test_a_tiny_model_matches_the_plain_loop(tiny, name):
    causal = name not in ("bert", "modernbert", "xlm-r")
    assert_matches_the_plain_loop(str(tiny[name]), tiny[name], causal, QUESTIONS)


@pytest.mark.hub
@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("bert-base", Question("The plan was ____.", ("unworkable", "quite sound"))),
        ("gpt2", QUESTIONS[1]),
        ("modernbert-untuned", Question("She peeled an ____.", ("orange", "ovenbird"))),
        ("xlm-r-untuned", Question("나는 물을 ____.", ("마셨다", "읽고 싶었다"))),
    ],
)
def test_a_published_model_matches_the_plain_loop(name, question):
    spec = CATALOGUE[name]
    assert_matches_the_plain_loop(name, fetch(spec.base), spec.family == "causal", [question])


@pytest.mark.parametrize(
    "name",
    [
        *("bert", "modernbert", "xlm-r"),
        *(pytest.param(name, marks=pytest.mark.hub) for name in ("bert-base", "gpt2")),
    ],
)
def test_bfloat16_stays_close_to_float32(tiny, name, monkeypatch):
    name = name if name in ("bert-base", "gpt2") else str(tiny[name])
    exact = Solver().solve(QUESTIONS[0], [name], ["full"]).results[0].scores
    monkeypatch.setenv("CLOZE_PRECISION", "bfloat16")
    rounded = Solver().solve(QUESTIONS[0], [name], ["full"]).results[0].scores
    assert rounded != exact
    assert rounded == pytest.approx(exact, abs=0.6)


@pytest.mark.parametrize("name", ["bert", "modernbert", "xlm-r", "gpt2"])
def test_tokens_spell_any_text_once_and_in_order(tiny, name):
    chance, solver = random.Random(0), Solver()
    bits = ["the", "Dog", " ", " ", "\n", "눈이", "☃", "’s", "<mask>", "[SEP]", ".", "é", "7"]

    def some(count):
        return "".join(chance.choices(bits, k=count))

    for _ in range(25):
        question = Question(f"a{some(5)}____{some(5)}", (f"x{some(2)}", f"{some(2)}yz"))
        blank, full, partial = solver.solve(
            question, [str(tiny[name])], ["blank", "full", "partial"]
        ).results
        for index, reading in enumerate(full.readings):
            spelt = "".join(map(reading.text_of, reading.tokens))
            assert "".join(spelt.split()) == "".join(question.filled[index].split())
            assert full.scores[index] == pytest.approx(blank.scores[index] + partial.scores[index])


@pytest.mark.hub
@pytest.mark.parametrize("name", ["bert-base", "gpt2"])
def test_suggestions_are_whole_words_that_fit(name):
    words = Solver().suggest("She opened the door with her ____.", name, 10)
    assert {"key", "hand", "hands"} & {word for word, _ in words}
    assert all(word.isalpha() for word, _ in words)
    assert sorted(words, key=lambda each: -each.probability) == words
