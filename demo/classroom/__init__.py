"""Classroom mode: one question a screen, a show of hands, then the key and the models' picks."""

from demo.classroom.tab import build

__all__ = ["build"]
