"""A teacher checks a 40-question worksheet. The models' opinions are dictated, the rest is real."""

import csv
import io
import socket

import openpyxl
import pytest
from playwright.sync_api import expect

from demo.server import launch
from demo.shell import build_page
from engine import read_questions
from tests.engine.worksheet.scripted import ScriptedSolver

pytestmark = pytest.mark.browser

HEADER = ["문제", "보기1", "보기2", "보기3", "정답", "단원"]
SOUND = [
    [f"Dog number {n} ___.", "votes", "barks", "drives", key, "pets"]
    for n, key in enumerate(["B", "2", "②", "barks"] * 8)
]
ODD = [
    ["The old train moves slowly and ___.", "-ing", "barks", "=1+1", "B", "sums"],  # row 34
    ["I drink <b>hot</b> ___.", "tea", "sand", "coffee", "A", "food"],
    ["She ate an ___.", "egg", "desk", "ox", "A", "food"],
    ["신문을 ___.", "자요", "읽어요", "입어요", "①", "읽기"],  # row 37
    ["Birds ___.", "vote", "drive", "fly", "", "pets"],
    ["Fish ____.", "vote", "swim", "drive", "E", "pets"],  # row 39
    ["The cat slept.", "cat", "car", "pen", "A", "pets"],
    ["Lambs ___.", "vote", "swim", "drive", "B", "pets"],
]
TABLE = [HEADER, *SOUND, *ODD]


@pytest.fixture(scope="module")
def solver():
    return ScriptedSolver(["barks", "tea", "coffee", "egg", "읽어요", "fly", "swim"])


@pytest.fixture(scope="module")
def server(solver):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    blocks = build_page(solver, offline=True)
    yield launch(blocks, host="127.0.0.1", port=port, logins=[])
    blocks.close()


def open_tab(visit):
    page = visit("?tab=worksheet")
    expect(page.locator(".ws-guide")).to_be_visible()
    return page


