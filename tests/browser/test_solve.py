"""The Solve tab in Chromium, on the shipped LSTMs."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

OPENING = "The ____ barked at the van."


def solved(page):
    expect(page.locator("#tokens .cz-decided")).to_be_visible()
    return page


def cell(page, model, strategy):
    return page.locator(f'#ranking [data-model="{model}"][data-strategy="{strategy}"]')


def toggle(page, *names):
    for name in names:
        page.locator("#choosing label:visible").get_by_text(name, exact=True).click()


def ask(page, sentence, choices=None):
    if choices is not None:
        page.locator("#choices textarea").fill(choices)
    page.locator("#sentence textarea").fill(sentence)
    page.locator("#sentence textarea").press("Enter")


def pick_example(page, title):
    page.locator("#example input").click()
    page.get_by_role("option", name=title).click()


def expect_on_screen(page, *selectors):
    assert page.evaluate("scrollY") == 0
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_lecturer_shows_why_full_beats_blank(visit):
    page = solved(visit())
    expect_on_screen(page, "#sentence", "#choices", "#ranking .cz-answer", "#ranking .cz-grid")
    title, totals = page.locator("#tokens .cz-title b"), page.locator("#tokens .cz-total b")

    pick_example(page, "Two blanks")
    expect(page.locator("#reading mark")).to_have_count(2)
    pick_example(page, "The clue comes after the blank")
    expect(page.locator("#reading .cz-sentence")).to_have_text(OPENING)

    # The LSTM alone, under blank: it is wrong, and the clue is grey.
    toggle(page, "rnn-bi", "combined", "full")
    expect(page.locator("#ranking .cz-cell")).to_have_count(1)
    expect(page.locator("#ranking .cz-answer")).to_contain_text("The key is “dog”")
    expect(page.locator("#tokens tr.picked .uncounted")).to_have_text(
        ["The", "barked", "at", "the", "van", "."]
    )
    expect(page.locator("#tokens")).to_contain_text("the lowest sum wins")
    before = totals.all_inner_texts()

    # Old results go with the first keystroke, and the new ones are exactly the same.
    page.locator("#sentence textarea").fill(OPENING.replace("barked", "honked"))
    expect(page.get_by_text("The text has changed")).to_be_visible()
    expect(page.locator("#ranking .cz-answer")).to_be_hidden()
    expect(page.locator("#tokens .cz-tokens")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("#tokens").get_by_text("honked").first).to_be_visible()
    assert totals.all_inner_texts() == before

    # full flips the ranking, because of "barked".
    ask(page, OPENING)
    toggle(page, "full")
    expect(title).to_have_text("rnn-uni · full")
    expect(cell(page, "rnn-uni", "blank").locator(".cz-pick")).to_contain_text("✗")
    expect(cell(page, "rnn-uni", "full").locator(".cz-pick")).to_contain_text("dog✓")
    expect(page.locator("#tokens .cz-decided")).to_contain_text("What decided it: “barked”")
    expect(page.locator("#tokens .cz-blank .cz-chip > span")).to_have_text(["man", "dog", "car"])
    clues = page.locator("#tokens tbody td:nth-of-type(3)").all()
    assert len({clue.bounding_box()["x"] for clue in clues}) == 1
    expect_on_screen(page, "#tokens .cz-decided")
    expect(page.locator("#chart .scatterlayer .trace")).to_have_count(3)

    # Each strategy is defined, and a second model is not offered as comparable.
    toggle(page, "partial", "rnn-masked")
    expect(title).to_have_text("rnn-masked · partial")
    expect(page.locator("#glossary b")).to_have_text(["blank:", "full:", "partial:"])
    expect(page.locator("#tokens")).to_contain_text("within one model only")

    # A student's sentence, with words that no model knows.
    ask(page, "We fed the ___ at noon.", "qzxqzx / xqzxqz")
    expect(page.locator("#ranking .cz-caveat")).to_contain_text("qzxqzx, xqzxqz")
    expect(page.locator("#ranking .cz-answer")).to_contain_text("A tie")

    # The address restores all of it for another visitor.
    page.locator("#token-view").get_by_text("Difference").click()
    expect(page).to_have_url(re.compile("view=difference"))
    other = solved(visit("#" + page.url.split("#")[1]))
    expect(other.locator("#choices textarea")).to_have_value("qzxqzx / xqzxqz")
    for part in ("#ranking", "#tokens"):
        assert other.locator(part).inner_text() == page.locator(part).inner_text()


def test_input_and_ranking_fit_at_125_percent_zoom(visit):
    page = solved(visit(viewport={"width": 1024, "height": 576}))
    expect_on_screen(page, "#sentence", "#choices", "#ranking .cz-answer", "#ranking .cz-grid")


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = solved(visit(viewport={"width": 390, "height": 800}))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect_on_screen(page, "#sentence", "#ranking .cz-answer")


def test_the_keyboard_reaches_models_and_cells(visit):
    page = solved(visit())
    page.locator("#models-en").get_by_label("rnn-masked").press("Space")
    cell(page, "rnn-masked", "blank").wait_for()
    cell(page, "rnn-bi", "blank").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#tokens .cz-title b")).to_have_text("rnn-bi · full")
    expect(cell(page, "rnn-bi", "full")).to_be_focused()


def test_a_pasted_korean_question_gets_korean_models_and_a_korean_page_survives_a_refresh(visit):
    page = solved(visit())
    ask(page, "오늘은 ( ) 좋다.\n① 날씨가 ② 의자를\n정답: ①")
    expect(cell(page, "rnn-bi-ko", "full")).to_be_visible()
    expect(page.locator("#choices textarea")).to_have_value("")
    page.locator("#language").get_by_text("한국어").click()
    expect(page.locator("#reading")).to_contain_text("한국어 · 선택지 2개 · 정답 ①")
    page.reload()
    expect(page.locator("#reading")).to_contain_text("한국어 · 선택지 2개 · 정답 ①")
    expect(page.get_by_role("button", name="링크 복사")).to_be_visible()
    expect(page.locator("#models-en")).to_be_hidden()


def test_bad_input_is_explained_and_kept_and_no_choices_bring_suggestions(visit):
    page = solved(visit())
    ask(page, "The dog barked.")
    expect(page.locator("#ranking [role=alert]")).to_contain_text("blank")
    expect(page.locator("#sentence textarea")).to_have_value("The dog barked.")
    expect(page.locator("#detail")).to_be_hidden()
    ask(page, "She drank a glass of ___.", "")
    expect(page.locator("#ranking .suggestions")).to_contain_text("water")


def test_text_stays_text_and_nothing_comes_from_other_sites(visit, server):
    page = solved(visit())
    typed = "Use <b> or {{x}} for ___ & ${y}."
    ask(page, typed, "<i>it</i> | bold")
    expect(page.locator("#reading .cz-sentence")).to_have_text(typed.replace("___", "____"))
    expect(page.locator("#chart .legendtext")).to_have_text(["<i>it</i>", "bold"])
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [url for url in loaded if not url.startswith(server)] == []


def test_a_link_cannot_name_a_model_and_visitors_do_not_share_a_question(visit):
    page = solved(visit("#text=Owls+___+at+night.&choices=hunt/vote&model=someone/model"))
    expect(page.locator("#ranking tbody th b")).to_have_text(["rnn-uni", "rnn-bi"])
    assert "Owls" not in solved(visit()).content()


def test_a_refresh_keeps_the_tab_and_only_solve_keeps_a_question_in_the_address(visit):
    page = solved(visit())
    page.get_by_role("tab", name="Results").click()
    expect(page).to_have_url(re.compile("tab=results[^#]*$"))
    page.reload()
    expect(page.get_by_role("tab", name="Results")).to_have_attribute("aria-selected", "true")
    page.get_by_role("tab", name="Solve").click()
    expect(page).to_have_url(re.compile("tab=solve.*#.*barked"))
