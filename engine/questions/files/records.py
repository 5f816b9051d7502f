"""From rows that are taken apart, in a table or in JSON, to a Sheet."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.messages import ClozeError
from engine.questions.blanks import mark_blanks
from engine.questions.characters import clean, tidy
from engine.questions.draft import Draft
from engine.questions.files.counting import settle_keys
from engine.questions.filling import BLANK, PART_SEPARATOR
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.pasting.labels import without_labels
from engine.questions.pasting.parser import draft_of
from engine.questions.pasting.stems import without_number
from engine.questions.question import check_length
from engine.questions.sheet import Row, Sheet


def draft_from(text: str, choices: Sequence[str]) -> Draft:
    """One cell may list all the choices, or the sentence's own cell may hold them."""
    check_length(len(text) + max(map(len, choices), default=0), allowance=2 * MAX_CHARACTERS)
    if len(choices) == 1 and re.match(r"\[[\"']", choices[0]):  # a list, as pandas saves one
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            choices = [str(choice) for choice in ast.literal_eval(choices[0])]
    if len(choices) < 2:
        return draft_of(text, "".join(choices))
    text = mark_blanks(without_number(clean(text)))
    choices = without_labels([clean(choice).strip() for choice in choices])
    return Draft(text, _from_sentences(text, choices) or choices)


def finish_rows(
    rows: Iterable[Row], drafter: Callable[[Row], Draft], usual: int, keys_from: int | None
) -> Sheet:
    """Keys are read last, since one key alone does not show how its column counts."""
    drafted = [_drafted(row, drafter) for row in rows]
    first, style, notes = settle_keys((draft for _, draft in drafted if draft), usual, keys_from)
    finished = []
    for row, draft in drafted:
        row = replace(row, columns=row.columns and replace(row.columns, first=first))
        if draft:
            row = row.read(partial(replace(draft, style=draft.style or style).finish, first))
        finished.append(row)
    return Sheet(tuple(finished), notes=notes)


def _drafted(row: Row, drafter: Callable[[Row], Draft]) -> tuple[Row, Draft | None]:
    try:
        return row, drafter(row)
    except ClozeError as error:
        return replace(row, fault=error.message), None


def _from_sentences(text: str, choices: Sequence[str]) -> list[str]:
    """Some sets give each choice as the whole completed sentence. Empty if this one does not."""
    if BLANK not in text or min(map(len, choices)) < len(text.replace(BLANK, "")) // 2:
        return []
    pieces = re.split("_{4,}", tidy(text))
    parts = [_between(pieces, tidy(choice)) for choice in choices]
    return [PART_SEPARATOR.join(one) for one in parts] if all(parts) else []


def _between(pieces: list[str], sentence: str) -> list[str]:
    """What the sentence has between the pieces; empty if it is not made of them."""
    if not (sentence.startswith(pieces[0]) and sentence.endswith(pieces[-1])):
        return []
    rest, parts = sentence[len(pieces[0]) : len(sentence) - len(pieces[-1])], []
    for piece in pieces[1:-1]:
        part, _, rest = rest.partition(piece or " ")
        parts.append(part.strip())
    return [*parts, rest.strip()] if all(parts) and rest.strip() else []
