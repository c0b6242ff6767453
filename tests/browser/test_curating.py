"""Adding a paper, and starting a field, in Chromium against the real ``litgap app``."""

import csv
import io

import pytest
from playwright.sync_api import expect

from litgap.corpus.storage.store import open_corpus
from tests.browser.driving import button, mark, menu, settled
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
    button(page, label).click()


@pytest.mark.slow
def test_add_a_paper_and_watch_a_gap_close(page, show, bundled, copy):
    cited = next(paper for paper in bundled.papers if paper.categories == ("mcp",))
    show(copy, "/pair?a=mcp&b=toctou")
    expect(page.locator(".finding")).to_contain_text("4 of 10 chances were checked")
    menu(page, "Add")
    upload(page, "new.csv", ("Title", "Year", "References"), [(TITLE, 2026, f"10.48550/arXiv.{cited.arxiv}")])

    expect(page.get_by_text(TITLE)).to_be_visible()
    suggestion = page.locator(".stCheckbox").filter(has_text=bundled.category("toctou").title)
    expect(suggestion).to_contain_text("suggestion")
    expect(suggestion.get_by_role("checkbox")).not_to_be_checked()
    suggestion.locator("label").click()
    expect(suggestion.get_by_role("checkbox")).to_be_checked()
    assert len(open_corpus(copy).papers) == 39

    upload(page, "more.csv", ("Title", "Year"), [("An invented study of something else", 2026)])
    expect(page.get_by_text("2 records")).to_be_visible()
    page.get_by_role("link", name="Much-cited works").click()
    expect(page.get_by_text("Files, in any format")).to_be_hidden()
    page.go_back()
    expect(page.get_by_text("Still here: new.csv and more.csv")).to_be_visible()
    expect(suggestion.first.get_by_role("checkbox")).to_be_checked()
    page.get_by_role("radiogroup").last.get_by_text("Skip").click()
    press(page, "Add 1 paper")

    changes = page.locator(".changes")
    expect(changes).to_contain_text("Gap closed: MCP threats with TOCTOU. 1 citation now joins them.")
    changes.locator("a[href*='a=mcp&b=toctou']").click()
    expect(page.locator(".finding")).to_contain_text("linked")
    press(page, "Undo: add")
    expect(page.get_by_text("Undone: add")).to_be_visible()
    assert open_corpus(copy).papers == bundled.papers


@pytest.mark.slow
def test_from_the_first_screen_to_the_map_of_ones_own_field(page, show, shared_server):
    rows = [
        (f"Invented {topic} study {n}", 2010 + n, f"10.5555/{topic}{n}", words, topic, f"10.5555/{topic}{n - 1}")
        for topic, words in TOPICS.items()
        for n in range(1, 9)
    ]
    show()
    page.get_by_role("link", name="Start your own field").click()
    page.get_by_role("textbox", name="The field's name").fill("Fire and ice")
    button(page, "Create it, and add papers").dblclick()

    upload(page, "export.csv", ("Title", "Year", "DOI", "Abstract", "Author Keywords", "References"), rows)
    expect(page.get_by_role("row", name="Invented coral study 3")).to_contain_text("complete")
    press(page, "Add 24 papers")
    expect(page.locator(".changes")).to_contain_text("21 new citations")
    page.get_by_role("link", name="Next: make categories").click()

    expect(page.get_by_text("The categories cover all 24 papers and all 21 citations")).to_be_visible()
    press(page, "Keep 3 categories, and see the map")
    expect(page.get_by_role("heading", name="Fire and ice")).to_be_visible()
    expect(mark(page, "coral", "8 papers")).to_be_attached()
    [folder] = shared_server[1].glob("fire-and-ice*")
    titles = [each.title for each in open_corpus(folder).field.categories]
    assert [sum(topic in title for title in titles) for topic in TOPICS] == [1, 1, 1]
