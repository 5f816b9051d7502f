"""A question as the exam prints it. Only `draw_key` and `draw_commentary` show the answer."""

from markupsafe import Markup

from engine.drawing import draw_sentence, join, say, tag
from engine.drawing.sentence import label, text_width
from engine.messages import Language, Message
from engine.questions import BLANK, Question

INSTRUCTION = Message(
    "Choose the best answer for the blank.", "(    )에 들어갈 말로 가장 알맞은 것을 고르십시오."
)
GAP = Message("_______", "(" + "\N{NO-BREAK SPACE}" * 6 + ")")
KEY = Message("Key", "정답")
NO_KEY = Message("This question has no key.", "이 문항에는 정답이 없습니다.")
LINE = 64  # Latin letters across, in the largest type


def draw_instruction(question: Question) -> Markup:
    return tag("p.instruction", say(INSTRUCTION, question.language), lang=question.language)


def with_gaps(question: Question) -> Markup:
    return tag("span.gap", say(GAP, question.language)).join(question.text.split(BLANK))


def draw_passage(question: Question, completed: bool = False) -> Markup:
    """The longer the text, the smaller its type. Completing it never changes the size."""
    lines = sum(text_width(line) // LINE + 1 for line in question.text.splitlines())
    size = "short" if lines <= 2 else "medium" if lines <= 3 else "long"
    key = question.answer if completed else None
    text = with_gaps(question) if key is None else draw_sentence(question.fillings[key])
    return tag(f"p.passage.{size}", text, lang=question.language)


def draw_choice(question: Question, index: int) -> Markup:
    text = tag("span", question.choices[index], lang=question.language)
    return join(tag("span.label", label(question, index)), " ", text)


def draw_key(question: Question, language: Language) -> Markup:
    if question.answer is None:
        return tag("p.no-key", say(NO_KEY, language))
    return tag("p.key", "✓ ", say(KEY, language), " ", draw_choice(question, question.answer))


def draw_commentary(question: Question, language: Language) -> Markup:
    details = question.details
    explanation = details.get(f"explanation_{language}") or details.get("explanation")
    translation = details.get("translation")
    return join(
        tag("p.explanation", explanation) if explanation else None,
        tag("p.translation", translation) if translation else None,
    )
