"""The Worksheet tab: read a sheet, check it, correct it and export it."""

from demo.worksheet.tab import build

__all__ = ["build"]
