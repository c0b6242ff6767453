"""What is unknown is said to be unknown, and no figure depends on the order in which papers were added."""

from random import Random

from litgap.analysis.affinity.agreement import check_agreement
from litgap.analysis.evidence.dossier import dossier
from litgap.analysis.gaps.coverage import diagnose
from litgap.analysis.stats.fragmentation import check_fragmentation
from litgap.analysis.stats.robustness import check_robustness
from litgap.analysis.study import Study
from litgap.analysis.views.overview import census
from tests.builders import cites, corpus_of, paper


def test_the_order_of_papers_changes_no_random_trial():
    random = Random(0)
    papers = [paper(f"p{number}", f"c{random.randrange(40)}") for number in range(120)]
    lists = [cites(each.id, random.choice(papers).id) for each in papers]
    first, second = (Study.of(corpus_of(*papers[::step], *lists[::step])) for step in (1, -1))
    assert check_fragmentation(first) == check_fragmentation(second)
    assert check_robustness(first).gaps == check_robustness(second).gaps


def test_an_earlier_date_says_that_undated_papers_are_left_out():
    corpus = corpus_of(paper("dated", "a"), cites("dated"), paper("undated", "b", year=None), cites("undated"))
    assert census(Study.of(corpus, as_of="2021", threshold=0.5)).unknown == "1 paper has no date and is left out."
    assert census(Study.of(corpus)).unknown is None


def test_a_category_that_cannot_be_scored_is_not_called_unlike(bundled):
    assert dossier(Study.of(bundled), "isolation", "toctou").verdict.endswith("but how alike they are is unknown")


def test_an_affinity_that_cannot_score_a_gap_is_not_said_to_disagree(bundled):
    assert "For 4, not every affinity can score the pair." in check_agreement(Study.of(bundled)).sentence


def test_narrow_categories_are_not_blamed_on_sparse_citations():
    titles = {"a": "peat bog water", "b": "peat bog moss", "c": "steel beam load", "d": "steel beam weld"}
    sorted_in = [paper(f"{id}{number}", id, title=title) for id, title in titles.items() for number in range(2)]
    rest = [paper(f"p{number}", title=f"choir song verse {number}") for number in range(20)]
    lists = [cites(each.id, "p0", "p1", "p2") for each in (*sorted_in, *rest[3:])]
    problem = diagnose(Study.of(corpus_of(*sorted_in, *rest, *lists), affinity="text"))
    assert problem.sentence.startswith("The categories are too narrow to show a gap: they cover 0 of 75 citations")
    assert "fewer, larger categories" in problem.remedy
