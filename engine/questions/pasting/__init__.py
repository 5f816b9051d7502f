"""One pasted question, read in stages. `parser` runs them."""
