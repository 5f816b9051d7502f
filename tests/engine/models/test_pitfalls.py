"""Faults that scorers of language models are known for, each on every family."""

import json
import math
import shutil
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest
import torch
from safetensors.torch import load_file, save_file

from engine import ClozeError, Question, Solver, parse_question
from engine.models.batching import budget_for
from engine.models.catalogue import CATALOGUE
from engine.models.hub import fetch
from engine.models.loading import load_scorer
from engine.models.transformer import Transformer
from engine.tokens import Part

pytestmark = pytest.mark.usefixtures("float32")

TRANSFORMERS = ["bert", "modernbert", "xlm-r", "gpt2"]


@pytest.fixture(params=[*TRANSFORMERS, "rnn-uni", "rnn-bi"])
def model(request, tiny):
    return str(tiny.get(request.param, request.param))


def score(model, text, *choices, strategy="full"):
    return Solver().solve(Question(text, choices), [model], [strategy]).answer


def choice_text(reading):
    return "".join(reading.text_of(token) for token in reading.tokens if token.in_choice)


def test_every_piece_of_a_choice_is_scored(model):
    result = score(model, "The plan was ____.", "un done", "un seen", strategy="blank")
    assert list(map(choice_text, result.readings)) == ["undone", "unseen"]
    assert result.scores[0] != result.scores[1]


@pytest.mark.hub
@pytest.mark.parametrize("name", ["gpt2", "modernbert-untuned"])
def test_a_choice_keeps_its_leading_space(name):
    result = score(name, "She peeled an ____.", "orange", "onion", strategy="blank")
    for reading in result.readings:
        [token] = [token for token in reading.tokens if token.in_choice]
        assert token.loss < 8  # without its space, the word would cost twice that


def test_a_last_blank_is_scored_as_if_a_full_stop_followed(model):
    bare, stopped = (score(model, f"We saw a ____{end}", "dog", "old cat") for end in ("", "."))
    for reading, reference in zip(bare.readings, stopped.readings, strict=True):
        losses = [token.loss for token in reference.tokens[:-1]]
        assert [token.loss for token in reading.tokens] == pytest.approx(losses, abs=1e-4)


def test_the_first_word_has_a_real_loss(model):
    result = score(model, "____ are barking.", "Dogs", "Tables", strategy="blank")
    assert all(-math.inf < each < -1 for each in result.scores)
    assert result.pick is not None


def test_the_score_is_the_sum_of_the_tokens_shown_with_no_end_token(model):
    result = score(model, "He opened the ____", "door", "door and")
    for total, reading in zip(result.scores, result.readings, strict=True):
        assert total == pytest.approx(-sum(token.loss for token in reading.tokens))
        assert reading.tokens[-1].in_choice


def test_a_loss_that_is_not_a_number_is_never_ranked(tiny, tmp_path):
    folder = shutil.copytree(tiny["gpt2"], tmp_path / "broken")
    weights = load_file(folder / "model.safetensors")
    weights["transformer.ln_f.bias"] = weights["transformer.ln_f.bias"] * math.nan
    save_file(weights, folder / "new")
    (folder / "new").replace(folder / "model.safetensors")
    with pytest.raises(ClozeError, match="not a number"):
        score(str(folder), "We drank ____.", "tea", "sand")


def test_pieces_are_the_users_own_text_grouped_by_word(model):
    reading = score(model, "It was ____.", "Unforgettably dull", "fine").readings[0]
    words = {}
    for token in filter(lambda token: token.in_choice, reading.tokens):
        words[token.word] = words.get(token.word, "") + reading.text_of(token)
    assert list(words.values()) == ["Unforgettably", "dull"]


def test_a_passage_runs_in_batches_and_projects_only_what_is_read(tiny, monkeypatch):
    seen, logits = [], Transformer.logits

    def watched(self, rows, spots):
        [result] = logits(self, rows, spots)
        seen.append((len(rows) * len(rows[-1].ids), len(result) - len(spots)))
        return [result]

    monkeypatch.setattr(Transformer, "logits", watched)
    score(str(tiny["bert"]), "The dog barked all day. " * 15 + "The ____ mooed.", "cow", "cat")
    assert len(seen) > 5
    assert (
        max(tokens for tokens, _ in seen)
        <= budget_for(Transformer(tiny["bert"], causal=False).device).tokens
    )
    assert {unread for _, unread in seen} == {0}


def test_a_token_that_overlaps_the_choice_belongs_to_it(model):
    result = score(model, "The dog bark____ at the van.", "ed", "s", strategy="blank")
    assert choice_text(result.readings[0]).endswith("ed")
    assert all(each < 0 for each in result.scores)


