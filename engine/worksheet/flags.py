"""What a check can say about one row of a worksheet."""

from dataclasses import dataclass
from enum import StrEnum

from engine.messages import Message


class Kind(StrEnum):
    """The kinds of flag, the most serious first."""

    WRONG_KEY = "wrong-key"
    TWO_ANSWERS = "two-answers"
    GIVE_AWAY = "give-away"
    NOT_JUDGED = "not-judged"

    @property
    def rank(self) -> int:
        return list(Kind).index(self)


TITLES = {
    Kind.WRONG_KEY: Message("Possible wrong key", "정답 오류 의심"),
    Kind.TWO_ANSWERS: Message("Two defensible answers", "복수 정답 의심"),
    Kind.GIVE_AWAY: Message("Give-away", "답이 드러나는 선택지"),
    Kind.NOT_JUDGED: Message("Not judged", "판정 보류"),
}
ACCEPTED = Message("Fine as it is", "이대로 괜찮음")
NO_FLAG = Message("No flag", "표시 없음")
NO_KEY = Message("No key", "정답 없음")
UNCHECKED = Message("Not checked yet", "검토 전")

NO_GUARANTEE = Message(
    "No flag does not mean correct: it only means that the models found nothing to doubt.",
    "표시가 없다고 해서 맞는 문항인 것은 아닙니다. 모델이 의심할 점을 찾지 못했다는 뜻일 뿐입니다.",
)


@dataclass(frozen=True)
class Flag:
    kind: Kind
    reason: Message
    choices: tuple[int, ...] = ()  # those whose completed sentences show the point


@dataclass(frozen=True)
class Finding:
    """The flags on one row, and the models' opinion. That opinion is never written as the key."""

    flags: tuple[Flag, ...] = ()  # the most serious first
    proposal: int | None = None  # the models' answer to a question that has no key
    shares: tuple[float, ...] = ()  # each choice's calibrated chance, where it can be trusted
    doubt: float = 0.0  # the chance that the models give to anything but the key

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(dict.fromkeys(flag.kind for flag in self.flags))

    @property
    def choices(self) -> tuple[int, ...]:
        """The choices that the flags or the proposal speak of."""
        named = {choice for flag in self.flags for choice in flag.choices}
        return tuple(sorted(named if self.proposal is None else named | {self.proposal}))
