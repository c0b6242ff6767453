"""What a visitor does, in Chromium, against the real ``litgap app``."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.driving import app_command, click_mark, downloaded, menu, running, settled


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with running(app_command(), cwd=tmp_path_factory.mktemp("visitor")) as (_, address):
        yield address


def test_from_the_map_to_a_heatmap_cell_its_evidence_and_its_report(page, url):
    page.goto(url)
    expect(page.get_by_text("39 papers, 32 reference lists read, 81 citations")).to_be_visible()
    settled(page)
    page.evaluate("window.neverReloaded = true")
    menu(page, "Findings")
    expect(page.get_by_role("heading", name="Findings", exact=True)).to_be_visible()
    click_mark(page, "TOCTOU", "MCP threats")

    expect(page.locator(".finding")).to_contain_text("4 of 10 chances were checked")
    expect(page).to_have_url(f"{url}/pair?a=mcp&b=toctou")
    expect(page.get_by_role("row", name="Mind the Gap")).to_contain_text("list missing")
    expect(page.get_by_role("heading", name="What lies between them")).to_be_visible()
    report = downloaded(page, "Report on this pair").decode()
    assert "4 of 10 chances were checked" in report
    assert "<svg" in report

    page.go_back()
    expect(page).to_have_url(f"{url}/gaps")
    page.get_by_role("link", name="depend on the settings?").click()
    expect(page.locator(".stVegaLiteChart svg.marks")).to_have_count(2)
    assert page.evaluate("window.neverReloaded")


@pytest.mark.slow
def test_from_the_map_to_a_paper(page, url):
    page.goto(url)
    panel = page.locator(".panel")
    for _ in range(2):  # a category that was closed can be opened again
        click_mark(page, "Time-of-check", "2 papers")
        expect(panel).to_contain_text("Checked only once")
        panel.get_by_role("link", name="Close").click()
        expect(page.get_by_role("heading", name="27 leads")).to_be_visible()

    page.get_by_role("radio", name="Root causes").click()
    expect(page.get_by_text("Click a root cause")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("radio", name="Categories")).to_be_checked()
    page.get_by_role("radio", name="Papers").click()
    expect(page.get_by_text("Click a paper")).to_be_visible()
    click_mark(page, "IsolateGPT: An Execution")
    panel.get_by_role("link", name="Open this paper").click()
    paper = page.locator("article")
    expect(paper).to_contain_text("Cited by 7 papers")
    expect(paper).to_contain_text("model-written")
    expect(paper.get_by_text("arXiv", exact=True)).to_have_attribute("href", "https://arxiv.org/abs/2403.04960")

    paper.get_by_role("link", name="Taming Various Privilege Escalation").click()
    expect(page).to_have_url(f"{url}/papers?paper=2601.11893")
    page.reload()
    expect(paper.get_by_role("heading", level=2)).to_contain_text("Taming Various Privilege Escalation")


@pytest.mark.slow
def test_choose_gaps_and_download_a_report(page, url):
    page.goto(f"{url}/export")
    for number, name in enumerate(("Delegation and MCP threats", "Access control and Provenance"), 1):
        settled(page)
        page.get_by_role("combobox", name="Which gaps").fill(name)
        page.get_by_role("option", name=name).click()
        expect(page.locator("a.gap")).to_have_count(number)
    page.keyboard.press("Escape")

    report = ZipFile(BytesIO(downloaded(page, "Markdown"))).read("report.md").decode()
    assert "8 of 8 chances were checked" in report
    assert "6 of 7 chances were checked" in report
    assert "4 of 10 chances were checked" not in report
    assert len(json.loads(downloaded(page, "CSL-JSON"))) == 39
