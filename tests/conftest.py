"""Tiny models, built on the spot, so that most tests need no network."""

import functools
import itertools
import os
import random

import pytest

ANIMALS = {"dog": "barked", "cat": "purred", "duck": "quacked", "horse": "neighed", "cow": "mooed"}
KOREAN = {"빵을": "먹었다", "물을": "마셨다", "책을": "읽었다", "노래를": "불렀다"}


@pytest.fixture(scope="session")
def english_lines():
    """A toy language in which the word after an animal tells which animal it is."""
    parts = (["The", "One", "That", "Our"], ANIMALS, ["at", "near", "behind", "beside"])
    things = ["van", "door", "gate", "tree", "river", "farmer", "wall", "garden"]
    lines = [
        f"{opening} {animal} {ANIMALS[animal]} {where} the {thing} all day long."
        for opening, animal, where, thing in itertools.product(*parts, things)
    ]
    return random.Random(0).sample(lines, len(lines))


@pytest.fixture(scope="session")
def korean_lines():
    people = ["나는", "동생은", "친구는", "선생님은", "어머니는", "학생은"]
    times = ["어제", "오늘", "아침에", "저녁에", "주말에"]
    places = ["집에서", "학교에서", "공원에서", "기차에서"]
    return [
        f"{who} {when} {where} {what} {KOREAN[what]}."
        for who, when, where, what in itertools.product(people, times, places, KOREAN)
    ]


@pytest.fixture(scope="session")
def english_text(english_lines, tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "animals.txt"
    path.write_text("\n".join(english_lines), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def tiny(english_lines, korean_lines, tmp_path_factory):
    """A folder for each architecture, with random weights and its own kind of tokenizer."""
    import torch
    import transformers as hf

    text = [*english_lines, *korean_lines, "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    text += ["[]<>/&,:?!'-"]
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    sizes |= {"initializer_range": 0.2, "max_position_embeddings": 130}
    wide = sizes | {"intermediate_size": 64}
    ids = {"bos_token_id": 0, "eos_token_id": 0}
    no_ids = dict.fromkeys(["bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 0)
    recipes = {
        "bert": (hf.BertTokenizer, hf.BertForMaskedLM, wide),
        "modernbert": (hf.RobertaTokenizer, hf.ModernBertForMaskedLM, wide | no_ids),
        "xlm-r": (hf.XLMRobertaTokenizer, hf.XLMRobertaForMaskedLM, wide),
        "gpt2": (hf.GPT2Tokenizer, hf.GPT2LMHeadModel, sizes | ids),
        "llama": (hf.GPT2Tokenizer, hf.LlamaForCausalLM, wide | ids),
        "neox": (hf.GPT2Tokenizer, hf.GPTNeoXForCausalLM, wide | ids),
        "opt": (hf.GPT2Tokenizer, hf.OPTForCausalLM, sizes | ids | {"ffn_dim": 64}),
        "squad": (hf.BertTokenizer, hf.BertForQuestionAnswering, wide),
    }
    folders = {}
    for name, (tokenizer_class, model_class, settings) in recipes.items():
        tokenizer = tokenizer_class().train_new_from_iterator([text], 420, show_progress=False)
        tokenizer.model_max_length = 128
        torch.manual_seed(0)
        config = model_class.config_class(
            vocab_size=len(tokenizer), pad_token_id=tokenizer.pad_token_id, **settings
        )
        folders[name] = tmp_path_factory.mktemp(name)
        model_class(config).save_pretrained(folders[name])
        tokenizer.save_pretrained(folders[name])
    return folders


@pytest.fixture
def float32(monkeypatch):
    monkeypatch.setenv("CLOZE_PRECISION", "float32")


@pytest.fixture
def run_cloze(capsys, monkeypatch):
    """Run the command line in this process: (status, standard output, standard error)."""
    from engine.cli.main import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["cloze", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(autouse=True)
def hub_or_skip(request):
    """Without the hub, its tests are skipped; in CI they fail."""
    if request.node.get_closest_marker("hub") and not os.environ.get("CI") and (why := _no_hub()):
        pytest.skip(why)


@functools.cache
def _no_hub():
    from engine import ClozeError
    from engine.models.catalogue import CATALOGUE
    from engine.models.hub import fetch

    try:
        fetch(CATALOGUE["bert-base"].base)
    except ClozeError as error:
        return str(error)
    return None
