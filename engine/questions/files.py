"""Open a file of questions."""

import json
from pathlib import Path

from engine.questions.question import Question
from engine.questions.sheet import Sheet


def read_questions(path: str | Path) -> Sheet:
    records = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    return Sheet.of(
        Question(
            r.pop("text"),
            r.pop("choices"),
            r.pop("answer", None),
            str(r.pop("id", "")),
            {name: str(value) for name, value in r.items()},
        )
        for r in records
    )
