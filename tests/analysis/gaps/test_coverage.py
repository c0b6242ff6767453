import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.gaps.coverage import coverage, diagnose
from litgap.analysis.study import Study
from litgap.corpus.field import Category
from tests.builders import cites, corpus_of, paper

TWO = (paper("a", "A", title=""), paper("b", "B", title=""))
PROBLEMS = {
    "no-papers": (corpus_of(), "litgap add"),
    "no-categories": (corpus_of(paper("a"), paper("b", "B")), "litgap categorise"),
    "no-lists": (corpus_of(*TWO), "Cited References"),
    "no-affinity": (corpus_of(*TWO, cites("a"), categories=(Category("A"), Category("B"))), "abstracts"),
    "too-sparse": (corpus_of(*TWO, cites("a"), cites("b")), "Export more"),
}


def test_coverage_counts_citations_with_a_category_at_both_ends():
    corpus = corpus_of(*TWO, paper("c"), cites("a", "b", "c"), cites("c", "a", "b"))
    assert coverage(Study.of(corpus)).sentence == "The categories cover 2 of 3 papers (67%) and 1 of 4 citations (25%)."


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_problem_has_its_remedy(problem):
    corpus, remedy = PROBLEMS[problem]
    found = diagnose(Study.of(corpus))
    assert found.problem == problem
    assert remedy in found.remedy


def test_well_linked_corpora_have_no_problem(bundled):
    assert diagnose(Study.of(bundled)) is None
    assert diagnose(Study.of(draw(Recipe(papers=200, categories=8), 0))) is None
