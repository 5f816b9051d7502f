"""Find choices by their labels: A. B. C., (1) (2) (3), ① ② ③ and the like."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.questions import faults
from engine.questions.blanks import has_blank, may_have_gap
from engine.questions.keys import ALPHABETS, CIRCLED, ROMAN

_NUMBERS = tuple(str(number) for number in range(1, 27))
_LATIN = "abcdefghijklmnopqrstuvwxyz"  # past ten, so that too many choices are seen as such
_SERIES: tuple[Sequence[str], ...] = (_LATIN, _NUMBERS, ROMAN, *ALPHABETS[2:], *CIRCLED)
_SIGN = rf"[ivx]{{2,4}}|[IVX]{{2,4}}|[A-Za-z{''.join(ALPHABETS[2:])}]|[0-9]{{1,2}}"
_TICK = r"(?P<tick>[*✓✔☑✅]\ ?)?"
_LABEL = re.compile(
    rf"""{_TICK} (?:
        [(\[](?P<bracketed>{_SIGN}|[{"".join(CIRCLED)}])[)\]]\.?
      | (?P<circled>[{"".join(CIRCLED)}])[.)]?
      | (?<![^\s*✓✔☑✅(\[,;?!]) (?P<plain>{_SIGN})
        (?P<end> \.?\) | \.(?![0-9.]|[a-z]\.) | \ ?:(?![0-9]) | 번[.)]?(?![가-힣])
               | \ ?[-–](?=\ ) | (?=\t|\ *\n) | (?<=[A-Za-z])(?=\ ) )
    )""",
    re.VERBOSE,
)


class Family(NamedTuple):
    """What the labels of one question have in common."""

    series: Sequence[str]
    punctuation: str

    @property
    def is_sure(self) -> bool:
        """Bare letters may be words, and "A:" may be a speaker."""
        return self.punctuation in ("()", "○", ".")


class Label(NamedTuple):
    family: Family
    position: int  # in the series
    start: int
    end: int
    opens_line: bool
    ticked: bool


class Labelled(NamedTuple):
    stem: str
    choices: list[str]  # with any line breaks, since the last one runs to the end of the text
    ticked: list[int]
    family: Family


def split_labelled(text: str) -> Labelled | None:
    """The text before the labels and the text after each; None without a run of two or more."""
    families: dict[Family, list[Label]] = {}
    for match in _LABEL.finditer(text):
        for label in _meanings(match):
            families.setdefault(label.family, []).append(label)
    runs = [run for labels in families.values() if (run := _last_run(text, labels))]
    if not runs:
        return None
    run = max(runs, key=lambda r: (r[0].family.is_sure, r[0].opens_line, len(r), r[0].start))
    _check_strays(text, run, families[run[0].family])
    ends = [label.start for label in run[1:]] + [len(text)]
    ordered = sorted(zip(run, ends, strict=True), key=lambda pair: pair[0].position)
    choices = [text[label.end : end] for label, end in ordered]
    ticked = [label.position for label in run if label.ticked]
    return Labelled(text[: run[0].start], choices, ticked, run[0].family)


def opening_label(line: str) -> Label | None:
    """The label that a line starts with, if it is one beyond doubt."""
    match = _LABEL.match(line.strip())
    labels = _meanings(match) if match else ()
    return next((label for label in labels if label.family.is_sure), None)


def without_labels(choices: Sequence[str]) -> Sequence[str]:
    """Cells such as "A. dog", "B. cat" lose their labels, if every one has its own in turn."""
    bare = []
    for position, choice in enumerate(choices):
        label = opening_label(choice)
        if not label or label.position != position or not choice.strip()[label.end :]:
            return choices
        bare.append(choice.strip()[label.end :])
    return bare


def _meanings(match: re.Match[str]) -> Iterator[Label]:
    """A sign can belong to two series: "i" is the ninth letter and the first Roman numeral."""
    sign = (match["bracketed"] or match["circled"] or match["plain"]).lower()
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    opens_line = not match.string[line_start : match.start()].strip(" \t-•○◯☐")
    place = (line_start if opens_line else match.start(), match.end(), opens_line)
    for series in _SERIES:
        if sign in tuple(series):
            family = Family(series, _punctuation(match))
            yield Label(family, series.index(sign), *place, ticked=bool(match["tick"]))


def _punctuation(match: re.Match[str]) -> str:
    if not match["plain"]:
        return "()" if match["bracketed"] else "○"
    end = match["end"].strip()
    if end in (".", ")", ".)"):  # typists mix these
        return "."
    return end or (" " if match["plain"].isupper() else "")  # keeps "A a B an" apart


def _last_run(text: str, labels: list[Label]) -> list[Label]:
    firsts = [label for label in labels if label.position == 0]
    # "A. Mr A. Smith": a label that opens its line beats a later look-alike.
    for first in sorted(firsts[-4:], key=lambda label: (label.opens_line, label.start))[::-1]:
        run = _run_from(text, first, [label for label in labels if label.start > first.start])
        if len(run) > 1 and _is_plausible(text, run):
            return run
    return []


def _run_from(text: str, first: Label, later: list[Label]) -> list[Label]:
    """Two-column layouts read ① ③ ② ④, so the labels need not come in order."""
    run = [first]
    while candidates := [label for label in later if label.position == len(run)]:
        label = min(candidates, key=lambda c: (not c.opens_line, c.start < run[-1].start))
        if _is_an_initial(text, label, run):
            break
        run.append(label)
    return sorted(run, key=lambda label: label.start)


def _is_an_initial(text: str, label: Label, run: list[Label]) -> bool:
    """The C of "B. Arthur C. Clarke", where each choice so far has had its own line."""
    follows_word = re.fullmatch(r"\w ", text[label.start - 2 : label.start])
    is_in_last = len(run) > 1 and label.start > run[-1].start and text[label.end - 1] == "."
    return bool(follows_word) and is_in_last and all(earlier.opens_line for earlier in run)


def _is_plausible(text: str, run: list[Label]) -> bool:
    stem, first_choice = text[: run[0].start], text[run[0].end : run[1].start]
    if not has_blank(stem) and has_blank(re.sub(r"[-.…]", "", text[run[0].end :])):
        return False  # speakers, or numbered sentences
    if run[0].family.is_sure:
        return run[0].opens_line or has_blank(stem) or not first_choice.strip().endswith(".")
    has_spoken = run[0].family.punctuation == ":" and text[run[0].start : run[0].end] in stem
    if has_spoken or (may_have_gap(text) and not may_have_gap(stem)):
        return False  # speakers again
    if not first_choice.strip():
        return False  # the choices are themselves 1, 2 and 3
    if all(label.opens_line for label in run):
        return True
    return len(run) > 2 and (run[0].opens_line or bool(run[0].family.punctuation.strip()))


def _check_strays(text: str, run: list[Label], labels: list[Label]) -> None:
    """With A, B, D, the last choice would silently become part of B."""
    for label in labels:
        is_stray = label.start > run[0].start and label not in run and run[0].family.is_sure
        is_near = label.position <= len(run) + 1 and run[0].family.punctuation != "."
        if is_stray and (label.opens_line or is_near):
            raise faults.labels_out_of_order(text[label.start : label.end])
