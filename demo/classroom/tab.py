"""Classroom's components and events. Once a lesson starts, classroom.js drives it."""

from typing import Any

import gradio as gr

from demo.classroom.lesson import Lesson, deal
from demo.classroom.moves import Move, play
from demo.classroom.school import School
from demo.page import QUIET, Page, panel
from demo.topik import sets
from demo.topik.drawing import draw_count
from demo.topik.picker import Picker
from demo.topik.selection import COLUMNS, Selection
from demo.topik.widgets import REDRAW, chips, on_show
from engine.drawing import say, tag
from engine.messages import ClozeError, Language, Message

USUAL_LENGTH = 10
ALL = 0

INTRODUCTION = Message(
    "One question a screen. Count hands, reveal the key, and see whether the class beats the "
    "models. Learners need no phones.",
    "한 화면에 한 문항씩 보여 줍니다. 손 든 사람을 세고 정답을 공개한 뒤, 우리 반이 모델을 "
    "이기는지 보세요. 학습자는 휴대폰이 필요 없습니다.",
)
LENGTH = Message("Length", "문항 수")
LENGTHS = [*((str(n), n) for n in (5, USUAL_LENGTH, 20)), (Message("All", "전체"), ALL)]
ORDER = Message("Order", "순서")
ORDERS = [(Message("Shuffled", "섞어서"), "shuffled"), (Message("As listed", "차례대로"), "listed")]
PLANNED = Message("{count} of the {total} selected questions", "고른 {total}문항 중 {count}문항")
START = Message("Start the lesson", "수업 시작")


def build(page: Page) -> None:
    Tab(page).connect()


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.school = school = School(page.solver, page.line_up)

        def move(asked: dict) -> str:
            return play(school, Move.model_validate(asked))

        self.stage = panel(
            elem_id="stage",
            js_on_load="runLesson(element, props, server, watch)",
            server_functions=[move],
            ticket="",
            language="en",
        )
        with gr.Column(elem_id="lesson-setup"):
            self.introduction = panel()
            self.picker = Picker(page, list(COLUMNS))
            with gr.Row(elem_classes="picker-row"):
                self.length = chips(LENGTHS, USUAL_LENGTH, LENGTH)
                self.order = chips(ORDERS, "shuffled", ORDER)
            with gr.Row(elem_classes="buttons"):
                self.start = gr.Button(START, variant="primary")
                self.count = panel(elem_id="lesson-count")

    def connect(self) -> None:
        page, picker = self.page, self.picker
        picker.draw_on()
        taken = picker.on_open(page.for_class.change, lambda chosen: [chosen], page.for_class)
        taken.then(lambda: None, None, picker.source, **QUIET)
        picker.source.change(_usual_settings, picker.source, [self.length, self.order], **QUIET)
        gr.on(on_show(page), _speak, page.language, [self.stage, self.introduction], **REDRAW)
        gr.on(
            [*on_show(page), picker.selection.change, self.length.change],
            _describe,
            [picker.selection, self.length, page.language],
            [self.count, self.start],
            **REDRAW,
        )
        inputs = [self.length, self.order, page.language, *picker.inputs]
        self.start.click(self._start, inputs, [self.stage, self.count, picker.paste], **QUIET)

    def _start(self, length: int, order: str, language: Language, *controls: Any) -> dict:
        selection = self.picker.current(*controls)
        try:
            questions = deal(selection.questions, length or None, shuffle=order == "shuffled")
        except ClozeError as error:
            return {self.count: str(tag("p.fault", error.message.say(language), role="alert"))}
        ticket = self.school.open(Lesson(questions, selection.source.origin))
        # A paste holds its keys, so it leaves the page; its questions stay selected.
        pasted = "" if selection.source.origin == sets.PASTED else gr.skip()
        return {self.stage: gr.update(ticket=ticket), self.picker.paste: pasted}


def _usual_settings(source: str | None) -> tuple[int, str]:
    """Ten of the many samples; but all of a teacher's own choice, in its own order."""
    return (USUAL_LENGTH, "shuffled") if source == "samples" else (ALL, "listed")


def _speak(language: Language) -> tuple[dict, str]:
    return gr.update(language=language), str(tag("p.introduction", say(INTRODUCTION, language)))


def _describe(selection: Selection, length: int, language: Language) -> tuple[str, dict]:
    total = len(set(selection.questions))
    planned = say(PLANNED, language, count=min(length or total, total), total=total)
    drawn = tag("p.count", planned) if total else draw_count(selection, language)
    return str(drawn), gr.update(interactive=total > 0)
