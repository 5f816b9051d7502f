"""A row of tokens for each choice, aligned around the blank and coloured by loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from engine.drawing.alignment import Column, Entry, Piece, align, deciders
from engine.drawing.bands import Band, break_up
from engine.drawing.markup import join, say, tag
from engine.drawing.sentence import draw_key_badge, draw_label, draw_sentence
from engine.messages import Language, Message
from engine.solution import COMBINED, Cell, Result, Solution
from engine.strategies import STRATEGIES

DARKEST = 15.0  # nats; fixed, so that a colour means the same in every row and question
DARKEST_DIFFERENCE = 6.0
OPEN_BANDS = 2  # a text of no more is shown whole,
FEWEST_COLUMNS = 3  # except for a band of fewer words than this

LOSS = Message("Sum of loss", "손실 합")
GAP = Message("Behind by", "1위와의 차")
RATING = Message("Rating", "점수")
LOWEST = Message("lowest", "최저")
HIGHEST = Message("highest", "최고")
DECIDED = Message(
    "“{winner}” beats “{rival}” by {gap} nats. What decided it: {words}.",
    "‘{winner}’ 쪽이 ‘{rival}’보다 손실이 {gap} nat 적습니다. 승부를 가른 곳: {words}",
)
ITSELF = Message("the choice itself", "선택지 자체")
TIED = Message(
    "A tie: these choices have the same score, so the model picks none.",
    "동점입니다. 점수가 같아서 모델이 하나를 고르지 않습니다.",
)
SCALE = Message(
    "Loss is surprise, in nats: summed, not averaged, and the lowest sum wins.",
    "손실은 뜻밖인 정도(단위 nat)입니다. 평균이 아닌 합계이며, 합이 가장 낮으면 이깁니다.",
)
DIFFERENCE_SCALE = Message(
    "Each word’s loss minus the winner’s, in nats: + is worse than the winner, − is better.",
    "단어마다 1위와의 손실 차(단위 nat)입니다. +는 1위보다 나쁘고 −는 낫다는 뜻입니다.",
)
GREY = Message("Grey words do not count.", "회색 단어는 세지 않습니다.")
UNKNOWN = Message("? marks an unknown word.", "?는 모델이 모르는 말입니다.")
OWN_SCALE = Message(
    "Compare numbers within one model only.", "숫자는 같은 모델 안에서만 비교하세요."
)
NO_TOKENS = Message(
    "The highest rating wins. It belongs to the whole sentence, so no word has a loss.",
    "점수가 가장 높으면 이깁니다. 문장 전체의 점수이므로 단어별 손실은 없습니다.",
)


def find_result(solution: Solution, cell: Cell | None = None) -> Result | None:
    """The result nearest to `cell`, or the most telling: one that counts all words, and agrees."""
    return max(
        (result for result in solution.results if result.model != COMBINED),
        key=lambda result: (
            cell is not None and result.model == cell.model,
            cell is not None and result.strategy == cell.strategy,
            result.strategy != "head",
            result.strategy == "full",
            result.pick == solution.pick,
        ),
        default=None,
    )


def draw_tokens(
    solution: Solution,
    language: Language = "en",
    cell: Cell | None = None,
    difference: bool = False,
) -> Markup:
    result = find_result(solution, cell)
    if result is None:
        return Markup()
    view = _View(solution, result, language, difference)
    about = STRATEGIES[result.strategy].about.say(language)
    return tag(
        "section.cz-card.cz-tokens",
        tag("p.cz-title", tag("b", f"{result.model} · {result.strategy}"), tag("span", about)),
        view.ratings() if result.strategy == "head" else view.losses(),
    )


@dataclass(frozen=True)
class _View:
    solution: Solution
    result: Result
    language: Language
    difference: bool

    @property
    def rows(self) -> range:
        return range(len(self.result.scores))

    @property
    def winner(self) -> int:
        return self.result.best[0]

    @property
    def rival(self) -> int:
        """The key if it lost, as that is what needs explaining; otherwise the runner-up."""
        losers = (row for row in self.rows if row != self.winner)
        key = self.solution.question.answer
        return max(losers, key=lambda row: (row == key, self.result.scores[row]))

    def ratings(self) -> Markup:
        question, scores = self.solution.question, self.result.scores
        rows = (
            self._row(
                row,
                tag("td.cz-whole", draw_sentence(question.fillings[row], reach=30)),
                self._total(row, _signed(scores[row]), HIGHEST),
            )
            for row in self.rows
        )
        return join(self._table(rows, 1, RATING), tag("p.cz-legend", say(NO_TOKENS, self.language)))

    def losses(self) -> Markup:
        columns = align(self.result)
        tied = self.result.pick is None
        decisive = [] if tied else deciders(columns, self.winner, self.rival)
        return join(
            self._bands(columns, decisive),
            tag("p.cz-decided", say(TIED, self.language) if tied else self._verdict(decisive)),
            self._legend(columns),
        )

    def _bands(self, columns: list[Column], decisive: list[Column]) -> Iterator[Markup]:
        """In a long text, each stretch that decided nothing starts folded."""
        bands, home = break_up(columns)

        def is_shown(band: Band) -> bool:
            matters = any(column.is_blank or column in decisive for column in band)
            return matters or (len(bands) <= OPEN_BANDS and len(band) >= FEWEST_COLUMNS)

        for shown, group in groupby(bands, is_shown):
            run = list(group)
            tables = join(self._band(band, totalled=band is home) for band in run)
            words = " ".join(column.entries[self.winner].text for band in run for column in band)
            yield tables if shown else tag("details", tag("summary", words), tables)

    def _band(self, band: Band, totalled: bool) -> Markup:
        rows = (
            self._row(
                row, (self._entry(c, row) for c in band), self._sum(row) if totalled else None
            )
            for row in self.rows
        )
        heading = GAP if self.difference else LOSS
        return self._table(rows, len(band), heading if totalled else None)

    def _table(self, rows: Iterator[Markup], width: int, total: Message | None) -> Markup:
        heading = total and tag("th.cz-total", say(total, self.language), scope="col")
        head = heading and tag("thead", tag("tr", tag("td", colspan=width + 1), heading))
        return tag("div.cz-scroll", tag("table", head, tag("tbody", rows)))

    def _row(self, row: int, entries: Markup | Iterator[Markup], total: Markup | None) -> Markup:
        name = tag("th", draw_label(self.solution.question, row), scope="row")
        return tag("tr.picked" if row in self.result.best else "tr", name, entries, total)

    def _sum(self, row: int) -> Markup:
        scores = self.result.scores
        if self.difference:
            return self._total(row, _signed(max(scores) - scores[row]), LOWEST)
        return self._total(row, f"{abs(scores[row]):.1f}", LOWEST)

    def _total(self, row: int, number: str, praise: Message) -> Markup:
        badges = (
            tag("span.cz-badge", say(praise, self.language)) if row in self.result.best else None,
            draw_key_badge(self.solution.question, row, self.language),
        )
        return tag("td.cz-total", tag("div", tag("b", number), tag("span", badges)))

    def _entry(self, column: Column, row: int) -> Markup:
        entry = column.entries[row]
        if self.difference:
            content = [_difference(entry, column.lead(self.winner, row), row == self.winner)]
        else:
            content = [_word(list(word)) for _, word in groupby(entry.pieces, lambda p: p.word)]
        return tag("td.cz-blank" if column.is_blank else "td", tag("span.cz-words", content))

    def _verdict(self, decisive: list[Column]) -> Markup:
        choices, scores = self.solution.question.choices, self.result.scores
        return say(
            DECIDED,
            self.language,
            winner=choices[self.winner],
            rival=choices[self.rival],
            gap=f"{scores[self.winner] - scores[self.rival]:.1f}",
            words=Markup(", ").join(map(self._decider, decisive)),
        )

    def _decider(self, column: Column) -> Markup:
        word = column.entries[self.winner].text or column.entries[self.rival].text
        name = say(ITSELF, self.language) if column.is_blank else f"“{word}”"
        return join(tag("b", name), f"\u00a0({_signed(column.lead(self.winner, self.rival))})")

    def _legend(self, columns: list[Column]) -> Markup:
        pieces = [piece for c in columns for entry in c.entries for piece in entry.pieces]
        notes = [
            DIFFERENCE_SCALE if self.difference else SCALE,
            *[GREY] * any(piece.loss is None for piece in pieces),
            *[UNKNOWN] * any(piece.unknown for piece in pieces),
            OWN_SCALE,
        ]
        low, high = (-DARKEST_DIFFERENCE, DARKEST_DIFFERENCE) if self.difference else (0, DARKEST)
        ramp = tag("i.diverging" if self.difference else "i")
        return tag(
            "p.cz-legend",
            tag("span.cz-scale", f"{low:.0f}".replace("-", "−"), ramp, f"{high:.0f}"),
            (tag("span", say(note, self.language)) for note in notes),
        )


def _word(pieces: Sequence[Piece]) -> Markup:
    """A word of several pieces also gets their total."""
    chips = (_chip(p.text, p.unknown, p.loss, p.loss and p.loss / DARKEST) for p in pieces)
    total = Entry(tuple(pieces)).loss if len(pieces) > 1 else None
    summed = None if total is None else tag("span.cz-word-total", f"{total:.1f}")
    return tag("span.cz-word", tag("span.cz-pieces", chips), summed)


def _difference(entry: Entry, lead: float, is_winner: bool) -> Markup:
    unknown = any(piece.unknown for piece in entry.pieces)
    number = None if entry.loss is None and not lead else _signed(0 if is_winner else lead)
    return tag("span.cz-pieces", _chip(entry.text, unknown, number, lead / DARKEST_DIFFERENCE))


def _chip(text: str, unknown: bool, number: float | str | None, heat: float | None) -> Markup:
    word = tag("span", text.strip() or "␣", tag("sup", "?") if unknown else None)
    if number is None:
        return tag("span.cz-chip.uncounted", word)
    return tag(
        "span.cz-chip.less" if heat and heat < 0 else "span.cz-chip",
        word,
        tag("small", number if isinstance(number, str) else f"{number:.1f}"),
        style=f"--heat: {min(1, abs(heat or 0)):.0%}",
    )


def _signed(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−") if round(number, 1) else "0"
