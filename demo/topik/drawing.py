"""The TOPIK tab's HTML."""

from collections.abc import Sequence

from markupsafe import Markup

from demo.topik.exam import (
    draw_choice,
    draw_commentary,
    draw_instruction,
    draw_key,
    draw_passage,
    with_gaps,
)
from demo.topik.marks import Marks, Progress
from demo.topik.selection import ANY, COLUMNS, VERDICT, Selection, category
from demo.topik.sets import QuestionSet
from engine.drawing import join, say, tag
from engine.messages import Language, Message
from engine.questions import Question

MOST_LISTED = 300
MOST_FAULTS = 5  # more are folded away

COUNT = Message("{count} of {total} questions", "{total}문항 중 {count}문항")
MORE = Message(
    "{count} more: search or filter to reach them.", "{count}문항은 검색하거나 걸러서 보세요."
)
NONE = Message(
    "No question matches. “Clear filters” brings them all back.",
    "조건에 맞는 문항이 없습니다. ‘조건 지우기’를 누르면 모두 다시 나옵니다.",
)
UNSCORED = Message(
    "These appear once a model has scored the set.", "모델이 전체 문항을 채점하면 여기에 나옵니다."
)
FAULTS = Message("{count} rows were left out", "{count}개 행을 읽지 못했습니다")
PROGRESS = Message("{model}: {done} of {total} scored", "{model}: {total}문항 중 {done}문항 채점")
SCORED = Message("Scored by {models}.", "채점한 모델: {models}.")
STAND_IN = Message("combined had only the LSTMs to go on.", "combined는 LSTM만으로 답을 냈습니다.")
NOT_TOPIK = Message(
    "Accuracy on this set only, not a TOPIK result. Questions without a key are not counted.",
    "이 문항들에 대한 정답률일 뿐, TOPIK 성적이 아닙니다. 정답이 없는 문항은 세지 않습니다.",
)


def draw_origin(source: QuestionSet, language: Language) -> Markup:
    notes = " ".join(note.say(language) for note in (source.origin, *source.notes))
    faults = join(tag("p.fault", fault.say(language), role="alert") for fault in source.faults)
    if len(source.faults) > MOST_FAULTS:
        summary = tag("summary.fault", say(FAULTS, language, count=len(source.faults)))
        faults = tag("details", summary, faults)
    return tag("div.origin", tag("p", notes), faults)


def draw_count(selection: Selection, language: Language) -> Markup:
    count, total = len(selection.questions), len(selection.source.questions)
    if not total:
        return Markup()
    if count:
        return tag("p.count", say(COUNT, language, count=count, total=total))
    unscored = selection.filters.get(VERDICT, ANY) != ANY and not selection.marks.by_model
    return tag("p.count", say(UNSCORED if unscored else NONE, language))


def draw_list(selection: Selection, opened: Question | None, language: Language) -> Markup:
    questions = selection.questions
    numbers = {id(question): n for n, question in enumerate(selection.source.questions, start=1)}
    items = (_item(q, numbers[id(q)], q is opened) for q in questions[:MOST_LISTED])
    unlisted = len(questions) - MOST_LISTED
    more = tag("li.count", say(MORE, language, count=unlisted)) if unlisted > 0 else None
    return join(draw_count(selection, language), tag("ol.listing", items, more))


def _item(question: Question, number: int, opened: bool) -> Markup:
    text = tag("span", with_gaps(question), lang=question.language)
    current = "true" if opened else None
    return tag("li", tag("button", tag("b", str(number)), text, value=number, aria_current=current))


def draw_question(
    selection: Selection, question: Question, shown: bool, language: Language
) -> Markup:
    found = ((facet, category(question, facet)) for facet in COLUMNS)
    names = [selection.name(facet, value).say(language) for facet, value in found if value]
    key = question.answer if shown else None
    choices = (
        tag("li.is-key" if index == key else "li", draw_choice(question, index))
        for index in range(len(question.choices))
    )
    return tag(
        "section.cz-card.exam",
        tag("p.about", " · ".join(names)),
        draw_key(question, language) if shown else draw_instruction(question),
        draw_passage(question, completed=shown),
        tag("ol.choices", choices),
        draw_commentary(question, language) if shown else None,
    )


def draw_progress(progress: Progress, language: Language) -> Markup:
    bar = tag("progress", value=progress.done, max=progress.total)
    return tag("p.scoring", bar, " ", say(PROGRESS, language, **progress._asdict()), role="status")


def draw_chart_notes(marks: Marks, language: Language) -> Markup:
    scored = [model for model, results in marks.by_model.items() if results]
    results = (result for results in marks.by_model.values() for result in results.values())
    problems: Sequence[Message] = [
        *marks.problems.values(),
        *[STAND_IN] * any(result.stand_in for result in results),
    ]
    summary = join(say(SCORED, language, models=", ".join(scored)), " ", say(NOT_TOPIK, language))
    return tag(
        "div.origin",
        tag("p", summary) if scored else None,
        (tag("p.fault", problem.say(language)) for problem in problems),
    )
