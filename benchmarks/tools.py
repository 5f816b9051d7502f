"""Each tool in a process of its own, which loads its model once."""

import json
import os
import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from engine.messages import ClozeError
from engine.models.catalogue import ModelSpec
from engine.models.hub import fetch

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "benchmarks" / ".minicons"
MINICONS = ("minicons==0.3.39", "transformers<5")  # its masked scorer fails under transformers 5


class Tool:
    def __init__(self, python: str | Path, module: str, *arguments: str, **variables: str) -> None:
        self._name = module
        self._process = subprocess.Popen(
            [python, "-m", f"benchmarks.{module}", *arguments],
            cwd=ROOT,
            env=os.environ | {"CUDA_VISIBLE_DEVICES": ""} | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, action: str, *arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([action, arguments]), file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise ClozeError(f"benchmarks/{self._name}.py stopped; its own error is above.")
        return json.loads(answer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()


def minicons(spec: ModelSpec) -> Tool:
    assert spec.base
    return Tool(_minicons_python(), "run_minicons", str(fetch(spec.base)), spec.family)


def cloze_lab(spec: ModelSpec, precision: str = "") -> Tool:
    return Tool(sys.executable, "run_cloze_lab", spec.name, CLOZE_PRECISION=precision)


def _minicons_python() -> Path:
    """Build the environment on first use, with the same release of PyTorch as ours."""
    python = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not any(ENVIRONMENT.glob("**/minicons-*.dist-info")):
        venv.create(ENVIRONMENT, with_pip=True)
        torch = f"torch=={version('torch').partition('+')[0]}"
        subprocess.run([python, "-m", "pip", "install", "--quiet", torch, *MINICONS], check=True)
    return python
