"""Build HTML in which text stays text."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from engine.messages import Language, Message

Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`tag("p.note.wide", text, data_row=3)`. All is escaped except `Markup`; None is left out."""
    element, *classes = name.split(".")
    pairs = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in pairs.items()
        if value is not None
    )
    return Markup(f"<{element}{written}>{join(content)}</{element}>")


def join(*content: Content) -> Markup:
    return Markup().join(
        part if isinstance(part, str) else join(*part) for part in content if part is not None
    )


def say(message: Message, language: Language, **values: object) -> Markup:
    """The message in this language, with its `{fields}` filled and escaped."""
    return escape(message.say(language)).format(**values)
