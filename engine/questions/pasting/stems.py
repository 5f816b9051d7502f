"""Strip what surrounds a pasted sentence (title, instructions, number), and unwrap its lines."""

import re

from engine.questions.blanks import may_have_blank
from engine.questions.filling import BLANK
from engine.questions.pasting.instructions import without_instructions

NUMBER = re.compile(
    r"""[ \t]*+(?:
        (?i:question|q\.?|no\.|item|problem|문제|문항|문)\ ?\#?(?P<named>\d{1,5})(?:\ of\ \d+)?
            (?:\ ?[.):\]-]|(?=\s|$))
      | (?P<short>\d{1,3})
            (?: \.?\) | \ ?\.(?![\d.]) | :(?=\s) | \ [-–](?=\ ) | 번[.)] | 번?(?=\t|\ *(?:\n|$)) )
      | (?P<bare>\d{1,3})
            (?=\ +(?:The|An?|I|He|She|It|We|They|You|My|Our|This|If|When|M[rs]s?)[\ .'’])
      | (?P<long>\d{4,5})[.)](?=\s)
      | (?:\#|[(\[【](?:문제\ ?)?)(?P<bracketed>\d{1,3})(?:[)\]】]\.?|\.|(?=\s))
    )[ \t]*""",
    re.VERBOSE,
)
SPEAKER = re.compile(r"[ \t]*+(?:[^\W\d_a-z][\w.]{0,11}(?: \w{1,12})? ?:(?!\d|//)|[-–—] )")
SENTENCE_END = re.compile(r"[.?!。…][\"'”’)]?\s*$")

_CAPTION = re.compile(r"(?i:q|question|sentence|문제|지문) ?:\s*+(?!(?s:.*)\n *(?:A|Answer|답) ?:)")
_GAP_NAME = re.compile("[㉠-㉭]")
_TITLE_LINES = 6
_TITLE_LENGTH = 60


def bare_sentence(stem: str) -> str:
    """The sentence or passage alone, with line breaks only between a dialogue's turns."""
    bare = without_number(_without_title(without_instructions(stem)))
    return _unwrap(_with_asked_gap(bare, stem))


def without_number(text: str) -> str:
    """In "(1) is red", the number is the blank, so it stays."""
    bare = text.lstrip()
    while number := NUMBER.match(bare) or _CAPTION.match(bare):
        bare = bare[number.end() :].lstrip()
    return bare if may_have_blank(bare) or not may_have_blank(text) else text


def question_number(stem: str) -> str:
    """The number on the last numbered line, since a section's may come first. May be empty."""
    numbers = [number for line in stem.split("\n") if (number := NUMBER.match(line))]
    return numbers[-1][numbers[-1].lastgroup or 0] if numbers else ""


def _without_title(text: str) -> str:
    """A title has no sentence in it, and ends at an empty line or at the question's number."""
    lines = text.strip().split("\n")
    start = 0
    for index, line in enumerate(lines[:_TITLE_LINES]):
        if not line.strip() or NUMBER.match(line):
            start = index
        if SENTENCE_END.search(line) or may_have_blank(line) or len(line) > _TITLE_LENGTH:
            break
    return "\n".join(lines[start:])


def _with_asked_gap(bare: str, stem: str) -> str:
    """Of a passage's marks ㉠ and ㉡, the instruction may ask about only one."""
    names = set(_GAP_NAME.findall(bare))
    asked = [name for name in names if stem.count(name) > bare.count(name)]
    if len(asked) != 1 or len(names) < 2:
        return bare
    return re.sub(rf"\( *{asked[0]} *\)|{asked[0]}", BLANK, bare)


def _unwrap(text: str) -> str:
    joined = ""
    for line in filter(None, map(str.strip, text.split("\n"))):
        if SPEAKER.match(line):
            joined += "\n" + line
        elif re.fullmatch("[A-Za-z]-", joined[-2:]):  # "part-" and "time"
            joined += line
        else:
            joined += " " + line
    return joined.strip()
