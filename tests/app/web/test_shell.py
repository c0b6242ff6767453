"""Opening, watching and changing a corpus from the app."""

import pytest

from litgap.app.web import fields
from litgap.corpus.edits.gap_notes import annotate
from litgap.corpus.storage.store import changes, editing, open_corpus
from tests.app.web.driving import markup_of, press, text_of, visit

PAPER = "2403.04960"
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


def note_box(app):
    return next(each for each in app.text_area if each.label.startswith(("Your note", "Notes")))


def test_a_gap_is_dismissed_only_with_a_reason_and_can_be_brought_back(copy):
    app = visit(copy, "pair", edit="1", **PAIR)
    app.checkbox[0].check()
    assert "A gap is dismissed with a reason" in text_of(press(app, "Save"))
    assert notes(copy) == []
    note_box(app).set_value("Two names for one thing")
    assert "Two names for one thing" in text_of(press(app, "Save"))
    assert notes(copy) == [("Two names for one thing", True)]
    press(app, "Undo: dismiss")
    assert notes(copy) == []
    press(app, "Redo: dismiss")
    press(visit(copy, "pair", edit="1", **PAIR), "Remove the note")
    assert notes(copy) == []


@pytest.mark.parametrize("runs_between", [0, 2])
def test_a_note_is_saved_after_a_change_to_something_else(copy, run, runs_between):
    app = visit(copy, "papers", paper=PAPER, edit="1")
    note_box(app).set_value("mine")
    run("-C", copy, "edit", PAPER, "--category", "mcp")
    for _ in range(runs_between):
        app.run()
    press(app, "Save")
    assert (open_corpus(copy).paper(PAPER).notes, open_corpus(copy).paper(PAPER).categories) == ("mine", ("mcp",))


def test_newer_work_on_the_same_thing_is_shown_before_it_is_written_over(copy, run):
    app = visit(copy, "papers", paper=PAPER, edit="1")
    note_box(app).set_value("mine")
    run("-C", copy, "edit", PAPER, "--notes", "newer")
    assert "changed elsewhere to “newer”" in text_of(press(app, "Save"))
    assert (open_corpus(copy).paper(PAPER).notes, note_box(app).value) == ("newer", "mine")
    press(app, "Save")
    assert open_corpus(copy).paper(PAPER).notes == "mine"
    assert note_box(press(app, "Undo")).value == "newer"


def test_saving_nothing_is_no_step(copy):
    assert "nothing new to save" in text_of(press(visit(copy, "papers", paper=PAPER, edit="1"), "Save"))
    assert changes(copy) == []


def test_undo_takes_back_only_the_change_that_the_tab_showed(copy):
    note_elsewhere(copy, "first")
    app = visit(copy, "advice")
    note_elsewhere(copy, "second")
    assert "nothing was done" in text_of(press(app, "Undo"))
    assert len(changes(copy)) == 2
    press(app, "Undo")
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


def test_what_is_odd_but_readable_in_the_files_is_said_on_the_first_screen(copy):
    assert "about this corpus's files" not in text_of(visit(copy))
    (copy / "references.jsonl").unlink()
    assert "references.jsonl: The file is absent" in text_of(visit(copy))
