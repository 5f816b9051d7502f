"""The two things that English spelling changes around a filled blank: a or an, and capitals."""

import re
import unicodedata

# "a(n)" and its other spellings, directly before a blank. An opening quote may come between.
OPEN_ARTICLE = re.compile(
    r"(?<![\w/])(?:\((a) ?/ ?an\)|(a)(?: ?\(n\)|\[n\]| ?/ ?an|/n|n ?/ ?a| ?\(an\)))( ?[\"'“‘]?)$",
    re.IGNORECASE,
)
_SILENT_H = re.compile(r"hour|honou?r|honest|heir|hors\b")
_GLIDE = re.compile(  # vowel letters that start with the sound of y or w
    r"eu|ew|one(?!r|i)|once|oui|ubi|uga|uk|unanim|unary|ufo|uvu|u[rst][aeiou]|u\b"
    r"|uni(?!n|m[^o]|de|diom|ll|ss|r|gn)"
)
_LETTERS_WITH_VOWEL_NAMES = "AEFHILMNORSX"
_SPELT_OUT = re.compile(r"[A-Za-z](?![A-Za-z'’])|[A-Z]{2,3}(?![A-Za-z])|[A-Z][B-DF-HJ-NP-TV-XZ]{2}")
_SAID_AS_WORDS = re.compile(r"(?:SIM|RAM|ROM|LAN|SAD|NEW|RED|FUN|HOT|STR[AEIOU]\w*)\b")
_VOWEL_NUMBER = re.compile(r"8|1[18](?:\d\d|(?:,?\d{3})*)(?!,?\d)")  # eight, eleven, eighteen

_SENTENCE_START = re.compile(
    r"""(?: ^ | (?P<word>[\w.]*) (?:[.?!]|\.["'”’)])\s | [.?!]["'”’)]\n | [,:]\ (?=["“])
          | [.?!]["'”’]\ (?=["'“‘]) | (?:^|\n)(?:[\w.]+(?:\ \w+)?\ ?:|[-–—])\ ? )
        ["'“‘(]*\Z""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"mrs?|ms|dr|prof|st|jr|sr|inc|ltd|co|corp|dept|ave|etc|vs|approx|[a-hj-z]|.*\..*",
    re.IGNORECASE,
)
_LOOK_BACK = 24  # characters


def takes_an(phrase: str) -> bool:
    """Whether the phrase starts with a vowel sound: an hour, an MBA, an 18th, but a university."""
    phrase = unicodedata.normalize("NFD", phrase).lstrip("\"'“‘($£€")
    if _SPELT_OUT.match(phrase) and not _SAID_AS_WORDS.match(phrase):
        return phrase[0].upper() in _LETTERS_WITH_VOWEL_NAMES
    word = phrase.lower()
    if _SILENT_H.match(word) or _VOWEL_NUMBER.match(word):
        return True
    return word.startswith(tuple("aeiou")) and not _GLIDE.match(word)


def settle_article(before: str, part: str) -> tuple[str, str]:
    """Move an "a(n)" from the end of `before` to the start of `part`, in the form that fits."""
    match = OPEN_ARTICLE.search(before, max(0, len(before) - 12))
    if not match:
        return before, part
    article = (match[1] or match[2]) + ("n" if takes_an(part) else "")
    return before[: match.start()], f"{article} {match[3].strip()}{part}"


def settle_capital(before: str, part: str) -> str:
    """Capitalise a part that opens a sentence, unless it is a name such as iPhone."""
    if not part[0].islower() or not _opens_sentence(before):
        return part
    return part[0].upper() + part[1:] if part.split()[0].islower() else part


def _opens_sentence(before: str) -> bool:
    if before[-2:-1].isalpha() and before[-1] == " ":  # the usual case, without a search
        return False
    match = _SENTENCE_START.search(before, max(0, len(before) - _LOOK_BACK))
    if match and match["word"] and before[match.end("word")] == ".":
        return not _ABBREVIATION.fullmatch(match["word"])
    return bool(match)
