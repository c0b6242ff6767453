"""Expected citations, against sums over every pair of papers and against corpora from an independent sampler."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from benchmarks.calibration import LIKED, Recipe, draw
from litgap.analysis.gaps.chances import membership_of
from litgap.analysis.gaps.pairs import all_pairs, pair_of, under_cited
from litgap.analysis.stats import sample
from litgap.analysis.stats.null_model import category_rates, null_model, pair_left_in, without_group
from litgap.analysis.stats.rates import Rates
from litgap.analysis.study import Study
from tests.builders import cites, corpus_of, paper

SMALL = Recipe(papers=200, categories=8)


def scaled_to_margins(study):
    """Papers by papers, by iterative proportional fitting on the pairs that the dates allow and no category holds."""
    timeline, links, inside = study.timeline, study.citations, study.membership.toarray()
    rates = ((timeline.public <= timeline.written[:, None]) & (inside @ inside.T == 0)).astype(float)
    found = np.zeros_like(rates)
    found[links.citing, links.cited] = rates[links.citing, links.cited]
    for _ in range(500):
        rates *= (found.sum(axis=1) / np.maximum(rates.sum(axis=1), 1e-300))[:, None]
        rates *= found.sum(axis=0) / np.maximum(rates.sum(axis=0), 1e-300)
    return inside.T @ (rates + rates.T) @ inside


def fitted(study):
    return pair_left_in(category_rates(study, likeness=False), study.membership)


@pytest.mark.parametrize("seed", range(3))
def test_the_fit_keeps_each_papers_citations_with_other_categories(seed):
    study = Study.of(draw(Recipe(papers=60, categories=4, references=3, liking=(3, 3)), seed))
    assert fitted(study) == pytest.approx(scaled_to_margins(study), rel=0.02)


def test_a_sample_of_the_pairs_of_papers_gives_what_all_of_them_give(monkeypatch):
    corpus = draw(Recipe(categories=6, overlap=0.3, half_life=3), 0)
    whole = Study.of(corpus)
    expected = fitted(whole)
    monkeypatch.setattr(sample, "_FEWEST", 0)
    monkeypatch.setattr(sample, "_PER_CITATION", 15)
    sampled = Study.of(corpus)
    assert fitted(sampled) == pytest.approx(expected, rel=0.08)
    assert len(sample.paper_pairs(sampled).citing) < len(sample.paper_pairs(whole).citing) / 3


def test_two_citing_papers_and_two_cited_ones_mix_evenly():
    papers = [paper("a", "A"), paper("b", "B"), paper("c", "C", year=2010), paper("d", "D", year=2010)]
    study = Study.of(corpus_of(*papers, cites("a", "c"), cites("b", "d")))
    assert fitted(study).tolist() == [[0, 0, 0.5, 0.5], [0, 0, 0.5, 0.5], [0.5, 0.5, 0, 0], [0.5, 0.5, 0, 0]]


def test_nothing_is_expected_against_the_dates_or_of_an_unread_list():
    papers = [paper("old", "Old", year=2000), paper("mid", "Mid", year=2005), paper("unread", "Unread", year=2020)]
    papers += [paper("new", "New", year=2010), paper("last", "Last", year=2015)]
    study = Study.of(corpus_of(*papers, cites("mid", "old"), cites("last", "new")))
    assert pair_of(study, "Mid", "Old").expected > 0
    for a, b in [("Mid", "New"), ("Unread", "Old")]:
        pair = pair_of(study, a, b)
        assert (pair.expected, pair.p_value, pair.q_value, pair.verdict) == (0, None, None, "untestable")


def test_a_citation_against_the_dates_is_counted_but_not_expected():
    others = [paper("c", "C"), paper("d", "D")]
    study = Study.of(corpus_of(paper("a", "A", year=2000), paper("b", "B"), *others, cites("a", "b")))
    assert (pair_of(study, "A", "B").citations, pair_of(study, "A", "B").expected) == (1, 0)


def test_a_long_chain_of_papers_that_each_cite_the_last_stays_finite():
    papers = [paper(f"p{n}", "ABCD"[n % 4], year=500 + n) for n in range(1500)]
    study = Study.of(corpus_of(*papers, *(cites(f"p{n}", f"p{n - 1}") for n in range(1, 1500))))
    assert np.isfinite(null_model(study).expected).all()
    assert np.triu(fitted(study)).sum() == pytest.approx(1499, rel=0.01)


def test_one_very_alike_pair_of_papers_does_not_multiply_what_is_expected():
    """The first paper makes four citations. The fit puts 3.5 of them on one paper that it does not cite."""
    found, expected = sparse.csr_array([[0.0, 1, 1, 1, 1]]), sparse.csr_array([[3.5, *[0.125] * 4]])
    groups = membership_of([[0], [1], [1], [1], [1]], 2)
    assert without_group(Rates(found, expected, expected * 0), groups)[0][0, 0] < 5


def test_the_order_of_papers_does_not_matter():
    corpus = draw(replace(SMALL, overlap=0.5, clump=0.3, text=True), 0)
    first, second = (null_model(Study.of(each)) for each in (corpus, corpus.replace(papers=corpus.papers[::-1])))
    assert first.expected == pytest.approx(second.expected, rel=1e-3)
    assert first.clumping == pytest.approx(second.clumping, rel=1e-3)


@pytest.mark.parametrize("more", [{}, {"overlap": 0.5}, {"clump": 0.5}], ids=str)
def test_at_most_one_pair_in_twenty_is_significant_where_papers_only_like_their_own_category(more):
    studies = [Study.of(draw(replace(LIKED, **more), seed)) for seed in range(3)]
    p_values = np.array([x.p_value for study in studies for x in all_pairs(study) if x.q_value is not None])
    assert len(p_values) > 150
    assert np.mean(p_values < 0.05) <= 0.05
    assert (null_model(studies[0]).clumping > 1.3) == ("clump" in more)


def test_a_pair_does_not_explain_its_own_shortfall_away():
    whole, thinned = (Study.of(draw(Recipe(categories=8, planted=kept), 0)) for kept in (1, 0))
    due = pair_of(whole, "c00", "c01").citations
    assert 1.3 * fitted(thinned)[0, 1] < pair_of(thinned, "c00", "c01").expected < due


def test_a_pair_that_kept_a_fifth_of_its_citations_is_the_only_under_cited_one():
    study = Study.of(draw(Recipe(planted=0.2), 1))
    assert [(pair.a, pair.b, pair.gap, pair.marks) for pair in under_cited(study)] == [
        ("c00", "c01", False, ("under-cited",))
    ]


def test_an_unlike_pair_is_not_listed_as_under_cited():
    study = Study.of(draw(Recipe(planted=0.2), 1), weights={"R0": 0})
    assert pair_of(study, "c00", "c01").verdict == "fewer"
    assert under_cited(study) == ()
