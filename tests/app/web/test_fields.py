"""The app's list of fields, and the addresses that name them."""

import os
from pathlib import Path

import pytest

from litgap.app.web import known_fields
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.app.web.driving import markup_of, parameters_of, press, text_of, visit
from tests.builders import corpus_of, paper


@pytest.fixture
def own(tmp_path):
    create_corpus(tmp_path / "reefs", corpus_of(paper("p"), name="Invented reefs", caveat="Only <b>one</b> paper."))
    return tmp_path / "reefs"


def open_folder(text):
    app = visit(None, "new-field")
    next(each for each in app.text_input if each.label == "Its folder").set_value(text)
    return press(app, "Open the folder")


def test_an_address_cannot_name_a_folder(own, monkeypatch):
    monkeypatch.chdir(own.parent)
    for name in (str(own), own.name, f"../{own.parent.name}/{own.name}"):
        shown = text_of(visit(None, field=name))
        assert "has not been opened" in shown
        assert "Invented reefs" not in shown


@pytest.mark.parametrize("written", ["{}", ' "{}" ', "{}/field.yaml"])
def test_a_folder_that_was_opened_is_listed_and_the_app_comes_back_to_it(own, written):
    assert parameters_of(open_folder(written.format(own)))["field"] == ["reefs"]
    restarted = visit(None)
    assert "Invented reefs" in text_of(restarted)
    assert 'href="/papers?field=reefs"' in markup_of(restarted)


def test_an_address_with_no_field_keeps_its_meaning(own):
    open_folder(str(own))
    app = visit(None, "papers", paper="2403.04960")
    assert "IsolateGPT" in text_of(app)
    assert 'href="/?field=reefs"' in markup_of(app)


@pytest.mark.parametrize(("text", "problem"), [("", "No folder"), ("{}/none", "no such folder"), ("{}", "not a field")])
def test_a_wrong_folder_is_refused_and_not_listed(tmp_path, text, problem):
    assert problem in text_of(open_folder(text.format(tmp_path)))
    assert known_fields.folders() == known_fields.BUNDLED


def test_namesakes_get_two_keys_and_a_field_that_was_moved_keeps_its_own(own, tmp_path):
    second = tmp_path / "other" / "reefs"
    second.mkdir(parents=True)
    assert [known_fields.admit(each) for each in (own, second, own)] == ["reefs", "reefs-2", "reefs"]
    known_fields.note_opened("reefs")
    (tmp_path / "moved").mkdir()
    moved = own.rename(tmp_path / "moved" / "reefs")
    assert known_fields.last() == "bundled"
    assert "no such folder" in text_of(visit(None, field="reefs"))
    assert known_fields.admit(moved) == "reefs"


@pytest.mark.parametrize("damage", [lambda file: file.write_text("{", encoding="utf-8"), Path.mkdir])
def test_a_list_that_cannot_be_read_or_written_stops_nothing(own, damage):
    damage(Path(os.environ["LITGAP_HOME"], "fields.json"))
    assert known_fields.folder_of(known_fields.admit(own)) == own


@pytest.mark.parametrize("page", ["map", "papers", "add", "export"])
def test_a_fields_caveat_is_on_every_page(own, page):
    assert "Only <b>one</b> paper." in text_of(visit(own, page))


def test_the_editions_are_one_click_apart_and_each_has_its_working_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'href="/add?field=bundled-2026"' in markup_of(visit(None, "add"))
    app = visit(None, "add", field="bundled-2026")
    assert "convenience sample" in text_of(app)
    press(app, "Make a working copy")
    assert len(open_corpus(tmp_path / "litgap-copy-2026").papers) == 228
