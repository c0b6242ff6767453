from msgspec.structs import replace

from litgap.analysis.categories.merges import propose_merges
from litgap.analysis.study import Study
from litgap.corpus.edits.categories import merge_categories
from litgap.corpus.field import Category, GapNote
from tests.builders import cites, corpus_of, paper
from tests.topics import siblings

CORPUS = siblings()
PAIR = ("bayesian-analysis", "bayesian-inference")


def proposed(corpus):
    return [(each.a, each.b) for each in propose_merges(Study.of(corpus))]


def test_siblings_are_proposed_with_the_evidence_and_the_larger_first():
    (merge,) = propose_merges(Study.of(CORPUS))
    assert (merge.a, merge.b, merge.a_papers, merge.b_papers, merge.shared_papers) == (*PAIR, 4, 3, 0)
    assert merge.why.startswith("Their names say the same")
    assert "They hold 4 and 3 papers, and none is in both." in merge.why
    assert proposed(merge_categories(CORPUS, PAIR)) == []


def test_like_names_on_unlike_papers_are_not_enough():
    swapped = {("bayesian-inference",): ("coral",), ("coral",): ("bayesian-inference",)}
    papers = (replace(each, categories=swapped.get(each.categories, each.categories)) for each in CORPUS.papers)
    assert proposed(CORPUS.replace(papers=papers)) == []


def test_unlike_names_on_the_same_papers_are():
    bears = [paper(f"bear{n}", "ursus", "bear", abstract="den hair snare") for n in range(3)]
    categories = (*CORPUS.field.categories, Category("ursus", "Ursus americanus"), Category("bear", "black bear"))
    assert ("ursus", "bear") in proposed(corpus_of(*CORPUS.papers, *bears, categories=categories))


def test_citations_play_no_part():
    assert proposed(CORPUS.replace(lists=[cites(f"coral{n}", f"glacier{n}") for n in range(3)])) == [PAIR]


def test_a_pair_that_a_person_has_told_apart_is_left_alone():
    first, second, *others = CORPUS.field.categories
    split = replace(CORPUS.field, categories=(first, replace(second, split_from=first.id), *others))
    noted = replace(CORPUS.field, gap_notes=(GapNote(*PAIR, "Two schools."),))
    assert [proposed(CORPUS.replace(field=each)) for each in (split, noted)] == [[], []]


def test_too_few_categories_give_none():
    assert proposed(corpus_of(paper("a", "x"))) == proposed(corpus_of()) == []
