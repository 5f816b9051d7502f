"""The question sets that a visitor can open, each saying where it came from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from engine.messages import ClozeError, Message
from engine.questions import Question, Sheet, is_downloaded, read_pasted, read_questions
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
AWAITED = Message("Open a file, or paste questions.", "파일을 열거나 문항을 붙여 넣으세요.")
FETCHING = Message("Fetching the paper’s questions…", "논문의 문항을 가져오는 중…")
PAPER_SET = "topik-samples"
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


def from_source(name: str, offline: bool) -> Iterator[QuestionSet]:
    """Like the other openers, this yields what to show, the set itself last."""
    if name != "paper":
        yield samples() if name == "samples" else QuestionSet(AWAITED)
        return
    if offline and not is_downloaded(PAPER_SET):
        raise ClozeError(
            "These must be downloaded, and the app was started with --offline.",
            "내려받아야 하는 문항인데, 앱이 --offline으로 실행되었습니다.",
        )
    yield QuestionSet(FETCHING)
    yield QuestionSet(PAPER, tuple(read_questions(PAPER_SET)))


def from_file(path: str) -> Iterator[QuestionSet]:
    name = Path(path).name
    yield _from_sheet(read_questions(path), Message(f"Your file, {name}.", f"올린 파일: {name}"))


def from_paste(text: str | None) -> Iterator[QuestionSet]:
    yield _from_sheet(read_pasted(text or ""), PASTED)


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