def test_a_particle_is_never_an_empty_choice():
    result = score("rnn-bi-ko", "나는 학교____ 간다.", "에", "를", strategy="blank")
    assert [choice_text(reading)[-1] for reading in result.readings] == ["에", "를"]


def test_neither_the_batch_nor_the_order_of_choices_changes_a_score(model):
    short = Question("I ____.", ("ran", "ran all the way back home"))
    long = Question("The old dog " * 12 + "____ at the van.", ("barked", "purred"))
    alone = score(model, short.text, *reversed(short.choices))
    _, batched = Solver().solve_many([long, short], [model], ["full"])
    assert batched.answer.scores == pytest.approx(alone.scores[::-1], abs=1e-3)


@pytest.mark.parametrize("name", TRANSFORMERS)
def test_a_typed_control_token_is_plain_text(tiny, name):
    transformer = Transformer(tiny[name], causal=name == "gpt2")
    tokenizer = transformer.tokenizer
    controls = set(tokenizer.all_special_ids)
    pieces = transformer.encoder.split("Type [MASK] [SEP] <mask> </s> <pad> or <s> to go on.")
    assert not controls & {piece.id for piece in pieces}


@pytest.mark.hub
def test_a_typed_control_token_is_plain_text_for_the_real_unigram_vocabulary():
    transformer = Transformer(fetch(CATALOGUE["xlm-r"].base), causal=False)
    pieces = transformer.encoder.split("Type <mask> or </s> to <pad> <unk>.")
    assert not set(transformer.tokenizer.all_special_ids) & {piece.id for piece in pieces}


def test_a_text_past_the_limit_is_read_through_one_window(model):
    result = score(
        model, "the dog " * 300 + "____ at the van.", "barked", "ran far", strategy="blank"
    )
    starts, ends = zip(*(reading.window for reading in result.readings), strict=True)
    assert starts[0] == starts[1] > 0
    assert list(ends) == [len(reading.sentence.text) for reading in result.readings]
    assert list(map(choice_text, result.readings)) == ["barked", "ranfar"]


def test_blanks_too_far_apart_are_refused_with_the_limit(tiny):
    with pytest.raises(ClozeError, match="reads only 125"):
        score(str(tiny["bert"]), "____" + " the dog" * 99 + " ____", "a .. b", "c .. d")


def test_the_family_comes_from_the_config(tiny, tmp_path):
    assert Solver().find(str(tiny["gpt2"])).family == "causal"
    assert Solver().find(str(tiny["bert"])).family == "masked"
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "vit"}))
    with pytest.raises(ClozeError, match="neither masked nor causal"):
        Solver().find(str(tmp_path))
    with pytest.raises(ClozeError, match="without the layers that predict words"):
        score(str(tiny["squad"]), "Fish ____.", "swim", "vote")


def test_threads_that_share_a_scorer_get_the_serial_answers(model):
    spec = Solver().find(model)
    scorer = load_scorer(spec, spec.base and fetch(spec.base))
    questions = [
        Question("The dog " * n + "____.", ("barked", "ran off")) for n in (1, 9, 2, 7)
    ] * 3

    def read(question):
        return scorer.read([question.fillings], Part.CHOICE)

    with ThreadPoolExecutor(
        4, initializer=torch.set_num_threads, initargs=[torch.get_num_threads()]
    ) as pool:
        assert list(pool.map(read, questions)) == list(map(read, questions))


def test_the_bytes_of_one_character_are_shown_once(tiny):
    result = score(str(tiny["gpt2"]), "밖에 ____ 내린다.", "눈이", "☃")
    shown = [list(map(reading.text_of, reading.tokens)) for reading in result.readings]
    assert shown == [list("밖에눈이내린다."), list("밖에☃내린다.")]


def test_decomposed_hangul_scores_as_composed_hangul():
    text = "물을 ___.\n① 마셨다 ② 읽었다"
    composed, decomposed = (parse_question(normalize(form, text)) for form in ("NFC", "NFD"))
    scores = [Solver().solve(q, ["rnn-bi-ko"]).answer.scores for q in (composed, decomposed)]
    assert scores[0] == scores[1]


@pytest.mark.parametrize("name", ["rnn-bi", pytest.param("bert-base", marks=pytest.mark.hub)])
def test_choices_that_a_model_cannot_tell_apart_are_a_tie(name):
    result = score(name, "We flew to ____.", "Paris", "paris", "Zzyrk")
    assert (result.best, result.pick) == ((0, 1), None)
    assert not any(token.unknown for token in result.readings[0].tokens)


def test_two_unknown_words_are_flagged_and_tie():
    result = score("rnn-bi", "We flew to ____.", "Zzyrk", "Qqorv")
    assert result.pick is None
    assert all(token.unknown == token.in_choice for token in result.readings[0].tokens)
