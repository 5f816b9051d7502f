"""The export formats. What a format cannot take is listed before its file is offered."""

from collections.abc import Sequence
from pathlib import PurePath

from markupsafe import Markup

from demo.worksheet.controls import download_link, switch
from demo.worksheet.desk import Desk, Download
from engine.drawing import join, say, tag
from engine.messages import Language, Message
from engine.questions import Row

MOST_LISTED = 200  # rows left out; past this they are only counted

# A format's button, and the word that tells its file from the visitor's original.
FORMATS = {
    "xlsx": (Message("Excel with flags", "엑셀(검토 결과 포함)"), "checked"),
    "csv": (Message("CSV"), "checked"),
    "student": (Message("Student copy", "학생용 문제지"), "student-copy"),
    "key": (Message("Key sheet", "정답지"), "key-sheet"),
    "aiken": (Message("Aiken"), "aiken"),
    "gift": (Message("GIFT"), "quiz"),
    "jsonl": (Message("JSONL"), "checked"),
}
EXPORT = Message("Export", "내보내기")
SAVE = Message("Download {name}", "{name} 내려받기")
PRINT = Message("Open the file in a browser to print it.", "파일을 브라우저에서 열어 인쇄하세요.")
LEFT_OUT = Message("Rows left out of this file: {count:,}", "이 파일에서 빠지는 행: {count:,}개")


def draw_downloads(desk: Desk) -> Markup:
    chosen, language = desk.download and desk.download.format, desk.language
    switches = (
        switch(say(title, language), "export", format, is_on=format == chosen)
        for format, (title, _) in FORMATS.items()
    )
    return join(
        tag("div.ws-row.ws-formats", tag("span.ws-soft", say(EXPORT, language)), switches),
        desk.download and _offer(desk.download, desk.worksheet.sheet.name, language),
    )


def _offer(download: Download, source: str, language: Language) -> Markup:
    file = download.file
    name = f"{PurePath(source).stem or 'worksheet'}-{FORMATS[download.format][1]}{file.suffix}"
    link = download_link(say(SAVE, language, name=name), name, file.data, "main")
    hint = tag("span.ws-soft", say(PRINT, language)) if file.suffix == ".html" else None
    return tag(
        "div.ws-download",
        _left_out(file.left_out, language) if file.left_out else None,
        tag("div.ws-row", link if file.data else None, hint),
    )


def _left_out(rows: Sequence[Row], language: Language) -> Markup:
    items = [
        tag("li", tag("b", row.place.say(language)), ": ", row.fault and row.fault.say(language))
        for row in rows[:MOST_LISTED]
    ]
    more = tag("li", "…") if len(rows) > MOST_LISTED else None
    return tag(
        "div.cz-caveat", tag("b", say(LEFT_OUT, language, count=len(rows))), tag("ul", items, more)
    )
