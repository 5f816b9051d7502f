"""Remove the differences between texts that look the same."""

import re
import unicodedata

_LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    r"\xad\n?|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Odd spaces, the ligatures of PDFs, and full-width ASCII. NFKC on everything would turn ① into 1.
_VARIANT = re.compile(r"[\xa0\u2000-\u200a\u202f\u205f\u3000\ufb00-\ufb06\uff01-\uff5e]")
_SPACES = re.compile(r"[^\S\n]+")
_STRAY_SPACE = re.compile(r"(?<=[!-~])(?<![.,;?!]) (?=[,;?!](?!\w)|\.(?!\w| ?\.))")
_FENCE = re.compile(r"^```\w*+[ \r]*$", re.MULTILINE)
_MARKDOWN = re.compile(
    r"""^\|?(?:\ *+:?-+:?\ *\|){2,}.* | ^\#{1,6}\ (?=\D)
      | (?<!\*)\*\*(?=[^\s*])([^*\n]+)\*\*(?!\*)""",
    re.VERBOSE | re.MULTILINE,
)


def clean(text: str) -> str:
    """Plain characters, with Hangul composed. Tabs and runs of spaces stay: they carry layout."""
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    text = _VARIANT.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """Clean text with single spaces and no empty lines. In "word ," the space goes too."""
    lines = (line.strip() for line in _SPACES.sub(" ", clean(text)).split("\n"))
    return _STRAY_SPACE.sub("", "\n".join(filter(None, lines)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def without_markdown(text: str) -> str:
    """Fences, table rules, heading marks and bold, as chat assistants write them. Lines stay."""
    return _MARKDOWN.sub(r"\1", without_fences(text))


def without_fences(text: str) -> str:
    return _FENCE.sub("", text)
