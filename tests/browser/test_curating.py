"""Adding a paper, and starting a field, in Chromium against the real ``litgap app``."""

import csv
import io

from playwright.sync_api import expect

from litgap.corpus.storage.store import open_corpus
from tests.browser.driving import mark, menu, settled
from tests.topics import TOPICS

TITLE = "An invented study of time-of-check to time-of-use races <img src=x onerror=alert(1)>"


def upload(page, name, header, rows):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([header, *rows])
    expect(page.get_by_text("Files, in any format")).to_be_visible()
    settled(page)
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": sheet.getvalue().encode()}
    )


def press(page, label):
    button = page.get_by_role("button", name=label)
    expect(button).to_be_enabled()
    settled(page)
    button.click()


def test_add_a_paper_and_watch_a_gap_close(page, serve, bundled, tmp_path):
    cited = next(paper for paper in bundled.papers if paper.categories == ("mcp",))
    page.goto(f"{serve()}/pair?a=mcp&b=toctou")
    expect(page.locator(".finding")).to_contain_text("4 of 10 chances were checked")
    menu(page, "Add")
    press(page, "Make a working copy")
    upload(page, "new.csv", ("Title", "Year", "References"), [(TITLE, 2026, f"10.48550/arXiv.{cited.arxiv}")])

    expect(page.get_by_text(TITLE)).to_be_visible()
    suggestion = page.locator(".stCheckbox").filter(has_text=bundled.category("toctou").title)
    expect(suggestion).to_contain_text("suggestion")
    expect(suggestion.get_by_role("checkbox")).not_to_be_checked()
    suggestion.locator("label").click()
    expect(suggestion.get_by_role("checkbox")).to_be_checked()
    assert len(open_corpus(tmp_path / "litgap-copy").papers) == 39
    press(page, "Add 1 paper")

    changes = page.locator(".changes")
    expect(changes).to_contain_text("Gap closed: MCP threats with TOCTOU. 1 citation now joins them.")
    changes.locator("a[href*='a=mcp&b=toctou']").click()
    expect(page.locator(".finding")).to_contain_text("linked")
    menu(page, "Add")
    press(page, "Undo: add new.csv")
    expect(page.get_by_text("Undone: add new.csv")).to_be_visible()
    assert open_corpus(tmp_path / "litgap-copy").papers == bundled.papers


def test_from_the_first_screen_to_the_map_of_ones_own_field(page, serve, tmp_path):
    rows = [
        (f"Invented {topic} study {n}", 2010 + n, f"10.5555/{topic}{n}", words, topic, f"10.5555/{topic}{n - 1}")
        for topic, words in TOPICS.items()
        for n in range(1, 9)
    ]
    page.goto(serve())
    page.get_by_role("link", name="Start your own field").click()
    page.get_by_role("textbox", name="The field's name").fill("Fire and ice")
    press(page, "Create it, and add papers")

    upload(page, "export.csv", ("Title", "Year", "DOI", "Abstract", "Author Keywords", "References"), rows)
    expect(page.get_by_role("row", name="Invented coral study 3")).to_contain_text("complete")
    press(page, "Add 24 papers")
    expect(page.locator(".changes")).to_contain_text("21 new citations")
    page.get_by_role("link", name="Next: make categories").click()

    expect(page.get_by_text("The categories cover all 24 papers and all 21 citations")).to_be_visible()
    press(page, "Keep 3 categories, and see the map")
    expect(page.get_by_role("heading", name="Fire and ice")).to_be_visible()
    expect(mark(page, "coral", "8 papers")).to_be_attached()
    assert {each.title for each in open_corpus(tmp_path / "fire-and-ice").field.categories} == set(TOPICS)
