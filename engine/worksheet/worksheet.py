"""A sheet under review: what the check found, and what its author has decided since."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.questions import Question, Row, Sheet
from engine.solution import COMBINED
from engine.solver import Solver
from engine.worksheet.flags import Finding, Flag, Kind
from engine.worksheet.judging import judge

BATCH_SIZE = 8  # small enough that progress moves every second or two


class Entry(NamedTuple):
    """One row as it now stands."""

    position: int  # in `sheet.rows`; row numbers can repeat across a workbook's tabs
    row: Row
    finding: Finding | None  # None until the row is checked
    is_accepted: bool
    can_undo: bool

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of flag that still stand."""
        return self.finding.kinds if self.finding and not self.is_accepted else ()


class _State(NamedTuple):
    row: Row
    is_accepted: bool = False


class Worksheet:
    """Only `correct` and `undo` change a question, so a key never changes by itself."""

    def __init__(self, sheet: Sheet) -> None:
        self._original = sheet
        self._histories = [[_State(row)] for row in sheet.rows]
        # Findings go by question: a corrected row has none yet, and an undone one has its old one.
        self._findings: dict[Question, Finding] = {}
        self.models: frozenset[str] = frozenset()  # those that have had a say

    @property
    def sheet(self) -> Sheet:
        """The sheet with all corrections."""
        return replace(self._original, rows=tuple(history[-1].row for history in self._histories))

    def __len__(self) -> int:
        return len(self._histories)

    def __getitem__(self, position: int) -> Entry:
        *earlier, (row, is_accepted) = self._histories[position]
        return Entry(position, row, self._finding(row), is_accepted, bool(earlier))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def ranked(self) -> list[Entry]:
        """The most doubtful first. Rows without a flag follow in the sheet's order."""
        return sorted(self, key=_standing)

    def due(self) -> list[Question]:
        """The questions that a check would score: new ones, and any that could not be judged."""
        findings = self._findings
        return [q for q in self.sheet if q not in findings or not findings[q].shares]

    def check(
        self,
        solver: Solver,
        questions: Sequence[Question] | None = None,
        stop: threading.Event | None = None,
    ) -> Iterator[Finding]:
        """Judge the questions, by default those that are due. Stopping keeps what is done."""
        questions = self.due() if questions is None else questions
        for solution in solver.solve_many(questions, [COMBINED], stop=stop, batch_size=BATCH_SIZE):
            self._findings[solution.question] = finding = judge(solution)
            members = solution.answer.members if solution.answer else ()
            self.models |= {member.model for member in members}
            yield finding

    def correct(self, position: int, question: Question) -> None:
        row = self[position].row
        if question != row.question:
            self._histories[position].append(
                _State(self.sheet.corrected(row, question).rows[position])
            )

    def accept(self, position: int) -> None:
        """Mark a row as fine as it is. The mark lasts until the row is corrected."""
        if not (entry := self[position]).is_accepted:
            self._histories[position].append(_State(entry.row, is_accepted=True))

    def undo(self, position: int) -> None:
        """Take back this row's last correction or acceptance. Other rows keep theirs."""
        if self[position].can_undo:
            self._histories[position].pop()

    def _finding(self, row: Row) -> Finding | None:
        if row.fault:
            return Finding((Flag(Kind.NOT_JUDGED, row.fault),), doubt=1.0)
        return self._findings.get(row.question) if row.question else None


def _standing(entry: Entry) -> tuple[int, float]:
    if entry.finding and entry.kinds:
        return entry.kinds[0].rank, -entry.finding.doubt
    has_proposal = entry.finding is not None and entry.finding.proposal is not None
    return len(Kind), not has_proposal
