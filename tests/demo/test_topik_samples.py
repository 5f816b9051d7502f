"""The shipped TOPIK-style questions, read both as plain JSON and as the page reads them."""

import json
import re
from collections import Counter
from itertools import product

import pytest

from demo.topik.sets import samples
from engine.resources import EXAMPLES

ROWS = [
    json.loads(line)
    for file in sorted(EXAMPLES.glob("topik-*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]
TYPES = ("short-single", "short-multi", "long-single", "long-multi")


def test_the_page_reads_every_sample_as_it_is_written():
    read = [(q.id, q.text, list(q.choices), q.answer) for q in samples().questions]
    assert read == [(row["id"], row["text"], row["choices"], row["answer"]) for row in ROWS]
    assert (
        len({row["id"] for row in ROWS}) == len({row["text"] for row in ROWS}) == len(ROWS) >= 120
    )


def test_every_level_section_and_type_has_a_few():
    cells = Counter((row["level"], row["section"], row["type"]) for row in ROWS)
    assert set(cells) == set(product("12", ("vocabulary", "reading", "writing"), TYPES))
    assert min(cells.values()) >= 3


@pytest.mark.parametrize("field", ["level", "section", "type"])
def test_keys_are_spread_evenly(field):
    for value in {row[field] for row in ROWS}:
        keys = Counter(row["answer"] for row in ROWS if row[field] == value)
        assert set(keys) == {0, 1, 2, 3}
        assert max(keys.values()) <= (0.25 if field == "level" else 0.4) * keys.total()


@pytest.mark.parametrize("extreme", [max, min])
def test_a_choices_length_does_not_give_the_key_away(extreme):
    def earned(row):
        lengths = [len(choice) for choice in row["choices"]]
        return (lengths[row["answer"]] == extreme(lengths)) / lengths.count(extreme(lengths))

    assert sum(map(earned, ROWS)) / len(ROWS) < 0.36


def test_each_is_labelled_translated_and_explained():
    for row in ROWS:
        assert row["source"] == "model-written"
        assert len(row["choices"]) == 4 and row["text"].count("____") == 1
        assert row["translation"] and not re.search("[가-힣]|__", row["translation"])
        assert row["explanation"] and re.search("[가-힣]", row["explanation_ko"])


def test_the_type_describes_the_text():
    for row in ROWS:
        speakers = re.findall("^(가|나): ", row["text"], re.MULTILINE)
        turns = {"short-multi": 1, "long-multi": 2}.get(row["type"], 0)
        assert speakers == ["가", "나"] * turns, row["id"]
        assert (len(row["text"]) > 72) == row["type"].startswith("long"), row["id"]


def test_particles_follow_the_choice():
    assert not [text for q in samples().questions for text in q.filled if re.search("[/()]", text)]
