"""Settle how a whole column of keys is written: from 0 or from 1, as labels or as text."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.messages import Message
from engine.questions.draft import Draft
from engine.questions.keys import Style, key_number, readings


class Counting(NamedTuple):
    first: int  # the number of the first choice
    style: Style | None
    notes: tuple[Message, ...]


def settle_keys(drafts: Iterable[Draft], usual: int, forced: int | None) -> Counting:
    """A 0 shows counting from 0, and a key equal to the number of choices counting from 1.

    With neither or both, the format's usual way holds. The note always says which was used.
    """
    keyed = [draft for draft in drafts if draft.key]
    style = _style(keyed)
    numbers = [
        (number, len(draft.choices))
        for draft in keyed
        if (number := key_number(draft.key)) is not None
        and ((draft.style or style) == "label" or draft.key not in draft.choices)
    ]
    has_zero = any(number == 0 for number, _ in numbers)
    has_last = any(number == count for number, count in numbers)
    first = (usual if has_zero == has_last else int(has_last)) if forced is None else forced
    is_plain = first == usual == 0 and has_zero and not has_last
    is_doubtful = forced is None and has_zero == has_last
    return Counting(first, style, (_note(first, is_doubtful),) if numbers and not is_plain else ())


def _style(drafts: list[Draft]) -> Style | None:
    """What "a" means among a, an and the follows from the keys that can be read only one way."""
    styles: set[Style] = set()
    for draft in drafts:
        label, text = readings(draft.key, draft.choices)
        if (label is None) != (text is None):
            styles.add("label" if text is None else "text")
    return styles.pop() if len(styles) == 1 else None


def _note(first: int, is_doubtful: bool) -> Message:
    letter = "C" if first == 0 else "B"
    english = f"Numeric keys were read as counting from {first}, so 2 means choice {letter}"
    korean = f"숫자 정답은 {first}부터 센 것으로 읽어 2는 선택지 {letter}입니다"
    if is_doubtful:
        english += f"; if they count from {1 - first}, write them as letters"
        korean += f"({1 - first}부터 센 것이라면 정답을 A, B, C로 쓰세요)"
    return Message(english + ".", korean + ".")
