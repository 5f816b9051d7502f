"""One row of the list. The key is always green and named; the models' opinion is blue."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from demo.worksheet.controls import button
from demo.worksheet.desk import Editor
from demo.worksheet.form import draw_form
from engine.drawing import draw_sentence, join, say, tag
from engine.drawing.sentence import blanks_marked, draw_key_badge, draw_label, percent
from engine.messages import Language, Message
from engine.questions import MAX_CHARACTERS, Question, Row, label
from engine.worksheet import Entry, Finding, Kind, reasons
from engine.worksheet.columns import PROPOSAL
from engine.worksheet.flags import ACCEPTED, NO_FLAG, NO_KEY, TITLES

REACH = 110  # characters on each side of the blank, in a completed sentence

UNREADABLE = Message("Could not be read", "읽지 못함")
NUMBER = Message("(no. {number})", "({number}번)")
CORRECTED = Message("Corrected", "수정함")
SHARE = Message("models {share}", "모델 {share}")
MAKE_KEY = Message("Make {label} the key", "{label} 정답으로 지정")
EDIT = Message("Edit", "고치기")
UNDO = Message("Undo", "되돌리기")
OPEN = Message("Open in Solve", "풀기 탭에서 보기")


def draw_card(entry: Entry, editor: Editor | None, language: Language) -> Markup:
    form = draw_form(editor, language) if editor and editor.position == entry.position else None
    return tag(
        f"article.cz-card.ws-card.ws-flagged.{entry.kinds[0] if entry.kinds else ''}",
        tag("header.ws-row", _place(entry.row, language), _badges(entry, language)),
        tag("div", _reasons(entry, language)),
        form or tag("div", _body(entry, language)),
        tag("footer.ws-row", None if form else _buttons(entry, language)),
        data_position=entry.position,
        tabindex=-1,
    )


def _place(row: Row, language: Language) -> Markup:
    """A teacher knows a question by its own number, and finds it by its row."""
    name = row.question.id if row.question else ""
    number = say(NUMBER, language, number=name) if name.isdigit() else name
    return join(tag("h3", row.place.say(language)), tag("span.ws-soft", number) if name else None)


def _badges(entry: Entry, language: Language) -> Iterator[Markup]:
    row, finding = entry.row, entry.finding
    badges = [(UNREADABLE if row.fault else TITLES[kind], kind.value) for kind in entry.kinds]
    if row.question and row.question.answer is None:
        badges.append((NO_KEY, "plain"))
    elif finding and not finding.flags:
        badges.append((NO_FLAG, "plain"))
    badges += [(ACCEPTED, "plain")] if entry.is_accepted else []
    badges += [(CORRECTED, "plain")] if row.original else []
    return (tag(f"span.cz-badge.{style}", say(title, language)) for title, style in badges)


def _buttons(entry: Entry, language: Language) -> Iterator[Markup]:
    question = entry.row.question
    if entry.can_undo:
        yield button(say(UNDO, language), "undo")
    if question and entry.finding and not entry.is_accepted:
        for choice in _offered_keys(question, entry.finding):
            title = say(MAKE_KEY, language, label=label(choice, question.language))
            yield button(title, "key", choice, "offer")
    if question and entry.kinds:
        yield button(say(ACCEPTED, language), "accept")
    yield button(say(EDIT, language), "edit")
    if question:
        yield button(say(OPEN, language), "open")


def _offered_keys(question: Question, finding: Finding) -> list[int]:
    accusing = (flag for flag in finding.flags if flag.kind is Kind.WRONG_KEY)
    offered = [finding.proposal, *(choice for flag in accusing for choice in flag.choices)]
    return [choice for choice in offered if choice is not None and choice != question.answer]


def _reasons(entry: Entry, language: Language) -> Iterator[Markup]:
    question, finding = entry.row.question, entry.finding or Finding()
    sentences = [flag.reason for flag in finding.flags if not entry.is_accepted]
    if question and finding.proposal is not None:
        sentences.append(reasons.proposal(question, finding.proposal))
    return (tag("p.ws-reason", sentence.say(language)) for sentence in sentences)


def _body(entry: Entry, language: Language) -> Markup:
    question, finding = entry.row.question, entry.finding
    if question is None:
        return tag("p.ws-source", " | ".join(filter(None, entry.row.cells))[:MAX_CHARACTERS])
    if finding is None or entry.is_accepted or not finding.choices:
        return join(_text(question), _choices(question, range(len(question.choices)), language))
    completed = (_completed(question, finding, choice, language) for choice in finding.choices)
    others = [index for index in range(len(question.choices)) if index not in finding.choices]
    is_shortened = len(question.text) > REACH
    return join(
        tag("ol.ws-completed", completed),
        tag(
            "div.ws-aside",
            _text(question) if is_shortened else None,
            _choices(question, others, language),
        ),
    )


def _text(question: Question) -> Markup:
    return tag("p.ws-text", draw_sentence(blanks_marked(question.text)))


def _choices(question: Question, indices: Iterable[int], language: Language) -> Markup:
    items = (
        tag(
            "li",
            draw_label(question, i),
            question.choices[i],
            draw_key_badge(question, i, language),
        )
        for i in indices
    )
    return tag("ol.cz-choices", items)


def _completed(question: Question, finding: Finding, choice: int, language: Language) -> Markup:
    share = say(SHARE, language, share=percent(finding.shares[choice])) if finding.shares else None
    proposed = tag("span.cz-badge", say(PROPOSAL, language)) if choice == finding.proposal else None
    return tag(
        "li",
        draw_label(question, choice),
        tag(
            "span",
            draw_sentence(question.fillings[choice], REACH),
            draw_key_badge(question, choice, language) or proposed,
            share and tag("span.ws-share", share),
        ),
    )
