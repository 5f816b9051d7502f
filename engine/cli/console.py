"""What the commands share: results go to standard output, and all else to standard error."""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self, TypeVar

import typer
from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TaskID,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Column, Table

from engine.solver import Solver
from engine.solving.shelf import ModelStatus

Item = TypeVar("Item")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
KeysFrom = Annotated[
    int | None,
    typer.Option(min=0, max=1, help="The number of the first choice.", show_default="worked out"),
]
Models = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        "-m",
        help="A name from `models`, a folder or a hub id. Repeat it for several.",
        show_default="the line-up for the language",
    ),
]
Strategies = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        "-s",
        help="blank, full, partial, blank-joint or head. Repeat it for several.",
        show_default="each model's own",
    ),
]


def _console(*, stderr: bool = False) -> Console:
    # Brackets and colons in a question are text, never styles or emoji.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*renderables: Any) -> None:
    console = _console()
    for renderable in renderables:
        console.print(renderable)


def plain_table(*headers: str, numbers_from: int | None = None) -> Table:
    """A narrow terminal wraps its cells, and never cuts them."""
    first = len(headers) if numbers_from is None else numbers_from
    columns = [
        Column(header, justify="right" if place >= first else "left", overflow="fold")
        for place, header in enumerate(headers)
    ]
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)


def emit_json(value: Any) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False, indent=2).encode("utf-8"))


class Display:
    """Progress bars in a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._console = _console(stderr=True)
        self._tasks: dict[str, TaskID] = {}
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        )

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._progress.stop()

    def solver(self) -> Solver:
        return Solver(watcher=self.watch)

    def note(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def track(self, items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
        task = self._progress.add_task(label, total=total)
        for done, item in enumerate(items, start=1):
            self._progress.advance(task)
            if self._progress.disable and total >= 100 and 10 * done % total < 10:
                self.note(f"{label}: {done} of {total}")
            yield item
        self._progress.remove_task(task)

    def watch(self, name: str, status: ModelStatus) -> None:
        if status.state == "downloading":
            if name not in self._tasks:
                self.note(f"Downloading {name}; this is needed only once.")
                self._tasks[name] = self._progress.add_task(f"Downloading {name}", total=1)
            self._progress.update(self._tasks[name], completed=status.fraction)
            return
        if name in self._tasks:
            self._progress.remove_task(self._tasks.pop(name))
        if status.state == "loading":
            self._tasks[name] = self._progress.add_task(f"Loading {name}", total=None)
