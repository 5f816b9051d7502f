"""Run by an installed wheel's Python, away from the checkout: both commands must work offline."""

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from gradio_client import Client

PROGRAMS = Path(sys.executable).parent
OFFLINE = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(Path("empty-cache").resolve())}
QUESTIONS = {
    "She opened the ___ and went into the room.\nA. slowly\nB. door": 1,
    "저는 목이 말라서 ( ) 마셨습니다.\n① 물을\n② 의자가": 0,
}


def installed_files():
    folders = [Path(find_spec(name).origin).parent for name in ("engine", "demo")]
    assert all(folder.is_relative_to(sys.prefix) for folder in folders), folders
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.stat().st_mtime_ns for path in paths if path.suffix != ".pyc"}


def check(solution, key):
    assert (solution["picked_by"], solution["pick"]) == ("combined", key), solution


def check_command_line():
    for text, key in QUESTIONS.items():
        output = subprocess.check_output([PROGRAMS / "cloze", "solve", text, "--json"], env=OFFLINE)
        check(json.loads(output), key)


def check_page():
    with subprocess.Popen([PROGRAMS / "cloze-lab"], env=OFFLINE, stdout=subprocess.PIPE) as app:
        try:
            [address] = re.findall(r"http://\S+", app.stdout.readline().decode())
            client = Client(address, verbose=False, analytics_enabled=False)
            for text, key in QUESTIONS.items():
                check(client.predict(text, api_name="/solve"), key)
        finally:
            app.terminate()


if __name__ == "__main__":
    before = installed_files()
    check_command_line()
    check_page()
    assert installed_files() == before, "the install was written to"
    print("cloze and cloze-lab solve offline, and write nothing into the install.")
