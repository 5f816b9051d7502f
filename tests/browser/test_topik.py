"""Browsing the samples, and the Results tab."""

import re

import pytest
from playwright.sync_api import expect

from engine.evaluation.records import read_results

pytestmark = pytest.mark.browser

# One question with both keys, so that any model gets exactly one of the two wrong.
SHEET = "문제,보기1,보기2,정답,영역\n물을 ( ).,마신다,읽는다,1,어휘\n물을 ( ).,마신다,읽는다,2,읽기"


def test_a_sample_is_found_scored_and_handed_on(visit):
    page = visit("?tab=topik&lang=en")
    tab = page.locator("#topik")
    tab.get_by_text("TOPIK II (64)").click()
    tab.get_by_placeholder("Search the questions").fill("도토리")
    expect(page.locator("#topik-list .count")).to_have_text("1 of 128 questions")
    expect(page.locator("#topik-question")).to_contain_text("다람쥐는")
    expect(tab.locator(".key")).to_have_count(0)

    tab.get_by_role("button", name="Show the key").click()
    expect(tab.locator(".key")).to_contain_text("숲을 가꾸는")
    tab.locator("button[data-model=rnn-bi-ko]").click()
    expect(tab.locator(".cz-tokens .cz-title")).to_contain_text("rnn-bi-ko")

    tab.get_by_role("button", name="Teach these").click()
    expect(page.locator("#lesson-count")).to_have_text("1 of the 1 selected questions")
    page.get_by_role("button", name="Start the lesson").click()
    expect(page.locator("#stage .passage")).to_contain_text("다람쥐는")
    expect(tab.locator(".key, .cz-key")).to_have_count(0)


def test_a_teachers_file_is_scored_filtered_and_charted(visit):
    page = visit("?tab=topik&lang=ko")
    tab = page.locator("#topik")
    tab.get_by_text("내 문항").click()
    with page.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="파일 열기").click()
    chooser.value.set_files(
        {"name": "반.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp949")}
    )
    expect(tab.get_by_text("어휘 (1)")).to_be_visible()

    tab.get_by_text("모델이 틀림").click()
    expect(tab.locator(".listing li")).to_have_text([re.compile("물을")])
    tab.get_by_role("button", name="그래프 보기").click()
    expect(page.locator("#topik-chart .legend")).to_contain_text("combined")

    tab.get_by_role("button", name="‘풀기’에서 열기").click()
    expect(page.locator("#sentence textarea")).to_have_value(re.compile("물을"))


def test_the_results_tab_shows_the_results_file(visit):
    page = visit("?tab=results&lang=en")
    rows = [record for record in read_results() if record.set == "msr-test"]
    if rows:
        expect(page.locator("#results-table tbody tr")).to_have_count(len(rows))
        expect(page.locator("#results-accuracy .bars .point")).to_have_count(len(rows))
    else:
        expect(page.locator("#results-notice")).to_contain_text("No results")
