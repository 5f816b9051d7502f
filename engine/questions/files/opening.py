"""Open questions from a file, a downloaded set or a paste."""

from dataclasses import replace
from pathlib import Path

from engine.decoding import decode
from engine.messages import ClozeError
from engine.questions.characters import without_fences
from engine.questions.faults import quote
from engine.questions.files.jsonl import read_jsonl
from engine.questions.files.tables import read_tables
from engine.questions.files.texts import read_grid, read_text
from engine.questions.grids import Grid, cell_at
from engine.questions.limits import MAX_FILE_BYTES, check_limit
from engine.questions.sets import MSR_KEYS, MSR_QUESTIONS, QUESTION_SETS, download_set
from engine.questions.sheet import Sheet

SUFFIXES = (".xlsx", ".csv", ".tsv", ".txt", ".jsonl", ".json", ".gift", ".aiken")

_OTHER_PROGRAMS = (".xls", ".ods", ".numbers", ".doc", ".docx", ".hwp", ".hwpx", ".pdf", ".rtf")


def read_questions(path: str | Path, keys_from: int | None = None) -> Sheet:
    """Read a file, or a question set by its name, which is downloaded on first use.

    `keys_from` (0 or 1) says how numeric keys count, in place of working it out.
    """
    if (known := QUESTION_SETS.get(str(path))) and not Path(path).is_file():
        sheet = _read_file(download_set(str(path)), keys_from)
        return replace(sheet, rows=sheet.rows[known.rows], name=str(path))
    return replace(_not_empty(_read_file(Path(path), keys_from)), name=Path(path).name)


def read_pasted(text: str, keys_from: int | None = None) -> Sheet:
    """Read many questions from a text, or from cells copied out of a spreadsheet."""
    check_limit(len(text.encode("utf-8", errors="replace")), "bytes")
    return _not_empty(read_text(_checked(text.lstrip("\ufeff")), keys_from))


def _read_file(path: Path, keys_from: int | None) -> Sheet:
    suffix = path.suffix.lower()
    if path.name in (MSR_QUESTIONS, MSR_KEYS) and (grid := _msr_with_keys(path.parent)):
        return read_tables({"": grid}, keys_from)
    data = _read_bytes(path)
    if suffix in _OTHER_PROGRAMS:
        raise _unreadable_kind(path)
    if suffix in (".xlsx", ".xlsm") or data.startswith(b"PK\x03\x04"):
        from engine.questions.files.workbooks import read_workbook

        return replace(read_tables(read_workbook(data), keys_from), workbook=data)
    text = without_fences(_decode(data))
    if text.rstrip("\0").count("\0") > 2:  # more than a stray one: not text
        raise _unreadable_kind(path)
    if suffix in (".jsonl", ".json"):
        return read_jsonl(text, keys_from)
    return read_text(text, keys_from, is_table=suffix in (".csv", ".tsv"))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        names = ", ".join(QUESTION_SETS)
        raise ClozeError(
            f"There is no file “{path}”: give a file's path or a question set's name ({names}).",
            f"“{path}” 파일이 없으니 파일 경로나 문제 세트 이름({names})을 입력하세요.",
        ) from None
    except OSError as error:
        raise ClozeError(
            f"“{path}” cannot be read ({error.strerror}): give the path of a readable file.",
            f"“{path}”을(를) 읽을 수 없으니({error.strerror}) 읽을 수 있는 파일을 지정하세요.",
        ) from error
    check_limit(len(data), "bytes")
    return data


def _decode(data: bytes) -> str:
    return _checked(decode(data).text)


def _checked(text: str) -> str:
    check_limit(max(text.count("\n"), text.count("\r")), "lines")
    return text


def _msr_with_keys(folder: Path) -> Grid:
    """The MSR challenge is published as two files, which share their first column."""
    paths = [folder / name for name in (MSR_QUESTIONS, MSR_KEYS)]
    if not all(map(Path.is_file, paths)):
        return []
    questions, keys = (read_grid(_decode(_read_bytes(path)), is_table=True) for path in paths)
    key_of = {cell_at(cells, 0): cell_at(cells, 1) for cells in keys}
    return [(*cells, key_of.get(cell_at(cells, 0), "")) for cells in questions]


def _not_empty(sheet: Sheet) -> Sheet:
    if not sheet.rows:
        raise ClozeError(
            "No questions were found: give each a sentence with a blank and its choices, "
            "as in the row “The ___ barked. | dog | cat | A”.",
            "문제를 찾지 못했으니 문제마다 빈칸이 있는 문장과 선택지를 쓰세요"
            "(행의 예: “___을 마셔요. | 물 | 책 | ①”).",
        )
    return sheet


def _unreadable_kind(path: Path) -> ClozeError:
    return ClozeError(
        f"{quote(path.name)} is not a kind of file that can be read: "
        "save it as .xlsx, .csv or .txt, or paste its text.",
        f"{quote(path.name)}은(는) 읽을 수 없는 형식이니 .xlsx, .csv, .txt로 저장하거나 "
        "내용을 붙여 넣으세요.",
    )
