"""Weigh a question's key against the calibrated shares of the combined answer."""

import re
from collections.abc import Sequence

from engine.messages import Message
from engine.questions import Question
from engine.solution import Result, Solution
from engine.worksheet import reasons
from engine.worksheet.flags import Finding, Flag, Kind
from engine.worksheet.give_aways import give_aways, is_far_longer

# Each threshold is a share: the calibrated chance that a choice is the right one.
REJECTED_KEY = 0.05  # a key below this may be wrong, if...
CLEAR_PREFERENCE = {"en": 0.70, "ko": 0.80}  # ...the preferred choices together reach this
CONTENDER = 0.15  # a choice with this much is a serious candidate
CONTENDERS_TOGETHER = 0.95  # with less, the models are lost rather than torn
SUPPORTED = 0.50  # a key, or a proposed key, needs this much to pass without a flag

# Where the models are often unsure, a split vote says more about them than about the question.
TRUSTED_WHEN_SPLIT = ("en",)

_NUMBER = re.compile(r"[-−$£€₩]?\d[\d\s.,:/]*(?:%|[가-힣]{1,2})?")


def judge(solution: Solution) -> Finding:
    """`solution` is that of the `combined` model."""
    question, answer, key = solution.question, solution.answer, solution.question.answer
    clues = tuple(give_aways(question))
    if answer is None:
        return Finding((*clues, Flag(Kind.NOT_JUDGED, solution.skipped[0].reason)))
    proposal = answer.pick if key is None else None
    doubt = 1 - (max(answer.shares) if key is None else answer.shares[key])
    if obstacle := _obstacle(question, answer):
        return Finding((*clues, Flag(Kind.NOT_JUDGED, obstacle)), proposal, doubt=doubt)
    verdict = _verdict(question, answer)
    flags = sorted((verdict, *clues) if verdict else clues, key=lambda flag: flag.kind.rank)
    return Finding(tuple(flags), proposal, answer.shares, doubt)


def _obstacle(question: Question, answer: Result) -> Message | None:
    """Why the shares cannot be trusted on this question, however clear they look."""
    if answer.stand_in:
        return reasons.stand_in(list(dict.fromkeys(member.model for member in answer.members)))
    if all(map(_NUMBER.fullmatch, question.choices)):
        return reasons.NUMBERS
    if any(reading.window for member in answer.members for reading in member.readings):
        return reasons.WINDOW
    if _loses_by_length(question, answer):
        return reasons.LENGTH
    if unknown := _unknown_to_all(question, answer.members):
        return reasons.unknown_words(unknown)
    return None


def _loses_by_length(question: Question, answer: Result) -> bool:
    """Every word adds loss, so even nonsense can beat a key that is far longer."""
    key, choices = question.answer, question.choices
    return key is not None and is_far_longer(choices[key], choices[answer.best[0]])


def _unknown_to_all(question: Question, members: Sequence[Result]) -> list[str]:
    """A word that only the LSTMs lack is no obstacle: the transformer spells it from pieces."""

    def is_unknown(member: Result, choice: int) -> bool:
        return any(token.unknown and token.in_choice for token in member.readings[choice].tokens)

    readers = [member for member in members if any(r.tokens for r in member.readings)]
    return [
        text
        for choice, text in enumerate(question.choices)
        if readers and all(is_unknown(member, choice) for member in readers)
    ]


def _verdict(question: Question, answer: Result) -> Flag | None:
    shares, key = answer.shares, question.answer
    contenders = _contenders(question, shares)
    if key is not None and shares[key] < REJECTED_KEY:
        if _total(shares, contenders) >= CLEAR_PREFERENCE[question.language]:
            reason = reasons.wrong_key(question, key, contenders)
            return Flag(Kind.WRONG_KEY, reason, (key, *contenders))
        return _unsure(question, answer)
    fitting = sorted(contenders if key is None else {key, *contenders})
    if _is_split(question, shares, fitting):
        return Flag(Kind.TWO_ANSWERS, reasons.two_answers(question, fitting), tuple(fitting))
    support = max(shares) if key is None else shares[key]
    return None if support >= SUPPORTED and answer.pick is not None else _unsure(question, answer)


def _contenders(question: Question, shares: Sequence[float]) -> list[int]:
    """The choices that the models prefer, the likeliest first."""
    ranked = sorted(range(len(shares)), key=lambda choice: -shares[choice])
    contenders = [choice for choice in ranked if shares[choice] >= CONTENDER]
    return contenders if question.language in TRUSTED_WHEN_SPLIT else contenders[:1]


def _is_split(question: Question, shares: Sequence[float], fitting: Sequence[int]) -> bool:
    """A few choices share nearly everything. An even spread over all of them is only doubt."""
    return (
        question.language in TRUSTED_WHEN_SPLIT
        and 2 <= len(fitting) < max(len(shares), 3)
        and _total(shares, fitting) >= CONTENDERS_TOGETHER
    )


def _total(shares: Sequence[float], choices: Sequence[int]) -> float:
    return sum(shares[choice] for choice in choices)


def _unsure(question: Question, answer: Result) -> Flag:
    reason = reasons.unsure(question, answer.pick, max(answer.shares))
    shown = {question.answer, answer.pick}
    return Flag(Kind.NOT_JUDGED, reason, tuple(choice for choice in shown if choice is not None))
