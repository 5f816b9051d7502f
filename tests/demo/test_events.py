"""While models load, a timer asks again and again. That must neither cancel nor empty the page."""

from types import SimpleNamespace

import gradio as gr
import pytest

from demo.solve.events import Events, Request
from demo.solve.examples import examples
from engine import Solver


@pytest.fixture
def events():
    with gr.Blocks():
        return Events(SimpleNamespace(solver=Solver(shipped_only=True)), controls=None)


@pytest.fixture
def asked():
    return Request(next(iter(examples().values())).view)


def test_a_cancelled_request_leaves_the_page_as_it_is(events, asked):
    asked.stop.set()
    assert list(events.show(asked, "en")) == [gr.skip()]


def test_the_timer_waits_for_the_cells_that_are_running(events, asked):
    showing = events.show(asked, "en")
    next(showing)
    assert events.request not in events.look_again({events.request: asked})
    assert not asked.stop.is_set()
    assert list(events.show(asked, "en")) == [gr.skip()]

    list(showing)
    assert events.look_again({events.request: asked})[events.request].view == asked.view
