"""Strip what surrounds a pasted sentence (instructions, number, points), and unwrap its lines."""

import re

from engine.questions.blanks import has_blank, may_have_blank

NUMBER = re.compile(
    r"""[ \t]*(?:
        (?i:question|q|no\.|item|problem|문제|문항|문)\ ?\#?(?P<named>\d{1,4})(?:\ of\ \d+)?
            (?:\ ?[.):\]-]|(?=\s|$))
      | (?P<plain>\d{1,3})(?:\.?\)|\ ?\.(?![\d.])|:(?=\s)|\ [-–](?=\ )|번[.)]|번?(?=\t|\ *(?:\n|$)))
      | (?P<long>\d{4,5})[.)](?=\s)
      | (?:\#|[(\[【](?:문제\ ?)?)(?P<bracketed>\d{1,3})(?:[)\]】]\.?|\.|(?=\s))
    )[ \t]*""",
    re.VERBOSE,
)
SPEAKER = re.compile(r"[ \t]*(?:[^\W\d][\w.]{0,11}(?: \w{1,12})? ?:(?!\d|//)|[-–—] )")
SENTENCE_END = re.compile(r"[.?!。…][\"'”’)]?\s*$")

_POINTS = re.compile(
    r"[(\[] ?(?:각 ?|배점:? ?)?\d{1,3}(?:\.\d+)? ?(?:점|(?i:points?|pts?\.?|marks?))(?: each)? ?[)\]]"
    r"|(?m:^ *\d{1,3} ?(?:점|points?|pts?) *$)"
)
_TASK = r"(?:words?|answers?|options?|choices?|alternatives?|phrases?|forms?|blanks?|gaps?|spaces?|sentences?|letters?|prepositions?|articles?|verbs?|tenses?|passage|text|dialogue|questions?|expressions?|pair|set|one)"
_KIND = r"(?:the|a|an|each|one|all|this|these|following|best|correct|right|most|suitable|appropriate|missing|proper|of|lettered)"
_ENGLISH = rf"""(?i:
      (?:directions?|instructions?)\ ?:
    | (?:(?:for|in)\ each\ \w+,\ )?(?:please\ )?
      (?:choose|select|pick|circle|underline|tick|mark|find|complete|fill(?:\ in)?|read)
      (?:\ {_KIND}){{0,5}}\ {_TASK}\b
      (?=\ ?[.:(\n]|\ *$|,?\ (?:that|which|to|for|with|from|in|below|and|using|by|of|or|[A-D]\b|{_TASK}))
    | (?:which|what\ is)(?:\ {_KIND}|\ or|\ {_TASK}){{1,6}}
      \ (?:best\ |correctly\ |most\ \w+\ )?(?:completes?|fits?|fills?|to\ complete|goes\ in)
    | each\ (?:sentence|question)\ below
    ) (?:[^.:?_\n]|\n(?=[a-z])){{0,300}} (?:[.:?]|$)"""
_KOREAN = r"""[^.?!\n]{0,80}?
    (?:(?:들어갈|알맞은|적절한|빈\ ?칸|맞는)[^.?!\n]{0,40}?
         (?:\n?(?:고르|골라\ ?보|쓰|넣으|채우|선택하|완성하)(?:십시오|시오|세요|라|기)
           | (?:것|말|표현|단어)은(?:\ 무엇[가-힣]+)?(?=\?|\ *$))
      | (?:물음|질문)에\ 답하(?:십시오|시오|세요))
    [.?:]?"""
_RANGE = r"(?:※\ ?)?(?:[\[(]\d+\ ?[~∼–-]\ ?\d+[\])]\ ?)?"
_HEADING = r"(?i:(?:part|section|exercise|task|unit)\ (?:\d+|[ivx]+|[a-z])\b(?:\ ?[.:-]|\ *$)|(?:question|sentence|문제|지문)\ ?:(?![^\n]*\n\ *answer\ ?:))"
_INSTRUCTION = re.compile(
    rf"^[ \t]*(?:(?:Q?\d{{1,3}}|[IVX]{{1,4}})[.)]\s?)?{_RANGE}[ \t]*(?:{_ENGLISH}|{_KOREAN}|{_HEADING})",
    re.VERBOSE | re.MULTILINE,
)
_GAP_NAME = re.compile("[㉠-㉭]")


def without_instructions(text: str) -> str:
    """An instruction may hold a blank of its own, as in "( )에 들어갈 말을 고르십시오"."""
    text = _POINTS.sub("", text)
    for _ in range(4):  # a line may hold several in a row
        text = _INSTRUCTION.sub(_dropped, text)
    return text


def _dropped(match: re.Match[str]) -> str:
    """Keep a sentence that only sounds like an instruction, and holds the question's blank."""
    rest = match.string[: match.start()] + match.string[match.end() :]
    return match[0] if has_blank(match[0]) and not may_have_blank(rest) else ""


def without_number(text: str) -> str:
    text = text.lstrip()
    while (number := NUMBER.match(text)) and may_have_blank(text[number.end() :]):
        text = text[number.end() :].lstrip()
    return text


def question_number(text: str) -> str:
    """The number on the first numbered line, or nothing."""
    numbers = filter(None, map(NUMBER.match, text.split("\n")))
    return next((number[number.lastgroup or 0] for number in numbers), "")


def bare_sentence(stem: str) -> str:
    """The sentence or passage alone, with line breaks only between a dialogue's turns."""
    bare = without_number(_without_title(without_instructions(stem)))
    return _unwrap(_keep_named_gap(bare, set(_GAP_NAME.findall(stem)), stem))


def _keep_named_gap(bare: str, names: set[str], stem: str) -> str:
    """Of a passage's gaps ㉠ and ㉡, the instruction may ask about only one."""
    asked = [name for name in names if stem.count(name) > bare.count(name) > 0]
    if len(asked) != 1 or len(names) < 2:
        return bare
    return re.sub(rf"\( *{asked[0]} *\)|{asked[0]}", "___", bare)


def _without_title(text: str) -> str:
    """A title has no sentence in it, and ends at an empty line or at the question's number."""
    lines = text.strip().split("\n")
    for index, line in enumerate(lines):
        if index and (not line.strip() or NUMBER.match(line)):
            return _without_title("\n".join(lines[index:])) if index < 5 else text
        is_form = re.match(r"(?i)\s*(name|date|class|이름)\s?:\s*_", line) and len(lines) > 1
        if not is_form and (SENTENCE_END.search(line) or may_have_blank(line) or len(line) > 60):
            break
        if not is_form and (SPEAKER.match(line) and not lines[index + 1 :][:1] == [""]):
            break
    return text


def _unwrap(text: str) -> str:
    joined = ""
    for line in filter(None, map(str.strip, text.split("\n"))):
        if SPEAKER.match(line) and (line[0].isupper() or not line[0].isascii() or line[0] == "-"):
            joined += "\n" + line
        elif re.search(r"[A-Za-z]-$", joined[-2:]):  # "part-" and "time"
            joined += line
        else:
            joined += " " + line
    return joined.strip()
