"""Recognise what an exam says about a question: "Choose the best word", "(2 points)"."""

import re

from engine.questions.blanks import has_blank, may_have_gap

_WORTH = r"\d{1,3}(?:\.\d+)?\ ?(?:점|points?|pts?\.?|marks?)"
_POINTS = re.compile(
    rf"""[(\[]\ ?(?:각\ ?|배점:?\ ?)?{_WORTH}(?:\ each)?\ ?[)\]]
       | (?:^|(?<=[.?!]\ ))(?:{_WORTH}|\*)\ *$  # online forms star a required question
       | ^[<\[]보\ ?기[>\]]\ *$(?=\n\ *가\ ?:)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_FIELD = "(?:name|date|class|score|이름|성명|날짜|학년|반|번호|점수)"
_FORM_FIELDS = re.compile(
    rf"^(?:[ \t]*+{_FIELD} ?: *+_*+(?: ?/ ?\d+)?)++ *$", re.MULTILINE | re.IGNORECASE
)

# An imperative alone is not enough: "Choose your words with care" may open a passage.
_VERB = r"(?:choose|select|pick|circle|underline|tick|mark|find|complete|fill(?:\ in)?|read)"
_MODIFIER = r"""(?:the|an?|each|one|all|this|these|following|best|correct|right|most|suitable
    |appropriate|missing|proper|of|lettered)"""
_NOUN = r"""(?:(?:word|answer|option|choice|alternative|phrase|form|blank|gap|space|sentence
    |letter|preposition|article|verb|tense|question|expression|pair)s?|passage|text|dialogue)"""
_GOES_ON = r"(?:that|which|to|for|with|from|in|below|and|using|by|of|or|carefully|[A-D]\b)"
_EXAM_TALK = r"""(?:(?:the|each)\ (?:blank|gap)s?\ ?(?:[.:?]|$)|completes?\ (?:the|each)\ sentence
    |(?:correct|missing|most\ suitable|most\ appropriate)\ (?:word|form|option|tense|choice))"""
_ENGLISH = rf"""(?i:
      (?:directions?|instructions?)\ ?:
    | (?:(?:for|in)\ each\ \w+,\ |please\ |then\ )? {_VERB} (?:\ {_MODIFIER}){{0,5}} \ {_NOUN}\b
      (?= \ ?[.:(] | \ *$ | ,?\ (?:{_GOES_ON}|{_NOUN}) )
    | (?:which|what\ is) (?:\ {_MODIFIER}|\ or|\ {_NOUN}){{1,6}}
      \ (?:best\ |correctly\ |most\ \w+\ )?(?:completes?|fits?|fills?|to\ complete|goes\ in)
    | (?:{_VERB}|put|use|decide|write|identify|what\ is|which)\ (?=[^.:?\n_]{{0,80}}?\b{_EXAM_TALK})
    | each\ (?:sentence|question)\ below | a\ word\ or\ phrase\ is\ missing
    | (?:four|five)\ answer\ choices\ are | beneath\ the\ sentence\ are
    ) (?:[^.:?\n]|\n(?=[a-z])){{0,300}}+ (?:[.:?]|$)"""

_KOREAN_TASK = r"(?:고르|골라\ ?보|쓰|넣으|채우|선택하|완성하)(?:십시오|시오|세요|라|기)"
_KOREAN = rf"""(?=[^.?!\n]*[가-힣]) [^.?!\n]{{0,80}}?
    (?: (?:들어갈|알맞은|적절한|빈\ ?칸|맞는|괄호) [^.?!]{{0,40}}?
        (?: {_KOREAN_TASK} | (?:것|말|표현|단어)은(?:\ 무엇[가-힣]+)?(?=\?|\ *$) )
      | 무엇이\ 들어(?:갑니까|갈까요)
      | (?:물음|질문)에\ 답하(?:십시오|시오|세요)
    ) [.?:]?"""

_HEADING = r"""(?i:part|section|exercise|task|unit|questions\ \d+\ ?[-–~])
    \ ?(?:\d+|\b[IVX]+|\b[A-Z])\b(?:\ ?[.:]|\ [-–]|\ *$)"""
_NUMBERS = r"(?:※\ ?)?(?:(?:Q?\d{1,3}|[IVX]{1,4})[.)]\s?|[\[(]\d+\ ?[~∼–-]\ ?\d+[\])])?"
_INSTRUCTION = re.compile(
    rf"^[ \t]*+{_NUMBERS}[ \t]*+(?:{_ENGLISH}|{_KOREAN}|{_HEADING})",
    re.VERBOSE | re.MULTILINE,
)
_MOST_IN_A_LINE = 5


def without_instructions(text: str) -> str:
    text = _FORM_FIELDS.sub("", _POINTS.sub("", text))
    for _ in range(_MOST_IN_A_LINE):
        text, before = _INSTRUCTION.sub(_unless_it_is_the_question, text), text
        if text == before:
            break
    return text


def _unless_it_is_the_question(match: re.Match[str]) -> str:
    """An instruction may hold a blank ("( )에 들어갈 말을 고르십시오"), but not the only one."""
    rest = match.string[: match.start()] + match.string[match.end() :]
    return match[0] if has_blank(match[0]) and not may_have_gap(rest) else ""
