"""The question sets that a visitor can open, each saying where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from engine.messages import ClozeError, Message
from engine.questions import Question, Sheet, read_pasted, read_questions
from engine.resources import EXAMPLES

SAMPLES = Message(
    "Model-written in the style of TOPIK; not official exam questions.",
    "언어 모델이 TOPIK 형식으로 쓴 문항이며, 공식 기출문제가 아닙니다.",
)
PAPER = Message(
    "Real TOPIK questions, as published with the paper. Levels are those of the exam at the time.",
    "논문과 함께 공개된 실제 TOPIK 기출문제입니다. 등급은 출제 당시의 기준입니다.",
)
PASTED = Message("Your pasted questions.", "직접 붙여 넣은 문항입니다.")
AWAITED = Message(
    "Open a file or paste questions above.", "위에서 파일을 열거나 문항을 붙여 넣으세요."
)
LEVELS = {"1": "TOPIK I", "2": "TOPIK II"}


@dataclass(frozen=True, eq=False)
class QuestionSet:
    origin: Message
    questions: tuple[Question, ...] = ()
    notes: tuple[Message, ...] = ()  # how the file was read
    faults: tuple[Message, ...] = ()  # what could not be read, and why
    level_names: Mapping[str, str] = field(default_factory=dict)


@cache
def samples() -> QuestionSet:
    files = sorted(EXAMPLES.glob("topik-*.jsonl"))
    questions = tuple(question for file in files for question in read_questions(file))
    return QuestionSet(SAMPLES, questions, level_names=LEVELS)


def paper_samples() -> QuestionSet:
    """Downloaded on first use."""
    return QuestionSet(PAPER, tuple(read_questions("topik-samples")))


def from_file(path: Path) -> QuestionSet:
    origin = Message(f"Your file, {path.name}.", f"직접 올린 파일: {path.name}")
    return _from_sheet(read_questions(path), origin)


def from_paste(text: str) -> QuestionSet:
    return _from_sheet(read_pasted(text), PASTED)


def unreadable(error: ClozeError) -> QuestionSet:
    """An empty set, so that the questions from before never pass for the new ones."""
    return QuestionSet(Message(""), faults=(error.message,))


def _from_sheet(sheet: Sheet, origin: Message) -> QuestionSet:
    faults = tuple(
        Message(
            f"Left out {row.place}: {row.fault}", f"{row.place.korean} 제외: {row.fault.korean}"
        )
        for row in sheet.rows
        if row.fault
    )
    return QuestionSet(origin, tuple(sheet), sheet.notes, faults)
