"""The counts by matrices and sorted dates, against the definition applied to every pair of papers."""

import random
from itertools import combinations, permutations

import pytest

from litgap.analysis.evidence.directions import pair_evidence
from litgap.analysis.gaps.pairs import pair_of
from litgap.analysis.study import Study
from litgap.corpus.errors import BadValueError
from litgap.corpus.field import Category
from litgap.corpus.identity.versions import unread_version
from litgap.corpus.model import Correction
from tests.builders import cites, corpus_of, paper

DATES = [None, "2019", "2020", "2020-03", "2020-03-01", "2020-03-20", "2020-07", "2021-01-05"]


def random_corpus(seed):
    chance = random.Random(seed)
    ids = [f"p{number}" for number in range(12)]
    papers = [
        paper(id, *chance.sample("abcd", chance.randint(0, 3)), year=None, date=chance.choice(DATES)) for id in ids
    ]
    lists = [
        cites(id, *chance.sample(ids, 2), date=chance.choice(DATES), status=chance.choice(["complete", "partial"]))
        for id in ids
        for _ in range(chance.randint(0, 2))
    ]
    return corpus_of(*papers, *lists, categories=tuple(map(Category, "abcd")))


def no_later(when, than):
    shared = min(len(when or ""), len(than or ""))
    return (when or "")[:shared] <= (than or "")[:shared]


def by_definition(corpus, pairs):
    citations = possible = checked = 0
    for citing, cited in pairs:
        lists = corpus.lists_of(citing.id)
        dates = [each.date or citing.date for each in lists] or [citing.date]
        complete = [each.date or citing.date for each in lists if each.status == "complete"]
        cites_it = any(entry.doi == cited.doi for each in lists for entry in each.entries)
        newest = max(dates, key=lambda date: (date or "9") + "~")
        citations += cites_it
        possible += cites_it or any(no_later(cited.date, date) for date in dates)
        checked += (cites_it and newest in complete) or any(no_later(cited.date, date) for date in complete)
    return citations, possible, checked


@pytest.mark.parametrize("seed", range(25))
def test_counts_follow_the_definition(seed):
    corpus = random_corpus(seed)
    study = Study.of(corpus)
    for a, b in combinations("abcd", 2):
        forward = {(p.id, q.id) for p, q in permutations(corpus.papers, 2) if a in p.categories and b in q.categories}
        backward = {(q, p) for p, q in forward}
        expected = [
            by_definition(corpus, [map(corpus.paper, ids) for ids in pairs])
            for pairs in (forward | backward, forward, backward)
        ]
        evidence = pair_evidence(study, b, a)
        sides = [(len(side.citations), side.possible, side.checked) for side in (evidence.forward, evidence.backward)]
        assert [(evidence.pair.citations, evidence.pair.possible, evidence.pair.checked), *sides] == expected


def status(*parts, **options):
    pair = pair_of(Study.of(corpus_of(*parts), **options), "a", "b")
    return pair.status, pair.checked, pair.possible


OLD, NEW = paper("old", "a", year=2010), paper("new", "b", year=2020)


def test_a_paper_is_not_blamed_for_what_came_after_it():
    assert status(OLD, NEW, cites("new")) == ("silent", 1, 1)
    assert status(OLD, NEW, cites("old")) == ("unchecked", 0, 1)


def test_a_later_version_had_more_chances():
    assert status(OLD, NEW, cites("old", date="2021")) == ("partly-checked", 1, 2)


def test_a_partial_list_shows_a_citation_but_never_a_silence():
    assert status(OLD, NEW, cites("new", status="partial")) == ("unchecked", 0, 1)
    assert status(OLD, NEW, cites("new", "old", status="partial"))[0] == "linked"


def test_as_of_hides_later_papers_and_later_versions():
    parts = OLD, NEW, cites("new", "old", date="2023")
    assert status(*parts, as_of="2023")[0] == "linked"
    assert status(*parts, as_of="2022") == ("unchecked", 0, 1)
    assert status(*parts, as_of="2019-12-31") == ("unchecked", 0, 0)


def test_as_of_drops_a_correction_about_a_later_paper():
    early = paper("old", "a", year=2010, corrections=(Correction("new"),))
    assert len(Study.of(corpus_of(early, NEW), as_of="2015").citations) == 0


@pytest.mark.parametrize("options", [{"as_of": "01/02/2020"}, {"threshold": 2}, {"treshold": 0.5}])
def test_bad_settings_are_refused(options):
    with pytest.raises(BadValueError):
        Study.of(corpus_of(OLD), **options)


def test_a_newer_version_stops_being_unread_once_it_is_read():
    first = cites("p", version="v1", newer_version="v3")
    assert unread_version([first, cites("p", version="v2")]) == "v3"
    assert unread_version([first, cites("p", version="v4")]) is None
