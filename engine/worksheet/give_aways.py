"""Clues that let a learner answer without understanding. These rules need no model."""

import re
from collections.abc import Iterator, Sequence

from engine.drawing.sentence import text_width
from engine.questions import BLANK, PART_SEPARATOR, Question
from engine.questions.english import OPEN_ARTICLE, takes_an
from engine.questions.korean import OPEN_PARTICLE, settle_particle
from engine.worksheet import reasons
from engine.worksheet.flags import Flag, Kind

# One choice is far longer than another when it passes both.
LONGER_RATIO = 2
LONGER_MARGIN = 12  # Latin letters, or half as many Hangul syllables

# A capital A is an article only where a sentence opens: not in "Plan A ____ approved".
_ARTICLE = re.compile(r"(?:(?<![^\s\"'“‘(])an?|(?:^|(?<=[.?!:] )|(?<=[\n\"“]))An?)(?= [\"“]?\Z)")
_PAIRS = ("이/가", "을/를", "은/는", "과/와", "으로/로", "이에요/예요", "이랑/랑", "이나/나")
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair.split("/")}
_PARTICLE = re.compile(rf"(?:{'|'.join(_PAIR_OF)})\b")


def give_aways(question: Question) -> Iterator[Flag]:
    for word, agrees in _fixed_neighbours(question):
        clashing = tuple(index for index, agreeing in enumerate(agrees) if not agreeing)
        # If the key clashes as well, the word may be no article or particle at all.
        if clashing and any(agrees) and question.answer not in clashing:
            yield Flag(Kind.GIVE_AWAY, reasons.ruled_out(question, clashing, word), clashing)
    if (key := question.answer) is not None and _stands_out(question.choices, key):
        yield Flag(Kind.GIVE_AWAY, reasons.long_key(question, key), (key,))


def _fixed_neighbours(question: Question) -> Iterator[tuple[str, list[bool]]]:
    """Each article or particle beside a blank, unless left open as "a(n)", and who agrees."""
    stretches = question.text.split(BLANK)
    for blank in range(question.blanks):
        parts = [choice.split(PART_SEPARATOR)[blank] for choice in question.choices]
        before, after = stretches[blank : blank + 2]
        if (article := _ARTICLE.search(before)) and not OPEN_ARTICLE.search(before):
            yield article[0], [takes_an(part) == article[0].endswith("n") for part in parts]
        if (particle := _PARTICLE.match(after)) and not OPEN_PARTICLE.match(after):
            yield particle[0], [_takes(part, particle[0]) for part in parts]


def _takes(part: str, particle: str) -> bool:
    settled, _ = settle_particle(part, _PAIR_OF[particle])
    return settled == part + particle


def _stands_out(choices: Sequence[str], key: int) -> bool:
    others = (*choices[:key], *choices[key + 1 :])
    return all(is_far_longer(choices[key], other) for other in others)


def is_far_longer(choice: str, other: str) -> bool:
    width = text_width(other)
    return text_width(choice) >= max(LONGER_RATIO * width, width + LONGER_MARGIN)
