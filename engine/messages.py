"""What the engine says to people, in both of the page's languages."""

from typing import Literal, Self

Language = Literal["en", "ko"]


class Message(str):
    """An English sentence that carries its Korean translation."""

    korean: str

    def __new__(cls, english: str, korean: str | None = None) -> Self:
        message = super().__new__(cls, english)
        message.korean = korean or getattr(english, "korean", str(english))
        return message

    def say(self, language: Language) -> str:
        return self.korean if language == "ko" else str(self)


class ClozeError(Exception):
    """A fault that the user can mend. Its one sentence names the cause."""

    def __init__(self, english: str, korean: str | None = None) -> None:
        super().__init__(english)
        self.message = Message(english, korean)
