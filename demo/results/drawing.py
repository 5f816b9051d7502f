"""The Results tab's words and table. Every figure comes from the results file or the paper's."""

from collections.abc import Sequence

from markupsafe import Markup

from demo.results.charts import ranked
from engine.drawing import join, say, tag
from engine.evaluation.records import Record, paper_figure
from engine.messages import Language, Message

SETS = {
    "msr-test": Message("MSR test", "MSR 평가용"),
    "sat": Message("SAT", "SAT"),
    "topik-test": Message("TOPIK test", "TOPIK 평가용"),
    "msr": Message("MSR, both halves", "MSR 전체"),
    "msr-dev": Message("MSR dev", "MSR 개발용"),
    "toeic-dev": Message("TOEIC dev", "TOEIC 개발용"),
    "topik-dev": Message("TOPIK dev", "TOPIK 개발용"),
}
HELD_OUT = ("msr-test", "sat", "topik-test")

NOTHING = Message(
    "No results have been recorded yet. “cloze evaluate” writes them with its --record option.",
    "아직 기록된 결과가 없습니다. ‘cloze evaluate’에 --record 옵션을 주면 기록됩니다.",
)
ACCURACY = Message("Accuracy on {count} questions", "{count}문항의 정답률")
INTERVALS = Message(
    "Whiskers are 95% intervals (Wilson). A diamond is the paper’s nearest model.",
    "가는 선은 95% 신뢰 구간(Wilson), 마름모는 논문에서 가장 가까운 모델의 값입니다.",
)
OTHER_SET = Message(
    "The paper’s questions were never published, so its figures are for other questions.",
    "논문의 문항은 공개되지 않았으므로, 논문의 값은 다른 문항에서 잰 것입니다.",
)
USED = Message(
    "These questions were used to train, choose or calibrate some models, which flatters them.",
    "이 문항들은 일부 모델의 학습, 선택 또는 보정에 쓰였으므로 값이 실제보다 높을 수 있습니다.",
)
SPEED = Message("Accuracy against time", "정답률과 걸린 시간")
FRONTIER = Message(
    "A mark for each strategy. Nothing faster is as accurate as those on the dotted line.",
    "전략마다 점 하나입니다. 점선 위의 점보다 빠르면서 그만큼 정확한 것은 없습니다.",
)
MACHINES = Message(
    "Times come from several machines, each with its own line: compare them within one only.",
    "여러 기기에서 잰 시간이며 점선도 기기마다 따로입니다. 같은 기기끼리만 비교하세요.",
)
HEADINGS = (
    Message("Model", "모델"),
    Message("Strategy", "전략"),
    Message("Accuracy (%)", "정답률 (%)"),
    Message("95% interval", "95% 신뢰 구간"),
    Message("Seconds a question", "문항당 시간 (초)"),
    Message("The paper (%)", "논문 (%)"),
    Message("The paper’s model", "논문의 모델"),
)
TABLE = Message("{name}, Table {table}", "{name}, 표 {table}")
MEASURED = Message(
    "Measured on {machines}. Times leave out loading.",
    "측정 환경: {machines}. 모델을 불러오는 시간은 뺐습니다.",
)


def set_choices(records: Sequence[Record], language: Language) -> list[tuple[str, str]]:
    present = {record.set for record in records}
    names = [name for name in dict.fromkeys([*SETS, *sorted(present)]) if name in present]
    return [(SETS.get(name, Message(name)).say(language), name) for name in names]


def draw_notice(message: Message, language: Language) -> Markup:
    return tag("p.cz-card", message.say(language))


def draw_accuracy_heading(records: Sequence[Record], language: Language) -> Markup:
    count, name = max(record.questions for record in records), records[0].set
    figures = filter(None, map(paper_figure, records))
    caveats = [
        *[OTHER_SET] * any(not figure.same_set for figure in figures),
        *[USED] * (name in SETS and name not in HELD_OUT),
    ]
    return join(
        tag("h2", say(ACCURACY, language, count=f"{count:,}")),
        tag("p", say(INTERVALS, language)),
        (tag("p.caveat", say(caveat, language)) for caveat in caveats),
    )


def draw_speed_heading(records: Sequence[Record], language: Language) -> Markup:
    several = len({record.machine for record in records}) > 1
    return join(
        tag("h2", say(SPEED, language)),
        tag("p", say(FRONTIER, language)),
        tag("p.caveat", say(MACHINES, language)) if several else None,
    )


def draw_table(records: Sequence[Record], language: Language) -> Markup:
    head = tag("tr", (tag("th", say(heading, language), scope="col") for heading in HEADINGS))
    rows = (_row(record, language) for record in ranked(records))
    machines = "; ".join(dict.fromkeys(record.machine for record in records))
    return tag(
        "section.cz-card",
        tag("div.cz-scroll", tag("table", tag("thead", head), tag("tbody", rows))),
        tag("p.cz-legend", say(MEASURED, language, machines=machines)),
    )


def _row(record: Record, language: Language) -> Markup:
    paper = paper_figure(record)
    cells = (
        record.strategy,
        tag("b", f"{record.accuracy:.1f}"),
        f"{record.low:.1f}–{record.high:.1f}",
        f"{record.seconds_each:.3f}",
        f"{paper.accuracy:.1f}" if paper else "–",
        say(TABLE, language, name=paper.name, table=paper.table) if paper else "",
    )
    return tag("tr", tag("th", record.model, scope="row"), (tag("td", cell) for cell in cells))
