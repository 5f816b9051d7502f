"""Cloze Lab without the browser."""
