"""Find choices by their labels: A. B. C., (1) (2) (3), ① ② ③ and the like."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.questions import faults
from engine.questions.blanks import has_blank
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


class Label(NamedTuple):
    family: tuple[int, str]  # the series, and the punctuation around its signs
    position: int  # in the series
    start: int
    end: int
    opens_line: bool
    ticked: bool


class Labelled(NamedTuple):
    stem: str
    choices: list[str]  # with any line breaks, since the last one runs to the end of the text
    ticked: list[int]
    series: Sequence[str]
    is_sure: bool


def split_labelled(text: str) -> Labelled | None:
    """The text before the labels and the text after each; None without a run of two or more."""
    families: dict[tuple[int, str], list[Label]] = {}
    for label in find_labels(text):
        families.setdefault(label.family, []).append(label)
    runs = [run for labels in families.values() if (run := _last_run(text, labels))]
    if not runs:
        return None
    run = max(runs, key=lambda run: (_is_sure(run), run[0].opens_line, len(run), run[0].start))
    _check_strays(text, run, families[run[0].family])
    ends = [label.start for label in run[1:]] + [len(text)]
    ordered = sorted(zip(run, ends, strict=True), key=lambda pair: pair[0].position)
    return Labelled(
        stem=text[: run[0].start],
        choices=[text[label.end : end] for label, end in ordered],
        ticked=[label.position for label in run if label.ticked],
        series=_SERIES[run[0].family[0]],
        is_sure=_is_sure(run),
    )


def find_labels(text: str) -> Iterator[Label]:
    for match in _LABEL.finditer(text):
        yield from _meanings(match)


def opening_label(line: str) -> Label | None:
    """The label that a line starts with, if it is one beyond doubt."""
    match = _LABEL.match(line.strip())
    return next((label for label in _meanings(match) if _is_sure([label])), None) if match else None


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
    punctuation = "()" if match["bracketed"] else "○" if match["circled"] else match["end"].strip()
    if punctuation in (".", ")", ".)"):  # typists mix these
        punctuation = "."
    if not punctuation and match["plain"].isupper():
        punctuation = " "
    line_start = match.string.rfind("\n", 0, match.start()) + 1
    opens_line = not match.string[line_start : match.start()].strip(" \t-•○◯☐")
    for number, series in enumerate(_SERIES):
        if sign in tuple(series):
            start, family = line_start if opens_line else match.start(), (number, punctuation)
            yield Label(
                family, series.index(sign), start, match.end(), opens_line, bool(match["tick"])
            )


def _is_sure(run: Sequence[Label]) -> bool:
    """Bare letters may be words, and "A:" may be a speaker."""
    return run[0].family[1] in ("()", "○", ".")


def _last_run(text: str, labels: list[Label]) -> list[Label]:
    firsts = [label for label in labels if label.position == 0]
    # "A. Mr A. Smith": a label that opens its line beats a later look-alike.
    for first in sorted(firsts[-4:], key=lambda label: (label.opens_line, label.start))[::-1]:
        run = _run_from(first, [label for label in labels if label.start > first.start])
        if len(run) > 1 and _is_plausible(text, run):
            return run
    return []


def _run_from(first: Label, later: list[Label]) -> list[Label]:
    """Two-column layouts read ① ③ ② ④, so the labels need not come in order."""
    run = [first]
    while candidates := [label for label in later if label.position == len(run)]:
        run.append(min(candidates, key=lambda c: (not c.opens_line, c.start < run[-1].start)))
    return sorted(run, key=lambda label: label.start)


def _is_plausible(text: str, run: list[Label]) -> bool:
    stem, first_choice = text[: run[0].start], text[run[0].end : run[1].start]
    if not has_blank(stem) and has_blank(re.sub(r"[-.…]", "", text[run[0].end :])):
        return False  # speakers, or numbered sentences
    if _is_sure(run):
        return run[0].opens_line or has_blank(stem) or not first_choice.strip().endswith(".")
    if not first_choice.strip():
        return False  # the choices are themselves 1, 2 and 3
    if all(label.opens_line for label in run):
        return True
    return len(run) > 2 and (run[0].opens_line or bool(run[0].family[1].strip()))


def _check_strays(text: str, run: list[Label], labels: list[Label]) -> None:
    """With A, B, D, the last choice would silently become part of B."""
    for label in labels:
        is_stray = label.start > run[0].start and label not in run and _is_sure(run)
        is_near = label.position <= len(run) + 1 and run[0].family[1] != "."
        if is_stray and (label.opens_line or is_near):
            raise faults.labels_out_of_order(text[label.start : label.end])
