"""One row of the list. The key is always green and named; the models' opinion is blue."""

from collections.abc import Iterator

from markupsafe import Markup

from demo.worksheet.controls import button
from demo.worksheet.desk import Editor
from demo.worksheet.form import draw_form
from engine.drawing import draw_sentence, join, say, tag
from engine.drawing.sentence import blanks_marked, draw_key_badge, draw_label, percent
from engine.messages import Language, Message
from engine.questions import MAX_CHARACTERS, Question, label
from engine.worksheet import Entry, Finding, Kind, reasons
from engine.worksheet.flags import ACCEPTED, TITLES

REACH = 110  # characters on each side of the blank, in a completed sentence

UNREADABLE = Message("Could not be read", "읽지 못함")
PROPOSED = Message("Model's proposal", "모델 제안")
NO_KEY = Message("No key", "정답 없음")
NO_FLAG = Message("No flag", "표시 없음")
CORRECTED = Message("Corrected", "수정함")
SHARE = Message("models {share}", "모델 {share}")
MAKE_KEY = Message("Make {label} the key", "정답을 {label} 쪽으로")
EDIT = Message("Edit", "고치기")
UNDO = Message("Undo", "되돌리기")
OPEN = Message("Open in Solve", "풀기 탭에서 보기")


def draw_card(entry: Entry, editor: Editor | None, language: Language) -> Markup:
    form = draw_form(editor, language) if editor and editor.position == entry.position else None
    heading = tag(
        "header.ws-line",
        tag("div.ws-row", tag("h3", entry.row.place.say(language)), _badges(entry, language)),
        tag("div.ws-row", None if form else _buttons(entry, language)),
    )
    return tag(
        f"article.cz-card.ws-card.{entry.kinds[0] if entry.kinds else ''}",
        heading,
        tag("div", _reasons(entry, language)),
        form or tag("div", _body(entry, language)),
        data_position=entry.position,
        tabindex=-1,
    )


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
        return _as_asked(question, language)
    completed = (_completed(question, finding, choice, language) for choice in finding.choices)
    return join(tag("ol.ws-completed", completed), _as_asked(question, language, is_aside=True))


def _as_asked(question: Question, language: Language, *, is_aside: bool = False) -> Markup:
    """Beside completed sentences, a text that they show in full is not repeated."""
    choices = (
        tag("li", draw_label(question, index), choice, draw_key_badge(question, index, language))
        for index, choice in enumerate(question.choices)
    )
    is_shown = is_aside and len(question.text) <= REACH
    return tag(
        "div.ws-asked.aside" if is_aside else "div.ws-asked",
        None if is_shown else tag("p", draw_sentence(blanks_marked(question.text))),
        tag("ol.cz-choices", choices),
    )


def _completed(question: Question, finding: Finding, choice: int, language: Language) -> Markup:
    share = say(SHARE, language, share=percent(finding.shares[choice])) if finding.shares else None
    proposed = tag("span.cz-badge", say(PROPOSED, language)) if choice == finding.proposal else None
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
