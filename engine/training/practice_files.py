"""Write practice questions as a folder of question files."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from engine.messages import Language
from engine.training.corpus import language_of_text, passages
from engine.training.practice import QuestionMaker
from engine.training.run import workspace
from engine.training.token_store import sample

MOST_PASSAGES = 120_000  # the weak model is counted from these, in memory
PASSAGE_WORDS: dict[Language, int] = {"en": 10, "ko": 25}
PER_FILE = 2000  # well within the limits of a question file


def write_practice(paths: Sequence[Path], out: Path, count: int, seed: int) -> int:
    """Return the number written, which is less than `count` if the text gives out."""
    with workspace(out, {}) as (_, result):
        language = language_of_text(paths)
        chosen = sample(passages(paths, PASSAGE_WORDS[language]), MOST_PASSAGES, seed)
        questions = islice(QuestionMaker(chosen, language, seed).questions(), count)
        written = 0
        while lot := list(islice(questions, PER_FILE)):
            rows = ({"text": q.text, "choices": q.choices, "answer": q.answer} for q in lot)
            lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            (result / f"practice-{written // PER_FILE + 1}.jsonl").write_text(lines, "utf-8")
            written += len(lot)
    return written
