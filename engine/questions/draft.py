"""A question taken apart but not yet checked: what every reader produces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.questions import faults
from engine.questions.blanks import mark_blanks
from engine.questions.characters import clean
from engine.questions.filling import BLANK
from engine.questions.keys import Style, read_key
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.parts import mark_parts
from engine.questions.question import Question, check_length


@dataclass(frozen=True)
class Draft:
    text: str
    choices: Sequence[str] = ()
    key: str = ""  # as written
    marked: Sequence[int] = ()  # the choices that carry a tick, a star or GIFT's "="
    style: Style | None = None
    id: str = ""
    details: Mapping[str, str] = field(default_factory=dict)

    def finish(self, first: int = 1) -> Question:
        """`first` is the number that a numeric key gives to the first choice."""
        check_length(len(self.text) + sum(map(len, self.choices)), allowance=MAX_CHARACTERS)
        text = mark_blanks(clean(self.text))
        choices = mark_parts([clean(choice) for choice in self.choices], text.count(BLANK))
        question = Question(text, choices, id=self.id, details=self.details)
        answers = set(self.marked)
        if self.key.strip():
            answers.add(read_key(self.key, question.choices, first, self.style))
        if len(answers) > 1:
            raise faults.several_keys()
        return replace(question, answer=answers.pop()) if answers else question
