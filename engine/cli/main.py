"""The commands, and the one place where a fault becomes a sentence and an exit status."""

import os
import sys

import typer

from engine.cli.calibrate import calibrate
from engine.cli.check import check
from engine.cli.evaluate import evaluate
from engine.cli.models import download, models
from engine.cli.solve import solve
from engine.cli.training import finetune, practice, train
from engine.messages import ClozeError

app = typer.Typer(
    help="See how language models answer fill-in-the-blank questions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (solve, evaluate, check, models, download, train, finetune, practice, calibrate):
    app.command()(command)


def main() -> None:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")  # or it logs each retry of a download
    try:
        app(prog_name="cloze")
    except ClozeError as error:
        typer.echo(error, err=True)
        sys.exit(2)
    except OSError as error:
        if not error.filename:
            raise
        typer.echo(f"{error.filename} cannot be used: {error.strerror}.", err=True)
        sys.exit(2)
