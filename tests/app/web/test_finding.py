"""Finding and screening in the app, against a synthetic literature."""

import pytest

from litgap.corpus.edits.screening_records import waiting
from litgap.corpus.edits.settings import describe_field
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from tests.app.web.driving import press, text_of, visit
from tests.builders import cites, corpus_of, paper
from tests.world import world  # noqa: F401 - a fixture


@pytest.fixture
def published(request):
    published = request.getfixturevalue("world")
    for number in range(1, 5):
        published.publish(number, f"Invented study {number}")
    published.publish(5, "Water voles in winter", "vole burrow", cites=[1, 3])
    published.publish(6, "Vole, a programming language", "vole compiler", cites=[99])
    return published


@pytest.fixture
def folder(tmp_path, published):
    papers = [paper(str(n), "north" if n < 3 else "south", abstract="burrow meadow") for n in range(1, 5)]
    create_corpus(tmp_path / "field", corpus_of(*papers, *(cites(each.id, "far") for each in papers)))
    return tmp_path / "field"


def typed(app, label, text):
    return next(each for each in app.text_input if each.label == label).set_value(text).run()


def counted(folder):
    return press(typed(visit(folder, "find"), "Query", "vole"), "Count the papers")


def test_a_search_shows_its_cost_before_it_fetches(folder):
    app = counted(folder)
    assert "11 of OpenAlex's free daily credits" in text_of(app)
    assert open_corpus(folder).searches == ()
    assert "6 records: 2 new candidates, 4 found before." in text_of(press(app, "Fetch them"))
    assert "Sent as (ti:vole OR abs:vole)" in text_of(visit(folder, "find", tab="saved"))


def test_what_was_fetched_outlives_a_change_made_meanwhile(folder, published):
    def rename(_):
        with editing(folder) as editor:
            editor.save(describe_field(editor.corpus, name="Renamed", scope=""), "rename")

    app = counted(folder)
    published.trouble = rename
    press(app, "Fetch them")
    assert (open_corpus(folder).field.name, len(waiting(open_corpus(folder)))) == ("Renamed", 2)


def test_a_spent_budget_is_shown_until_an_update_has_gone_on(folder, published):
    app = counted(folder)
    published.credits = 1
    assert "after midnight UTC" in text_of(press(app, "Fetch them"))
    assert "Cut short" in text_of(visit(folder, "find"))
    published.credits = 1000
    press(press(visit(folder, "find", tab="saved"), "Update"), "Fetch them")
    assert "Cut short" not in text_of(visit(folder, "find"))


def test_screening_ends_with_what_has_changed(folder):
    press(counted(folder), "Fetch them")
    app = visit(folder, "screen")
    assert "Water voles in winter" in text_of(app)
    press(press(press(app, "Include"), "off topic"), "What has changed")
    assert "2 new citations" in text_of(app)
    assert [(each.candidate, each.reason) for each in open_corpus(folder).decisions] == [
        ("10.5555/5", None),
        ("10.5555/6", "off topic"),
    ]


def test_a_pairs_test_becomes_one_of_its_checks(folder):
    app = press(press(visit(folder, "pair", a="north", b="south"), "Test it against the world"), "Fetch them")
    assert "1 outside work found to cite both sides" in text_of(app)
    assert "Water voles in winter" in text_of(visit(folder, "pair", a="north", b="south"))


def test_a_topic_on_the_start_page_makes_a_field(published, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    press(press(typed(visit(None, "new-field"), "The topic", "vole"), "Count the papers"), "Make the field")
    corpus = open_corpus(tmp_path / "vole")
    assert (len(corpus.papers), len(corpus.lists), corpus.searches[0].complete) == (2, 2, True)
