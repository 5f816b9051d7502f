"""Many questions, from a file or a paste. `opening` picks the reader."""
