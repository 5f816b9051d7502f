"""With no choices given, each model offers its own best words for the blank."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from demo.solve.remarks import progress_of
from engine import ClozeError, Solver
from engine.drawing import draw_sentence, say, tag
from engine.drawing.answer import REACH
from engine.drawing.grid import WORKING, in_order
from engine.drawing.sentence import blanks_marked, percent
from engine.messages import Language, Message
from engine.models.scorer import Suggestion
from engine.questions import BLANK

COUNT = 5
HEADING = Message(
    "No choices were given, so here are each model’s own best words",
    "선택지가 없어서 모델마다 가장 그럴듯한 말을 골랐습니다",
)
FIRST_BLANK = Message(" for the first blank", " (첫 번째 빈칸)")
ONLY_COMBINED = Message(
    "combined only ranks choices: type some, or tick another model.",
    "combined는 선택지의 순위만 매깁니다. 선택지를 쓰거나 다른 모델을 고르세요.",
)


class Row(NamedTuple):
    model: str
    words: Sequence[Suggestion] = ()
    remark: Message | None = None
    pending: bool = False


def suggest(solver: Solver, sentence: str, models: Sequence[str]) -> Iterator[list[Row]]:
    """All the rows, each time that one more is filled."""
    names = in_order(models, solver.models)
    if not names:
        raise ClozeError(ONLY_COMBINED)
    rows = [Row(name, remark=progress_of(solver, name) or WORKING, pending=True) for name in names]
    yield rows
    for index, name in enumerate(names):
        if solver.models[name].base and progress_of(solver, name):
            solver.preload([name])
        else:
            rows[index] = _row(solver, sentence, name)
            yield rows


def _row(solver: Solver, sentence: str, model: str) -> Row:
    try:
        return Row(model, solver.suggest(sentence, model, COUNT))
    except ClozeError as error:
        return Row(model, remark=error.message)


def draw_suggestions(sentence: str, rows: Sequence[Row], language: Language) -> Markup:
    first = say(FIRST_BLANK, language) if sentence.count(BLANK) > 1 else None
    table = tag("table", (_draw_row(row, language) for row in rows))
    return tag(
        "section.cz-card.suggestions",
        tag("p.cz-heading", tag("span", say(HEADING, language), first)),
        tag("p.cz-completed", draw_sentence(blanks_marked(sentence), REACH)),
        tag("div.cz-scroll", table),
    )


def _draw_row(row: Row, language: Language) -> Markup:
    words = (
        tag("td", word, " ", tag("small", percent(share)), style=f"--share: {share:.1%}")
        for word, share in row.words
    )
    remark = row.remark and tag("td.remark", row.remark.say(language), colspan=COUNT)
    return tag("tr", tag("th", tag("b", row.model), scope="row"), words, remark)
