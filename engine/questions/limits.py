"""How much may be read at once. Each limit is far above classroom use."""

MAX_CHOICES = 10
MAX_CHARACTERS = 5_000  # a question's text and choices together
MAX_QUESTIONS = 10_000
MAX_FILE_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 50_000_000  # a workbook is a zip archive
MAX_LINES = 200_000  # of a text, or rows of a table, empty ones included
MAX_COLUMNS = 200
