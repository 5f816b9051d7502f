"""The form that corrects a row in its place in the list."""

from collections.abc import Mapping

from markupsafe import Markup

from demo.worksheet.controls import button
from demo.worksheet.desk import Editor
from engine.drawing import say, tag
from engine.messages import Language, Message
from engine.questions import LETTERS, label, language_of
from engine.worksheet import Wording
from engine.worksheet.flags import NO_KEY

SENTENCE = Message("Sentence, with ___ for the blank", "문장(빈칸은 ___)")
CHOICES = Message(
    "Choices. The dot marks the key, and an empty box is left out.",
    "선택지 중 정답을 고르세요. 비워 둔 선택지는 빠집니다.",
)
CHOICE = Message("Choice {label}", "선택지 {label}")
IS_KEY = Message("{label} is the key", "정답 {label}")
SAVE = Message("Save", "저장")
DISCARD = Message("Discard", "취소")


def draw_form(editor: Editor, language: Language) -> Markup:
    wording = editor.wording
    spare = len(wording.choices) + all(wording.choices)  # room for one more choice
    boxes = (_choice(wording, index, language) for index in range(min(max(spare, 4), len(LETTERS))))
    no_key = tag("label.ws-choice", _dot("", wording.key is None), say(NO_KEY, language))
    return tag(
        "form.ws-form",
        tag("label", say(SENTENCE, language), tag("textarea", wording.text, name="text")),
        tag("fieldset", tag("legend", say(CHOICES, language)), boxes, no_key),
        tag("p.ws-fault", editor.fault and editor.fault.say(language), role="alert"),
        tag(
            "div.ws-row",
            tag("button.ws-button.main", say(SAVE, language), type="submit"),
            button(say(DISCARD, language), "discard"),
        ),
    )


def read_form(fields: Mapping[str, str]) -> Wording:
    choices = tuple(fields[name] for name in LETTERS if name in fields)
    return Wording(fields["text"], choices, int(fields["key"]) if fields.get("key") else None)


def _choice(wording: Wording, index: int, language: Language) -> Markup:
    mark = label(index, language_of(" ".join((wording.text, *wording.choices))))
    text = wording.choices[index] if index < len(wording.choices) else ""
    dot = _dot(str(index), index == wording.key, say(IS_KEY, language, label=mark))
    name = say(CHOICE, language, label=mark)
    box = tag("input", type="text", name=LETTERS[index], value=text, aria_label=name)
    return tag("div.ws-choice", tag("label", dot, mark), box)


def _dot(value: str, is_on: bool, name: str | None = None) -> Markup:
    checked = "checked" if is_on else None
    return tag("input", type="radio", name="key", value=value, checked=checked, aria_label=name)
