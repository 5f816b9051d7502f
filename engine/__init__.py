"""Cloze Lab without the browser."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.messages import ClozeError
    from engine.questions import Question, parse_question, read_questions
    from engine.solution import Solution
    from engine.solver import Solver

__all__ = ["ClozeError", "Question", "Solution", "Solver", "parse_question", "read_questions"]

_HOMES = {"ClozeError": "messages", "Solution": "solution", "Solver": "solver"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that any one module of the engine loads quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'engine' has no attribute '{name}'")
    return getattr(import_module(f"engine.{_HOMES.get(name, 'questions')}"), name)