def as_text(table, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def upload(page, table):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload XLSX or CSV")
    data = as_text(table).encode("cp949")
    chooser.value.set_files({"name": "unit 3.csv", "mimeType": "text/csv", "buffer": data})


def paste(page, text):
    page.locator("#sheet-source textarea").fill(text)
    press(page, "Read the paste")


def card(page, number):
    return page.locator(".ws-card", has=page.get_by_text(f"row {number}", exact=True))


def download(page, folder, name):
    press(page, name)
    expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
    with page.expect_download() as started:
        page.locator(".ws-download a").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_worksheet_is_read_checked_corrected_and_exported(visit, solver, tmp_path):
    page = open_tab(visit)
    summary, places = page.locator("#sheet-summary"), page.locator(".ws-card h3")
    expect(page.locator(".ws-guide")).to_contain_text("no other visitor sees it")

    upload(page, TABLE)
    expect(summary).to_contain_text("40 read, 38 ready, 2 need attention")
    expect(summary).to_contain_text("the key in “정답”")
    expect(places.first).to_have_text("row 39")
    expect(card(page, 40)).to_contain_text("The cat slept.")
    for number in (2, 3, 4, 5):
        expect(card(page, number).locator("li:has(.cz-key)")).to_contain_text("barks")

    press(page, "Check the sheet")
    expect(summary).to_contain_text("Checked 32 of 38")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Not checked yet 6")).to_be_visible()
    solver.go_on.set()
    press(page, "Check the rest")
    expect(places.first).to_have_text("row 37")
    assert places.all_text_contents()[:6] == [f"row {n}" for n in (37, 35, 36, 39, 40, 38)]
    expect(card(page, 37)).to_contain_text("Your key is ① “자요”, but the models clearly prefer ②")
    expect(card(page, 37)).to_contain_text("신문을 읽어요.")
    expect(card(page, 35)).to_contain_text("I drink <b>hot</b> coffee.")
    expect(card(page, 36)).to_contain_text("B “desk” is ruled out by “an” alone.")
    expect(card(page, 38)).to_contain_text("The models propose C “fly”.")
    expect(card(page, 38).locator(".cz-key")).to_have_count(0)
    expect(page.locator("#sheet-list")).to_contain_text("No flag does not mean correct")

    press(card(page, 35), "Fine as it is")
    press(card(page, 37), "Make ② the key")
    expect(card(page, 37)).to_contain_text("No flag")
    press(card(page, 37), "Undo")
    expect(card(page, 37)).to_contain_text("Possible wrong key")
    press(card(page, 37), "Make ② the key")
    expect(card(page, 37)).to_contain_text("No flag")
    press(card(page, 36), "Edit")
    page.get_by_label("Choice B").fill("egg")
    press(card(page, 36), "Save")
    expect(card(page, 36).get_by_role("alert")).to_contain_text("egg")
    page.get_by_label("Choice B").fill("inkpot")
    page.keyboard.press("Enter")
    expect(card(page, 36)).to_contain_text("No flag")
    press(card(page, 39), "Edit")
    page.get_by_label("B is the key").check()
    press(card(page, 39), "Save")
    expect(summary).to_contain_text("40 read, 39 ready, 1 needs attention")
    expect(card(page, 39)).to_contain_text("No flag")

    workbook = download(page, tmp_path, "Excel with flags")
    tab = openpyxl.load_workbook(workbook).active
    rows = [[cell or "" for cell in cells] for cells in tab.iter_rows(values_only=True)]
    expected = [list(cells) for cells in TABLE]
    expected[35][2], expected[36][4], expected[38][4] = "inkpot", "②", "B"
    assert [cells[:6] for cells in rows] == expected
    assert (rows[34][6], rows[37][8], tab["D34"].data_type) == ("Fine as it is", "C “fly”", "s")

    quiz = download(page, tmp_path, "GIFT")
    expect(page.locator(".ws-download li b")).to_have_text(["row 38", "row 40"])
    assert list(read_questions(quiz)) == [
        q for q in read_questions(workbook) if q.answer is not None
    ]
    assert "inkpot" in download(page, tmp_path, "Student copy").read_text(encoding="utf-8")

    press(card(page, 37), "Open in Solve")
    expect(page.locator("#sentence textarea")).to_have_value("신문을 ____.")


def test_visitors_keep_their_own_sheets_and_languages(visit):
    first, second = open_tab(visit), open_tab(visit)
    paste(first, as_text(TABLE[:4], "\t"))
    expect(first.locator("#sheet-summary")).to_contain_text("3 read, 3 ready")
    second.get_by_text("한국어", exact=True).click()
    expect(second.locator(".ws-guide")).to_contain_text("다른 방문자")
    expect(second.locator(".ws-card")).to_have_count(0)
    press(second, "예시로 해 보기")
    expect(second.locator("#sheet-summary")).to_contain_text(
        "20개 읽음, 18개 준비됨, 2개 확인 필요"
    )
    press(first, "Check the sheet")
    expect(first.get_by_role("button", name="No flag 3")).to_be_visible()
    expect(second.locator("#sheet-list")).not_to_contain_text("Dog number")


def test_corrections_survive_another_sheet_and_a_slip_on_refresh(visit):
    page = open_tab(visit)
    paste(page, as_text([HEADER, ODD[3]], "\t"))
    press(page, "Check the sheet")
    press(page, "Make ② the key")
    expect(card(page, 2)).to_contain_text("Corrected")
    page.get_by_text("Upload or paste a worksheet").click()
    press(page, "Try the sample")
    press(page, "Back to your corrections in “Pasted text”")
    expect(card(page, 2).locator("li:has(.cz-key)")).to_contain_text("읽어요")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    expect(card(page, 2)).to_contain_text("Corrected")


def test_a_long_sheet_comes_a_page_at_a_time_and_survives_a_bad_paste(visit):
    page = open_tab(visit)
    upload(page, [HEADER, *[[f"Dog {n} ___.", *SOUND[0][1:]] for n in range(3000)]])
    expect(page.locator(".ws-card")).to_have_count(25)
    press(page, "Next")
    expect(page.locator(".ws-card h3").first).to_have_text("row 27")
    page.get_by_text("Upload or paste a worksheet").click()
    paste(page, " ")
    expect(page.locator("#sheet-fault")).to_contain_text("No questions were found")
    expect(page.locator("#sheet-summary")).to_contain_text("3,000 read, 3,000 ready")
