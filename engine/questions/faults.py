"""What can be wrong with one question: a sentence that names the cause and shows a right form."""

from engine.messages import ClozeError
from engine.questions.limits import MAX_CHARACTERS, MAX_CHOICES

_EXAMPLE = "“The ___ barked. (dog / cat)”"
_KOREAN_EXAMPLE = "“___을 마셔요. (물 / 책)”"


class NoChoices(ClozeError):
    """The text has a blank but no choices, so a model can still suggest words of its own."""


def quote(text: str) -> str:
    """The user's words, short enough for a message."""
    start = " ".join(text[:200].split())
    return f"“{start if len(start) <= 40 else start[:39] + '…'}”"


def _with_example(english: str, korean: str) -> tuple[str, str]:
    return f"{english}, as in {_EXAMPLE}.", f"{korean}(예: {_KOREAN_EXAMPLE})."


def empty() -> ClozeError:
    return ClozeError(
        *_with_example(
            "The question is empty: type a sentence with a blank and its choices",
            "문제가 비어 있으니 빈칸이 있는 문장과 선택지를 입력하세요",
        )
    )


def no_blank() -> ClozeError:
    return ClozeError(
        *_with_example(
            "The sentence has no blank: mark the gap with underscores",
            "문장에 빈칸이 없으니 빈칸 자리를 밑줄로 표시하세요",
        )
    )


def only_blank() -> ClozeError:
    return ClozeError(
        *_with_example(
            "The blank has no words around it: write the whole sentence",
            "빈칸 앞뒤에 글이 없으니 문장 전체를 쓰세요",
        )
    )


def no_choices() -> NoChoices:
    return NoChoices(
        *_with_example(
            f"The question has no choices: give 2 to {MAX_CHOICES}",
            f"선택지가 없으니 2~{MAX_CHOICES}개를 입력하세요",
        )
    )


def one_choice(choice: str) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"There is only one choice, {quote(choice)}: give at least two",
            f"선택지가 {quote(choice)} 하나뿐이니 두 개 이상 입력하세요",
        )
    )


def too_many_choices(count: int) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"There are too many choices ({count:,}): give 2 to {MAX_CHOICES}",
            f"선택지가 {count:,}개로 너무 많으니 2~{MAX_CHOICES}개만 입력하세요",
        )
    )


def empty_choice(letter: str) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"Choice {letter} is empty: give every choice some text",
            f"선택지 {letter}에 내용이 없으니 모든 선택지를 채우세요",
        )
    )


def duplicate_choices(choice: str) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"There are duplicate choices, with {quote(choice)} given twice: make them all differ",
            f"선택지 {quote(choice)}이(가) 중복되니 서로 다르게 고치세요",
        )
    )


def blank_in_choice(choice: str) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"The choice {quote(choice)} has a blank in it: keep blanks in the sentence",
            f"선택지 {quote(choice)}에 빈칸이 있으니 빈칸은 문장에만 쓰세요",
        )
    )


def parts_differ(choice: str, parts: int, blanks: int) -> ClozeError:
    return ClozeError(
        f"The blanks and parts differ in count ({blanks} in the sentence, {parts} in the choice "
        f"{quote(choice)}): give one part for each blank, as in “icy .. slowly” for two.",
        f"빈칸은 {blanks}개인데 선택지 {quote(choice)}은(는) {parts}부분이니 빈칸마다 한 부분씩 "
        "쓰세요(빈칸이 둘일 때의 예: “비가 .. 우산을”).",
    )


def too_long(length: int) -> ClozeError:
    return ClozeError(
        *_with_example(
            f"The question is too long ({length:,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}): keep only the sentences around the blank",
            f"문제가 {length:,}자로 한도인 {MAX_CHARACTERS:,}자보다 기니 빈칸 주변 문장만 남기세요",
        )
    )


def unknown_key(key: str) -> ClozeError:
    return ClozeError(
        f"The key {quote(key)} is not one of the choices: give one choice's letter, number or "
        "text, as in “B”, “2” or “②”.",
        f"정답 {quote(key)}에 해당하는 선택지가 없으니 선택지 하나의 기호, 번호 또는 내용을 "
        "쓰세요(예: “B”, “2”, “②”).",
    )


def ambiguous_key(key: str, first: str, second: str) -> ClozeError:
    return ClozeError(
        f"The key {quote(key)} could mean choice {first} or choice {second}: "
        f"write it as “({first})” or “({second})”.",
        f"정답 {quote(key)}은(는) 선택지 {first}일 수도 {second}일 수도 있으니 "
        f"“({first})” 또는 “({second})”처럼 쓰세요.",
    )


def several_keys() -> ClozeError:
    return ClozeError(
        "More than one choice is marked as the key: mark just one, as in “Answer: B”.",
        "정답으로 표시된 선택지가 둘 이상이니 하나만 표시하세요(예: “정답: ②”).",
    )


def several_questions() -> ClozeError:
    return ClozeError(
        *_with_example(
            "This holds more than one set of choices: give one question at a time",
            "선택지 묶음이 둘 이상이니 한 번에 한 문제만 입력하세요",
        )
    )


def labels_out_of_order(label: str) -> ClozeError:
    return ClozeError(
        f"The choices' labels skip or repeat at {quote(label)}: label them in order, "
        "as in “A. dog B. cat C. van”.",
        f"선택지 기호가 {quote(label)}에서 빠지거나 겹치니 차례대로 붙이세요"
        "(예: “① 물 ② 책 ③ 옷”).",
    )


def two_readings(text: str) -> ClozeError:
    return ClozeError(
        f"It is unclear whether {quote(text)} is a choice or part of the sentence: "
        "label the choices, as in “A. dog B. cat”.",
        f"{quote(text)}이(가) 선택지인지 문장의 일부인지 알 수 없으니 선택지에 기호를 붙이세요"
        "(예: “① 물 ② 책”).",
    )


def key_or_choice(cell: str) -> ClozeError:
    return ClozeError(
        f"The last cell, {quote(cell)}, could be the key or one more choice: "
        "end the row with the key as a letter, such as “B”.",
        f"마지막 칸 {quote(cell)}이(가) 정답인지 선택지인지 알 수 없으니 "
        "행 끝에 정답을 “B”처럼 기호로 쓰세요.",
    )
