"""The HTML report, opened from a file with the network off."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from litgap.analysis.study import Study
from litgap.app.reports.formats import make_report
from tests.app.charts.reading import ODD_NAMES, odd_field
from tests.browser.driving import PATIENCE


def written(study, folder):
    (folder / "field.html").write_bytes(make_report(study).data)
    return (folder / "field.html").as_uri()


@pytest.fixture(scope="module")
def url(bundled, tmp_path_factory):
    return written(Study.of(bundled), tmp_path_factory.mktemp("report"))


@pytest.fixture
def opened(browser):
    """The test fails if the page asks for anything, or reports an error."""

    @contextmanager
    def opened(url, width=1440, **options):
        faults = []
        with browser.new_context(viewport={"width": width, "height": 900}, offline=True, **options) as context:
            context.set_default_timeout(PATIENCE)
            page = context.new_page()
            page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
            page.on("pageerror", faults.append)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            page.goto(url)
            yield page
        assert faults == []

    return opened


def click_mark(page, figure, *words):
    labelled = "".join(f'[aria-label*="{word}"]' for word in words)
    page.locator(f"#{figure}.alive .live [role=graphics-symbol]{labelled}").last.click(force=True)


def expect_view(page, words):
    expect(page.locator("#panel h3")).to_contain_text(words)


def test_charts_lead_to_pairs_and_papers_and_each_view_has_an_address(opened, url):
    with opened(url) as page:
        expect(page.locator("figure.alive")).to_have_count(3)
        click_mark(page, "heatmap", "MCP threats", "TOCTOU")
        expect(page.locator("#panel")).to_contain_text("4 of 10 chances were checked")
        assert page.url == f"{url}#pair=mcp&with=toctou"
        page.locator("#panel table").get_by_role("link", name="Mind the Gap").click()
        expect_view(page, "Mind the Gap")
        page.reload()
        expect_view(page, "Mind the Gap")
        page.go_back()
        expect_view(page, "MCP-specific threats")
        click_mark(page, "map", "Isolation", "5 papers")
        expect(page.locator("#panel [data-papers] > li")).to_have_count(5)
        click_mark(page, "matrix", "Access control", "2026")
        expect(page.locator("#panel [data-papers] > li")).to_have_count(4)
        page.goto(f"{url}#paper=absent")
        expect_view(page, "Nothing here has this address")


def test_the_keyboard_reaches_a_paper_and_a_charts_marks(opened, url):
    with opened(url) as page:
        expect(page.locator("#search")).to_be_visible()
        for _ in range(4):
            page.keyboard.press("Tab")
        page.keyboard.type("isolategpt WU")
        expect_view(page, "isolategpt WU: 1")
        for key in ("Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#panel")).to_contain_text("Cited by")
        page.keyboard.press("Escape")
        expect(page.locator("#search")).to_be_focused()
        page.locator("#heatmap").get_by_role("link", name="choose from a list").press("Enter")
        expect(page.locator("#panel .picks a[href]")).to_have_count(136)


def test_a_phone_shows_what_a_tap_opens(opened, url):
    with opened(url, 390, has_touch=True) as page:
        expect(page.locator("figure.alive")).to_have_count(3)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 390
        assert page.locator("#search").bounding_box()["width"] > 120
        page.locator("#leads ~ table a").first.tap()
        expect(page.locator("#panel h3")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Close").tap()
        expect(page.locator("#panel")).to_be_hidden()


def test_it_reads_without_script_and_prints_with_or_without(opened, url):
    for scripted in (False, True):
        with opened(f"{url}#category=mcp", java_script_enabled=scripted) as page:
            if scripted:
                expect(page.locator("figure.alive")).to_have_count(3)
                page.emulate_media(media="print")
            expect(page.locator(".drawing svg:visible")).to_have_count(3)
            expect(page.locator("#leads")).to_be_visible()
            expect(page.locator("#bar:visible, #panel:visible, .live:visible")).to_have_count(0)


def test_a_persons_text_stays_text(opened, tmp_path):
    with opened(written(odd_field(), tmp_path)) as page:
        page.locator("#map").get_by_role("link", name="choose from a list").click()
        page.locator("#panel").get_by_role("link", name=ODD_NAMES[0], exact=True).click()
        expect(page.locator("#panel h3")).to_have_text(ODD_NAMES[0])
        page.locator("#search").fill("<b>x</b>")
        expect_view(page, "<b>x</b>: 2")
        page.locator("#map.alive .live [role=graphics-symbol][aria-label*='<b>x']").last.hover(force=True)
        expect(page.locator("#vg-tooltip-element")).to_contain_text("<b>x</b>")
        expect(page.locator("b", has_text="x")).to_have_count(0)
