"""The null model, against sums over every pair of papers and against corpora from an independent sampler."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.calibration import Recipe, draw, false_alarms, power
from litgap.analysis.gaps.pairs import all_pairs, pair_of, under_cited
from litgap.analysis.stats.null_model import null_model
from litgap.analysis.study import Study
from tests.builders import cites, corpus_of, paper

SMALL = Recipe(papers=200, categories=8)


def scaled_to_margins(study):
    """Papers by papers, by iterative proportional fitting on the pairs that the dates allow."""
    timeline, links, size = study.timeline, study.citations, len(study.corpus.papers)
    made, got = (np.bincount(side, minlength=size) for side in (links.citing, links.cited))
    rates = ((timeline.public <= timeline.written[:, None]) & ~np.eye(size, dtype=bool)).astype(float)
    for _ in range(500):
        rates *= (made / np.maximum(rates.sum(axis=1), 1e-300))[:, None]
        rates *= got / np.maximum(rates.sum(axis=0), 1e-300)
    return rates


@pytest.mark.parametrize("seed", range(3))
def test_expected_citations_are_the_sum_over_pairs_of_papers_each_counted_once(seed):
    study = Study.of(draw(Recipe(papers=90, categories=4, overlap=0.7), seed))
    rates, inside = scaled_to_margins(study), study.membership.toarray() > 0
    for pair in all_pairs(study):
        joins = np.outer(inside[:, study.columns[pair.a]], inside[:, study.columns[pair.b]])
        assert pair.shared_papers > 1
        assert pair.expected == pytest.approx(rates[joins | joins.T].sum(), rel=0.002)


def test_two_citing_papers_and_two_cited_ones_mix_evenly():
    papers = [paper("a", "A"), paper("b", "B"), paper("c", "C", year=2010), paper("d", "D", year=2010)]
    study = Study.of(corpus_of(*papers, cites("a", "c"), cites("b", "d")))
    expected = {pair.a + pair.b: pair.expected for pair in all_pairs(study)}
    assert expected == {"AC": 0.5, "AD": 0.5, "BC": 0.5, "BD": 0.5, "AB": 0, "CD": 0}


def test_nothing_is_expected_against_the_dates_or_of_an_unread_list():
    papers = [paper("old", "Old", year=2000), paper("mid", "Mid", year=2005), paper("unread", "Unread", year=2020)]
    papers += [paper("new", "New", year=2010), paper("last", "Last", year=2015)]
    study = Study.of(corpus_of(*papers, cites("mid", "old"), cites("last", "new")))
    assert pair_of(study, "Mid", "Old").expected == 1
    for a, b in [("Mid", "New"), ("Unread", "Old"), ("Last", "Old")]:
        pair = pair_of(study, a, b)
        assert (pair.expected, pair.p_value, pair.q_value, pair.verdict) == (0, None, None, "untestable")


def test_a_citation_against_the_dates_is_counted_but_not_expected():
    study = Study.of(corpus_of(paper("a", "A", year=2000), paper("b", "B"), cites("a", "b")))
    assert (pair_of(study, "A", "B").citations, pair_of(study, "A", "B").expected) == (1, 0)


def test_a_long_chain_of_papers_that_each_cite_the_last_stays_finite_and_errs_low():
    papers = [paper(f"p{n}", "AB"[n % 2], "C", year=500 + n) for n in range(1500)]
    model = null_model(Study.of(corpus_of(*papers, *(cites(f"p{n}", f"p{n - 1}") for n in range(1, 1500)))))
    assert model.expected[0, 2] == pytest.approx(1499, rel=0.1)
    assert 0.9 * 1499 < model.one_way[2, 2] <= 1499


def test_the_order_of_papers_does_not_matter():
    corpus = draw(replace(SMALL, overlap=0.5, clump=0.3), 0)
    first, second = (null_model(Study.of(each)) for each in (corpus, corpus.replace(papers=corpus.papers[::-1])))
    assert first.expected == pytest.approx(second.expected, abs=1e-5)
    assert first.clumping == pytest.approx(second.clumping, abs=1e-5)


@pytest.mark.parametrize("overlap", [0, 0.5])
def test_at_most_one_pair_in_twenty_is_significant_where_nothing_is_there(overlap):
    found = false_alarms(replace(SMALL, papers=150, overlap=overlap), range(6))
    assert found.pairs > 120
    assert found.significant <= 0.05
    assert found.clumping < 1.1


def test_clumping_is_measured_and_keeps_false_alarms_down():
    found = false_alarms(Recipe(clump=0.5), range(4))
    assert found.clumping > 1.5
    assert found.significant <= 0.05 < found.as_poisson


def test_a_planted_gap_is_found():
    assert power(replace(SMALL, planted=0), range(5))[0] == 1


def test_a_pair_that_kept_a_fifth_of_its_citations_is_the_only_under_cited_one():
    study = Study.of(draw(Recipe(planted=0.2), 1))
    assert [(pair.a, pair.b, pair.gap, pair.marks) for pair in under_cited(study)] == [
        ("c00", "c01", False, ("under-cited",))
    ]


def test_an_unlike_pair_is_not_listed_as_under_cited():
    study = Study.of(draw(Recipe(planted=0.2), 1), weights={"R0": 0})
    assert pair_of(study, "c00", "c01").verdict == "fewer"
    assert under_cited(study) == ()
