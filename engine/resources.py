"""Where the shipped data lies: beside `engine` in a checkout, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "checkpoints").is_dir() else _PACKAGE.parent

CHECKPOINTS = _ROOT / "checkpoints"
EXAMPLES = _ROOT / "examples"
