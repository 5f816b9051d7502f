"""Questions: reading, filling and writing them. Importing this needs only the standard library."""

from engine.questions.faults import NoChoices
from engine.questions.files import read_questions
from engine.questions.filling import BLANK, PART_SEPARATOR, Filled, fill, language_of
from engine.questions.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_QUESTIONS
from engine.questions.pasting import format_question, parse_question, parse_sentence
from engine.questions.question import LETTERS, Question
from engine.questions.sheet import Row, Sheet

__all__ = [
    "BLANK",
    "LETTERS",
    "MAX_CHARACTERS",
    "MAX_FILE_BYTES",
    "MAX_QUESTIONS",
    "PART_SEPARATOR",
    "Filled",
    "NoChoices",
    "Question",
    "Row",
    "Sheet",
    "fill",
    "format_question",
    "language_of",
    "parse_question",
    "parse_sentence",
    "read_questions",
]
