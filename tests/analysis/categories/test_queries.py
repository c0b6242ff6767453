import pytest
from msgspec.structs import replace

from litgap.analysis.categories.queries import preview_query
from litgap.analysis.categories.sources import categorise
from litgap.corpus.edits import categories as edit
from litgap.corpus.edits.category_queries import apply_queries, set_query
from litgap.corpus.errors import BadValueError
from tests.builders import corpus_of, paper
from tests.topics import topical

QUERY = '"hidden markov" OR multi-event'
CORPUS = corpus_of(
    paper("title", title="Hidden Markov models of voles"),
    paper("abstract", abstract="We fit a multi-event model."),
    paper("keyword", keywords=("hidden Markov",)),
    paper("apart", title="Markov chains and hidden nests"),
)
QUERIED = set_query(CORPUS, "States", QUERY)


def members(corpus, id="states"):
    return [each.id for each in corpus.papers if id in each.categories]


def coded(corpus, id, *categories):
    return corpus.replace(papers=(edit.moved(each, categories) if each.id == id else each for each in corpus.papers))


def test_a_query_reads_titles_abstracts_and_keywords():
    assert members(QUERIED) == ["title", "abstract", "keyword"]
    assert QUERIED.paper("title").category_sources == ("query",)


def test_a_changed_query_lets_go_of_what_it_no_longer_matches():
    narrowed = set_query(QUERIED, "states", "multi-event")
    assert members(narrowed) == ["abstract"]
    assert narrowed.paper("title") == CORPUS.paper("title")


def test_without_its_query_a_category_keeps_its_papers_and_takes_no_more():
    frozen = set_query(QUERIED, "states", " ")
    grown = frozen.replace(papers=(*frozen.papers, paper("new", title="Multi-event")))
    assert members(apply_queries(grown)) == members(QUERIED)


def test_a_persons_coding_wins_both_ways():
    corpus = coded(coded(QUERIED, "title"), "apart", "states")
    for after in (apply_queries(corpus), categorise(corpus).corpus, set_query(corpus, "states", f"{QUERY} OR newt")):
        assert members(after) == ["abstract", "keyword", "apart"]


def test_a_query_changed_in_the_field_file_is_applied_by_categorise():
    (category,) = QUERIED.field.categories
    typed = QUERIED.replace(field=replace(QUERIED.field, categories=(replace(category, query="nests"),)))
    assert members(categorise(typed).corpus) == ["apart"]
    broken = typed.replace(field=replace(typed.field, categories=(replace(category, query="(nests"),)))
    with pytest.raises(BadValueError, match=r"field\.yaml, the query of States"):
        categorise(broken)


def test_merged_categories_keep_both_queries():
    merged = edit.merge_categories(set_query(QUERIED, "Nests", "nests"), ["states", "nests"])
    grown = merged.replace(papers=(*merged.papers, paper("a", title="A nest"), paper("b", title="Multi-event")))
    assert members(apply_queries(grown)) == [each.id for each in grown.papers]


def test_a_query_and_topics_leave_each_other_alone():
    topics = categorise(corpus_of(*topical()), most=3).corpus
    both = set_query(topics, "Hot", "volcano")
    again = categorise(both, most=3).corpus
    assert members(again, "hot") == [f"volcano{n}" for n in range(10)]
    assert [set(each.categories) - {"hot"} for each in again.papers] == [set(x.categories) for x in topics.papers]


def test_a_preview_counts_who_joins_leaves_and_is_held():
    preview = preview_query(coded(QUERIED, "title"), "States", "markov")
    assert (preview.papers, preview.joining, preview.leaving, preview.held) == (("apart", "keyword"), 1, 1, 1)
    assert "holds 2 of 4 papers. Joining: 1. Leaving: 1." in preview.sentence
