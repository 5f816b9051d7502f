"""Turn a user's bytes into text."""

from typing import NamedTuple


class Decoded(NamedTuple):
    text: str
    encoding: str | None


def decode(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit  # slow to import

    # Detection alone misses an English sheet in CP949 whose only Korean is a header or a ②.
    found = UnicodeDammit(data, user_encodings=["utf-8", "euc-kr"])
    return Decoded(found.unicode_markup or "", found.original_encoding)
