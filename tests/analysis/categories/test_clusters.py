from functools import partial

import pytest

from litgap.analysis.categories.by_text import from_text
from litgap.analysis.categories.keywords import from_keywords
from litgap.corpus.edits import categories as edit
from litgap.corpus.errors import LitgapError
from litgap.corpus.storage.validity import faults
from tests.builders import cites, corpus_of, paper
from tests.topics import TOPICS, growing_field, topical

from_clusters = partial(from_text, source="clusters")
CORPUS = corpus_of(*topical())


@pytest.fixture(scope="module")
def clustered():
    return from_clusters(CORPUS, most=3).corpus


def codings(corpus):
    assert not list(faults(corpus))
    return {each.id: each.categories for each in corpus.papers}


def test_planted_topics_are_found_and_named(clustered):
    for topic in TOPICS:
        ((id,),) = {categories for id, categories in codings(clustered).items() if id.startswith(topic)}
        assert topic in clustered.category(id).name
    assert {each.categorised_by for each in clustered.papers} == {"litgap clusters"}


def test_neither_citations_nor_order_make_a_difference(clustered):
    lists = [cites(f"coral{n}", f"glacier{n}", "volcano1") for n in range(10)]
    other = from_clusters(corpus_of(*CORPUS.papers[::-1], *lists), most=3).corpus
    assert (other.field, codings(other)) == (clustered.field, codings(clustered))


def test_no_cluster_is_smaller_than_asked():
    result = from_clusters(CORPUS, most=12, min_papers=5)
    assert min(result.sizes.values()) >= 5
    assert len({each.name for each in result.added}) == len(result.added) >= 3


def test_a_paper_with_no_shared_word_is_left_out():
    result = from_clusters(corpus_of(*topical(), paper("odd", title="Zzz")))
    assert result.corpus.paper("odd").categories == ()
    assert "Left out 1 paper" in result.notes[0]


def test_identical_texts_make_one_cluster():
    assert list(from_clusters(corpus_of(*(paper(f"p{n}", title="Same words") for n in range(8)))).sizes.values()) == [8]


def test_too_little_text_is_an_error():
    with pytest.raises(LitgapError, match="Clusters need 4 papers"):
        from_clusters(corpus_of(paper("a"), paper("b")))


def test_untouched_clusters_are_made_afresh(clustered):
    again = from_clusters(clustered, most=3).corpus
    assert (again.field, again.papers) == (clustered.field, clustered.papers)
    assert len(from_clusters(clustered, most=2).sizes) == 2


def test_after_a_rename_the_clusters_stay_and_new_papers_join_the_nearest(clustered):
    (id,) = clustered.paper("coral0").categories
    renamed = edit.rename_category(clustered, id, "Reefs")
    after = from_clusters(renamed.replace(papers=(*renamed.papers, *topical(1, start=50)))).corpus
    assert after.field == renamed.field
    assert after.papers[:30] == renamed.papers
    assert after.paper("coral50").categories == (id,)


def test_each_source_takes_the_place_of_the_other():
    by_keywords = from_keywords(growing_field(topics=4, years=[2000], each_year=40)).corpus
    by_text = from_clusters(by_keywords).corpus
    assert not any(each.terms for each in by_text.field.categories)
    assert {each.categorised_by for each in by_text.papers} == {"litgap clusters"}
    assert from_keywords(by_text).corpus.papers == by_keywords.papers


def test_a_persons_taxonomy_survives(bundled):
    after = from_clusters(bundled).corpus
    assert after.field.categories[:17] == bundled.field.categories
    assert after.field.claims == bundled.field.claims
    assert [each.categories[0] for each in after.papers] == [each.categories[0] for each in bundled.papers]
    assert from_clusters(after).corpus.papers == after.papers
