"""The app on a phone, and by keyboard."""

from playwright.sync_api import expect

from litgap.app.web.pages import PAGES
from litgap.corpus.storage.store import create_corpus
from tests.browser.driving import click_mark, follow, settled
from tests.builders import corpus_of, paper

TOO_WIDE = "() => { const main = document.querySelector('.stMain'); return main.scrollWidth > main.clientWidth }"


def test_every_page_fits_390_pixels_and_what_a_tap_opens_comes_into_view(page, show, copy):
    page.set_viewport_size({"width": 390, "height": 700})
    show(copy)
    assert page.get_by_role("textbox", name="Search the map").bounding_box()["width"] > 200
    click_mark(page, "Time-of-check", "2 papers")
    expect(page.locator(".panel h2").first).to_be_in_viewport()

    for each in PAGES[1:]:
        follow(page, f"/{each.name}?a=mcp&b=toctou")
        expect(page.locator(f".st-key-page-{each.name} h1")).to_be_attached()
        settled(page)
        assert not page.evaluate(TOO_WIDE), each.name
        if opens := {"papers": "article h2", "claims": "[data-opens] h2"}.get(each.name):
            page.locator(".in-place a.row, a.choice").nth(2).click()
            expect(page.locator(opens).first).to_be_in_viewport()


def test_the_keyboard_keeps_its_place_in_a_list_of_pages(page, show, tmp_path):
    create_corpus(tmp_path / "many", corpus_of(*(paper(f"p{n}") for n in range(100))))
    show(tmp_path / "many", "/papers")
    page.get_by_role("link", name="Next").focus()
    for shown, focused in (("41 to 80", "Next"), ("81 to 100", "Previous")):
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown)).to_be_visible()
        expect(page.get_by_role("link", name=focused)).to_be_focused()
