"""The sentences that explain a flag."""

from collections.abc import Sequence

from engine.drawing.sentence import percent, text_width
from engine.messages import Message
from engine.questions import Question, label

QUOTED_WIDTH = 24  # a longer choice is named by its label alone

WINDOW = Message(
    "The text is too long for the model, which read only the part around the blank.",
    "글이 너무 길어 모델이 빈칸 주변만 읽었습니다.",
)
LENGTH = Message(
    "The models favour short choices, so they cannot judge a key this long.",
    "모델은 짧은 선택지를 선호하므로 이렇게 긴 정답은 판정할 수 없습니다.",
)
NUMBERS = Message(
    "The choices are all numbers, so the question tests facts or sums rather than language.",
    "선택지가 모두 숫자여서, 언어가 아니라 사실이나 계산을 묻는 문항입니다.",
)


def name(question: Question, index: int) -> str:
    choice, mark = question.choices[index], label(index, question.language)
    return f"{mark} “{choice}”" if text_width(choice) <= QUOTED_WIDTH else mark


def _names(question: Question, indices: Sequence[int], conjunction: str = "and") -> Message:
    *others, last = names = [name(question, index) for index in indices]
    english = f"{', '.join(others)} {conjunction} {last}" if others else last
    return Message(english, ", ".join(names))


def wrong_key(question: Question, key: int, preferred: Sequence[int]) -> Message:
    yours, theirs = name(question, key), _names(question, preferred, "or")
    return Message(
        f"Your key is {yours}, but the models clearly prefer {theirs}.",
        f"입력한 정답은 {yours}이지만, 모델은 분명히 {theirs.korean} 쪽을 고릅니다.",
    )


def proposal(question: Question, proposed: int) -> Message:
    choice = name(question, proposed)
    return Message(
        f"There is no key. The models propose {choice}.",
        f"정답이 없는 문항입니다. 모델의 제안은 {choice}입니다.",
    )


def two_answers(question: Question, fitting: Sequence[int]) -> Message:
    names = _names(question, fitting)
    return Message(
        f"{names} {'both' if len(fitting) == 2 else 'all'} seem to fit.",
        f"{names.korean} 모두 빈칸에 어울려 보입니다.",
    )


def ruled_out(question: Question, distractors: Sequence[int], word: str) -> Message:
    names = _names(question, distractors)
    return Message(
        f"{names} {'is' if len(distractors) == 1 else 'are'} ruled out by “{word}” alone.",
        f"빈칸 옆의 “{word}”만 보고도 오답임을 알 수 있습니다: {names.korean}.",
    )


def long_key(question: Question, key: int) -> Message:
    mark = label(key, question.language)
    return Message(
        f"The key, {mark}, is far longer than the other choices.",
        f"정답({mark})이 다른 선택지보다 훨씬 깁니다.",
    )


def unsure(question: Question, leaning: int | None, share: float) -> Message:
    english = "The models are unsure; the question may test facts or need close reading."
    korean = "모델이 확신하지 못합니다. 사실 지식이나 꼼꼼한 독해가 필요한 문항일 수 있습니다."
    if leaning is None:
        return Message(english, korean)
    choice = name(question, leaning)
    return Message(
        f"{english} They lean to {choice} ({percent(share)}).",
        f"{korean} 모델은 {choice} 쪽으로 기울어 있습니다({percent(share)}).",
    )


def unknown_words(words: Sequence[str]) -> Message:
    listed = ", ".join(f"“{word}”" for word in words)
    return Message(f"No model knows {listed}.", f"어느 모델도 모르는 말이 있습니다: {listed}.")


def stand_in(models: Sequence[str]) -> Message:
    listed = ", ".join(models)
    return Message(
        f"Only the small stand-in models ({listed}) could run, and they are too weak to judge.",
        f"작은 대체 모델({listed})만 쓸 수 있었는데, 판정을 맡기기에는 정확도가 낮습니다.",
    )
