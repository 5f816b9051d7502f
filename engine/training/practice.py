"""Make practice questions from plain text, in the manner of the MSR challenge.

The right choice is what the text says. The distractors are words or phrases that the same text
has elsewhere between like neighbours, so that only the wider context tells them apart.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.messages import ClozeError, Language
from engine.questions import BLANK, PART_SEPARATOR, Question
from engine.training.neighbours import WORD, Neighbours

FEWEST_DISTRACTORS = 2
FEWEST_WORDS = 8
PATIENCE = 2000  # failed tries in a row after which the text is used up


class Gap(NamedTuple):
    places: range
    distractors: list[str]


Kind = Callable[[range], list[Gap]]  # finds the gaps for one question in a passage


class QuestionMaker:
    def __init__(self, passages: Sequence[str], language: Language, seed: int) -> None:
        self.passages, self.korean = passages, language == "ko"
        self.chance = random.Random(seed)
        self.text = Neighbours(passages, korean=self.korean, chance=self.chance)
        self.words = self.text.words

    def questions(self) -> Iterator[Question]:
        shares: dict[Kind, int] = (
            {self._phrase: 10, self._form: 4, self._rare_word: 3, self._opener: 2, self._word: 1}
            if self.korean
            else {self._rare_word: 12, self._form: 3, self._word: 3, self._two_rare_words: 2}
        )
        seen: set[int] = set()
        failures = 0
        while failures < PATIENCE:
            [kind] = self.chance.choices(list(shares), list(shares.values()))
            question = self._question(self.chance.randrange(len(self.passages)), kind)
            failures += 1
            if question and hash(question.text) not in seen:
                failures = 0
                seen.add(hash(question.text))
                yield question

    def _question(self, number: int, kind: Kind) -> Question | None:
        text, passage = self.passages[number], self.text.passages[number]
        gaps = kind(passage) if len(passage) >= FEWEST_WORDS else []
        if not gaps or min(len(gap.distractors) for gap in gaps) < FEWEST_DISTRACTORS:
            return None
        matches = dict(zip(passage, WORD.finditer(text), strict=True))
        parts = []
        for places, distractors in reversed(gaps):
            start, end = matches[places[0]].start(), matches[places[-1]].end()
            parts.append([text[start:end], *distractors])
            text = text[:start] + BLANK + text[end:]
        if len(parts) == 2:  # one distractor is half right, as on the SAT
            half = self.chance.choice(parts)
            half[1] = half[0]
        choices = [PART_SEPARATOR.join(each) for each in zip(*reversed(parts), strict=False)]
        order = self.chance.sample(range(len(choices)), len(choices))
        try:
            return Question(text, tuple(choices[i] for i in order), order.index(0))
        except ClozeError:
            return None

    def _word(self, places: Sequence[int]) -> list[Gap]:
        if (place := self._pick(places)) is None:
            return []
        return self._gap(place, 1, (self.words[p] for p in self.text.like(place, 3, 20)))

    def _rare_word(self, passage: range) -> list[Gap]:
        return self._word([place for place in passage if self.text.is_rare(place)])

    def _two_rare_words(self, passage: range) -> list[Gap]:
        middle = len(passage) // 2
        gaps = self._rare_word(passage[: middle - 1]) + self._rare_word(passage[middle:])
        return gaps if len(gaps) == 2 else []

    def _opener(self, passage: range) -> list[Gap]:
        """A common word that opens a later sentence: mostly a connective."""
        openers = [place for place in passage[1:] if self.words[place - 1] == "."]
        return self._word([place for place in openers if not self.text.is_rare(place)])

    def _form(self, passage: range) -> list[Gap]:
        """The same stem with other endings."""
        place = self._pick([p for p in passage if len(self.words[p]) > (2 if self.korean else 4)])
        if place is None:
            return []
        return self._gap(place, 1, (self.words[p] for p in self.text.with_stem_of(place)))

    def _phrase(self, passage: range) -> list[Gap]:
        """Two to four words. The distractors end alike, and some share the passage's topic."""
        size = self.chance.randint(2, 4)
        last = self._pick([p for p in passage[size - 1 :] if self.text.phrase_to(p, size)])
        if last is None:
            return []
        start = last - size + 1

        def phrases(ends: list[int]) -> list[str]:
            """Those first that also join on to the word before as the right phrase does."""
            ends.sort(key=lambda end: self.words[end - size][-1] != self.words[start - 1][-1])
            return [phrase for end in ends if (phrase := self.text.phrase_to(end, size))]

        alike = list(self.text.like(last, 30, 30))
        # The right phrase with another last word differs in meaning alone.
        opening = " ".join(self.words[start:last])
        near_miss = [f"{opening} {self.words[p]}" for p in alike[: self.chance.randint(0, 1)]]
        topical = phrases(self._topical_ends(passage, last, size))[:2]
        return self._gap(start, size, [*near_miss, *topical, *phrases(alike)])

    def _topical_ends(self, passage: range, last: int, size: int) -> list[int]:
        """Where phrases end that begin with one of this passage's rare stems."""
        topics = [p for p in passage if not last - size < p <= last and self.text.is_rare(p)]
        chosen = self.chance.sample(topics, min(len(topics), 12))
        starts = (p for topic in chosen for p in self.text.with_stem_of(topic) if p not in passage)
        ends = (start + size - 1 for start in starts if start + size < len(self.words))
        return [end for end in ends if self.text.ending(end) == self.text.ending(last)]

    def _pick(self, places: Sequence[int]) -> int | None:
        """Names and numbers are no test of language."""
        usable = [p for p in places if self.words[p].isalpha() and not self.words[p][0].isupper()]
        return self.chance.choice(usable) if usable else None

    def _gap(self, start: int, size: int, candidates: Iterable[str]) -> list[Gap]:
        right = " ".join(self.words[start : start + size])
        distinct = dict.fromkeys(each for each in candidates if each != right)
        return [Gap(range(start, start + size), list(distinct)[: 3 if self.korean else 4])]
