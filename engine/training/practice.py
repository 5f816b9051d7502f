"""Make practice questions from plain text, in the manner of the MSR challenge.

The right choice is what the text says. The distractors come from a weak model: they are words or
phrases that the same text has elsewhere between like neighbours, so only wider context tells.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from engine.messages import ClozeError, Language
from engine.questions.filling import BLANK, PART_SEPARATOR
from engine.questions.question import Question

_WORD = re.compile(r"\w+(?:['’]\w+)?|[^\w\s]")
_SUFFIX = re.compile("(?:ing|ed|ly|s|)$")  # a rough part of speech
RARE = 1e-4  # the share of the text under which MSR calls a word rare
CHOICES: dict[Language, int] = {"en": 5, "ko": 4}
FEWEST_CHOICES = 3
FEWEST_WORDS = 8
PATIENCE = 2000  # failed tries in a row after which the text is used up


class Gap(NamedTuple):
    """Words `start` to `end` of the whole text, and what else might stand there."""

    start: int
    end: int
    distractors: list[str]


class QuestionMaker:
    def __init__(self, passages: Sequence[str], language: Language, seed: int) -> None:
        self.passages, self.korean = passages, language == "ko"
        self.wanted = CHOICES[language] - 1
        self.chance = random.Random(seed)
        # The whole text as one list of words, with a full stop before each passage.
        self.words, self.firsts = ["."], []
        for passage in passages:
            self.firsts.append(len(self.words))
            self.words += [*_WORD.findall(passage), "."]
        self.counts = Counter(self.words)
        self.rare = max(RARE * len(self.words), 3)
        self.places: dict[Hashable, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            if word.isalpha():
                for key in (*self._settings(place), self._stem(place)):
                    self.places[key].append(place)

    def questions(self) -> Iterator[Question]:
        kinds: dict[Callable[[range], list[Gap]], int] = (
            {
                self._phrase: 10,
                self._rare_word: 3,
                self._form: 4,
                self._opener: 2,
                self._any_word: 1,
            }
            if self.korean
            else {self._rare_word: 12, self._two_rare_words: 2, self._form: 3, self._any_word: 3}
        )
        seen: set[int] = set()
        failures = 0
        while failures < PATIENCE:
            number = self.chance.randrange(len(self.passages))
            [kind] = self.chance.choices(list(kinds), list(kinds.values()))
            question = self._question(number, kind)
            if question is None or hash(question.text) in seen:
                failures += 1
                continue
            failures = 0
            seen.add(hash(question.text))
            yield question

    def _question(self, number: int, kind: Callable[[range], list[Gap]]) -> Question | None:
        text, first = self.passages[number], self.firsts[number]
        spans = [match.span() for match in _WORD.finditer(text)]
        gaps = kind(range(first, first + len(spans))) if len(spans) >= FEWEST_WORDS else []
        if not gaps or min(len(gap.distractors) for gap in gaps) < FEWEST_CHOICES - 1:
            return None
        parts = []
        for gap in reversed(gaps):
            start, end = spans[gap.start - first][0], spans[gap.end - 1 - first][1]
            parts.append([text[start:end], *gap.distractors])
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

    # The kinds of question.

    def _any_word(self, passage: range) -> list[Gap]:
        return self._swap_word(passage)

    def _rare_word(self, passage: range) -> list[Gap]:
        return self._swap_word([place for place in passage if self._is_rare(place)])

    def _two_rare_words(self, passage: range) -> list[Gap]:
        middle = len(passage) // 2
        gaps = self._rare_word(passage[: middle - 1]) + self._rare_word(passage[middle:])
        return gaps if len(gaps) == 2 else []

    def _opener(self, passage: range) -> list[Gap]:
        """A common word that opens a later sentence: mostly a connective."""
        openers = [p for p in passage[1:] if self.words[p - 1] == "." and not self._is_rare(p)]
        return self._swap_word(openers)

    def _form(self, passage: range) -> list[Gap]:
        """The same stem with other endings."""
        place = self._pick([p for p in passage if len(self.words[p]) > (2 if self.korean else 4)])
        if place is None:
            return []
        stem = self._stem(place)
        return [self._gap(place, 1, (self.words[p] for p in self._some(stem, 60)))]

    def _phrase(self, passage: range) -> list[Gap]:
        """Two to four words. Distractors end alike, and some share the passage's topic."""
        size = self.chance.randint(2, 4)
        last = self._pick([p for p in passage[size - 1 :] if self._phrase_to(p, size)])
        if last is None:
            return []
        start = last - size + 1
        nearby = [p for p in passage if not start <= p <= last and self._is_rare(p)]
        topical = [
            p + size - 1
            for near in self.chance.sample(nearby, min(len(nearby), 12))
            for p in self._some(self._stem(near), 60)
            if p not in passage and p + size < len(self.words)
            if self._ending(p + size - 1) == self._ending(last)
        ]
        alike = [p for setting in self._settings(last) for p in self._some(setting, 30)]

        def ranked(ends: list[int]) -> list[str]:
            """Those first that also join on to the word before as the right phrase does."""
            ends.sort(key=lambda p: self.words[p - size][-1] != self.words[start - 1][-1])
            return [phrase for p in ends if (phrase := self._phrase_to(p, size))]

        # The right phrase with another last word differs in meaning alone.
        opening = " ".join(self.words[start:last])
        near_miss = [f"{opening} {self.words[p]}" for p in alike[: self.chance.randint(0, 1)]]
        return [self._gap(start, size, iter([*near_miss, *ranked(topical)[:2], *ranked(alike)]))]

    # The weak model.

    def _swap_word(self, candidates: Sequence[int]) -> list[Gap]:
        place = self._pick(candidates)
        return (
            []
            if place is None
            else [self._gap(place, 1, (self.words[p] for p in self._like(place)))]
        )

    def _settings(self, place: int) -> tuple[Hashable, ...]:
        """What a word's stand-ins should have in common with it, from the most to the least."""
        before, word, after = self.words[place - 1 : place + 2]
        if self.korean:  # the particle or ending of a Korean word says most of how it fits
            form = (self._is_rare(place), self._ending(place))
            return (*form, before[-1], after), (*form, None, after), (*form, before[-1])
        kind = (self._is_rare(place), word.istitle(), before)
        return (*kind, after), (*kind, None, _SUFFIX.findall(word)[0]), kind

    def _like(self, place: int) -> Iterator[int]:
        """A few words from each setting, so that not all are as likely as the right one."""
        *narrow, wide = self._settings(place)
        for setting in narrow:
            yield from self._some(setting, 3)
        yield from self._some(wide, 20)

    def _stem(self, place: int) -> Hashable:
        word = self.words[place]
        return word[:2] if self.korean else word[:5]

    def _ending(self, place: int) -> str:
        word = self.words[place]
        if self.words[place - 1] == "." and not self._is_rare(place):
            return ""  # openers stand in for each other whatever their ending
        return word[-2:] if word.endswith(("다", "요")) else word[-1]

    def _is_rare(self, place: int) -> bool:
        return self.counts[self.words[place]] <= self.rare

    def _phrase_to(self, last: int, size: int) -> str:
        words = self.words[last - size + 1 : last + 1]
        return " ".join(words) if words and all(word.isalpha() for word in words) else ""

    def _pick(self, places: Sequence[int]) -> int | None:
        """Names and numbers are no test of language."""
        usable = [p for p in places if self.words[p].isalpha() and not self.words[p][0].isupper()]
        return self.chance.choice(usable) if usable else None

    def _some(self, key: Hashable, count: int) -> list[int]:
        places = self.places.get(key, [])
        return self.chance.sample(places, min(len(places), count))

    def _gap(self, start: int, size: int, candidates: Iterator[str]) -> Gap:
        right = " ".join(self.words[start : start + size])
        distinct = dict.fromkeys(each for each in candidates if each and each != right)
        return Gap(start, start + size, list(distinct)[: self.wanted])
