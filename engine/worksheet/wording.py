"""A row as it appears in a correction form, even when it could not be read."""

from contextlib import suppress
from typing import NamedTuple, Self

from engine.messages import ClozeError
from engine.questions import Question, Row, parse_question
from engine.questions.draft import Draft
from engine.questions.files.records import draft_from
from engine.questions.grids import cell_at, trimmed
from engine.questions.keys import read_key
from engine.questions.sheet import Columns


class Wording(NamedTuple):
    text: str
    choices: tuple[str, ...] = ()
    key: int | None = None

    @classmethod
    def of(cls, row: Row) -> Self:
        if question := row.question:
            return cls(question.text, question.choices, question.answer)
        if row.columns is None:
            return cls("\n".join(row.cells).strip())
        draft = _draft(row, row.columns)
        return cls(draft.text, tuple(draft.choices), _key(draft, row, row.columns))

    def question(self) -> Question:
        """An emptied choice is dropped. With no choices at all, the text is read as a paste."""
        kept = [place for place, choice in enumerate(self.choices) if choice.strip()]
        if not kept:
            return parse_question(self.text)
        if self.key is not None and self.key not in kept:
            raise ClozeError(
                "The choice marked as the key is empty: fill it in, or mark another.",
                "정답으로 표시한 선택지가 비어 있으니 내용을 쓰거나 다른 선택지를 고르세요.",
            )
        marked = [] if self.key is None else [kept.index(self.key)]
        return Draft(self.text, [self.choices[place] for place in kept], marked=marked).finish()


def _draft(row: Row, columns: Columns) -> Draft:
    text = cell_at(row.cells, columns.text)
    choices = trimmed([cell_at(row.cells, index) for index in columns.choices])
    with suppress(ClozeError):
        return draft_from(text, choices)
    return Draft(text, choices)


def _key(draft: Draft, row: Row, columns: Columns) -> int | None:
    """A row with a faulty sentence may have a sound key, which a correction must not lose."""
    if columns.key_is_choice:
        return 0
    with suppress(ClozeError):
        return read_key(cell_at(row.cells, columns.key) or draft.key, draft.choices, columns.first)
    return draft.marked[0] if len(draft.marked) == 1 else None
