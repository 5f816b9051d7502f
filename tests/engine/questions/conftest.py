import io

import openpyxl
import pytest

from engine.questions import read_questions


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read that file."""

    def save_and_read(content, name="sheet.csv", encoding="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_questions(path, **options)

    return save_and_read


@pytest.fixture
def workbook():
    """The bytes of an XLSX file with these tabs of rows. `style` may change it first."""

    def build(style=lambda book: None, **tabs):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in tabs.items():
            tab = book.create_sheet(name)
            for row in rows:
                tab.append(row)
        style(book)
        book.save(out := io.BytesIO())
        return out.getvalue()

    return build
