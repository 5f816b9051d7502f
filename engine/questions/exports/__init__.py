"""Questions written out again. `formats` picks the writer."""
