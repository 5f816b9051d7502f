"""All that belongs to one visitor: a worksheet, and how it is being looked at."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from demo.worksheet.run import Run
from engine.messages import Language, Message
from engine.questions import Export, Question, Sheet
from engine.worksheet import Entry, Kind, Wording, Worksheet
from engine.worksheet.flags import ACCEPTED, NO_FLAG, NO_KEY, TITLES, UNCHECKED

PAGE_SIZE = 25  # only a page is drawn, so a sheet of thousands is as quick as a short one


class Filter(NamedTuple):
    title: Message
    admits: Callable[[Entry], bool]


def _of_kind(kind: Kind) -> Filter:
    return Filter(TITLES[kind], lambda entry: kind in entry.kinds)


def _lacks_key(entry: Entry) -> bool:
    return entry.row.question is not None and entry.row.question.answer is None


def _is_unflagged(entry: Entry) -> bool:
    return entry.finding is not None and not entry.finding.flags and not _lacks_key(entry)


FILTERS = {
    "all": Filter(Message("All", "전체"), lambda entry: True),
    **{kind.value: _of_kind(kind) for kind in Kind},
    "keyless": Filter(NO_KEY, _lacks_key),
    "unflagged": Filter(NO_FLAG, _is_unflagged),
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
    is_exported: bool = True  # no decision has been made since the last export
    earlier: tuple[Worksheet, Run | None] | None = None  # set aside with decisions in it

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
        self._replace(Worksheet(sheet), None)

    def go_back(self) -> None:
        if earlier := self.earlier:
            self.earlier = None
            self._replace(*earlier)

    def _replace(self, worksheet: Worksheet, run: Run | None) -> None:
        """A slip on "Try the sample" must not cost an hour's corrections."""
        self.cancel()
        if any(entry.can_undo for entry in self.worksheet):
            self.earlier = (self.worksheet, self.run)
        self.worksheet, self.run, self.download = worksheet, run, None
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
