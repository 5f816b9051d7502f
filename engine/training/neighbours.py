"""A weak model of a text: it knows only which words stand between like neighbours."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

WORD = re.compile(r"\w+(?:['’]\w+)?|[^\w\s]")
RARE = 1e-4  # the share of the text under which the MSR challenge calls a word rare

_SUFFIX = re.compile("(?:ing|ed|ly|s|)$")  # a rough part of speech


class Neighbours:
    """A place is an index into `words`: the whole text, with a full stop around each passage."""

    def __init__(self, passages: Sequence[str], *, korean: bool, chance: random.Random) -> None:
        self._korean, self._chance = korean, chance
        self.words = ["."]
        self.passages: list[range] = []
        for passage in passages:
            first = len(self.words)
            self.words += [*WORD.findall(passage), "."]
            self.passages.append(range(first, len(self.words) - 1))
        self._counts = Counter(self.words)
        self._rare = max(RARE * len(self.words), 3)
        self._places: dict[Hashable, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            if word.isalpha():
                for key in (*self._settings(place), self._stem(place)):
                    self._places[key].append(place)

    def is_rare(self, place: int) -> bool:
        return self._counts[self.words[place]] <= self._rare

    def like(self, place: int, close: int, loose: int) -> Iterator[int]:
        """Places of words that could stand here: from each close setting, then a loose one."""
        *settings, loosest = self._settings(place)
        for setting in settings:
            yield from self._some(setting, close)
        yield from self._some(loosest, loose)

    def with_stem_of(self, place: int) -> list[int]:
        return self._some(self._stem(place), 60)

    def ending(self, place: int) -> str:
        """A Korean word's particle or ending, which says most of how it fits."""
        word = self.words[place]
        if self.words[place - 1] == "." and not self.is_rare(place):
            return ""  # connectives stand in for each other whatever their ending
        return word[-2:] if word.endswith(("다", "요")) else word[-1]

    def phrase_to(self, last: int, size: int) -> str:
        """Empty where punctuation or a number would be part of it."""
        words = self.words[last - size + 1 : last + 1]
        return " ".join(words) if all(word.isalpha() for word in words) else ""

    def _settings(self, place: int) -> tuple[Hashable, ...]:
        before, word, after = self.words[place - 1 : place + 2]
        if self._korean:
            form = (self.is_rare(place), self.ending(place))
            return (*form, before[-1], after), (*form, None, after), (*form, before[-1])
        kind = (self.is_rare(place), word.istitle(), before)
        return (*kind, after), (*kind, None, _SUFFIX.findall(word)[0]), kind

    def _stem(self, place: int) -> str:
        return self.words[place][: 2 if self._korean else 5]

    def _some(self, key: Hashable, count: int) -> list[int]:
        places = self._places.get(key, [])
        return self._chance.sample(places, min(len(places), count))
