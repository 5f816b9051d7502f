import math
import shutil

import pytest
import torch

from engine import ClozeError, Question, Solver
from engine.models.catalogue import CATALOGUE
from engine.models.rnn import RnnShape, WordRnn
from engine.models.rnn_files import load_rnn
from engine.models.vocabulary import END, MASK, START

ENGLISH = Question("The ____ barked at the van.", ("man", "dog", "very old car"))
KOREAN = Question("나는 물을 ____ 잤다.", ("마시고", "읽고 나서"))
LSTMS = [name for name, spec in CATALOGUE.items() if spec.family == "rnn"]


@pytest.mark.parametrize("tied", [True, False])
@pytest.mark.parametrize("direction", ["uni", "bi"])
def test_an_lstm_cannot_see_the_word_that_it_predicts(direction, tied):
    torch.manual_seed(0)
    model = WordRnn(RnnShape(direction, 20, 8, 16, 8, tied=tied)).eval()
    ids, lengths = torch.tensor([[START, 5, 6, 7, 8, 9, END, END]]), torch.tensor([7])
    for place in range(1, 6):
        changed = ids.clone()
        changed[0, place] = 15
        moved = (model(ids, lengths) != model(changed, lengths))[0].any(dim=1)
        sees_it = [p > place or (p < place and direction == "bi") for p in range(1, 6)]
        assert moved[1:6].tolist() == sees_it


def plain_loss(model, ids, place, target):
    """From the paper's definition: each side is read on its own, up to the word."""
    reach = int(model.shape.direction == "masked")
    sides = [
        (model.forwards, ids[: place + reach]),
        (model.backwards, ids[place + 1 - reach :][::-1]),
    ]
    table = model.output.weight
    state = sum(reader(torch.tensor([side]), table)[0, -1] for reader, side in sides if reader)
    return -model.output(state).log_softmax(0)[target].item()


@pytest.mark.parametrize("name", LSTMS)
@torch.no_grad()
def test_a_shipped_lstm_matches_the_plain_loop(name):
    question = KOREAN if CATALOGUE[name].languages == ("ko",) else ENGLISH
    members = [load_rnn(folder) for folder in CATALOGUE[name].folders]
    vocabulary = members[0][1]
    for reading in Solver().solve(question, [name], ["full"]).results[0].readings:
        ids, wanted = [START, *vocabulary.ids(reading.sentence.text), END], []
        for place in range(1, len(ids) - 1):
            row = list(ids)
            if name == "rnn-masked":
                choice = [p for p, token in enumerate(reading.tokens, 1) if token.in_choice]
                for hidden in range(place, choice[-1] + 1) if place in choice else [place]:
                    row[hidden] = MASK
            wanted.append(sum(plain_loss(m, row, place, ids[place]) for m, _ in members))
        losses = [token.loss * len(members) for token in reading.tokens]
        assert sum(losses) == pytest.approx(sum(wanted), abs=2e-3)
        if len(losses) == len(wanted):
            assert losses == pytest.approx(wanted, abs=1e-3)


def test_the_left_to_right_blank_score_ignores_what_follows():
    honked = Question(ENGLISH.text.replace("barked", "honked"), ENGLISH.choices)
    first, second = (Solver().solve(q, ["rnn-uni"], ["blank"]).answer for q in (ENGLISH, honked))
    assert first.scores == pytest.approx(second.scores, abs=1e-5)


@pytest.mark.parametrize("strategy", ["blank", "full"])
def test_an_unknown_word_does_not_win_because_unknown_words_are_common(strategy):
    question = Question("We met Mr. ____ yesterday.", ("Zzyrkow", "Brown"))
    result = Solver().solve(question, ["rnn-bi"], [strategy]).answer
    [unknown] = [token for token in result.readings[0].tokens if token.unknown]
    assert result.pick == 1
    assert unknown.loss > math.log(100_000)


@pytest.mark.parametrize(
    ("text", "model", "word"),
    [
        ("She opened the ____ and went in.", "rnn-bi", "door"),
        ("저는 ____ 친구를 만났습니다.", "rnn-bi-ko", None),
    ],
)
def test_suggestions_are_likely_words(text, model, word):
    words = [each.word for each in Solver().suggest(text, model, 5)]
    assert len(set(words)) == 5
    assert all(map(str.isalpha, words))
    assert word is None or word in words


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[-100] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("file", "damage", "said"),
    [
        ("model.safetensors", flip_a_byte, "does not match its checksum"),
        ("model.safetensors", lambda path: path.unlink(), "model.safetensors is missing"),
        ("words.txt", lambda path: path.write_text("3\nthe\n"), "does not belong to its weights"),
        ("config.json", lambda path: path.write_text("{"), "damaged or incomplete"),
        ("config.json", lambda path: path.write_text('{"cloze_lab_format": 2}'), "newer Cloze Lab"),
    ],
)
def test_a_damaged_checkpoint_is_refused(tmp_path, file, damage, said):
    folder = shutil.copytree(CATALOGUE["rnn-uni"].folders[0], tmp_path / "mine")
    damage(folder / file)
    with pytest.raises(ClozeError, match=said):
        Solver().solve(ENGLISH, [str(folder)])


def test_lstms_with_different_vocabularies_form_no_ensemble():
    folders = ",".join(str(CATALOGUE[name].folders[0]) for name in ("rnn-bi", "rnn-bi-ko"))
    with pytest.raises(ClozeError, match="one vocabulary"):
        Solver().solve(ENGLISH, [folders])
