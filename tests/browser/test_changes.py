"""Nothing that a person does in a tab is lost, or done twice."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from litgap.corpus.storage.store import changes, create_corpus, open_corpus
from tests.browser.driving import app_command, button, follow, menu, running, settled
from tests.builders import cites, corpus_of, paper

PAPER = "2403.04960"


def test_a_note_outlasts_a_change_elsewhere_another_tab_and_a_refusal(page, show, copy, run):
    show(copy, f"/papers?paper={PAPER}&edit=1")
    note = page.get_by_role("textbox", name="Notes")
    note.fill("Typed, and not yet sent")
    run("-C", copy, "remove", "2512.04367")
    expect(page.get_by_text("The corpus was changed elsewhere")).to_be_visible()
    page.get_by_role("link", name="Facts", exact=True).click()

    year = page.get_by_role("textbox", name="Year", exact=True)
    year.fill("soon")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("'soon' is not a year")).to_be_in_viewport()
    expect(year).to_have_value("soon")

    page.get_by_role("link", name="Categories and notes").click()
    expect(note).to_have_value("Typed, and not yet sent")
    note.press("End")
    note.press_sequentially("!")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Map", exact=True).click()
    expect(page.get_by_text("38 papers, 32 reference lists")).to_be_visible()
    assert open_corpus(copy).paper(PAPER).notes == "Typed, and not yet sent!"


def test_a_double_click_undoes_one_step_which_can_be_redone(page, show, copy, run):
    for id in (PAPER, "2512.04367"):
        run("-C", copy, "remove", id)
    show(copy, "/advice")
    button(page, "Undo: remove").dblclick(delay=120)
    button(page, "Redo: remove")
    assert len(changes(copy)) == 1
    page.get_by_role("button", name="Redo: remove").press("Enter")
    expect(page.get_by_text("Redone: remove")).to_be_visible()
    assert len(open_corpus(copy).papers) == 37

    sound = (copy / "field.yaml").read_bytes()
    (copy / "field.yaml").write_bytes(b"format: 1\nname: a: b\n")
    expect(page.get_by_role("alert")).to_contain_text("field.yaml, line 2")
    (copy / "field.yaml").write_bytes(sound)
    expect(page.get_by_role("heading", name="Advice", exact=True)).to_be_visible()


def test_a_working_copy_is_made_once_and_is_there_after_a_restart(page, tmp_path):
    with running(app_command(), tmp_path / "home", cwd=tmp_path) as (_, url):
        page.goto(f"{url}/add")
        button(page, "Make a working copy").dblclick()
        expect(page.get_by_text("Files, in any format")).to_be_visible()
        bookmark = urlsplit(page.url)
        page.goto("about:blank")
    assert [each.name for each in tmp_path.glob("litgap-copy*")] == ["litgap-copy"]

    with running(app_command(), tmp_path / "home", cwd=tmp_path / "home") as (_, url):
        page.goto(f"{url}{bookmark.path}?{bookmark.query}")
        expect(page.get_by_text("Files, in any format")).to_be_visible()
        expect(page.locator("nav.lg summary")).to_have_text("litgap-copy")
        page.goto("about:blank")


def test_a_link_is_followed_while_a_popover_is_open(page, show):
    show(None, "/gaps?as-of=2026-03")
    for _ in range(2):
        page.get_by_role("button", name="Weights").click()
        page.get_by_test_id("stPopoverBody").get_by_role("slider").first.press("ArrowRight")
        expect(page.locator(".floating")).to_contain_text("weight")
        page.get_by_role("link", name="Back to the field's own").click()
        expect(page.locator(".floating")).to_be_hidden()
        settled(page)
        assert urlsplit(page.url).query == "field=bundled"
    page.get_by_role("button", name="Weights").click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_visible()
    menu(page, "Advice")
    expect(page.get_by_role("heading", name="Advice", exact=True)).to_be_visible()


def test_each_year_that_is_typed_for_the_backtest_is_run(page, show, tmp_path):
    papers = [paper(f"p{n}", "xyz"[n % 3], year=2000 + n // 3) for n in range(60)]
    create_corpus(tmp_path / "old", corpus_of(*papers, *(cites(f"p{n}", f"p{n - 3}") for n in range(3, 60))))
    show(tmp_path / "old", "/gaps?ask=backtest")
    for year in ("2010", "2014", "2012"):
        page.get_by_role("spinbutton", name="Hide everything after").fill(year)
        page.get_by_role("button", name="Run the backtest").click()
        expect(page).to_have_url(re.compile(f"until={year}"))
        settled(page)


def test_a_dismissal_can_be_undone_in_place_and_is_named_before_its_category_goes(page, show, copy):
    show(copy, "/pair?a=mcp&b=toctou&edit=1")
    page.get_by_role("textbox", name="Your note").fill("Two names for one thing")
    page.get_by_text("Dismiss this pair").click()
    page.get_by_role("button", name="Save").click()
    undo, toast = page.get_by_role("button", name="Undo: dismiss"), page.get_by_test_id("stToast")
    expect(undo).to_be_in_viewport()
    expect(toast).to_be_in_viewport(ratio=0.9)
    assert toast.bounding_box()["y"] > undo.bounding_box()["y"] + 100, "or it covers Undo"
    follow(page, "/gaps?list=dismissed&threshold=0.9")
    expect(page.locator("a.gap")).to_contain_text("Two names for one thing")
    follow(page, "/categories?category=toctou&part=remove")
    warning = page.locator(".st-key-category-remove .notice")
    expect(warning).to_contain_text("Two names for one thing")
    expect(warning).to_contain_text("“TOCTOU and MCP threats are studied apart” is no longer tested")


def test_a_correction_outlasts_adding_the_export_again(page, show, copy):
    stored = open_corpus(copy).paper(PAPER)
    show(copy, f"/papers?paper={PAPER}&edit=1&part=facts")
    page.get_by_role("textbox", name="Venue").fill("My own venue")
    page.get_by_role("button", name="Save").click()
    button(page, "Undo: edit")
    menu(page, "Add")
    export = f"@article{{k, title={{{stored.title}}}, eprint={{{PAPER}}}, journal={{Theirs}}, abstract={{New.}}}}"
    page.get_by_role("textbox", name="Or paste").fill(export)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("row", name="My own venue")).to_contain_text("yours stays")
    button(page, "Save the changes").click()
    button(page, "Undo: add")
    saved = open_corpus(copy).paper(PAPER)
    assert (saved.venue, saved.abstract) == ("My own venue", "New.")
