"""Questions: reading, filling and writing them."""
