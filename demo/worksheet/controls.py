"""Buttons and links inside drawn HTML. worksheet.js reports a click's `data-` attributes."""

from base64 import b64encode

from markupsafe import Markup

from engine.drawing import tag
from engine.drawing.markup import Content


def button(
    label: Content, action: str, value: object = None, style: str = "", **more: object
) -> Markup:
    return tag(
        f"button.ws-button.{style}",
        label,
        type="button",
        data_action=action,
        data_value=value,
        **more,
    )


def switch(label: Content, action: str, value: str, *, is_on: bool) -> Markup:
    return button(label, action, value, aria_pressed="true" if is_on else "false")


def download_link(label: Content, name: str, data: bytes, style: str = "") -> Markup:
    """The file travels inside the link, so the server keeps none that others could ask for."""
    address = f"data:application/octet-stream;base64,{b64encode(data).decode('ascii')}"
    return tag(f"a.ws-button.{style}", label, href=address, download=name)
