"""What is written beside a question rather than in it: its key, a tick, an explanation."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.questions import faults
from engine.questions.blanks import has_blank
from engine.questions.draft import Draft
from engine.questions.pasting.labels import opening_label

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
    r"^(?:[✓✔☑✅]\ufe0f?|\*(?!.*\*$))\s*|\s?(?:(?<!\*)\*|[✓✔☑✅]\ufe0f?|[(\[](?i:correct|정답)[)\]])$"
)
_LISTED_KEY = r"(\d{1,5})(?:번|[.):=-]| -)?[ \t]*+\(?([A-Ja-j①-⑩]|(?<!\d)\d)(?![^\W\d])\)?"
_KEY_LIST = re.compile(
    r"^\W{0,3}(?i:answers|answer key|answer sheet|keys?|정답표?|답안)\W{0,3}\s*+"
    rf"(?P<keys>(?>{_LISTED_KEY}[,;.]?\s*+){{2,}})\Z",
    re.MULTILINE,
)


class Remarks(NamedTuple):
    body: str  # the text without them
    key: str
    explanation: str


def take_remarks(text: str) -> Remarks:
    before, key, after = _split_at_key(text)
    # What follows the key explains it, unless the sentence or the choices are still to come.
    is_body = (has_blank(after) and not EXPLANATION.search(after)) or opening_label(after)
    body, remark = (before + after, "") if is_body else (before, after)
    if start := EXPLANATION.search(body):
        body, remark = body[: start.start()], body[start.start() :] + remark
    return Remarks(body, key, EXPLANATION.sub("", remark, count=1).strip())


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
    return text[: match.start()], dict(re.findall(_LISTED_KEY, match["keys"]))


def _split_at_key(text: str) -> tuple[str, str, str]:
    """The text before the key's line, the key, and the text after."""
    lines = [line for line in KEY_LINE.finditer(text) if not _is_a_reply(line)]
    if not lines:
        return text, "", ""
    line, after = lines[0], text[lines[0].end() :]
    if len(lines) > 1 and not EXPLANATION.search(text, line.end(), lines[1].start()):
        raise faults.several_questions() if has_blank(after) else faults.several_keys()
    key = line["key"].strip(" *")
    if not key:  # on the next line
        key, _, after = after.strip().partition("\n")
    elif re.fullmatch(r"\s*[(\[][^)\]]+[)\]]", line[0]):  # "(Answer: B)"
        key = key[:-1]
    return text[: line.start()], key, after


def _is_a_reply(line: re.Match[str]) -> bool:
    """In a dialogue, "Answer:" is a speaker, and the choices come later."""
    choices_follow = opening_label(line.string[line.end() :][:100])
    return has_blank(line["key"]) or bool(choices_follow and len(line["key"].split()) > 1)
