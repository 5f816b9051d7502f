"""Moodle's GIFT format: `::name:: The train {~stop =stops ~stopping} here.`"""

import html
import re

from engine.messages import ClozeError
from engine.questions import faults
from engine.questions.blanks import has_blank
from engine.questions.draft import Draft
from engine.questions.filling import BLANK
from engine.questions.question import Question

ANSWERS = re.compile(r"(?<!\\)\{\s*([=~](?:\\.|[^\\{}])*)\}")
COMMENT = re.compile(r"^[ \t]*(?://|\$CATEGORY:).*", re.MULTILINE)

_OTHER_KIND = re.compile(r"(?<!\\)\{\s*(?:#[^{}]*|(?:TRUE|FALSE|T|F)(?:#[^{}]*)?)\s*\}")
_EMBEDDED = re.compile(r"\{\d*:(?:MULTICHOICE|MC)\w*:~?")  # Moodle's "embedded answers"
_START = re.compile(r"\s*(?:::((?:\\.|[^\\])*?)::)?\s*(?:\[(html|moodle|plain|markdown)\])?")
_ANSWER = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?((?:\\.|[^\\=~#])*)(?:#(?:\\.|[^\\=~])*)?")
_SPECIAL = re.compile(r"[\\~=#{}:]")


def read_gift(text: str) -> Draft | None:
    """None if the text is not GIFT."""
    text = _EMBEDDED.sub("{~", text).replace("~=", "=") if _EMBEDDED.search(text) else text
    if not ANSWERS.search(text) and not _OTHER_KIND.search(text):
        return None
    text = COMMENT.sub("", text)
    start = _START.match(text)
    assert start  # every part of it is optional
    before, *rest = ANSWERS.split(text[start.end() :])
    if len(rest) > 2:
        raise faults.several_questions()
    answers = _ANSWER.findall(rest[0].split("####")[0]) if rest else []
    if not any(sign == "~" for sign, _, _ in answers):
        raise _not_multiple_choice()
    is_html = start[2] == "html"
    gap = "" if _is_whole(before, rest[1]) else BLANK
    return Draft(
        text=_unescape(before + gap + rest[1], is_html),
        choices=[_unescape(choice, is_html) for _, _, choice in answers],
        marked=[i for i, (sign, weight, _) in enumerate(answers) if sign == "=" or weight == "100"],
        id=_unescape(start[1] or "", False),
    )


def write_gift(question: Question) -> str:
    answers = " ".join(
        ("=" if index == question.answer else "~") + _escape(choice)
        for index, choice in enumerate(question.choices)
    )
    name = f"::{_escape(question.id)}::" if question.id else ""
    text = _escape(question.text)
    if question.blanks == 1 and not text.endswith(BLANK):  # Moodle draws no gap at the very end
        return f"{name}[plain]{text.replace(BLANK, f'{{{answers}}}')}"
    return f"{name}[plain]{text} {{{answers}}}"


def _is_whole(before: str, after: str) -> bool:
    """The choices may stand in the gap, or follow a sentence that has a blank of its own."""
    if after.strip():
        return BLANK[:3] in before + after
    return has_blank(before) or before.rstrip().endswith(tuple(".?!"))


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", r"\n")


def _unescape(text: str, is_html: bool) -> str:
    text = re.sub(
        r"\\([\\~=#{}:n])", lambda m: "\n" if m[1] == "n" else m[1], text.replace("\n", " ")
    )
    if is_html:
        text = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"<br ?/?>|</p>", "\n", text)))
    return text.strip()


def _not_multiple_choice() -> ClozeError:
    return ClozeError(
        "This GIFT question is not multiple choice: give wrong choices too, "
        "as in “The {=dog ~cat} barked.”",
        "이 GIFT 문제는 객관식이 아니니 오답 선택지도 쓰세요(예: “{=물 ~책}을 마셔요.”).",
    )
