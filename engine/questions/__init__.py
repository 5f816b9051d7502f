"""Questions: reading, filling and writing them. Importing this needs only the standard library."""

from engine.questions.exports.formats import FORMATS, Export, export, format_for
from engine.questions.faults import NoChoices
from engine.questions.files.opening import SUFFIXES, read_pasted, read_questions
from engine.questions.filling import BLANK, PART_SEPARATOR, Filled, fill, language_of
from engine.questions.keys import label
from engine.questions.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MAX_QUESTIONS
from engine.questions.pasting.parser import format_question, parse_question, parse_sentence
from engine.questions.question import LETTERS, Question
from engine.questions.sets import QUESTION_SETS, download_set, is_downloaded
from engine.questions.sheet import Row, Sheet

__all__ = [
    "BLANK",
    "FORMATS",
    "LETTERS",
    "MAX_CHARACTERS",
    "MAX_FILE_BYTES",
    "MAX_QUESTIONS",
    "PART_SEPARATOR",
    "QUESTION_SETS",
    "SUFFIXES",
    "Export",
    "Filled",
    "NoChoices",
    "Question",
    "Row",
    "Sheet",
    "download_set",
    "export",
    "fill",
    "format_for",
    "format_question",
    "is_downloaded",
    "label",
    "language_of",
    "parse_question",
    "parse_sentence",
    "read_pasted",
    "read_questions",
]
