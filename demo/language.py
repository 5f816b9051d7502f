"""The English/Korean switch. A `Message` given to a component's constructor follows it."""

from typing import Any

import gradio as gr
from gradio.blocks import Block

from demo.page import QUIET, Page
from engine.messages import Language, Message

NAMES = [("English", "en"), ("한국어", "ko")]


def follow_language(page: Page) -> None:
    """Call this last: it looks for messages in all that has been built."""
    worded = {block: found for block in page.blocks.blocks.values() if (found := _messages(block))}

    def translate(language: Language) -> dict[Block, dict]:
        return {
            block: gr.update(**{name: _say(value, language) for name, value in messages.items()})
            for block, messages in worded.items()
        }

    page.language.change(translate, page.language, list(worded), queue=False, **QUIET)


def _messages(block: Block) -> dict[str, Any]:
    return {name: value for name, value in block.constructor_args.items() if _has_message(value)}


def _has_message(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_has_message, value))
    return isinstance(value, Message)


def _say(value: Any, language: Language) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_say(item, language) for item in value)
    return value.say(language) if isinstance(value, Message) else value
