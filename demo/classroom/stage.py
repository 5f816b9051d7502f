"""One question on the projector. Until the reveal, nothing depends on its key or its scores."""

from markupsafe import Markup

from demo.classroom.lesson import Lesson, Round, Score
from demo.topik.exam import draw_choice, draw_commentary, draw_instruction, draw_key, draw_passage
from engine.drawing import join, say, tag
from engine.drawing.sentence import label
from engine.messages import Language, Message
from engine.models.catalogue import CATALOGUE
from engine.questions import Question
from engine.solution import COMBINED, Result

BUTTONS = {
    "back": Message("← Back", "← 이전"),
    "reveal": Message("Reveal", "정답 공개"),
    "hide": Message("Hide", "정답 가리기"),
    "next": Message("Next →", "다음 →"),
    "fullscreen": Message("Full screen", "전체 화면"),
    "finish": Message("End lesson", "수업 끝내기"),
    "print": Message("Print the missed questions", "틀린 문항 인쇄"),
    "close": Message("New lesson", "새 수업"),
}
CLASS = Message("Class", "우리 반")
MODELS = Message("Models", "모델")
HANDS = Message("Hands", "손 든 사람")
HANDS_FOR = Message("Hands for {label}", "{label}에 손 든 사람 수")
CLASS_VOTE = Message("The class’s vote", "우리 반의 선택")
PICK = Message("class", "우리 반")
TIE = Message("tie", "동점")
OPINIONS = Message("The models’ picks (not the key)", "모델의 선택 (정답과 다를 수 있음)")
TOGETHER = Message("Together", "종합")
STAND_IN = Message("Together (LSTMs only)", "종합 (LSTM만)")
RIGHT = Message("right", "맞음")
WRONG = Message("wrong", "틀림")
WORKING = Message("working…", "푸는 중…")

KEYS = Message(
    "Space or →: reveal, then next · ←: back · 1–{count}: the class’s choice",
    "스페이스 또는 →: 정답 공개 후 다음 · ←: 이전 · 1–{count}: 우리 반의 답",
)
GONE = Message(
    "Your last lesson is no longer here: lessons end when the app stops, or after a week unused.",
    "지난 수업이 남아 있지 않습니다. 앱을 끄거나 일주일 동안 쓰지 않으면 수업이 사라집니다.",
)
LOST = Message(
    "The app did not answer, so that last step was not taken. Try it again.",
    "앱이 응답하지 않아 방금 한 조작이 반영되지 않았습니다. 다시 해 보세요.",
)


def draw_round(lesson: Lesson, language: Language) -> Markup:
    round_, shown = lesson.current, lesson.showing
    question = round_.question
    keys = say(KEYS, language, count=min(9, len(question.choices)))
    return draw_frame(
        lesson,
        language,
        _bar(lesson, language),
        tag(
            "section.cz-card.exam",
            draw_key(question, language) if shown else draw_instruction(question),
            draw_passage(question, completed=shown),
            draw_commentary(question, language) if shown else None,
        ),
        tag(
            "div.votes",
            _votes(round_, shown, language),
            _picks(round_, language) if shown else None,
        ),
        tag("p.small-print", tag("span", lesson.origin.say(language)), tag("span.keys", keys)),
    )


def draw_frame(lesson: Lesson, language: Language, *content: Markup | None) -> Markup:
    """classroom.js reads the position from here, and looks again while picks are awaited."""
    awaited = any(each.revealed and each.awaits_models for each in lesson.rounds)
    return tag(
        "div.lesson.shown" if lesson.showing else "div.lesson",
        tag("p.fault.lost", say(LOST, language), role="alert"),
        content,
        data_position=lesson.position,
        data_awaited="" if awaited else None,
    )


def draw_gone(language: Language) -> Markup:
    return tag("p.fault", say(GONE, language), role="alert")


def draw_button(action: str, language: Language, main: bool = False) -> Markup:
    return tag(
        "button.main" if main else "button", say(BUTTONS[action], language), data_action=action
    )


def draw_score(name: Message, score: Score, language: Language) -> Markup:
    figure = f"{round(score.right, 1):g} / {score.asked}"
    return tag("span.score", say(name, language), " ", tag("b", figure))


def draw_pick(question: Question, result: Result, language: Language) -> Markup:
    if result.pick is not None:
        return draw_choice(question, result.pick)
    return join(" ".join(label(question, index) for index in result.best), " ", say(TIE, language))


def _bar(lesson: Lesson, language: Language) -> Markup:
    shown = lesson.showing
    return tag(
        "div.bar",
        tag("b.position", f"{lesson.position + 1} / {len(lesson.rounds)}"),
        draw_score(CLASS, lesson.class_score, language),
        draw_score(MODELS, lesson.models_score, language),
        tag(
            "span.moves",
            draw_button("back", language),
            draw_button("hide" if shown else "reveal", language, main=not shown),
            draw_button("next", language, main=shown),
        ),
        tag(
            "span.moves.aside", draw_button("fullscreen", language), draw_button("finish", language)
        ),
    )


def _votes(round_: Round, shown: bool, language: Language) -> Markup:
    heading = tag("span", say(CLASS_VOTE, language) if shown else None)
    rows = (_vote(round_, index, shown, language) for index in range(len(round_.hands)))
    return tag(
        "section.class-vote",
        tag("p.heading", heading, tag("span", say(HANDS, language))),
        tag("ol", rows),
    )


def _vote(round_: Round, index: int, shown: bool, language: Language) -> Markup:
    question, vote, count = round_.question, round_.vote, round_.hands[index]
    total = sum(filter(None, round_.hands))
    leads = vote is not None and index in vote.best
    choice = tag(
        "button",
        draw_choice(question, index),
        tag("small.class-pick", say(PICK, language)) if leads else None,
        data_action="choose",
        value=index,
        tabindex=-1,  # Tab goes from count to count; the number keys press these
        aria_pressed=str(index == round_.chosen).lower(),
    )
    return tag(
        "li.is-key" if shown and index == question.answer else "li",
        choice,
        tag("span.meter", style=f"--share: {(count or 0) / (total or 1):.0%}"),
        Markup('<input inputmode="numeric" maxlength="3" value="{}" aria-label="{}">').format(
            "" if count is None else count, say(HANDS_FOR, language, label=label(question, index))
        ),
    )


def _picks(round_: Round, language: Language) -> Markup:
    solution, rows = round_.solution, []
    if solution:
        rows += [_pick(round_, result, language) for result in solution.results]
        rows += [_idle(model, WORKING, language) for model, _ in solution.pending]
        rows += [_idle(model, reason, language) for model, reason in solution.skipped]
    return tag(
        "section.picks",
        tag("p.heading", say(OPINIONS, language)),
        tag("ul", rows or tag("li", say(WORKING, language))),
    )


def _pick(round_: Round, result: Result, language: Language) -> Markup:
    earned = round_.credit_for(result)
    judged = RIGHT if earned == 1 else WRONG if earned == 0 else None
    return tag(
        "li",
        _model(result.model, language, result.stand_in),
        tag("span.pick", draw_pick(round_.question, result, language)),
        judged and tag("small.wrong" if judged is WRONG else "small", say(judged, language)),
    )


def _idle(model: str, state: Message, language: Language) -> Markup:
    return tag("li", _model(model, language), tag("small", state.say(language)))


def _model(name: str, language: Language, stand_in: bool = False) -> Markup:
    if name == COMBINED:
        return tag("b.model", say(STAND_IN if stand_in else TOGETHER, language))
    return tag("span.model", name, title=CATALOGUE[name].about.say(language))
