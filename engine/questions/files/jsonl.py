"""JSON Lines: one object a line, with `text`, `choices`, and an `answer` that counts from 0."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.messages import ClozeError
from engine.questions import headers
from engine.questions.draft import Draft
from engine.questions.files.records import draft_from, finish_rows
from engine.questions.limits import check_limit
from engine.questions.question import Question
from engine.questions.sheet import Row, Sheet

_EXAMPLE = '{"text": "The ___ barked.", "choices": ["dog", "cat"], "answer": 0}'


class _Number(str):
    """A decimal number, kept as it was written: the choice 1.50 is not 1.5."""


def read_jsonl(text: str, keys_from: int | None) -> Sheet:
    """One JSON array of such objects is read too, and its rows are numbered in order."""
    lines = _items(text) or text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    check_limit(sum(bool(line.strip()) for line in lines), "questions")
    rows = [Row(number, (line,)) for number, line in enumerate(lines, start=1) if line.strip()]
    return finish_rows(rows, _draft, 0, keys_from)


def write_record(question: Question, extra: Mapping[str, str]) -> str:
    record: dict[str, object] = {"id": question.id} if question.id else {}
    record |= {"text": question.text, "choices": question.choices, "answer": question.answer}
    details = {name: value for name, value in {**question.details, **extra}.items() if value}
    return json.dumps({**record, **details, **record}, ensure_ascii=False)


def _items(text: str) -> list[str]:
    """The objects of a file that is a single JSON value, each as a line."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return []
    items = value if isinstance(value, list) else [value] if "\n" in text.strip() else []
    check_limit(len(items), "questions")
    return [json.dumps(item, ensure_ascii=False) for item in items]


def _draft(row: Row) -> Draft:
    record = _record(row.cells[0])
    text = _take(record, "text", headers.TEXT)
    choices = _take(record, "choices", headers.ALL_CHOICES)
    key = _take(record, "answer", headers.KEY)
    name = _take(record, "id", headers.ID)
    if isinstance(choices, dict):  # {"A": "dog", "B": "cat"}
        choices = list(choices.values())
    if not isinstance(text, str) or not isinstance(choices, list | str):
        raise _not_a_question()
    draft = draft_from(
        text, list(map(_as_text, choices)) if isinstance(choices, list) else [choices]
    )
    if isinstance(choices, list) and len(choices) < 2:
        draft = Draft(text, list(map(_as_text, choices)))
    return replace(
        draft,
        key=_as_text(key),
        style="label" if isinstance(key, int | _Number) else None,
        id=_as_text(name),
        details={field: _as_text(value) for field, value in record.items()},
    )


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line.strip("\ufeff \t,"), parse_float=_Number)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise _not_a_question()
    return record


def _take(record: dict[str, Any], name: str, synonyms: re.Pattern[str]) -> Any:
    names = list(record)
    found = [name] if name in record else [names[i] for i in headers.named(synonyms, names)]
    return record.pop(found[0]) if found else None


def _as_text(value: object) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _not_a_question() -> ClozeError:
    return ClozeError(
        f"This line is not a JSON object with a text and its choices, such as {_EXAMPLE}.",
        f"이 줄은 text와 choices가 있는 JSON 객체가 아닙니다(예: {_EXAMPLE}).",
    )
