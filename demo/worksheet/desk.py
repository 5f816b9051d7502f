"""All that belongs to one visitor: a worksheet, and how it is being looked at."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from demo.worksheet.run import Run
from engine.messages import Language, Message
from engine.questions import Export, Question, Sheet
from engine.worksheet import Entry, Kind, Wording, Worksheet
from engine.worksheet.columns import proposal_of
from engine.worksheet.flags import ACCEPTED, TITLES, UNCHECKED

PAGE_SIZE = 25  # only a page is drawn, so a sheet of thousands is as quick as a short one


class Filter(NamedTuple):
    title: Message
    admits: Callable[[Entry], bool]


def _of_kind(kind: Kind) -> Filter:
    return Filter(TITLES[kind], lambda entry: kind in entry.kinds)


def _is_unflagged(entry: Entry) -> bool:
    return entry.finding is not None and not entry.finding.flags and not proposal_of(entry)


FILTERS = {
    "all": Filter(Message("All", "전체"), lambda entry: True),
    **{kind.value: _of_kind(kind) for kind in Kind},
    "proposed": Filter(Message("No key", "정답 없음"), lambda entry: bool(proposal_of(entry))),
    "unflagged": Filter(Message("No flag", "표시 없음"), _is_unflagged),
    "accepted": Filter(ACCEPTED, lambda entry: entry.is_accepted),
    "unchecked": Filter(UNCHECKED, lambda entry: entry.finding is None),
}


class Editor(NamedTuple):
    position: int
    wording: Wording
    fault: Message | None = None


class Download(NamedTuple):
    format: str
    file: Export


@dataclass
class Desk:
    language: Language = "en"
    worksheet: Worksheet = field(default_factory=lambda: Worksheet(Sheet(())))
    run: Run | None = None  # the latest check
    filter: str = "all"
    order: list[int] = field(default_factory=list)
    page: int = 0
    editor: Editor | None = None
    download: Download | None = None
    chosen: Question | None = None  # on its way to the Solve tab

    @property
    def is_checking(self) -> bool:
        return self.run is not None and self.run.is_going

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.order) / PAGE_SIZE))

    @property
    def shown(self) -> list[Entry]:
        start = self.page * PAGE_SIZE
        return [self.worksheet[position] for position in self.order[start : start + PAGE_SIZE]]

    def open(self, sheet: Sheet) -> None:
        self.cancel()
        self.worksheet = Worksheet(sheet)
        self.run = self.editor = self.download = None
        self.arrange("all")

    def cancel(self) -> None:
        if self.run:
            self.run.cancel()

    def arrange(self, filter: str) -> None:
        """The order is fixed until the next call, so that a row stays put while it is mended."""
        admits = FILTERS[filter].admits
        self.order = [entry.position for entry in self.worksheet.ranked() if admits(entry)]
        self.filter, self.page, self.editor = filter, 0, None

    def turn_to(self, page: int) -> None:
        self.page, self.editor = min(max(page, 0), self.pages - 1), None
