"""A student copy and a key sheet, as one HTML page that needs nothing else to print."""

from collections.abc import Sequence
from html import escape

from engine.messages import Language, Message
from engine.questions.filling import BLANK
from engine.questions.keys import label
from engine.questions.question import Question

_TITLE = Message("Worksheet", "학습지")
_NAME = Message("Name", "이름")
_INSTRUCTION = Message(
    "Choose the answer that best fills each blank.", "빈칸에 들어갈 가장 알맞은 것을 고르십시오."
)
_KEY = Message("Answer key", "정답")
_NO_KEY = Message("no key given", "정답 없음")

_STYLE = """
body { font: 12pt/1.6 system-ui, "Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR",
  sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem; word-break: keep-all;
  overflow-wrap: anywhere; }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 2rem;
  border-bottom: 2px solid; }
h1 { font-size: 16pt; margin: 0; }
ol { padding-left: 2.5em; }
li { break-inside: avoid; }
li p { margin: 1em 0 .2em; white-space: pre-line; }
.blank { display: inline-block; width: 5em; border-bottom: 1px solid; }
header .blank { width: 12em; }
.choices { display: flex; flex-wrap: wrap; gap: 0 2em; }
.keys { columns: 2; column-gap: 4em; }
section + section { break-before: page; margin-top: 4rem; }
@page { margin: 18mm; }
@media print { body, section + section { margin: 0; max-width: none; } }
"""
_LINE = '<span class="blank"></span>'


def student_copy(questions: Sequence[Question], language: Language) -> str:
    return (
        f"<section><header><h1>{_TITLE.say(language)}</h1>"
        f"<span>{_NAME.say(language)} {_LINE}</span></header><p>{_INSTRUCTION.say(language)}</p>"
        f"<ol>\n{''.join(map(_item, questions))}</ol></section>"
    )


def key_sheet(questions: Sequence[Question], language: Language) -> str:
    keys = "".join(f"<li>{_key(question, language)}</li>\n" for question in questions)
    return (
        f"<section><header><h1>{_KEY.say(language)}</h1></header>"
        f'<ol class="keys">\n{keys}</ol></section>'
    )


def page(body: str, language: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{_TITLE.say(language)}</title><style>{_STYLE}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )


def _item(question: Question) -> str:
    choices = "".join(f"<span>{_choice(question, i)}</span>" for i in range(len(question.choices)))
    text = escape(question.text).replace(BLANK, _LINE)
    return (
        f'<li lang="{question.language}"><p>{text}</p><div class="choices">{choices}</div></li>\n'
    )


def _key(question: Question, language: Language) -> str:
    if question.answer is None:
        return f"<i>{_NO_KEY.say(language)}</i>"
    return _choice(question, question.answer)


def _choice(question: Question, index: int) -> str:
    return f"<b>{label(index, question.language)}</b> {escape(question.choices[index])}"
