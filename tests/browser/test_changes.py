"""An open tab while the corpus changes."""

from playwright.sync_api import expect

from litgap.corpus.storage.store import open_corpus
from tests.browser.driving import menu, settled


def test_a_working_copy_survives_a_reload_and_follows_the_command_line(page, serve, run, tmp_path):
    folder = tmp_path / "litgap-copy"
    page.goto(f"{serve()}/pair?a=mcp&b=toctou")
    page.get_by_role("button", name="Annotate or dismiss").click()
    page.get_by_role("button", name="Make a working copy").click()
    note = page.get_by_role("textbox", name="Your note")
    note.fill("Typed in a tab that is about to be stale")
    settled(page)

    run("-C", folder, "remove", "2512.04367")
    expect(page.get_by_text("The corpus was changed elsewhere")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("your change was not saved")).to_be_visible()
    expect(note).to_have_value("Typed in a tab that is about to be stale")
    assert open_corpus(folder).field.gap_notes == ()

    menu(page, "Map")
    expect(page.get_by_text("38 papers, ")).to_be_visible()
    page.reload()
    expect(page.get_by_text("38 papers, ")).to_be_visible()

    sound = (folder / "field.yaml").read_bytes()
    (folder / "field.yaml").write_bytes(b"format: 1\nname: a: b\n")
    expect(page.get_by_role("alert")).to_contain_text("field.yaml, line 2")
    (folder / "field.yaml").write_bytes(sound)
    run("-C", folder, "undo")
    expect(page.get_by_text("39 papers, ")).to_be_visible()
