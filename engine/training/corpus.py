"""Stream passages of text from files, folders and archives."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any
from unicodedata import normalize

from engine.decoding import decode
from engine.messages import ClozeError, Language
from engine.questions.filling import language_of

DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".xz": lzma.open,
}
TEXT_SUFFIXES = {".txt", ".text", ".zip", ".tar", ".tgz", *DECOMPRESSORS}
SAMPLE = 2**16  # bytes that decide a file's encoding
HEAD = 1000  # lines that decide its layout
LONGEST_LINE = 2**20  # characters held at once, so that a file with no line breaks streams too
LONGEST_SENTENCE = 80  # words; a longer run is cut

_SENTENCE_END = re.compile(
    r"""([.!?](?<!Mr.|Ms.|Dr.|St.)(?<!Mrs.)(?<!\b[A-Z].)["'”’)]*)\s+(?![a-z\s])"""
)
_GUTENBERG_START = re.compile(r"\*END\*.*SMALL PRINT|\*\*\* ?START OF TH")


def passages(paths: Sequence[Path], words: int) -> Iterator[str]:
    """A paragraph's sentences, joined until they hold at least `words` words."""
    for paragraph in paragraphs(paths):
        joined: list[str] = []
        for sentence in _SENTENCE_END.sub(lambda end: end[1] + "\n", paragraph).split("\n"):
            joined += sentence.split()
            while len(joined) >= words:
                yield " ".join(joined[:LONGEST_SENTENCE])
                del joined[:LONGEST_SENTENCE]
        if joined:
            yield " ".join(joined)


def paragraphs(paths: Sequence[Path]) -> Iterator[str]:
    for path in _files(paths):
        try:
            for stream in _streams(path):
                yield from _paragraphs(_lines(stream, path))
        except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError) as error:
            raise ClozeError(f"'{path}' cannot be read ({error}).") from error


def language_of_text(paths: Sequence[Path]) -> Language:
    return language_of(" ".join(islice(paragraphs(paths), HEAD)))


def _files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        inside = (p for p in path.rglob("*") if p.suffix.lower() in TEXT_SUFFIXES and p.is_file())
        found = [path] if path.is_file() else sorted(inside)
        if not found:
            raise ClozeError(f"There is no text file at '{path}'.")
        files += found
    return files


def _streams(path: Path) -> Iterator[IO[bytes]]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as zipped:
            yield from (zipped.open(name) for name in zipped.namelist() if _is_text(name))
    elif {".tar", ".tgz"} & set(path.suffixes):
        with tarfile.open(path) as archive:
            members = (archive.extractfile(entry) for entry in archive if _is_text(entry.name))
            yield from filter(None, members)
    else:
        with DECOMPRESSORS.get(path.suffix, open)(path, "rb") as stream:
            yield stream


def _is_text(name: str) -> bool:
    return name.lower().endswith((".txt", ".text")) and not Path(name).name.startswith(".")


def _lines(stream: Any, path: Path) -> Iterator[str]:
    stream = io.BufferedReader(stream, SAMPLE)  # seeking back would unpack an archive anew
    sample = stream.peek(SAMPLE)
    if len(sample) == SAMPLE:  # end on a whole character, in UTF-16 too
        cut = sample.rfind(b" ")
        sample = sample[: cut - cut % 2 if b"\0" in sample else cut]
    found = decode(sample)
    if "\0" in found.text:
        raise ClozeError(f"'{path}' is not plain text; save it as a .txt file.")
    text = io.TextIOWrapper(stream, found.encoding, errors="ignore")
    for line in iter(lambda: text.readline(LONGEST_LINE), ""):
        yield normalize("NFC", line).replace("_", "").replace("\ufeff", "").strip()


def _paragraphs(lines: Iterator[str]) -> Iterable[str]:
    head = list(islice(lines, HEAD))
    licence = [number for number, line in enumerate(head, 1) if _GUTENBERG_START.search(line)]
    body = chain(head[licence[-1] if licence else 0 :], lines)
    # Where empty lines part the paragraphs, a line break is only wrapping.
    if head.count("") < len(head) / 50:
        return filter(None, body)
    blocks = (block for filled, block in groupby(body, key=bool) if filled)
    return (" ".join(some) for block in blocks for some in _in_lots(block))


def _in_lots(lines: Iterator[str]) -> Iterator[list[str]]:
    while lot := list(islice(lines, HEAD)):
        yield lot
