"""Opening, watching and changing a corpus from the app."""

import pytest

from litgap.app.web import fields, known_fields
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.storage.store import changes, editing, open_corpus
from tests.app.web.driving import markup_of, press, text_of, visit

PAIR = {"a": "mcp", "b": "toctou"}


def note_elsewhere(folder, note):
    with editing(folder) as editor:
        editor.save(annotate(editor.corpus, "mcp", "toctou", note, dismissed=True), "a change made elsewhere")


def notes(folder):
    return [(each.note, each.dismissed) for each in open_corpus(folder).field.gap_notes]


def second_line(change):
    def changed(text):
        first, second, rest = text.split("\n", 2)
        return "\n".join((first, change(first, second), rest))

    return changed


@pytest.mark.parametrize(
    ("file", "damage", "line"),
    [
        ("field.yaml", lambda text: "format: 1\nname: a: b\n", 2),
        ("field.yaml", lambda text: text.replace("format: 1", "format: 99"), 1),
        ("papers.jsonl", second_line(lambda first, second: second[:40]), 2),
        ("papers.jsonl", second_line(lambda first, second: second.replace('["isolation"]', '["<b>none</b>"]')), 2),
        ("papers.jsonl", second_line(lambda first, second: first), 2),
    ],
    ids=["bad YAML", "newer format", "cut line", "unknown category", "repeated id"],
)
def test_a_broken_corpus_shows_file_line_and_remedy_until_it_is_mended(copy, run, file, damage, line):
    sound = (copy / file).read_text(encoding="utf-8")
    (copy / file).write_text(damage(sound), encoding="utf-8")
    error = run("-C", copy, "gaps", code=1).stderr.strip()
    app = visit(copy)
    assert f"{copy / file}, line {line}" in text_of(app)
    assert text_of(app).partition("What to do")[2].partition("Nothing has been changed")[0].strip(" .") in error
    assert "What to do" in text_of(app)
    assert "<b>none" not in markup_of(app)
    (copy / file).write_text(sound, encoding="utf-8")
    assert "39 papers, 32 reference lists read" in text_of(app.run())


def test_a_change_from_the_command_line_is_noticed(copy, run):
    app = visit(copy)
    run("-C", copy, "remove", "2512.04367")
    assert "38 papers" in text_of(app.run())


def test_the_corpus_is_read_once_while_it_is_unchanged(copy):
    assert fields.read(copy) is fields.read(copy)
    before = fields.read(copy).study
    note_elsewhere(copy, "seen")
    assert fields.read(copy).study is not before


def test_a_gap_is_dismissed_only_with_a_reason_and_can_be_brought_back(copy):
    app = visit(copy, "pair", edit="1", **PAIR)
    app.checkbox[0].check()
    assert "A gap is dismissed with a reason" in text_of(press(app, "Save"))
    assert notes(copy) == []
    app.checkbox[0].check()
    app.text_area[0].set_value("Two names for one thing")
    assert "Dismissed because: Two names for one thing" in text_of(press(app, "Save"))
    assert notes(copy) == [("Two names for one thing", True)]
    assert "Two names for one thing" in text_of(visit(copy, "gaps", list="dismissed"))
    press(visit(copy, "pair", edit="1", **PAIR), "Remove the note")
    assert notes(copy) == []


@pytest.mark.parametrize("runs_between", [0, 2])
def test_a_stale_tab_never_overwrites_newer_work(copy, runs_between):
    app = visit(copy, "pair", edit="1", **PAIR)
    note_elsewhere(copy, "newer")
    for _ in range(runs_between):
        assert "changed elsewhere" in text_of(app.run())
    for _ in range(2):
        app.text_area[0].set_value("stale")
        assert "your change was not saved" in text_of(press(app, "Save"))
    assert notes(copy) == [("newer", True)]
    assert app.text_area[0].value == "stale", "what was typed is still there to copy"

    assert press(app, "Show the latest").text_area[0].value == "newer"
    app.text_area[0].set_value("newest")
    press(app, "Save")
    assert notes(copy) == [("newest", True)]


def test_undo_takes_back_only_the_change_that_the_tab_showed(copy):
    note_elsewhere(copy, "first")
    app = visit(copy, "pair", edit="1", **PAIR)
    note_elsewhere(copy, "second")
    assert "nothing was undone" in text_of(press(app, "Undo"))
    assert len(changes(copy)) == 2
    press(press(app, "Show the latest"), "Undo")
    assert notes(copy) == [("first", True)]


def test_the_bundled_corpus_is_changed_in_a_working_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = visit(None, "pair", edit="1", **PAIR)
    assert not app.text_area
    press(app, "Make a working copy").text_area[0].set_value("mine")
    press(app, "Save")
    assert notes(tmp_path / "litgap-copy") == [("mine", False)]
    assert notes(None) == []
    assert "field=litgap-copy" in markup_of(app)

    next_day = press(visit(None, "pair", edit="1", **PAIR), "Open your working copy")
    assert next_day.text_area[0].value == "mine"


def test_an_address_cannot_name_a_folder(copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    for name in (str(copy), copy.name, f"../{copy.parent.name}/{copy.name}"):
        shown = text_of(visit(None, field=name))
        assert "has not been opened" in shown
        assert "39 papers" not in shown


def test_two_folders_of_one_name_get_two_keys(tmp_path):
    first, second = tmp_path / "a" / "field", tmp_path / "b" / "field"
    assert [known_fields.admit(each) for each in (first, second, first)] == ["field", "field-2", "field"]
    assert known_fields.folder_of("field-2") == second.resolve()


def test_what_is_odd_but_readable_in_the_files_is_said_on_the_first_screen(copy):
    assert "about this corpus's files" not in text_of(visit(copy))
    (copy / "references.jsonl").unlink()
    assert "references.jsonl: The file is absent" in text_of(visit(copy))
