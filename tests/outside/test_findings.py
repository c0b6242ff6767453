"""Findings on real fields, as they are and tampered with so that the right answer is known."""

import pytest

from benchmarks import real_fields as real
from litgap.analysis import Study, check_fragmentation, find_findings, finding_of
from litgap.analysis.gaps.camps import find_camps
from litgap.corpus.storage.store import open_corpus


@pytest.fixture(scope="module")
def vis(real_field):
    return Study.of(open_corpus(real_field("IEEE VIS", "topics")))


def test_words_with_two_senses_make_no_firm_pair(vis):
    """Neural and social networks; contour trees and tree maps."""
    significant = [each for each in real.graded(vis, "explained") if (each.q_value or 1) < 0.05]
    for word in ("network", "tree"):
        assert any(f"Without “{word}”" in each.sentence for each in significant)


def test_a_pair_that_lost_seven_of_eight_citations_is_firm_and_leads(vis):
    pair = max(real.well_linked(vis), key=lambda pair: pair.affinity)
    assert real.outcome(real.planted(vis, pair, 0), pair) in [("firm", 1), ("firm", 2)]


def test_shuffled_labels_give_no_firm_pair(vis):
    assert not real.graded(real.shuffled_labels(vis, 0), "firm")


def test_random_citations_give_no_firm_pair_and_no_camp(vis):
    study = real.random_citations(vis, 0)
    assert not real.graded(study, "firm")
    assert not find_camps(study)


def test_the_two_false_gaps_of_capture_recapture_are_not_firm(real_field):
    study = Study.of(open_corpus(real_field("Capture-recapture", "keywords")))
    grades = {(each.a, each.b): each.grade for each in real.graded_pairs(study)}
    for names in [("Bayesian analysis", "multi-event model"), ("bottlenose dolphin", "Ursus americanus")]:
        assert grades.get(tuple(study.corpus.category(name).id for name in names)) in (None, "thin", "explained")


def test_the_228_papers_agree_with_the_reference_figures():
    study = Study.of(open_corpus(edition="2026"))
    similar = check_fragmentation(study).similar_categories
    assert (similar.answer, similar.expected) == ("no", pytest.approx(60.1, rel=0.1))
    assert finding_of(study, "access-control", "skill-packaging") == find_findings(study).pairs[0]
