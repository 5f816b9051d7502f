"""The answer, in the completed sentence."""

from markupsafe import Markup

from engine.drawing.markup import join, say, tag
from engine.drawing.sentence import (
    blanks_marked,
    draw_key_badge,
    draw_label,
    draw_sentence,
    percent,
)
from engine.messages import Language, Message
from engine.questions import Question
from engine.solution import COMBINED, Result, Solution

REACH = 90  # characters shown on each side of the blank
SHORT = 70  # a sentence of up to this many characters gets the largest type

COMBINED_ANSWER = Message("Combined answer", "종합 답")
ONE_OPINION = Message("The pick of {model} · {strategy}", "{model} · {strategy}의 선택")
CONFIDENCE = Message("{share} confident", "신뢰도 {share}")
CLOSE = Message("Close call", "근소한 차이")
TIE = Message("A tie: the model cannot tell these apart", "동점: 모델이 구별하지 못합니다")
RIGHT = Message("✓ Matches the key", "✓ 정답과 같습니다")
WRONG = Message("✗ The key is “{choice}”", "✗ 오답 (정답: {choice})")
STAND_IN = Message("Combined from {models} only", "{models}만으로 낸 종합 답")
COMING = Message("the combined answer is on its way", "종합 답을 준비하고 있습니다")
WAITING = Message("Waiting for the first model…", "첫 모델을 기다리는 중…")
NO_ANSWER = Message("No model could answer", "답을 낸 모델이 없습니다")


def draw_answer(solution: Solution, language: Language = "en") -> Markup:
    question, answer = solution.question, solution.answer
    pick = solution.pick
    filled = blanks_marked(question.text) if pick is None else question.fillings[pick]
    size = "short" if len(filled.text) <= SHORT else ""
    return tag(
        "section.cz-card.cz-answer",
        tag("p.cz-heading", _source(solution, language), _verdicts(solution, language)),
        tag(f"p.cz-completed.{size}", draw_sentence(filled, REACH), lang=question.language),
        tag(
            "ol.cz-choices",
            (_choice(question, answer, i, language) for i in range(len(question.choices))),
        ),
    )


def _source(solution: Solution, language: Language) -> Markup:
    answer = solution.answer
    if answer is None:
        return tag("span", say(WAITING if solution.pending else NO_ANSWER, language))
    if answer.stand_in:
        models = ", ".join(dict.fromkeys(member.model for member in answer.members))
        return tag("span", say(STAND_IN, language, models=models))
    if answer.model == COMBINED:
        return tag("span", say(COMBINED_ANSWER, language))
    coming = any(cell.model == COMBINED for cell in solution.pending)
    return tag(
        "span",
        say(ONE_OPINION, language, model=answer.model, strategy=answer.strategy),
        join(" — ", say(COMING, language)) if coming else None,
    )


def _verdicts(solution: Solution, language: Language) -> list[Markup]:
    answer, question = solution.answer, solution.question
    if answer is None:
        return []
    if answer.pick is None:
        return [tag("span.cz-badge.warn", say(TIE, language))]
    badges = []
    if answer.confidence:
        confidence = say(CONFIDENCE, language, share=percent(answer.confidence))
        badges.append(tag("span.cz-badge", confidence))
    if answer.close_call:
        badges.append(tag("span.cz-badge.warn", say(CLOSE, language)))
    if question.answer == answer.pick:
        badges.append(tag("span.cz-badge.right", say(RIGHT, language)))
    elif question.answer is not None:
        key = question.choices[question.answer]
        badges.append(tag("span.cz-badge.wrong", say(WRONG, language, choice=key)))
    return badges


def _choice(question: Question, answer: Result | None, index: int, language: Language) -> Markup:
    return tag(
        "li.picked" if answer and index in answer.best else "li",
        draw_label(question, index),
        tag("span", question.choices[index], lang=question.language),
        tag("span.cz-number", percent(answer.shares[index])) if answer else None,
        draw_key_badge(question, index, language),
    )
