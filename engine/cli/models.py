"""cloze models, and cloze download"""

from functools import partial
from typing import Annotated, Any

import typer

from engine.cli.console import AsJson, Display, emit_json, plain_table, show
from engine.models.catalogue import CATALOGUE, LINE_UP, ModelSpec
from engine.questions import QUESTION_SETS, download_set
from engine.solving.shelf import ModelStatus


def models(as_json: AsJson = False) -> None:
    """List the models, their strategies, and whether they are on this computer."""
    entries = [_entry(spec) for spec in CATALOGUE.values()]
    if as_json:
        emit_json({"models": entries})
        return
    table = plain_table("Model", "What it is", "Reads", "Strategies", "Weights")
    table.columns[0].no_wrap = True
    for entry in entries:
        name = entry["name"] + " *" * entry["default"]
        lists = (", ".join(entry[key]) for key in ("languages", "strategies"))
        table.add_row(name, entry["about"], *lists, _weights(entry))
    show(table, "", "* runs by default. A model's first strategy is its default.")


def download(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help=f"Models, hub ids or question sets ({', '.join(QUESTION_SETS)}).",
            show_default="the models that run by default",
        ),
    ] = None,
) -> None:
    """Fetch models or question sets now, to work offline later."""
    with Display() as display:
        for name in names or _default_names():
            if name in QUESTION_SETS:
                typer.echo(f"{name}: {download_set(name)}")
            else:
                for spec in display.solver().needed_for(name):
                    _fetch(spec, display)


def _fetch(spec: ModelSpec, display: Display) -> None:
    from engine.models.hub import fetch

    if spec.base:
        watch = partial(display.watch, spec.name)
        folder = fetch(spec.base, lambda fraction: watch(ModelStatus("downloading", fraction)))
        watch(ModelStatus("ready"))
        typer.echo(f"{spec.name}: {folder}")
    else:
        typer.echo(f"{spec.name}: shipped")


def _default_names() -> list[str]:
    return list(dict.fromkeys(name for line_up in LINE_UP.values() for name in line_up))


def _entry(spec: ModelSpec) -> dict[str, Any]:
    from engine.models.hub import find_local

    return {
        "name": spec.name,
        "about": spec.about,
        "languages": spec.languages,
        "strategies": spec.strategies,
        "default": spec.name in _default_names(),
        "base": spec.base and spec.base.source,
        "megabytes": spec.base and spec.base.megabytes,
        "here": not spec.base or find_local(spec.base) is not None,
    }


def _weights(entry: dict[str, Any]) -> str:
    if not entry["base"]:
        return "shipped"
    return "downloaded" if entry["here"] else f"{entry['megabytes']} MB to fetch"
