"""Gradio's own components, in the colours of engine/drawing/styles/palette.css."""

import gradio as gr

# Gradio ships IBM Plex Sans but no Korean font, so those are the visitor's own.
_SYSTEM = ("Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "Noto Sans KR", "sans-serif")
_COLOURS = {
    "body_background_fill": "page",
    "body_text_color": "ink",
    "body_text_color_subdued": "soft",
    "background_fill_primary": "card",
    "background_fill_secondary": "wash",
    "block_background_fill": "card",
    "block_border_color": "line",
    "block_title_text_color": "soft",
    "block_label_text_color": "soft",
    "block_info_text_color": "soft",
    "border_color_primary": "line",
    "color_accent_soft": "accent-wash",
    "input_background_fill": "card",
    "input_border_color": "line-strong",
    "input_border_color_focus": "accent",
    "input_placeholder_color": "soft",
    "button_primary_background_fill": "accent",
    "button_primary_background_fill_hover": "accent-strong",
    "button_primary_text_color": "card",
    "button_primary_text_color_hover": "card",
    "button_secondary_background_fill": "wash",
    "button_secondary_background_fill_hover": "line",
    "button_secondary_text_color": "ink",
    "button_secondary_text_color_hover": "ink",
    "checkbox_background_color_selected": "accent",
}

THEME = gr.themes.Base(
    primary_hue="blue",
    neutral_hue="slate",
    text_size="lg",
    font=[gr.themes.LocalFont("IBM Plex Sans"), *map(gr.themes.Font, _SYSTEM)],
).set(
    color_accent="var(--cz-accent)",
    input_border_width="1px",
    input_radius="8px",
    block_radius="var(--cz-radius)",
    **{
        name + mode: f"var(--cz-{colour})"
        for name, colour in _COLOURS.items()
        for mode in ("", "_dark")
    },
)
