"""Korean particles that follow the last sound of the word before them."""

import re

# The form after a consonant, then the form after a vowel.
_PAIRS = [
    *[("이", "가"), ("을", "를"), ("은", "는"), ("과", "와"), ("아", "야")],
    *[("이에요", "예요"), ("이었어요", "였어요"), ("이었습니다", "였습니다"), ("이었다", "였다")],
    *[
        ("이었", "였"),
        ("으로서", "로서"),
        ("으로써", "로써"),
        ("으로부터", "로부터"),
        ("으로", "로"),
    ],
    *[
        ("이" + ending, ending)
        for ending in ("나", "랑", "라고", "라는", "라서", "라도", "라면", "란", "든지", "며", "야")
    ],
]
_SPELLINGS = {
    spelling.format(first, second): pair
    for pair in _PAIRS
    for first, second in (pair, pair[::-1])
    for spelling in ("{}/{}", "{} / {}", "{}({})", "({}){}", "({}/{})")
} | {"(이)": ("이", ""), "(으)": ("으", "")}
_SPELLINGS |= {
    "(이)에요": ("이에요", "예요"),
    "(이)예요": ("이에요", "예요"),
    "(이)었": ("이었", "였"),
}
# A closing quote may come between the blank and its particle.
OPEN_PARTICLE = re.compile(
    "([\"'”’」』]?) ?(" + "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))) + ")"
)

_NO_FINAL, _RIEUL, _OTHER_FINAL = 0, 8, 1  # a syllable's final consonant, as Unicode numbers them
_UNSPOKEN_END = re.compile(r"(?<=.)\([^()]*\)$|[^\w%]$")
# Digits, letters and English words, by how Korean says them.
_ENDS_IN_RIEUL = re.compile(r"(?:[178LRl]|[^aeiou]le|ile)$")
_ENDS_IN_CONSONANT = re.compile(r"(?:[036MNmn]|ng|[aeiou][mn]e|ook|ck|(?<![aeiou])[aeiou][bkpt])$")


def settle_particle(part: str, after: str) -> tuple[str, str]:
    """Move an "이/가" from the start of `after` to the end of `part`, in the form that fits."""
    match = OPEN_PARTICLE.match(after)
    if not match:
        return part, after
    after_consonant, after_vowel = _SPELLINGS[match[2]]
    final = _final_consonant(part)
    is_open = final == _NO_FINAL or (final == _RIEUL and after_consonant.startswith("으"))
    return part + match[1] + (after_vowel if is_open else after_consonant), after[match.end() :]


def _final_consonant(word: str) -> int:
    word = word[-40:]
    while unspoken := _UNSPOKEN_END.search(word):
        word = word[: unspoken.start()]
    if "가" <= word[-1:] <= "힣":
        return (ord(word[-1]) - ord("가")) % 28
    if _ENDS_IN_RIEUL.search(word):
        return _RIEUL
    return _OTHER_FINAL if _ENDS_IN_CONSONANT.search(word) else _NO_FINAL
