"""How the comparison talks to each tool's process: a line of JSON each way.

minicons runs in an environment of its own, so this needs only the standard library.
"""

import json
import sys
from collections.abc import Callable
from typing import Any, TypedDict


class Item(TypedDict):
    """A question with one blank, as its filled sentences and the choice's span in each."""

    text: str
    choices: list[str]
    filled: list[tuple[str, int, int]]


class Task(TypedDict):
    strategy: str
    items: list[Item]
    together: int  # questions in one call
    stride: int  # above 1, only every so-manyth token is scored


def serve(**actions: Callable[..., Any]) -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # a library's own printing must not get in
    for line in sys.stdin:
        name, arguments = json.loads(line)
        print(json.dumps(actions[name](*arguments)), file=answers, flush=True)
