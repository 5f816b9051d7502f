"""The real app in a process of its own, and Chromium to visit it."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PROJECTOR = {"width": 1280, "height": 720}
PATIENCE = 60_000  # milliseconds; the first answer waits for PyTorch to be imported


@pytest.fixture(scope="session")
def server(pytestconfig):
    """The address of `python app.py --offline`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, pytestconfig.rootpath / "app.py", "--offline", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            yield re.search(r"http://\S+", app.stdout.readline())[0]
        finally:
            app.terminate()


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists() and not os.environ.get("CI"):
            pytest.skip("needs Chromium: run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    """`visit("?tab=topik&lang=ko")` opens the page as a new visitor, on a projector's screen."""
    contexts, faults = [], []

    def open_page(query="", **options):
        contexts.append(chromium.new_context(**{"viewport": PROJECTOR, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server + query)
        expect(page.locator("#brand")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
