"""Published question sets. They are other people's, so each user fetches a copy of their own."""

import hashlib
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.messages import ClozeError
from engine.questions.limits import MAX_FILE_BYTES

MSR_QUESTIONS, MSR_KEYS = "testing_data.csv", "test_answer.csv"

_HOST = "https://raw.githubusercontent.com"
_TIMEOUT = 30  # seconds


class Source(NamedTuple):
    path: str  # repository/commit/file
    sha256: str


@dataclass(frozen=True)
class QuestionSet:
    sources: tuple[Source, ...]  # the questions first
    rows: slice = field(default_factory=lambda: slice(None))


_MSR_FOLDER = (
    "Cyphio/Microsoft-Sentence-Completion-Challenge/0b89289208ae91781e3644a706d91f4eb5312118"
)
_MSR = (
    Source(
        f"{_MSR_FOLDER}/{MSR_QUESTIONS}",
        "d2c5ee9dfd823ad0c4f582631b8dc0b1f6777957e2ee0f2e7dbe7982d00b5763",
    ),
    Source(
        f"{_MSR_FOLDER}/{MSR_KEYS}",
        "da979e32df25f5db6d3817415d342e168a8b6c88206bf8412267f056fe1858ff",
    ),
)
_SAT = Source(
    "ctr4si/sentence-completion/27c524be1830521581af8c0950c89045d600184b"
    "/data/completion/SAT_set_filled.csv",
    "d1bfbe64dce024aaa58d820e5f89e9635f94ce563a674ce393a2039b5b934517",
)
_TOPIK = Source(
    "heevery/sentence-completion/d5cc330315691ab0eabadcccb08caa5a63b12baf"
    "/data/completion/topik_sample.csv",
    "085691e1456cac59e3d5e59633b01d816062d67d0775f3556f2f49758c26eafa",
)

QUESTION_SETS = {
    "msr": QuestionSet(_MSR),
    "msr-dev": QuestionSet(_MSR, slice(520)),
    "msr-test": QuestionSet(_MSR, slice(520, None)),
    "sat": QuestionSet((_SAT,)),
    "topik-samples": QuestionSet((_TOPIK,)),
}


def download_set(name: str) -> Path:
    """The set's file in the user's cache, fetched unless an intact copy is there already."""
    if name not in QUESTION_SETS:
        raise ClozeError(f"There is no question set “{name}”: use {', '.join(QUESTION_SETS)}.")
    paths = [_cached(source, name) for source in QUESTION_SETS[name].sources]
    return paths[0]


def is_downloaded(name: str) -> bool:
    """Whether the set opens without a network."""
    return all(map(_is_cached, QUESTION_SETS[name].sources))


def _cache_path(source: Source) -> Path:
    from platformdirs import user_cache_path

    cache = Path(os.environ.get("CLOZE_CACHE") or user_cache_path("cloze-lab", appauthor=False))
    return cache / "questions" / Path(source.path).name


def _is_cached(source: Source) -> bool:
    try:
        return _is_intact(_cache_path(source).read_bytes(), source)
    except OSError:
        return False


def _cached(source: Source, name: str) -> Path:
    path = _cache_path(source)
    try:
        if not _is_cached(source):
            _save(_fetch(source, name), path)
    except OSError as error:
        raise ClozeError(
            f"The cache at {path.parent} cannot be used ({error.strerror}): "
            "set CLOZE_CACHE to a folder that you can write to.",
            f"캐시 폴더 {path.parent}에 쓸 수 없으니 CLOZE_CACHE를 쓸 수 있는 폴더로 지정하세요.",
        ) from error
    return path


def _fetch(source: Source, name: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen  # slow to import, and rarely needed

    url = f"{os.environ.get('CLOZE_MIRROR', _HOST).rstrip('/')}/{source.path}"
    try:
        with urlopen(url, timeout=_TIMEOUT) as response:
            data: bytes = response.read(MAX_FILE_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        raise ClozeError(
            f"The set “{name}” could not be downloaded ({getattr(error, 'reason', error)}): "
            f"check the connection, or fetch {url} yourself and open that file.",
            f"“{name}” 세트를 내려받지 못했으니 연결을 확인하거나 {url} 파일을 직접 받아 여세요.",
        ) from error
    if not _is_intact(data, source):
        raise ClozeError(
            f"The download of “{name}” does not match its checksum and was not kept: "
            "try again, on another network if this one has a login page.",
            f"내려받은 “{name}” 세트의 체크섬이 달라 저장하지 않았으니 다시 시도하세요.",
        )
    return data


def _is_intact(data: bytes, source: Source) -> bool:
    return hashlib.sha256(data).hexdigest() == source.sha256


def _save(data: bytes, path: Path) -> None:
    """By renaming, so that another process never sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    Path(file.name).replace(path)
