"""The Solve tab's smaller texts: how the input was read, faults, notes, and models on their way."""

from collections.abc import Collection

from markupsafe import Markup

from engine import ClozeError, Solver
from engine.drawing import draw_sentence, say, tag
from engine.drawing.sentence import blanks_marked, label
from engine.messages import Language, Message
from engine.questions import BLANK, Question, language_of
from engine.strategies import STRATEGIES

READ_AS = Message("Read as", "이렇게 읽음")
LANGUAGES = {"en": Message("English", "영어"), "ko": Message("Korean", "한국어")}
BLANKS = Message("{count} blanks", "빈칸 {count}개")
CHOICES = Message("{count} choices", "선택지 {count}개")
NO_CHOICES = Message("no choices", "선택지 없음")
KEY = Message("key {label}", "정답 {label}")
NO_KEY = Message("no key", "정답 없음")
NOTE = Message("(model-written example)", "(모델이 쓴 예제)")
LOADING = Message("Loading the model…", "모델을 불러오는 중…")


def draw_reading(asked: Question | str, language: Language) -> Markup:
    text = asked if isinstance(asked, str) else asked.text
    facts = Markup(" · ").join(_facts(asked, text, language))
    sentence = draw_sentence(blanks_marked(text), reach=24)
    return tag("div", tag("p", say(READ_AS, language), ": ", facts), tag("p", sentence))


def _facts(asked: Question | str, text: str, language: Language) -> list[Markup]:
    blanks = [say(BLANKS, language, count=text.count(BLANK))] * (text.count(BLANK) > 1)
    if isinstance(asked, str):
        return [say(LANGUAGES[language_of(text)], language), *blanks, say(NO_CHOICES, language)]
    key = asked.answer
    return [
        say(LANGUAGES[asked.language], language),
        *blanks,
        say(CHOICES, language, count=len(asked.choices)),
        say(NO_KEY, language) if key is None else say(KEY, language, label=label(asked, key)),
    ]


def draw_glossary(strategies: Collection[str], language: Language) -> Markup:
    ticked = (strategy for name, strategy in STRATEGIES.items() if name in strategies)
    return tag("div", (tag("p", tag("b", s.name, ":"), " ", s.about.say(language)) for s in ticked))


def draw_fault(error: ClozeError, language: Language) -> Markup:
    return tag("p.cz-card.fault", error.message.say(language), role="alert")


def draw_note(note: Message, language: Language) -> Markup:
    return tag("p.note", note.say(language), " ", tag("small", say(NOTE, language)))


def progress_of(solver: Solver, model: str) -> Message | None:
    """How far the model has come, or None once it is ready or has failed."""
    status, base = solver.status(model), solver.models[model].base
    if status.state != "downloading":
        return LOADING if status.state in ("absent", "loading") else None
    size = f" {base.megabytes:,} MB" if base and base.megabytes else ""
    return Message(
        f"Downloading{size}, once only: {status.fraction:.0%}",
        f"처음 한 번만{size} 내려받는 중: {status.fraction:.0%}",
    )
