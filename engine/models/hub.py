"""Fetch published weights from the Hugging Face hub, or find them in its cache.

Only settings, tokenizers and safetensors are fetched: never code, and never a pickle.
"""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import errors, hf_hub_download, model_info, try_to_load_from_cache
from tqdm import tqdm

from engine.messages import ClozeError
from engine.models.catalogue import Base

Report = Callable[[float], None]  # is told what fraction has arrived

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"
SHARDS = "model-*-of-*.safetensors"
VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
SMALL_FILES = (CONFIG, "tokenizer_config.json", "*_tokens*.json", "merges.txt", *VOCABULARIES)
PATIENCE = 10  # seconds for the hub's first answer

_UNREACHABLE = (
    httpx2.RequestError,
    ConnectionError,
    errors.LocalEntryNotFoundError,
    json.JSONDecodeError,  # a school's network may answer with its sign-in page
)


def fetch(base: Base, report: Report = lambda fraction: None) -> Path:
    """The folder that holds the model. One that is already here costs no network call."""
    if folder := find_local(base):
        return folder
    with _explained(base):
        small, weights = _list_files(base)
        report(0.0)
        # The weights come last, so that a killed download never looks like a whole model.
        for name in small:
            _download(base, name)
        for done, name in enumerate(weights):
            path = _download(base, name, _scaled(report, done, len(weights)))
    return path.parent


def fetch_config(base: Base) -> Path:
    """A folder with the model's config.json, which tells its family without the weights."""
    if folder := _config_folder(base):
        return folder
    with _explained(base):
        _list_files(base)
        return _download(base, CONFIG).parent


def find_local(base: Base) -> Path | None:
    if Path(base.source).is_dir():
        return Path(base.source)
    folder = _config_folder(base)
    return folder if folder and _is_whole(folder) else None


def _config_folder(base: Base) -> Path | None:
    if Path(base.source).is_dir():
        return Path(base.source)
    with _explained(base):
        path = try_to_load_from_cache(base.source, CONFIG, revision=base.revision)
    return Path(path).parent if isinstance(path, str) else None


def _is_whole(folder: Path) -> bool:
    weights = {WEIGHTS}
    if (index := folder / SHARD_INDEX).exists():
        weights = set(json.loads(index.read_bytes())["weight_map"].values())
    has_vocabulary = any(any(folder.glob(pattern)) for pattern in VOCABULARIES)
    return has_vocabulary and all((folder / name).exists() for name in weights)


def _list_files(base: Base) -> tuple[list[str], list[str]]:
    """The small files and the weights.

    This call is tried once, within a time limit. A download that cannot connect is retried for
    half a minute, and a snapshot's listing has no time limit at all.
    """
    info = model_info(base.source, revision=base.revision, timeout=PATIENCE)
    names = sorted(file.rfilename for file in info.siblings or () if "/" not in file.rfilename)
    small = [name for name in names if any(fnmatch(name, pattern) for pattern in SMALL_FILES)]
    if CONFIG in names and WEIGHTS in names:
        return small, [WEIGHTS]
    if CONFIG in names and SHARD_INDEX in names:
        return [*small, SHARD_INDEX], [name for name in names if fnmatch(name, SHARDS)]
    raise ClozeError(
        f"{base.source} has no {CONFIG} with safetensors weights, the only kind that is loaded.",
        f"{base.source}에 {CONFIG} 파일과 safetensors 가중치가 없어 불러올 수 없습니다.",
    )


def _download(base: Base, name: str, report: Report = lambda fraction: None) -> Path:
    class Meter(tqdm):
        """Stands in for the hub's progress bar."""

        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())

        def display(self, *args: Any, **options: Any) -> None:
            if self.total:
                report(min(self.n / self.total, 1.0))

    return Path(hf_hub_download(base.source, name, revision=base.revision, tqdm_class=Meter))


def _scaled(report: Report, done: int, files: int) -> Report:
    return lambda fraction: report((done + fraction) / files)


@contextmanager
def _explained(base: Base) -> Iterator[None]:
    name = base.source
    try:
        yield
    except (errors.HFValidationError, errors.HfHubHTTPError) as error:
        raise _refusal(name, error) from error
    except _UNREACHABLE as error:
        raise ClozeError(
            f"{name} is not downloaded yet, and the Hugging Face hub cannot be reached.",
            f"{name} 모델을 아직 내려받지 않았는데 Hugging Face 허브에 연결할 수 없습니다.",
        ) from error
    except (OSError, RuntimeError) as error:  # the latter from the hub's Xet downloader
        cause = getattr(error, "strerror", None) or "the transfer broke off"
        raise ClozeError(
            f"The download of {name} failed ({cause}); check the disk and network, and try again.",
            f"{name} 모델을 내려받지 못했습니다. 디스크와 네트워크를 확인하고 다시 시도하세요.",
        ) from error


def _refusal(name: str, error: Exception) -> ClozeError:
    status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else 404
    if status == 429 or status >= 500:
        return ClozeError(
            f"The Hugging Face hub cannot send {name} just now (HTTP {status}); try again later.",
            f"지금은 허브에서 {name} 모델을 받을 수 없습니다(HTTP {status}). 나중에 해 보세요.",
        )
    return ClozeError(
        f"{name} is neither a folder here nor a model that the Hugging Face hub lets you download.",
        f"{name}은(는) 폴더도 아니고 Hugging Face 허브에서 내려받을 수 있는 모델도 아닙니다.",
    )
