from msgspec.structs import replace

from benchmarks.suggestions import accuracy
from litgap.analysis.categories.keywords import from_keywords
from litgap.analysis.categories.suggest import BY_SUGGESTION, accept, suggest_categories
from litgap.analysis.study import Study
from litgap.corpus.edits.categories import add_category
from tests.builders import cites, corpus_of, paper
from tests.topics import topical

CODED = [replace(each, categories=(each.id[:-1],)) for each in topical(5)]


def suggestions(new, *parts):
    (found,) = suggest_categories(Study.of(corpus_of(*CODED, new, *parts)))
    assert found.id == new.id
    return found.suggestions


def test_a_suggestion_says_why():
    first, *_ = suggestions(paper("new", title="Magma and lava"), cites("new", "volcano0"), cites("volcano1", "new"))
    assert first.category == "volcano"
    assert 0 < first.score <= 1
    assert all(part in first.why for part in ("“magma”", "nearest papers", "cites 1 paper and is cited by 1 paper"))


def test_text_leads_and_citations_only_tip_the_balance():
    new = paper("new", title="Lava, magma, ash and craters near a reef")
    citing = suggestions(new, cites("new", *(f"coral{n}" for n in range(5)), "glacier0"))
    assert [each.category for each in citing] == ["volcano", "coral"]
    assert citing[1].score > suggestions(new)[1].score


def test_unrelated_text_gets_no_suggestion():
    assert suggestions(paper("new", title="Baroque fugues"), cites("new", "coral0")) == ()


def test_a_category_with_no_paper_is_suggested_by_its_name():
    corpus = add_category(corpus_of(paper("new", title="Baroque fugues")), "Fugue")
    ((only,),) = [each.suggestions for each in suggest_categories(Study.of(corpus))]
    assert (only.category, only.why.split(";")[0]) == ("fugue", "Its title or keywords name the category")


def test_a_papers_own_coding_is_never_used(bundled):
    for coded in bundled.papers[::6]:
        hidden = bundled.replace(papers=(replace(p, categories=()) if p is coded else p for p in bundled.papers))
        assert suggest_categories(Study.of(bundled), [coded.id]) == suggest_categories(Study.of(hidden))


def test_accepting_is_recorded_beside_an_earlier_coder():
    corpus = corpus_of(paper("new"), paper("old", "a", categorised_by="Ann"), paper("other", "b"))
    new, old, other = accept(corpus, {"new": ["a"], "old": ["b"], "other": ["b"]}).papers
    assert (new.categories, new.categorised_by) == (("a",), BY_SUGGESTION)
    assert (old.categories, old.categorised_by) == (("a", "b"), f"Ann; {BY_SUGGESTION}")
    assert other == corpus.papers[2]


def test_the_benchmark_hides_the_keywords_that_are_the_labels():
    papers = [paper(f"p{n}", title=f"Only{n}", keywords=(("ants", "bees")[n % 2],)) for n in range(8)]
    found = accuracy(from_keywords(corpus_of(*papers)).corpus)
    assert (found.papers, found.top_3, found.largest_1) == (8, 0, 4)


def test_published_accuracy_on_the_bundled_corpus(bundled):
    found = accuracy(bundled)
    assert (found.papers, found.top_1, found.top_3, found.largest_1, found.largest_3) == (39, 18, 24, 6, 17)
