"""Cut a choice for several blanks into its parts: "icy .. slowly", "icy / slowly"."""

import re
from collections.abc import Sequence

from engine.questions.filling import PART_SEPARATOR

_PART_SEPARATORS = [  # the surest first
    re.compile(pattern)
    for pattern in (
        r" \.\. ",
        r" ?(?:\.(?: ?\.)+|[…⋯‥]+|·{2,}) ?",
        r" [/|] ",
        r" (?:-+|[–—―−~]) ",
        r" ?; ?",
        r", ",
        r"/",
        r"\t+| {2,}",
        r"[–—―]|--+",
        r",",
        r"-",
    )
]
_PART_NAME = re.compile(r"(?:^|(?<=\s))(?:[㉠-㉭]:?|\([㉠-㉭]\)) *")


def mark_parts(choices: Sequence[str], blanks: int) -> tuple[str, ...]:
    """The choices with PART_SEPARATOR between the parts for each blank."""
    if blanks < 2:
        return tuple(choices)
    choices = [_PART_NAME.sub("  ", choice).strip() for choice in choices]
    # A separator that suits every choice beats one that a single choice happens to contain.
    separators = sorted(
        _PART_SEPARATORS, key=lambda one: -sum(bool(_parts(c, one, blanks)) for c in choices)
    )
    if not all(_parts(choice, _PART_SEPARATORS[-1], blanks) for choice in choices):
        separators.remove(_PART_SEPARATORS[-1])  # the hyphen of "second-hand" parts nothing
    return tuple(_joined(choice, separators, blanks) for choice in choices)


def _joined(choice: str, separators: Sequence[re.Pattern[str]], blanks: int) -> str:
    splits = (_parts(choice, separator, blanks) for separator in separators)
    return PART_SEPARATOR.join(next(filter(None, splits), [choice]))


def _parts(choice: str, separator: re.Pattern[str], blanks: int) -> list[str]:
    parts = [part.strip() for part in separator.split(choice)]
    return parts if len(parts) == blanks and all(parts) else []
