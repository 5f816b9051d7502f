"""How much may be read at once. Each limit is far above classroom use."""

from engine.messages import ClozeError

MAX_CHOICES = 10
MAX_CHARACTERS = 5_000  # a question's text and choices together
MAX_QUESTIONS = 10_000
MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000  # a workbook is a zip archive
MAX_LINES = 200_000  # of a text, or rows of a table, empty ones included
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000

_UNITS = {
    "questions": (MAX_QUESTIONS, "문제"),
    "bytes": (MAX_FILE_BYTES, "바이트"),
    "bytes when unpacked": (MAX_UNPACKED_BYTES, "바이트(압축을 푼 크기)"),
    "lines": (MAX_LINES, "줄"),
    "columns": (MAX_COLUMNS, "열"),
    "cells": (MAX_CELLS, "칸"),
}


def check_limit(count: int, unit: str) -> None:
    limit, korean_unit = _UNITS[unit]
    if count > limit:
        raise ClozeError(
            f"This is too large, with more than {limit:,} {unit}: split it into smaller files.",
            f"한도인 {limit:,}{korean_unit}을(를) 넘으니 더 작은 파일로 나누세요.",
        )
