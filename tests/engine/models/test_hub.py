"""`cloze download` against a hub of our own on this computer."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from engine.models.catalogue import CATALOGUE

BASE = CATALOGUE["modernbert-untuned"].base
WANTED = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"weights" * 1000}
UNWANTED = dict.fromkeys(["pytorch_model.bin", "modeling.py", "onnx/model.safetensors"], b"no")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.paths.append(self.path)
        if self.path.startswith("/api/"):
            names = [{"rfilename": name} for name in hub.files]
            body = json.dumps({"id": BASE.source, "siblings": names}).encode()
        else:
            body = hub.files[self.path.rpartition("/")[2]]
        self.send_response(hub.status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", BASE.revision)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(self.server.breaks_in):
            self.wfile.write(body[: len(body) // 2])
            self.server.on_break()
        else:
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.paths, hub.status = WANTED | UNWANTED, [], 200
        hub.breaks_in, hub.on_break = (), lambda: None
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def start(hub, tmp_path):
    def start(port=hub.server_port, **variables):
        kept = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
        ours = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(tmp_path)}
        ours |= {"HF_HUB_DISABLE_TELEMETRY": "1", "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-m", "engine", "download", "modernbert-untuned"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=kept | ours | variables, text=True, **pipes)

    return start


def files_of(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    folder = Path(output.partition(": ")[2].strip())
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def refusal_of(process):
    output, errors = process.communicate()
    assert (process.returncode, output) == (2, "")
    [sentence] = [line for line in errors.splitlines() if not line.startswith("Downloading")]
    return sentence


def test_only_safe_files_of_the_pinned_revision_are_fetched_and_only_once(hub, start):
    assert files_of(start()) == WANTED
    assert all(BASE.revision in path for path in hub.paths)
    hub.paths.clear()
    assert files_of(start()) == WANTED
    assert hub.paths == []


def test_a_killed_download_is_never_taken_for_a_model_and_completes_next_time(hub, start):
    process = start()
    hub.breaks_in, hub.on_break = ".safetensors", process.kill
    process.communicate()
    assert process.returncode != 0
    assert "is not downloaded yet" in refusal_of(start(HF_HUB_OFFLINE="1"))
    hub.breaks_in = ()
    assert files_of(start()) == WANTED


def test_a_model_in_shards_is_whole_only_with_its_last_shard(hub, start):
    shards = {f"model-0000{n}-of-00002.safetensors": b"shard%d" % n for n in (1, 2)}
    index = json.dumps({"weight_map": dict(zip("ab", shards, strict=True))}).encode()
    hub.files = WANTED | shards | {"model.safetensors.index.json": index}
    del hub.files["model.safetensors"]
    process = start()
    hub.breaks_in, hub.on_break = "00002-of-00002.safetensors", process.kill
    process.communicate()
    hub.breaks_in = ()
    assert files_of(start()) == hub.files


def test_a_connection_that_keeps_dropping_gets_one_sentence(hub, start):
    hub.breaks_in = ".safetensors"
    assert "hub cannot be reached" in refusal_of(start())


def test_no_network_gets_one_sentence(start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        sentence = refusal_of(start(closed.getsockname()[1]))
    assert sentence.endswith("is not downloaded yet, and the Hugging Face hub cannot be reached.")


@pytest.mark.parametrize(
    ("status", "words"),
    [(401, "lets you"), (403, "lets you"), (404, "lets you"), (429, "later"), (503, "later")],
)
def test_a_refusal_is_not_retried(hub, start, status, words):
    hub.status = status
    assert words in refusal_of(start())
    assert len(hub.paths) == 1


def test_a_network_that_answers_with_its_own_page_gets_one_sentence(hub, start, monkeypatch):
    monkeypatch.setattr(json, "dumps", lambda listing: "<html>Please sign in</html>")
    assert "hub cannot be reached" in refusal_of(start())


def test_pickled_weights_are_refused(hub, start):
    del hub.files["model.safetensors"]
    assert "safetensors weights, the only kind" in refusal_of(start())


def test_a_cache_that_cannot_be_written_gets_one_sentence(start, tmp_path):
    (tmp_path / "hub").write_text("a file, where a folder should be")
    assert "check the disk" in refusal_of(start())
