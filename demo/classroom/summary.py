"""The end of a lesson. It shows no key that the lesson did not reveal."""

from markupsafe import Markup

from demo.classroom.lesson import Lesson, Round
from demo.classroom.stage import CLASS, MODELS, draw_button, draw_frame, draw_pick, draw_score
from demo.topik.exam import draw_commentary, draw_key, draw_passage
from engine.drawing import say, tag
from engine.messages import Language, Message
from engine.questions import Sheet, export
from engine.solution import Result

TITLE = Message("Class against models", "우리 반 대 모델")
RULES = Message(
    "Each side is counted on the revealed questions that it answered. "
    "A tie that includes the key shares the point.",
    "정답을 공개한 문항 중 각자 답한 문항만 셉니다. 정답을 포함한 동점은 점수를 나눕니다.",
)
MISSED = Message("Missed by the class: {count}", "우리 반이 틀린 문항: {count}개")
CLASS_SAID = Message("The class chose", "우리 반의 선택")
PRINTED = Message("Missed questions", "틀린 문항")


def draw_summary(lesson: Lesson, language: Language) -> Markup:
    missed = lesson.missed
    moves = (
        draw_button("back", language),
        draw_button("print", language, main=True) if missed else None,
        draw_button("close", language),
    )
    return draw_frame(
        lesson,
        language,
        tag("div.bar", tag("h2", say(TITLE, language)), tag("span.moves", moves)),
        tag(
            "section.cz-card.final",
            draw_score(CLASS, lesson.class_score, language),
            draw_score(MODELS, lesson.models_score, language),
            tag("div.cz-scroll", _table(lesson, language)),
            tag("p.small-print", say(RULES, language)),
        ),
        tag("h2", say(MISSED, language, count=len(missed))),
        tag("div.missed", (_missed(lesson, each, language) for each in missed)),
        _printout(missed, language) if missed else None,
    )


def _table(lesson: Lesson, language: Language) -> Markup:
    seen = {n: each for n, each in enumerate(lesson.rounds, start=1) if each.revealed}
    sides = {
        CLASS: [_mark(each, each.vote) for each in seen.values()],
        MODELS: [_mark(each, each.verdict) for each in seen.values()],
    }
    head = tag("tr", tag("td"), (tag("th", str(number), scope="col") for number in seen))
    rows = (tag("tr", tag("th", say(s, language), scope="row"), row) for s, row in sides.items())
    return tag("table", head, rows) if seen else Markup()


def _mark(round_: Round, result: Result | None) -> Markup:
    earned = round_.credit_for(result)
    if earned is None:
        return tag("td", "–")
    if earned == 0:
        return tag("td.wrong", "✗")
    return tag("td.right", "✓") if earned == 1 else tag("td", f"{earned:.1f}")


def _missed(lesson: Lesson, round_: Round, language: Language) -> Markup:
    question, vote = round_.question, round_.vote
    chose = draw_pick(question, vote, language) if vote else None
    return tag(
        "section.cz-card.exam",
        tag(
            "p.about",
            f"{lesson.rounds.index(round_) + 1} · ",
            say(CLASS_SAID, language),
            ": ",
            chose,
        ),
        draw_key(question, language),
        draw_passage(question, completed=True),
        draw_commentary(question, language),
    )


def _printout(missed: list[Round], language: Language) -> Markup:
    """A student copy and its key sheet, in a frame of their own so that only they are printed."""
    sheet = Sheet.of((each.question for each in missed), PRINTED.say(language))
    document = export(sheet, "print", language=language).data.decode("utf-8")
    return tag("iframe.printout", srcdoc=document, title=PRINTED.say(language), tabindex=-1)
