import msgspec
import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis.gaps.pairs import find_gaps
from litgap.analysis.stats.robustness import Spread, check_robustness
from litgap.analysis.study import Study
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def result(bundled):
    return check_robustness(Study.of(bundled))


def test_leaving_a_paper_out_is_the_same_as_a_corpus_without_it():
    corpus = draw(Recipe(papers=24, categories=8, references=1, overlap=0.2), 3)
    ranks = {(pair.a, pair.b): [] for pair in find_gaps(Study.of(corpus))}
    for gone in corpus.papers:
        papers = [each for each in corpus.papers if each is not gone]
        without = corpus.replace(papers=papers, lists=[each for each in corpus.lists if each.paper != gone.id])
        for pair in find_gaps(Study.of(without)):
            ranks.get((pair.a, pair.b), []).append(pair.rank)
    assert len(ranks) > 2
    result = check_robustness(Study.of(corpus))
    for (a, b), seen in ranks.items():
        assert result.of(b, a).papers == Spread(24, len(seen), min(seen), max(seen))


def test_a_gap_on_the_threshold_depends_on_the_weights_and_one_at_the_top_does_not(result):
    assert result.gaps[0].weights.share == 1
    assert all(0.2 < each.weights.share < 0.8 for each in result.gaps if each.pair.affinity == 0.4)


def test_a_gap_with_one_paper_on_a_side_goes_with_that_paper(result):
    top = result.gaps[0]
    assert (top.pair.b_papers, top.papers.trials, top.papers.stays) == (1, 39, 38)
    assert top.sentence.endswith("One side has a single paper.")


def test_the_trials_are_seeded(bundled, result):
    assert check_robustness(Study.of(bundled)) == result


def test_a_link_that_hangs_on_one_paper():
    papers = [paper(name, name[0].upper()) for name in ("a1", "a2", "b1", "b2", "c1", "c2")]
    lists = [cites("a1", "b1", "c1"), cites("a2", "b1", "c2"), cites("b1", "a2")]
    (link,) = check_robustness(Study.of(corpus_of(*papers, *lists))).fragile
    assert (link.pair.a, link.pair.b, link.pair.citations, link.paper.id) == ("A", "B", 3, "b1")


def test_a_larger_corpus_under_text_affinity_is_left_out_in_parts():
    corpus = draw(Recipe(papers=200, categories=8, planted=0), 0)
    titles = [f"topic{int(each.categories[0][1:]) // 2} study" for each in corpus.papers]
    papers = [msgspec.structs.replace(each, title=title) for each, title in zip(corpus.papers, titles, strict=True)]
    (gap,) = check_robustness(Study.of(corpus.replace(papers=papers), affinity="text")).gaps
    assert (gap.weights, gap.papers) == (None, Spread(10, 10, 1, 1))
