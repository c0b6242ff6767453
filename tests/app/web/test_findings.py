"""Findings lead the map, the list and a pair's page."""

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.app.web.driving import markup_of, text_of, visit


@pytest.fixture
def planted(tmp_path):
    create_corpus(tmp_path, draw(Recipe(planted=1 / 8, references=8), 0))
    return tmp_path


def test_a_firm_pair_comes_first_and_its_page_tells_the_story_in_order(planted):
    for page in ("map", "gaps"):
        first = markup_of(visit(planted, page)).split('class="row gap')[1]
        assert "a=c00&amp;b=c01" in first
        assert 'class="tag firm"' in first
    shown = text_of(visit(planted, "pair", a="c01", b="c00"))
    story = ("Firm:", "How sure is it?", "What was tried against it", "Halves.", "should read", "What would settle it")
    places = [shown.index(part) for part in story]
    assert places == sorted(places)


def test_the_survey_is_credited_with_its_own_papers_only(tmp_path):
    create_corpus(tmp_path, open_corpus(edition="2026"))
    assert "39 papers and the categories from Mohammadreza Rashidi" in text_of(visit(tmp_path))


def test_a_pair_with_some_citations_can_be_dismissed(planted):
    app = visit(planted, "pair", a="c00", b="c01", edit="1")
    app.text_area[0].set_value("One word, two meanings")
    app.checkbox[0].check()
    next(each for each in app.button if each.label == "Save").click().run()
    assert [note.dismissed for note in open_corpus(planted).field.gap_notes] == [True]
    assert "One word, two meanings" in text_of(visit(planted, "gaps", list="dismissed"))
    assert 'class="tag firm"' not in markup_of(visit(planted, "map"))
