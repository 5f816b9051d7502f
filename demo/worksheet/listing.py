"""The list of rows, with its filters and pages."""

from collections.abc import Iterator

from markupsafe import Markup

from demo.worksheet.card import draw_card
from demo.worksheet.controls import button, switch
from demo.worksheet.desk import FILTERS, Desk
from demo.worksheet.guide import draw_legend
from engine.drawing import join, say, tag
from engine.messages import Message
from engine.worksheet.flags import NO_GUARANTEE

PAGE = Message("Page {page:,} of {pages:,}", "{page:,} / {pages:,}쪽")
PREVIOUS = Message("Previous", "이전")
NEXT = Message("Next", "다음")


def draw_listing(desk: Desk) -> Markup:
    if not desk.worksheet:
        return draw_legend(desk.language)
    cards = (draw_card(entry, desk.editor, desk.language) for entry in desk.shown)
    return join(
        tag("div.ws-filters", _filters(desk) if desk.run else None),
        tag("div.ws-cards", cards),
        _pager(desk) if desk.pages > 1 else None,
    )


def _filters(desk: Desk) -> Markup:
    warning = tag("p.ws-soft", say(NO_GUARANTEE, desk.language))
    return join(tag("div.ws-row", _switches(desk)), warning)


def _switches(desk: Desk) -> Iterator[Markup]:
    entries = list(desk.worksheet)
    for name, (title, admits) in FILTERS.items():
        count = sum(map(admits, entries))
        if count or name == desk.filter:
            label = (say(title, desk.language), " ", tag("b", f"{count:,}"))
            yield switch(label, "filter", name, is_on=name == desk.filter)


def _pager(desk: Desk) -> Markup:
    def turn(title: Message, page: int) -> Markup:
        disabled = None if page in range(desk.pages) else "disabled"
        return button(say(title, desk.language), "page", page, disabled=disabled)

    place = tag("span", say(PAGE, desk.language, page=desk.page + 1, pages=desk.pages))
    return tag(
        "nav.ws-row.ws-pager", turn(PREVIOUS, desk.page - 1), place, turn(NEXT, desk.page + 1)
    )
