"""Models by strategies: each choice's share, the pick, and who disagrees."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from engine.drawing.markup import say, tag
from engine.drawing.sentence import label, percent, text_width
from engine.messages import Language, Message
from engine.models.catalogue import CATALOGUE
from engine.questions import Question
from engine.solution import COMBINED, Cell, Result, Solution
from engine.strategies import STRATEGIES

ROOM = 64  # letters that fit across the grid on a projector

COUNTED = {
    "blank": Message("the choice’s words", "선택지 단어만"),
    "full": Message("every word", "모든 단어"),
    "partial": Message("all but the choice", "선택지만 빼고"),
    "blank-joint": Message("all hidden at once", "한꺼번에 가리고"),
    "head": Message("one rating", "점수 하나"),
}
MODEL = Message("Model", "모델")
TIE = Message("Tie", "동점")
WORKING = Message("working…", "계산 중…")
NOT_OFFERED = Message("This model has no such strategy", "이 모델에는 없는 전략입니다")
SHARES = Message("The highest share (%) wins", "비율(%)이 가장 높은 선택지가 이깁니다")
MARKS = Message("✓ the key, ✗ not the key", "✓ 정답, ✗ 오답")
DIFFERS = Message("≠ differs from the answer above", "≠ 위의 답과 다름")
UNKNOWN = Message(
    "Not in the vocabulary of {models}, so scored by a guess: {words}",
    "{models}의 어휘에 없어 어림으로 채점한 말: {words}",
)
WINDOW = Message(
    "The passage is too long for {model}, which read {read} of its {length} characters, "
    "around the blank.",
    "지문이 길어서 {model} 모델은 {length}자 중 빈칸 주변 {read}자만 읽었습니다.",
)


def draw_grid(
    solution: Solution,
    language: Language = "en",
    focus: Cell | None = None,
    waiting: Mapping[str, str] | None = None,
) -> Markup:
    """With a `focus`, cells are buttons. `waiting` says why a model has no result yet."""
    return _Grid(solution, language, focus, waiting or {}).draw()


def in_order(names: Iterable[str], order: Iterable[str]) -> list[str]:
    """A fixed order, so that nothing moves while results arrive."""
    wanted = set(names) - {COMBINED}
    return [name for name in dict.fromkeys([*order, *sorted(wanted)]) if name in wanted]


class _Naming(NamedTuple):
    """What stands above each choice's bar."""

    names: Sequence[str]
    signed: bool  # with a per cent sign

    @property
    def width(self) -> int:
        return max(map(text_width, self.names)) + (6 if self.signed else 3)

    def caption(self, index: int, share: float) -> str:
        return (
            f"{self.names[index]} {percent(share) if self.signed else min(99, round(100 * share))}"
        )


def _naming(question: Question, columns: int) -> _Naming:
    """The choices' own words and per cent signs, as far as there is room."""
    labels = [label(question, index) for index in range(len(question.choices))]
    options = [_Naming(n, signed) for n in (question.choices, labels) for signed in (True, False)]
    return next((o for o in options if o.width * len(labels) * columns <= ROOM), options[-1])


