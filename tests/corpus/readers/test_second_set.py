"""Each case of the second set, added to an empty corpus as a person would add it."""

import json

import pytest

from litgap.corpus.edits.adding import add_readings
from litgap.corpus.edits.gathering import read_things
from litgap.kg.resolver import resolve
from tests.builders import corpus_of
from tests.corpus.readers.samples import IMPORT_CASES, case, contents, read

CASES = IMPORT_CASES / "second-set"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_expected_result(name):
    gathered = read_things([str(CASES / name)])
    addition = add_readings(corpus_of(), gathered.readings)
    papers = addition.corpus.papers
    found = {
        "papers": len(papers),
        "titles": [paper.title for paper in papers],
        "years": [paper.year for paper in papers],
        "first_author_family": [paper.authors[0].family for paper in papers],
        "dois": [paper.doi for paper in papers],
        "citations": len(resolve(addition.corpus)),
        "must_warn": any(each.severity != "note" for each in (*gathered.findings, *addition.findings)),
    }
    assert found == {key: value for key, value in EXPECTED[name].items() if key != "why"}


@pytest.mark.parametrize("name", EXPECTED)
def test_adding_it_again_changes_nothing(name):
    readings = read_things([str(CASES / name)]).readings
    once = add_readings(corpus_of(), readings).corpus
    twice = add_readings(once, readings).corpus
    assert (twice.papers, twice.lists) == (once.papers, once.lists)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_name_makes_no_difference(name):
    data = case(f"second-set/{name}")
    assert contents(read(data, "export.txt")) == contents(read(data, name))
