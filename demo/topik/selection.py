"""Narrow a set by level, section, type, the models' verdict and words in the text."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from demo.topik.marks import Marks
from demo.topik.sets import QuestionSet
from engine.messages import Message
from engine.questions import Question
from engine.questions.characters import one_line

ANY = ""
VERDICT = "verdict"
MOST_VALUES = 12  # a column with more holds free text, not categories

# A facet, and the column names that people and the paper's file give it.
COLUMNS = {
    "level": ("level", "lv", "등급", "급수"),
    "section": ("section", "part", "영역"),
    "type": ("type", "유형"),
}
TITLES = {
    "level": Message("Level", "등급"),
    "section": Message("Section", "영역"),
    "type": Message("Type", "유형"),
    VERDICT: Message("Models", "모델"),
}
NAMES = {
    ANY: Message("All", "전체"),
    "vocabulary": Message("Vocabulary", "어휘"),
    "vocab": Message("Vocabulary", "어휘"),
    "reading": Message("Reading", "읽기"),
    "writing": Message("Writing", "쓰기"),
    "short-single": Message("Short text", "짧은 글"),
    "short-multi": Message("Short dialogue", "짧은 대화"),
    "long-single": Message("Long text", "긴 글"),
    "long-multi": Message("Long dialogue", "긴 대화"),
    "disagree": Message("Models disagree", "모델 의견이 갈림"),
    "wrong": Message("Models are wrong", "모델이 틀림"),
}
VERDICTS = {"disagree": Marks.disagree, "wrong": Marks.wrong}


def category(question: Question, facet: str) -> str:
    columns = (value for name, value in question.details.items() if name.lower() in COLUMNS[facet])
    return next(columns, ANY)


@dataclass(frozen=True, eq=False)
class Selection:
    """One visitor's view of a set."""

    source: QuestionSet
    filters: Mapping[str, str] = field(default_factory=dict)
    search: str = ""
    marks: Marks = field(default_factory=Marks)

    @property
    def questions(self) -> list[Question]:
        return self._passing(self.filters)

    def values(self, facet: str) -> list[str]:
        """What the set can be filtered by, in the order in which it first occurs."""
        if facet == VERDICT:
            return list(VERDICTS) if self.source.questions else []
        found = Counter(category(question, facet) for question in self.source.questions)
        return [value for value in found if value] if len(found) <= MOST_VALUES else []

    def counts(self, facet: str) -> dict[str, int]:
        """How many questions each value would leave, with the other filters as they are."""
        others = self._passing({**self.filters, facet: ANY})
        return {
            value: sum(self._has(question, facet, value) for question in others)
            for value in (ANY, *self.values(facet))
        }

    def name(self, facet: str, value: str) -> Message:
        if facet == "level" and value in self.source.level_names:
            return Message(self.source.level_names[value])
        if facet == "level" and value.isdigit():
            return Message(f"Level {value}", f"{value}급")
        return NAMES.get(value, Message(value))

    def _passing(self, filters: Mapping[str, str]) -> list[Question]:
        return [q for q in self._found if all(self._has(q, *pair) for pair in filters.items())]

    def _has(self, question: Question, facet: str, value: str) -> bool:
        if value == ANY:
            return True
        if facet == VERDICT:
            return VERDICTS[value](self.marks, question)
        return category(question, facet) == value

    @cached_property
    def _found(self) -> list[Question]:
        words = one_line(self.search).casefold().split()
        return [q for q in self.source.questions if all(word in _words_of(q) for word in words)]


def _words_of(question: Question) -> str:
    translation = question.details.get("translation", "")
    return " ".join((question.text, *question.choices, translation)).casefold()
