"""What to bring: the first rows of the sample sheet, and where a visitor's text goes."""

from functools import cache

from markupsafe import Markup

from demo.worksheet.controls import download_link
from engine.drawing import say, tag
from engine.messages import Language, Message
from engine.questions import Sheet, export, read_questions
from engine.resources import EXAMPLES
from engine.worksheet.flags import TITLES, Kind

LAYOUT = Message(
    "One question a row, with ___ or ( ) for the blank. Columns are found under any name, and a "
    "key may be B, 2, ② or the choice itself. Aiken, GIFT and plain text work too.",
    "한 행에 한 문항씩 쓰고, 빈칸은 ___ 또는 ( )로 표시하세요. 열 이름은 자유롭고, 정답은 B, 2, ② "
    "또는 선택지 그대로 써도 됩니다. Aiken, GIFT, 일반 텍스트도 읽습니다.",
)
PRIVACY = Message(
    "Your sheet goes only to the computer that runs Cloze Lab, and no other visitor sees it.",
    "올린 내용은 Cloze Lab이 실행되는 컴퓨터로만 가며, 다른 방문자에게는 보이지 않습니다.",
)
DOWNLOAD = Message("Download the sample (XLSX)", "예시 파일 내려받기(XLSX)")
LOOKS_FOR = {
    Kind.WRONG_KEY: Message(
        "The models clearly prefer another choice. Your key changes only if you change it.",
        "모델이 다른 선택지를 분명히 선호합니다. 정답은 직접 바꿀 때만 바뀝니다.",
    ),
    Kind.TWO_ANSWERS: Message(
        "A second choice fits as well, so a learner could argue for it.",
        "다른 선택지도 어울려서 학습자가 이의를 제기할 수 있습니다.",
    ),
    Kind.GIVE_AWAY: Message(
        "A/an or a particle rules a choice out, or the key is far longer than the rest.",
        "조사나 a/an만으로 오답이 걸러지거나, 정답만 유난히 깁니다.",
    ),
    Kind.NOT_JUDGED: Message(
        "The models are unsure or could not read it, so it is left to you.",
        "모델이 확신하지 못하거나 읽지 못한 문항이니 직접 확인하세요.",
    ),
}


@cache
def sample() -> Sheet:
    return read_questions(EXAMPLES / "worksheet.csv")


@cache
def draw_guide(language: Language) -> Markup:
    file = export(sample(), "xlsx").data
    return tag(
        "div.ws-guide",
        tag("p", say(LAYOUT, language)),
        tag("div.cz-scroll", _excerpt(sample())),
        tag("p", download_link(say(DOWNLOAD, language), "sample-worksheet.xlsx", file, "link")),
        tag("p", say(PRIVACY, language)),
    )


def draw_legend(language: Language) -> Markup:
    """Until there is a sheet, the list's place says what a check looks for."""
    cards = (
        tag(
            f"div.cz-card.ws-flagged.{kind}",
            tag("header", tag("span.cz-badge", say(TITLES[kind], language))),
            tag("p", say(about, language)),
        )
        for kind, about in LOOKS_FOR.items()
    )
    return tag("div.ws-legend", cards)


def _excerpt(sheet: Sheet) -> Markup:
    header, rows = sheet.frame[-1], (sheet.rows[2], sheet.rows[-1])
    return tag(
        "table",
        tag("tr", (tag("th", name) for name in header.cells[1:])),
        (tag("tr", (tag("td", cell) for cell in row.cells[1:])) for row in rows),
    )
