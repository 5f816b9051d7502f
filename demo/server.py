"""Serve the page, with settings that are safe on a shared network."""

from collections.abc import Sequence
from pathlib import Path

import gradio as gr

from demo.shell import build_page
from demo.theme import THEME
from engine import Solver
from engine.drawing import STYLE_SHEETS
from engine.messages import ClozeError
from engine.models.catalogue import LINE_UP

Login = tuple[str, str]

HERE = Path(__file__).parent
UPLOAD_LIMIT = "10mb"
THREADS = 100


def read_logins(pairs: Sequence[str]) -> list[Login]:
    logins = [pair.partition(":")[::2] for pair in pairs]
    if not all(name and password for name, password in logins):
        raise ClozeError("--auth needs a name and a password, as in --auth teacher:secret.")
    return logins


def run(solver: Solver, *, host: str, port: int | None, logins: list[Login], offline: bool) -> None:
    """Serve until interrupted. Models load once the page is up, so that they cannot delay it."""
    blocks = build_page(solver, offline=offline)
    address = launch(blocks, host=host, port=port, logins=logins)
    print(f"Cloze Lab is open at {address} (Ctrl+C stops it).", flush=True)
    solver.preload(name for line_up in LINE_UP.values() for name in line_up)
    blocks.block_thread()


def launch(blocks: gr.Blocks, *, host: str, port: int | None, logins: list[Login]) -> str:
    """Start serving in the background, and return the address."""
    scripts = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.rglob("*.js")))
    try:
        _, address, _ = blocks.launch(
            server_name=host,
            server_port=port,
            auth=logins or None,
            theme=THEME,
            css_paths=[*STYLE_SHEETS, HERE / "shell.css", *sorted(HERE.glob("*/*.css"))],
            head=f"<script>{scripts}</script>",
            footer_links=[],
            max_file_size=UPLOAD_LIMIT,
            max_threads=THREADS,
            share=False,
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
            mcp_server=False,
            prevent_thread_lock=True,
            quiet=True,
        )
    except OSError as error:
        where = f"port {port}" if port else "any port"
        raise ClozeError(
            f"Cannot listen on {where} of {host}: the port is taken or the address is not this "
            "machine's, so choose another with --port or --host."
        ) from error
    return address
