"""The page's server over real HTTP, on loopback."""

import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from demo import shell
from demo.server import launch, read_logins
from engine import Solver, parse_question

VAN = "The ___ barked at the van.\nA. man\nB. dog\nC. car"


@contextmanager
def serving(solver, logins=()):
    blocks = shell.build_page(solver, offline=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    try:
        yield launch(blocks, host="127.0.0.1", port=port, logins=read_logins(logins))
    finally:
        blocks.close(verbose=False)


def connect(address, **options):
    return Client(address, verbose=False, analytics_enabled=False, **options)


@pytest.fixture(scope="module")
def solver():
    return Solver(listed_only=True, shipped_only=True)


@pytest.fixture(scope="module")
def address(solver):
    with serving(solver) as address:
        yield address


@pytest.fixture(scope="module")
def client(address):
    return connect(address)


def test_solve_is_the_only_endpoint_and_agrees_with_python(client):
    assert list(client.view_api(return_format="dict")["named_endpoints"]) == ["/solve"]
    reply = client.predict(VAN, ["rnn-bi"], ["full"], api_name="/solve")
    expected = Solver().solve(parse_question(VAN), ["rnn-bi"], ["full"])
    assert reply["pick"] == expected.pick
    assert reply["results"][0]["scores"] == pytest.approx(expected.results[0].scores)


def test_models_and_strategies_are_optional(client):
    assert client.predict(VAN, api_name="/solve")["picked_by"] == "combined"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["No gap here.\nA. one\nB. two"], "blank"),
        ([VAN, None, ["best"]], "no strategy named 'best'"),
        ([VAN, "rnn-bi"], "lists of names"),
        ([{"text": VAN}], "question as text"),
    ],
)
def test_bad_input_names_its_cause(client, arguments, cause):
    with pytest.raises(AppError, match=cause):
        client.predict(*arguments, api_name="/solve")


def test_a_visitor_cannot_name_a_model_or_a_path(client, solver, pytestconfig):
    before = set(solver.models)
    for name in ("someone/some-model", str(pytestconfig.rootpath / "checkpoints" / "rnn-bi")):
        with pytest.raises(AppError, match="There is no model named"):
            client.predict(VAN, [name], api_name="/solve")
    assert set(solver.models) == before


def test_the_servers_files_are_not_served(address, tmp_path, pytestconfig):
    (tmp_path / "marks.txt").write_text("private", encoding="utf-8")
    for path in (tmp_path / "marks.txt", pytestconfig.rootpath / "app.py", "app.py"):
        assert httpx.get(f"{address}gradio_api/file={path}").status_code == 403


def test_nothing_that_one_visitor_sent_is_offered_to_another(address, client):
    client.predict("The xylophonist ___ alone.\nA. played\nB. plays", api_name="/solve")
    files = {"files": ("marks.csv", b"xylophonist")}
    (uploaded,) = httpx.post(f"{address}gradio_api/upload", files=files).json()
    cache = uploaded.rsplit("/", 2)[0]
    for route in (
        "",
        "config",
        "gradio_api/info",
        "monitoring/summary",
        f"gradio_api/file={cache}",
    ):
        shown = httpx.get(address + route).text
        assert "xylophonist" not in shown
        assert uploaded.split("/")[-2] not in shown
    assert httpx.get(f"{address}monitoring").status_code == 403


def test_thirty_clients_beside_a_worksheet_get_what_a_lone_client_gets(address, solver):
    texts = [f"At {n} the ___ {'really ' * (n % 7)}barked.\nman / dog / old car" for n in range(30)]
    worksheet = [parse_question(f"Row {n} ___ long.\nis / are") for n in range(200)]
    together = threading.Barrier(len(texts))

    def ask(text):
        call = f"{address}gradio_api/call/solve"
        with httpx.Client(timeout=120) as visitor:
            together.wait(timeout=120)
            event = visitor.post(call, json={"data": [text, None, None]}).json()["event_id"]
            return json.loads(visitor.get(f"{call}/{event}").text.rsplit("data: ", 1)[1])[0]

    with ThreadPoolExecutor(len(texts) + 1) as pool:
        checked = pool.submit(lambda: list(solver.solve_many(worksheet, ["rnn-bi"])))
        crowd = list(pool.map(ask, texts))
    with serving(Solver(shipped_only=True)) as quiet:
        lone = connect(quiet)
        assert crowd == [lone.predict(text, api_name="/solve") for text in texts]
    assert len(checked.result()) == len(worksheet)


def test_a_full_queue_says_so(monkeypatch):
    solver, release = Solver(shipped_only=True), threading.Event()
    solve = solver.solve
    monkeypatch.setattr(solver, "solve", lambda *asked: release.wait(60) and solve(*asked))
    monkeypatch.setattr(shell, "WAITING_LIMIT", 2)
    with serving(solver) as address:
        call, body = f"{address}gradio_api/call/solve", {"data": [VAN, None, None]}
        replies = [httpx.post(call, json=body) for _ in range(shell.AT_ONCE + 3)]
        release.set()
    assert (replies[0].status_code, replies[-1].status_code) == (200, 503)
    assert "Queue is full" in replies[-1].text


def test_with_a_login_only_those_who_know_it_get_in(solver):
    with serving(solver, ["teacher:pass:word"]) as address:
        refused = httpx.post(f"{address}gradio_api/call/solve", json={"data": [VAN, None, None]})
        reply = connect(address, auth=("teacher", "pass:word")).predict(VAN, api_name="/solve")
    assert refused.status_code == 401
    assert reply["choices"] == ["man", "dog", "car"]


@pytest.fixture
def refusal(pytestconfig):
    def run(*options):
        command = [sys.executable, pytestconfig.rootpath / "app.py", "--offline", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        return done.stderr

    return run


def test_a_taken_port_gets_one_sentence_also_when_gradios_variable_names_it(refusal, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("GRADIO_SERVER_PORT", str(port))
        assert f"Cannot listen on port {port} of 127.0.0.1" in refusal()


def test_a_login_without_a_password_is_refused(refusal):
    assert "--auth teacher:secret" in refusal("--auth", "teacher")
