"""Above the list: how the sheet was read, and how far the check has come."""

from collections.abc import Iterator

from markupsafe import Markup

from demo.worksheet.controls import button
from demo.worksheet.desk import Desk
from demo.worksheet.downloads import draw_downloads
from demo.worksheet.run import Run
from engine.drawing import join, say, tag
from engine.messages import Language, Message
from engine.questions import Sheet
from engine.worksheet import Worksheet

COUNTS = Message("{read:,} read, {ready:,} ready", "{read:,}개 읽음, {ready:,}개 준비됨")
ONE_FAULT = Message(", 1 needs attention", ", 1개 확인 필요")
FAULTS = Message(", {count:,} need attention", ", {count:,}개 확인 필요")
PASTED = Message("Pasted text", "붙여 넣은 글")
CHECK = Message("Check the sheet", "검토 시작")
CHECK_REST = Message("Check the rest", "나머지 검토")
CHECK_AGAIN = Message("Try again", "다시 시도")
CANCEL = Message("Cancel", "취소")
PROGRESS = Message("Checked {done:,} of {total:,}", "{total:,}개 중 {done:,}개 검토함")
MODELS = Message("Models: {names}.", "사용 모델: {names}.")
BACK = Message("Back to your corrections in “{name}”", "수정하던 “{name}” 다시 열기")
WAITING = {
    "downloading": Message(
        "Downloading {name}, which is needed only once: {fraction:.0%}",
        "{name} 모델을 내려받는 중입니다(처음 한 번만): {fraction:.0%}",
    ),
    "loading": Message("Loading {name}…", "{name} 모델을 불러오는 중…"),
}


def draw_summary(desk: Desk) -> Markup:
    if not desk.worksheet:
        return Markup()
    sheet, language = desk.worksheet.sheet, desk.language
    problems = " ".join(problem.say(language) for problem in _problems(desk.run))
    return tag(
        "section.cz-card.ws-summary",
        tag("div.ws-line", _counts(sheet, language), _control(desk)),
        tag("p.ws-soft", " ".join(_notes(desk.worksheet, language))),
        tag("p.cz-caveat", problems) if problems else None,
        None if desk.is_checking else draw_downloads(desk),
        desk.earlier and _way_back(desk.earlier[0], language),
        data_unsaved=None if desk.is_exported else "",
    )


def _counts(sheet: Sheet, language: Language) -> Markup:
    faults = len(sheet.faults)
    return tag(
        "h2",
        say(COUNTS, language, read=len(sheet.rows), ready=len(sheet)),
        say(ONE_FAULT if faults == 1 else FAULTS, language, count=faults) if faults else None,
        tag("small", sheet.name or say(PASTED, language)),
    )


def _notes(worksheet: Worksheet, language: Language) -> Iterator[str]:
    yield from (note.say(language) for note in worksheet.sheet.notes)
    if worksheet.models:
        yield MODELS.say(language).format(names=", ".join(sorted(worksheet.models)))


def _way_back(earlier: Worksheet, language: Language) -> Markup:
    title = say(BACK, language, name=earlier.sheet.name or PASTED.say(language))
    return tag("p", button(title, "back", style="link"))


def _problems(run: Run | None) -> list[Message]:
    statuses = run.statuses.values() if run else ()
    return list(dict.fromkeys(status.problem for status in statuses if status.problem))


def _control(desk: Desk) -> Markup:
    run, language = desk.run, desk.language
    if run and run.is_going:
        return tag(
            "div.ws-control", _progress(run, language), button(say(CANCEL, language), "cancel")
        )
    checked = [entry.finding is not None for entry in desk.worksheet if entry.row.question]
    count = (
        tag("span", say(PROGRESS, language, done=sum(checked), total=len(checked))) if run else None
    )
    offer = _offer(desk)
    return tag(
        "div.ws-control", count, offer and button(say(offer, language), "check", None, "main")
    )


def _offer(desk: Desk) -> Message | None:
    if any(entry.finding is None for entry in desk.worksheet):
        return CHECK_REST if desk.run else CHECK
    return CHECK_AGAIN if _problems(desk.run) else None


def _progress(run: Run, language: Language) -> Markup:
    waits = (
        say(WAITING[status.state], language, name=name, fraction=status.fraction)
        for name, status in run.statuses.items()
        if status.state in WAITING
    )
    text = next(waits, say(PROGRESS, language, done=run.done, total=run.total))
    bar = tag("progress", value=run.done, max=run.total, aria_label=text)
    return join(tag("span", text), bar)
