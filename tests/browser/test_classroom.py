"""A Korean teacher's lesson on a projector, from the filters to the printed page."""

import re

import pytest
from playwright.sync_api import expect

from demo.topik.sets import samples

pytestmark = pytest.mark.browser

DIALOGUES = [
    question
    for question in samples().questions
    if {"level": "1", "type": "long-multi"}.items() <= question.details.items()
]
PASTE = (
    "1. She ate a(n) ___ <b>today</b>.\nA. pear\nB. apple\nAnswer: B\n\n"
    "2. No gap here.\nA. one\nB. two\nAnswer: A\n\n"
    "3. Fish ___ in the sea.\nA. swim\nB. vote\nAnswer: A"
)

# Keeps the text of every answer from the app. Playwright cannot read streams that stay open.
RECORDER = """
const send = fetch;
window.received = [];
window.fetch = async (...request) => {
  const response = await send(...request);
  const index = received.push("") - 1;
  const record = new WritableStream({ write: (text) => void (received[index] += text) });
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(record).catch(() => {});
  return response;
};
"""


def everything_received(page):
    return page.content() + "".join(page.evaluate("received"))


def clue_to(question):
    """Plain words of the translation, which travels with the key and survives any escaping."""
    return max(re.findall("[A-Za-z ]+", question.details["translation"]), key=len).strip()


def assert_secret(question, page):
    assert clue_to(question) not in everything_received(page)
    expect(page.locator("#stage").locator(".key, .is-key, .picks, mark, [title]")).to_have_count(0)


def choose(page, *labels):
    for label in labels:
        page.locator("#lesson-setup label", has_text=label).first.click()


def counts(page):
    return [box.input_value() for box in page.locator("#stage input").all()]


def fits_the_screen(page):
    return page.locator("#stage .votes").evaluate("e => e.getBoundingClientRect().bottom <= 720")


def test_a_topik_lesson_from_start_to_finish(visit):
    first, second, third = DIALOGUES[:3]
    page = visit("?tab=classroom", locale="ko-KR")
    expect(page).to_have_url(re.compile("tab=classroom&lang=ko"))
    page.add_init_script(RECORDER)
    page.reload()
    stage, position = page.locator("#stage"), page.locator("#stage .position")

    # Korean labels, the source, counts, and a way back from an empty selection.
    expect(page.locator("#lesson-setup")).to_contain_text("공식 기출문제가 아닙니다")
    choose(page, "쓰기")
    page.locator("#lesson-setup").get_by_placeholder("문항 검색").fill("zzz")
    expect(page.get_by_role("button", name="수업 시작")).to_be_disabled()
    page.get_by_role("button", name="조건 지우기").click()
    expect(page.locator("#lesson-count")).to_have_text("고른 128문항 중 10문항")
    choose(page, "TOPIK I (64)", f"긴 대화 ({len(DIALOGUES)})", "차례대로")
    page.get_by_role("button", name="수업 시작").click()

    # The exam's layout, in large type, with the answer nowhere.
    expect(position).to_have_text("1 / 10")
    passage = stage.locator(".passage")
    assert [line[:2] for line in passage.inner_text().splitlines()] == ["가:", "나:"] * 2
    expect(passage).to_have_css("word-break", "keep-all")
    assert passage.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 26
    expect(stage.locator(".class-vote .label")).to_have_text(list("①②③④"))
    assert_secret(first, page)

    # Hands for a wrong choice, typed quickly and corrected; then the clicker.
    hands = ["1", "1", "1", "1"]
    hands[first.answer - 1] = "22"
    stage.locator("input").first.click()
    page.keyboard.type("9\n9\n9\n9\n")
    stage.locator("input").first.click()
    for count in hands:
        page.keyboard.type(count)
        page.keyboard.press("Tab")
    page.keyboard.press("PageDown")
    expect(stage.locator(".key")).to_contain_text(first.choices[first.answer])
    assert passage.inner_text() == first.filled[first.answer]
    expect(stage.locator(".picks .pick")).to_have_count(3)
    assert counts(page) == hands and fits_the_screen(page)
    record = "".join(page.evaluate("received"))
    assert clue_to(first) in record and "process_completed" in record  # it would show a leak

    # The next answer is hidden again. A key press speaks for the class.
    page.keyboard.press("PageDown")
    expect(position).to_have_text("2 / 10")
    assert counts(page) == [""] * 4
    assert_secret(second, page)
    page.keyboard.press(str(second.answer + 1))
    page.keyboard.press("Space")
    expect(stage.locator(".score").first).to_have_text("우리 반 1 / 2")

    # Another class has its own lesson, and a refresh loses nothing of this one.
    other = visit("?tab=classroom&lang=en")
    other.get_by_role("button", name="Start the lesson").click()
    other.get_by_role("button", name="Next").click()
    expect(other.locator("#stage .score").first).to_have_text("Class 0 / 0")
    page.get_by_role("button", name="다음").click()
    expect(position).to_have_text("3 / 10")
    page.reload()
    expect(position).to_have_text("3 / 10")
    assert_secret(third, page)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("PageUp")
    expect(position).to_have_text("1 / 10")
    assert counts(page) == hands

    # The end: class against models, and the one missed question on paper.
    page.get_by_role("button", name="수업 끝내기").click()
    expect(stage.locator(".final .score")).to_have_text(["우리 반 1 / 2", re.compile("모델 . / 2")])
    printout = page.frame_locator("#stage iframe").locator("body")
    expect(printout).to_contain_text(first.text.splitlines()[0])
    expect(printout).not_to_contain_text(second.text.splitlines()[0])
    printout.evaluate("() => { window.print = () => document.body.append('sent to the printer') }")
    page.get_by_role("button", name="틀린 문항 인쇄").click()
    expect(printout).to_contain_text("sent to the printer")
    page.get_by_role("button", name="새 수업").click()
    expect(page.locator("#lesson-setup")).to_be_visible()


def test_pasted_english_questions_make_a_lesson(visit):
    page = visit("?tab=classroom&lang=en")
    choose(page, "My own")
    box = page.locator("#lesson-setup textarea")
    box.fill(PASTE)
    page.get_by_role("button", name="Read the paste").click()
    expect(page.locator("#lesson-setup .fault")).to_contain_text("Left out")
    page.get_by_role("button", name="Start the lesson").click()
    expect(page.locator("#stage .position")).to_have_text("1 / 2")
    expect(box).to_have_value("")

    page.get_by_role("button", name="B apple").click()
    page.keyboard.down("Space")
    page.keyboard.down("Space")  # held down
    expect(page.locator("#stage .passage")).to_have_text("She ate an apple <b>today</b>.")
    page.locator("#language").get_by_text("한국어").click()
    expect(page.locator("#stage .key")).to_have_text("✓ 정답 B apple")
    expect(page.locator("#stage .score").first).to_have_text("우리 반 1 / 1")


def test_a_move_that_does_not_arrive_is_said_so(visit):
    page = visit("?tab=classroom&lang=en")
    page.get_by_role("button", name="Start the lesson").click()
    expect(page.locator("#stage .position")).to_have_text("1 / 10")
    page.route("**/component_server/**", lambda route: route.abort(), times=1)
    page.keyboard.press("Space")
    expect(page.locator("#stage .lost")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator("#stage .key")).to_be_visible()
    expect(page.locator("#stage .lost")).to_be_hidden()
