"""Open Cloze Lab in the browser: `python app.py`, or `cloze-lab` once it is installed."""

import os
from typing import Annotated

import typer

from engine import ClozeError, Solver


def serve(
    port: Annotated[
        int | None,
        typer.Option(
            envvar="GRADIO_SERVER_PORT",
            min=1,
            max=65535,
            help="The port to listen on; without it, the first free one from 7860.",
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option(envvar="GRADIO_SERVER_NAME", help="0.0.0.0 lets other machines in."),
    ] = "127.0.0.1",
    auth: Annotated[
        list[str] | None,
        typer.Option(
            envvar="CLOZE_LAB_AUTH", metavar="NAME:PASSWORD", help="Ask for a login. Repeatable."
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Also offer this hub model or folder. Repeatable."),
    ] = None,
    offline: Annotated[
        bool,
        typer.Option("--offline", help="Use only the shipped LSTMs, and download nothing."),
    ] = False,
) -> None:
    """Open Cloze Lab in the browser."""
    if offline:  # before the hub's library is imported, so that --model looks nothing up either
        os.environ["HF_HUB_OFFLINE"] = "1"
    from demo.server import read_logins, run  # Gradio is slow to import, and --help needs none

    try:
        logins = read_logins(auth or [])
        solver = Solver(model or (), listed_only=True, shipped_only=offline)
        run(solver, host=host, port=port, logins=logins, offline=offline)
    except ClozeError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from error


def main() -> None:
    typer.run(serve)


if __name__ == "__main__":
    main()
