"""Downloads of question sets, from a server that the test starts."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from engine.messages import ClozeError
from engine.questions import QUESTION_SETS, download_set, is_downloaded, read_questions

FILES = {
    "testing_data.csv": "id,question,a),b)\n"
    + "".join(f"{n},Owl {n} _____ .,hunts,hunt\n" for n in range(1, 1041)),
    "test_answer.csv": "id,answer\n" + "".join(f"{n},{'ab'[n % 2]}\n" for n in range(1, 1041)),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.path.rsplit("/", 1)[1])
        self.send_response(200 if content else 404)
        self.end_headers()
        self.wfile.write((content or "").encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves stand-ins for the MSR files, and makes the sets expect their checksums."""
    sums = [hashlib.sha256(content.encode()).hexdigest() for content in FILES.values()]
    for name in ("msr", "msr-dev", "msr-test"):
        known = QUESTION_SETS[name]
        sources = [s._replace(sha256=sum_) for s, sum_ in zip(known.sources, sums, strict=True)]
        monkeypatch.setitem(QUESTION_SETS, name, replace(known, sources=tuple(sources)))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = dict(FILES), []
        monkeypatch.setenv("CLOZE_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CLOZE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_set_opens_by_name_and_is_fetched_once(server, tmp_path):
    assert download_set("msr").is_relative_to(tmp_path / "cache")
    dev, test = read_questions("msr-dev"), read_questions("msr-test")
    assert (len(dev), len(test), test.name) == (520, 520, "msr-test")
    assert (test.questions[0].text, test.questions[0].answer) == ("Owl 521 ____.", 1)
    assert len(server.asked) == 2
    assert "/0b89289208ae91781e3644a706d91f4eb5312118/" in server.asked[0]


def test_a_download_with_the_wrong_checksum_is_not_kept(server, tmp_path):
    server.files["testing_data.csv"] = "<html>Please log in</html>"
    with pytest.raises(ClozeError, match="checksum"):
        download_set("msr")
    assert not list((tmp_path / "cache").rglob("*.csv"))


def test_a_damaged_copy_is_fetched_again(server):
    download_set("msr").write_text("id,question\n")
    assert not is_downloaded("msr")
    assert len(read_questions("msr")) == 1040
    assert is_downloaded("msr-test")


def test_a_failed_download_names_the_address(server):
    with pytest.raises(ClozeError, match=r"could not be downloaded .*SAT_set_filled\.csv"):
        download_set("sat")


def test_an_unknown_set_lists_the_known_ones(server):
    with pytest.raises(ClozeError, match="topik-samples"):
        download_set("gre")
