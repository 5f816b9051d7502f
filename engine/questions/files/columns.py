"""Work out which columns of a table hold the sentence, the choices and the key."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, takewhile

from engine.messages import Message
from engine.questions import headers
from engine.questions.blanks import has_blank, has_inline_choices, may_have_blank
from engine.questions.grids import Cells, Grid, cell_at
from engine.questions.keys import names_a_choice
from engine.questions.limits import MAX_CHARACTERS
from engine.questions.sheet import Columns

_SAMPLE = 200  # rows


def guess_columns(names: Cells, rows: Grid) -> Columns | None:
    """Names decide where they are known, and the cells where not. None if there is no question."""
    rows = [tuple(cell[:MAX_CHARACTERS] for cell in cells) for cells in rows[:_SAMPLE]]
    text = text_column(rows, names)
    if text is None:
        return None
    choices = [index for index in headers.choice_columns(names) if index != text]
    keys = [index for index in headers.named(headers.KEY, names) if index not in (text, *choices)]
    ids = [index for index in headers.named(headers.ID, names) if index != text]
    columns = Columns(
        text, tuple(choices), _likeliest_key(keys, choices, rows), next(iter(ids), None), names
    )
    if wrong := headers.named(headers.WRONG, names) if keys and not choices else []:
        return replace(columns, choices=(keys[0], *wrong), key=keys[0], key_is_choice=True)
    if not choices:
        columns = replace(
            columns, choices=_under_one_name(names) or _choices_by_place(columns, rows)
        )
    return columns if keys else _with_key_by_content(columns, rows)


def text_column(rows: Grid, names: Cells = ()) -> int | None:
    """The column with the most blanks. "Question" may well name a column of numbers."""
    width = max(map(len, rows), default=0)
    by_name = headers.named(headers.TEXT, names)
    tests = (has_blank, has_inline_choices, may_have_blank)
    for among, test in product((by_name, range(width)), tests):
        counts = {i: sum(_is_sentence(c) and test(c) for c in _column(rows, i)) for i in among}
        if any(counts.values()):
            return max(counts, key=counts.__getitem__)
    return next(iter(by_name), None)


def describe(columns: Columns) -> Message:
    text, key = _name(columns, columns.text), _name(columns, columns.key)
    choices = ", ".join(_name(columns, index) for index in columns.choices) or text
    return Message(
        f"Columns: the sentence is in {text}, the choices in {choices}, and "
        + (f"the key in {key}." if key else "there is no key."),
        f"열 구성: 문장은 {text}, 선택지는 {choices}, "
        + (f"정답은 {key}." if key else "정답 없음."),
    )


def _name(columns: Columns, index: int | None) -> str:
    if index is None:
        return ""
    name = " ".join(cell_at(columns.names, index)[:40].split())
    return f"“{name}”" if name else f"#{index + 1}"


def _is_sentence(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _column(rows: Grid, index: int) -> list[str]:
    return [cell_at(cells, index) for cells in rows]


def _likeliest_key(keys: list[int], choices: list[int], rows: Grid) -> int | None:
    """Of "Answer" and "Label", the one that more often names a choice."""

    def fitting(index: int) -> int:
        return sum(names_a_choice(*pair) for pair in _keys_and_choices(rows, index, choices))

    return max(keys, key=fitting, default=None)


def _keys_and_choices(rows: Grid, key: int, choices: Sequence[int]) -> list[tuple[str, list[str]]]:
    pairs = ((cell_at(cells, key), [cell_at(cells, i) for i in choices]) for cells in rows)
    return [pair for pair in pairs if pair[0]]


def _under_one_name(names: Cells) -> tuple[int, ...]:
    """The column named "Choices", and the unnamed ones after it, which a merged cell spans."""
    for first in headers.named(headers.ALL_CHOICES, names):
        return (first, *takewhile(lambda i: not names[i].strip(), range(first + 1, len(names))))
    return ()


def _choices_by_place(columns: Columns, rows: Grid) -> tuple[int, ...]:
    """The filled columns after the sentence, up to one that is named as something else."""
    others = {columns.key, columns.id, *headers.named(headers.REMARK, columns.names)}
    width = max(map(len, rows), default=0)
    after = [index for index in range(columns.text + 1, width) if any(_column(rows, index))]
    if after and after[0] == columns.key:
        after = after[1:]
    return tuple(takewhile(lambda index: index not in others, after))


def _with_key_by_content(columns: Columns, rows: Grid) -> Columns:
    """Without a name to go by, the key's column is one whose cells name a choice in each row."""
    if headers.choice_columns(columns.names):  # a "Level" of 1 or 2 must not pass for a key
        spare = [i for i, name in enumerate(columns.names) if headers.plain(name) in ("", "a")]
        candidates = [(i, columns.choices) for i in spare if i > columns.text or columns.names[i]]
    else:
        places = list(enumerate(columns.choices))
        candidates = [(index, columns.choices[:at]) for at, index in places[2:]]
        candidates += [(index, columns.choices[1:]) for _, index in places[:1]]
        candidates += [(index, columns.choices) for index in range(columns.text)]
    for index, choices in candidates:
        if index not in choices and _holds_keys(rows, index, choices, index < columns.text):
            return replace(columns, key=index, choices=choices)
    return columns


def _holds_keys(rows: Grid, index: int, choices: tuple[int, ...], may_number_rows: bool) -> bool:
    pairs = _keys_and_choices(rows, index, choices)
    if may_number_rows and _is_numbering([key for key, _ in pairs]):
        return False
    return len(choices) > 1 and sum(names_a_choice(*pair) for pair in pairs) > 0.6 * len(pairs)


def _is_numbering(cells: list[str]) -> bool:
    return all(map(str.isdigit, cells)) and len(set(cells)) == len(cells)