@dataclass
class _Grid:
    solution: Solution
    language: Language
    focus: Cell | None
    waiting: Mapping[str, str]

    def __post_init__(self) -> None:
        self.question = self.solution.question
        self.results = {Cell(r.model, r.strategy): r for r in self.solution.results}
        self.reasons = {m: reason.say(self.language) for m, reason in self.solution.skipped}
        cells = [*self.results, *self.solution.pending]
        self.models = in_order([*(cell.model for cell in cells), *self.reasons], CATALOGUE)
        self.strategies = in_order((cell.strategy for cell in cells), STRATEGIES)
        self.naming = _naming(self.question, len(self.strategies))

    def draw(self) -> Markup:
        head = tag("tr", tag("th", say(MODEL, self.language)), map(self._header, self.strategies))
        table = tag("table", tag("thead", head), tag("tbody", map(self._row, self.models)))
        sizes = f"--columns: {len(self.strategies) or 1}; --letters: {self.naming.width}"
        return tag(
            "section.cz-card.cz-grid",
            tag("div.cz-scroll", table) if self.models else None,
            self._legend() if self.results else None,
            (tag("p.cz-caveat", caveat) for caveat in self._caveats()),
            style=sizes,
        )

    def _header(self, strategy: str) -> Markup:
        counted = tag("small", say(COUNTED[strategy], self.language))
        return tag("th", tag("b", strategy), " ", counted, scope="col")

    def _row(self, model: str) -> Markup:
        about = CATALOGUE[model].about.say(self.language) if model in CATALOGUE else None
        name = tag("th", tag("b", model), about and tag("small", about), scope="row")
        reason = self.reasons.get(model) or self.waiting.get(model)
        if reason and not any(cell.model == model for cell in self.results):
            return tag("tr", name, tag("td.cz-idle", reason, colspan=len(self.strategies) or 1))
        return tag("tr", name, (self._cell(Cell(model, s)) for s in self.strategies))

    def _cell(self, cell: Cell) -> Markup:
        if cell in self.results:
            return tag("td", self._result(cell, self.results[cell]))
        if cell in self.solution.pending:
            return tag("td.cz-idle", say(WORKING, self.language))
        return tag("td.cz-idle", "–", aria_label=NOT_OFFERED.say(self.language))

    def _result(self, cell: Cell, result: Result) -> Markup:
        differs = "differs" if self._differs(result) else ""
        shares = (self._share(result, index) for index in range(len(result.scores)))
        return tag(
            f"{'button' if self.focus else 'div'}.cz-cell.{differs}",
            tag("span.cz-pick", self._pick(result), differs and tag("span.cz-differs", "≠")),
            tag("span.cz-shares", shares),
            data_model=cell.model,
            data_strategy=cell.strategy,
            aria_pressed=self.focus and str(cell == self.focus).lower(),
        )

    def _differs(self, result: Result) -> bool:
        return self.solution.answer is not None and result.best != self.solution.answer.best

    def _pick(self, result: Result) -> list[Markup]:
        if result.pick is None:
            tied = " = ".join(self.naming.names[index] for index in result.best)
            return [tag("b", say(TIE, self.language), ": ", tied)]
        choice, key = self.question.choices[result.pick], self.question.answer
        name = self.naming.names[result.pick]
        pick = tag("b", choice if name == choice else f"{name} {choice}")
        if key is None:
            return [pick]
        return [pick, tag("span.right", "✓") if key == result.pick else tag("span.wrong", "✗")]

    def _share(self, result: Result, index: int) -> Markup:
        share = result.shares[index]
        return tag(
            "span.picked" if index in result.best else "span",
            self.naming.caption(index, share),
            style=f"--share: {share:.1%}",
        )

    def _legend(self) -> Markup:
        keyed, split = self.question.answer is not None, map(self._differs, self.results.values())
        notes = [SHARES, *[MARKS] * keyed, *[DIFFERS] * any(split)]
        return tag("p.cz-legend", (tag("span", say(note, self.language)) for note in notes))

    def _caveats(self) -> Iterator[str]:
        if COMBINED in self.reasons:
            yield f"{COMBINED}: {self.reasons[COMBINED]}"
        # Every strategy of a model reads the same tokens, so one result speaks for it.
        voices = {m.model: m for r in self.solution.results for m in r.members or [r]}
        unknown = defaultdict(list)
        for model in in_order(voices, self.models):
            first = voices[model].readings[0]
            if first.window:
                read, length = first.window[1] - first.window[0], len(first.sentence.text)
                yield say(WINDOW, self.language, model=model, read=read, length=length)
            if words := voices[model].unknown:
                unknown[", ".join(words)].append(model)
        for listed, models in unknown.items():
            yield say(UNKNOWN, self.language, models=", ".join(models), words=listed)
