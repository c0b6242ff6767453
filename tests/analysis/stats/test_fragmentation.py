from itertools import permutations

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.stats.fragmentation import check_fragmentation, similar_categories_test
from litgap.analysis.study import Study
from tests.builders import cites, corpus_of, paper


def test_bundled_papers_favour_their_own_category_but_similar_ones_are_not_apart(bundled):
    own, similar = check_fragmentation(Study.of(bundled)).tests
    assert (own.answer, own.observed, round(own.expected, 1)) == ("yes", 16, 5.6)
    assert own.p_value < 0.001
    assert (similar.answer, similar.observed, round(similar.expected, 1)) == ("no", 9, 7.1)
    assert "links 7 of them, and 29 of the other 102" in similar.sentence


def test_overlapping_labels_move_together_and_a_citation_counts_once():
    labels = ["AB", "AB", "BC", "C", "D"]
    papers = [paper(f"p{number}", *names) for number, names in enumerate(labels)]
    corpus = corpus_of(*papers, paper("none"), cites("p0", "p1", "none"), cites("p3", "p4"))
    own = check_fragmentation(Study.of(corpus)).own_category
    sharing = [bool({*first} & {*second}) for first, second in permutations(labels, 2)]
    assert own.observed == 1
    assert own.expected == pytest.approx(2 * sum(sharing) / len(sharing), abs=0.03)
    assert "1 of 2 citations between papers with a category" in own.sentence


def test_islands_keep_to_themselves_and_cannot_show_whom_they_would_shun():
    names = [f"c{group}" for group in range(70)]
    papers = [paper(f"{name}-{number}", name) for name in names for number in range(10)]
    lists = [cites(each.id, *(f"{each.categories[0]}-{number}" for number in range(10))) for each in papers]
    own, similar = check_fragmentation(Study.of(corpus_of(*papers, *lists))).tests
    assert (own.answer, own.observed, similar.answer, similar.observed) == ("yes", 6300, "cannot tell", 0)
    assert own.expected == pytest.approx(6300 * 9 / 699, rel=0.03)


def test_categories_of_different_ages_do_not_pass_for_favouring_their_own():
    own = check_fragmentation(Study.of(draw(Recipe(), 0))).own_category
    assert own.p_value < 0.05
    assert own.answer == "no"


@pytest.mark.parametrize("lists", [[], [cites("a", "b")]])
def test_next_to_no_citations_cannot_tell(lists):
    result = check_fragmentation(Study.of(corpus_of(paper("a", "A"), paper("b", "B"), *lists)))
    assert [test.answer for test in result.tests] == ["cannot tell"] * 2


@pytest.mark.parametrize(("factor", "answer"), [(1, "no"), (0.5, "yes")])
def test_a_liking_for_ones_own_category_is_not_a_dislike_of_similar_ones(factor, answer):
    studies = [Study.of(draw(Recipe(liking=(5, 5), similar=factor), seed)) for seed in range(4)]
    assert [similar_categories_test(study).answer for study in studies] == [answer] * 4
