import bz2
import gzip
import lzma
import tarfile
import zipfile
from unicodedata import normalize

import pytest

from engine import ClozeError
from engine.training.corpus import passages

SENTENCES = ["Mr. Lee’s kite rose.", "연이 높이 날았다.", "“It fell!”", "Nobody saw it."]
TEXT = " ".join(SENTENCES[:2]) + "\n" + " ".join(SENTENCES[2:]) + "\n"


def read(*paths, words=1):
    return list(passages(paths, words))


@pytest.mark.parametrize("copies", [1, 3000])  # the encoding is judged from the start alone
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline, copies):
    (tmp_path / "a.txt").write_text(TEXT * copies, encoding, newline=newline)
    assert read(tmp_path) == SENTENCES * copies


@pytest.mark.parametrize("space", ["\u00a0", "\t", "\u3000", "  "])
def test_any_kind_of_space_parts_sentences(tmp_path, space):
    (tmp_path / "a.txt").write_text(TEXT.replace(" ", space), "utf-8")
    assert read(tmp_path) == SENTENCES


def test_western_and_decomposed_text(tmp_path):
    (tmp_path / "a.txt").write_text("It’s a café by the quay.", "cp1252")
    (tmp_path / "b.txt").write_text(normalize("NFD", TEXT), "utf-8")
    assert read(tmp_path) == ["It’s a café by the quay.", *SENTENCES]


def test_compressed_files_and_archives(tmp_path):
    plain, folder = tmp_path / "a.txt", tmp_path / "all"
    plain.write_text(TEXT, "utf-8")
    folder.mkdir()
    for suffix, module in {"bz2": bz2, "gz": gzip, "xz": lzma}.items():
        (folder / f"a.txt.{suffix}").write_bytes(module.compress(plain.read_bytes()))
    with zipfile.ZipFile(folder / "b.zip", "w") as zipped:
        zipped.write(plain, "a.txt")
        zipped.writestr("__MACOSX/._a.txt", b"\0\5")
    with tarfile.open(folder / "c.tar.bz2", "w:bz2") as archive:
        archive.add(plain, "A.TXT")
    (folder / "SOURCES.md").write_text("Not part of the text.")
    assert read(folder) == SENTENCES * 5


def test_a_wrapped_book_loses_its_licence_and_its_line_breaks(tmp_path):
    book = "Law.\n*** START OF THE BOOK ***\n\nThe tide came\nin at _last_. We left.\n\nEnd.\n"
    (tmp_path / "a.txt").write_text(book)
    assert read(tmp_path) == ["The tide came in at last.", "We left.", "End."]
    assert read(tmp_path, words=7) == ["The tide came in at last. We left.", "End."]


def test_text_with_no_full_stops_is_cut_and_kept_whole(tmp_path):
    (tmp_path / "a.txt").write_text("word " * 1000)
    lengths = [len(passage.split()) for passage in read(tmp_path)]
    assert (max(lengths), sum(lengths)) == (80, 1000)


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [("a.pdf", b"%PDF\0\1\0\0\2" * 9, "not plain text"), ("a.txt.gz", b"oops", "cannot be read")],
)
def test_a_file_that_is_not_text_is_named(tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ClozeError, match=f"{name}.*{said}"):
        read(tmp_path / name)
