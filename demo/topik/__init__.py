"""The TOPIK tab: browse a set of questions, and see how the models do on it."""

from demo.topik.tab import build

__all__ = ["build"]
