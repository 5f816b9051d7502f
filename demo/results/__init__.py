"""The Results tab: our measured accuracy and speed, beside the paper's figures."""

from demo.results.tab import build

__all__ = ["build"]
