"""The app on a phone, and by keyboard."""

import pytest
from playwright.sync_api import expect

from litgap.app.web.pages import PAGES
from litgap.corpus.storage.store import create_corpus
from tests.browser.driving import click_mark, follow, mark, settled
from tests.builders import corpus_of, paper

TOO_WIDE = "() => { const main = document.querySelector('.stMain'); return main.scrollWidth > main.clientWidth }"
OPENS = {
    "papers": "article h2",
    "claims": "[data-opens] h2",
    "root-causes": "[data-opens] h2",
    "categories": "h2.large",
}


@pytest.mark.slow
def test_every_page_fits_390_pixels_and_what_a_tap_opens_comes_into_view(page, show, copy):
    page.set_viewport_size({"width": 390, "height": 700})
    show(copy)
    assert page.get_by_role("textbox", name="Search the map").bounding_box()["width"] > 200
    drawn = page.locator(".stVegaLiteChart svg.marks").bounding_box()
    assert drawn["x"] + drawn["width"] <= 390, "or the legend is cut"
    click_mark(page, "Time-of-check", "2 papers")
    expect(page.locator(".panel h2").first).to_be_in_viewport()

    for each in PAGES[1:]:
        follow(page, f"/{each.name}?a=mcp&b=toctou")
        expect(page.locator(f".st-key-page-{each.name} h1")).to_be_attached()
        settled(page)
        assert not page.evaluate(TOO_WIDE), each.name
        if opens := OPENS.get(each.name):
            page.locator(".in-place a.row, a.choice").nth(2).click()
            expect(page.locator(opens).first).to_be_in_viewport()
        if each.name == "gaps":
            assert mark(page, "TOCTOU", "MCP threats").bounding_box()["width"] >= 14
            expect(page.get_by_text("Scroll sideways for the rest")).to_be_attached()
        if each.name == "root-causes":
            assert "…" not in page.locator(".stVegaLiteChart").first.text_content()


@pytest.mark.slow
def test_one_click_changes_the_edition_and_keeps_the_page(page, show):
    show(None, "/papers?category=mcp")
    expect(page.locator(".pager")).to_have_text("4 papers")
    page.get_by_role("link", name="2026 edition").click()
    expect(page.locator(".pager")).to_have_text("19 papers")
    expect(page.get_by_role("note")).to_contain_text("convenience sample")
    page.get_by_role("link", name="The survey's edition").click()
    expect(page.locator(".pager")).to_have_text("4 papers")
    expect(page.get_by_role("note")).to_be_hidden()


@pytest.mark.slow
def test_the_keyboard_keeps_its_place_in_a_list_of_pages(page, show, tmp_path):
    create_corpus(tmp_path / "many", corpus_of(*(paper(f"p{n}") for n in range(100))))
    show(tmp_path / "many", "/papers")
    page.get_by_role("link", name="Next").focus()
    for shown, focused in (("41 to 80", "Next"), ("81 to 100", "Previous")):
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown)).to_be_visible()
        expect(page.get_by_role("link", name=focused)).to_be_focused()
