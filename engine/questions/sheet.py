"""Many questions, each with the row that it came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from engine.messages import ClozeError, Message
from engine.questions.question import Question


@dataclass(frozen=True)
class Columns:
    """Where a table keeps the parts of its questions. Columns count from 0."""

    text: int
    choices: tuple[int, ...]  # one column may hold all of them, and none if the text's cell does
    key: int | None = None
    id: int | None = None
    names: tuple[str, ...] = ()  # the header row, if there is one
    header_row: int = 0
    key_is_choice: bool = False  # the key's column holds the right choice, the others wrong ones
    first: int = 1  # the number that a numeric key gives to the first choice


@dataclass(frozen=True)
class Row:
    """A question, or the fault that kept the row from being one."""

    number: int  # the sheet row, or the first line in a text
    cells: tuple[str, ...]
    question: Question | None = None
    fault: Message | None = None
    tab: str = ""  # only in a workbook with several tabs
    columns: Columns | None = None  # only in a table
    original: "Row | None" = field(default=None, repr=False)  # as read, if corrected since

    def read(self, reader: Callable[[], Question]) -> Self:
        """The row with the reader's question, or with its fault."""
        try:
            return replace(self, question=reader())
        except ClozeError as error:
            return replace(self, fault=error.message)

    @property
    def source(self) -> str:
        return "\t".join(self.cells).strip()

    @property
    def place(self) -> Message:
        tab = f"{self.tab}, " if self.tab else ""
        return Message(f"{tab}row {self.number}", f"{tab}{self.number}행")


@dataclass(frozen=True)
class Sheet:
    """Iterating gives the questions. Rows that could not be read are in `faults`."""

    rows: tuple[Row, ...]
    name: str = ""
    notes: tuple[Message, ...] = ()  # what had to be guessed
    frame: tuple[Row, ...] = field(default=(), repr=False)  # a table's titles and headers
    workbook: bytes = field(default=b"", repr=False)  # the XLSX file, so exports keep its look

    @classmethod
    def of(cls, questions: Iterable[Question], name: str = "") -> Self:
        rows = (Row(n, (q.text, *q.choices), q) for n, q in enumerate(questions, start=1))
        return cls(tuple(rows), name)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(row.question for row in self.rows if row.question)

    @property
    def faults(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if row.fault)

    def __iter__(self) -> Iterator[Question]:
        return iter(self.questions)

    def __len__(self) -> int:
        return len(self.questions)

    def corrected(self, row: Row, question: Question) -> Self:
        """A copy in which the row holds this question. The row keeps its id and details."""
        if old := row.question:
            question = replace(question, id=old.id, details={**old.details, **question.details})
        new = replace(row, question=question, fault=None, original=row.original or row)
        place = (row.tab, row.number)
        return replace(
            self, rows=tuple(new if (r.tab, r.number) == place else r for r in self.rows)
        )
