"""Check a whole worksheet for wrong keys, second answers and give-aways."""

from engine.worksheet.columns import added_columns
from engine.worksheet.flags import Finding, Flag, Kind
from engine.worksheet.judging import judge
from engine.worksheet.wording import Wording
from engine.worksheet.worksheet import Entry, Worksheet

__all__ = ["Entry", "Finding", "Flag", "Kind", "Wording", "Worksheet", "added_columns", "judge"]
