"""What is written beside a question rather than in it: its key, a tick, an explanation."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.questions import faults
from engine.questions.blanks import has_blank
from engine.questions.draft import Draft

_KEY_WORD = r"""(?i: (?:the\ )?(?:correct\ |right\ )?(?:answer(?:\ key)?|ans\.?|key|solution)
                   | correct(?:\ option|\ choice)? | 정답(?:\ ?번호)? | 답 )"""
_LONE_LABEL = r"\(?(?:[A-Ja-j]|\d\d?번?)\)?\.?\ *$"
KEY_LINE = re.compile(
    rf"""(?: ^[ \t*>→▶※✓✔✅-]*+ [(\[【<]?{_KEY_WORD}
             (?: \**\ ?[:=\]】>)]\** | \ ?[-–—→](?=\ |{_LONE_LABEL}) | \ is(?::|(?=\ {_LONE_LABEL}))
               | (?<=답)은(?=\ ?[①-⑩\d]) | (?=\ ?\(?[①-⑩]|[ \t]++{_LONE_LABEL}) )
           | (?<=\s)[(\[]?(?:(?i:correct\ )?(?i:answer|ans|key)|정답|답)
             (?:\ ?:(?=.{{1,40}}$)|(?<=정답)(?=\ ?[①-⑩][)\]]?$)) )
        [ \t]*(?P<key>.*)$""",
    re.VERBOSE | re.MULTILINE,
)
EXPLANATION = re.compile(
    r"^[ \t]*+[\[(]?(?:(?i:explanation|rationale|feedback|translation)|해설|풀이|해석) ?[:\])]",
    re.MULTILINE,
)
_TICK = re.compile(
    r"^(?:[✓✔☑✅]\ufe0f?|\*(?!.*\*$))\s*|\s*(?:(?<!\*)\*|[✓✔☑✅]\ufe0f?|[(\[](?i:correct|정답)[)\]])$"
)
_KEY_LIST = re.compile(
    r"^\W{0,3}(?i:answers|answer key|answer sheet|keys?|정답표?|답안)\W{0,3}\s*+"
    r"(?P<keys>(?:\d{1,5}(?:번|[.):=-]| -)?[ \t]*+\(?(?:[A-Ja-j①-⑩]|(?<!\d)\d)\)?(?![^\W\d])[,;.]?\s*+){2,})\Z",
    re.MULTILINE,
)
_LISTED_KEY = re.compile(r"(\d{1,5})\D*?([A-Ja-j①-⑩]|(?<!\d)\d)")


class Remarks(NamedTuple):
    body: str  # the text without them
    key: str
    explanation: str


def take_remarks(text: str) -> Remarks:
    body, key = _take_key(text)
    if start := EXPLANATION.search(body):
        return Remarks(body[: start.start()], key, body[start.end() :].strip())
    return Remarks(body, key, "")


def take_ticks(draft: Draft) -> Draft:
    """A star or a tick on one choice marks the key; stars on all of them are only bullets."""
    bare = [_TICK.sub("", choice) or choice for choice in draft.choices]
    ticked = [index for index, choice in enumerate(draft.choices) if choice != bare[index]]
    marked = [*draft.marked, *ticked]
    return replace(draft, choices=bare, marked=[] if len(marked) == len(bare) else marked)


def take_key_list(text: str) -> tuple[str, dict[str, str]]:
    """A worksheet may end in "Answers: 1. B 2. C". Gives the rest, and the keys by number."""
    if not (match := _KEY_LIST.search(text)):
        return text, {}
    return text[: match.start()], dict(_LISTED_KEY.findall(match["keys"]))


def _take_key(text: str) -> tuple[str, str]:
    lines = [line for line in KEY_LINE.finditer(text) if not has_blank(line["key"])]
    if not lines:
        return text, ""
    before, key, after = (
        text[: lines[0].start()],
        lines[0]["key"].strip(" *"),
        text[lines[0].end() :],
    )
    if len(lines) > 1:
        raise faults.several_questions() if has_blank(after) else faults.several_keys()
    if not key and len(after.split()) == 1:  # on the next line
        return before, after.strip()
    if re.match(r"\s*[(\[][^)\]]+$", lines[0][0][:-1]):  # "(Answer: B)"
        key = key[:-1]
    return before + after, key
