"""The combined answer: a weighted sum of a few models' scores, whose softmax is a confidence."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.messages import ClozeError, Language
from engine.models.catalogue import CATALOGUE, LINE_UP
from engine.solution import COMBINED, Cell, Result

VERSION = 1
CONFIG = "config.json"


class Member(NamedTuple):
    model: str
    strategy: str
    weight: float


@dataclass(frozen=True)
class Blend:
    members: tuple[Member, ...]
    stand_in: bool = False  # not the language's first choice
    fit: Mapping[str, Any] = field(default_factory=dict)  # how the weights were found

    @property
    def cells(self) -> list[Cell]:
        return [Cell(member.model, member.strategy) for member in self.members]

    def mix(self, results: Sequence[Result]) -> Result:
        """`results` are in the members' order."""
        scores = tuple(
            math.fsum(m.weight * score for m, score in zip(self.members, choice, strict=True))
            for choice in zip(*(result.scores for result in results), strict=True)
        )
        seconds = sum(result.seconds for result in results)
        return Result(COMBINED, COMBINED, scores, (), seconds, tuple(results), self.stand_in)


Blends = Mapping[Language, tuple[Blend, ...]]  # in order of preference


@cache
def read_blends(folder: Path) -> Blends:
    try:
        config = json.loads((folder / CONFIG).read_text(encoding="utf-8"))
        if config["version"] != VERSION:
            raise ValueError(config["version"])
        return {language: _parse(config["blends"][language]) for language in LINE_UP}
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ClozeError(
            f"The combined answer's {CONFIG} is damaged or from another version; reinstall it.",
            f"종합 답의 {CONFIG} 파일이 손상되었거나 버전이 다릅니다. 다시 설치하세요.",
        ) from error


def install_blend(language: Language, blend: Blend, place: int = 1) -> None:
    """Put a blend at this place, counted from 1. One of LSTMs alone is always the last."""
    [folder] = CATALOGUE[COMBINED].folders
    blends = dict(read_blends(folder))
    *preferred, last = blends[language]
    if any(CATALOGUE[member.model].base for member in blend.members):
        preferred[place - 1 : place] = [blend]
    else:
        last = blend
    write_blends(folder, blends | {language: (*preferred, last)})


def write_blends(folder: Path, blends: Blends) -> None:
    entries = {
        language: [{"members": [m._asdict() for m in b.members], "fit": b.fit} for b in preferred]
        for language, preferred in blends.items()
    }
    text = json.dumps({"version": VERSION, "blends": entries}, indent=2)
    (folder / CONFIG).write_text(text + "\n", encoding="utf-8")
    read_blends.cache_clear()


def _parse(entries: list[dict[str, Any]]) -> tuple[Blend, ...]:
    if not entries or not all(entry["members"] for entry in entries):
        raise ValueError("an empty blend")
    return tuple(
        Blend(tuple(map(_member, entry["members"])), place > 0, entry["fit"])
        for place, entry in enumerate(entries)
    )


def _member(entry: dict[str, Any]) -> Member:
    member = Member(**entry)
    known = member.model != COMBINED and member.strategy in CATALOGUE[member.model].strategies
    if not (known and 0 <= member.weight < math.inf):
        raise ValueError(member)
    return member
