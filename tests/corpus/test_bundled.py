import re
from collections import Counter

import pytest

from litgap.corpus.identity.identifiers import normalise_arxiv, normalise_doi
from litgap.corpus.storage.store import open_corpus


@pytest.fixture(scope="module")
def corpus():
    return open_corpus()


def test_counts(corpus):
    field = corpus.field
    parts = (field.categories, field.root_causes, field.stages, field.incidents, field.advice, field.claims)
    assert list(map(len, parts)) == [17, 4, 4, 4, 6, 6]
    assert sum(claim.headline for claim in field.claims) == 5
    assert Counter(corpus.reference_status(paper.id) for paper in corpus.papers) == {"complete": 32, "missing": 7}
    assert sum(len(references.entries) for references in corpus.lists) == 2127
    assert corpus.origin.warnings == ()


def test_the_survey_is_credited_and_our_words_are_marked(corpus):
    credit = corpus.field.credit
    assert (credit.authors, credit.licence) == (("Mohammadreza Rashidi",), "CC BY 4.0")
    assert credit.papers == tuple(paper.id for paper in corpus.papers)
    assert {corpus.field.descriptions_by, *(paper.summary_by for paper in corpus.papers)} == {"model-written"}


def test_each_paper_has_a_summary_of_two_sentences_and_no_abstract(corpus):
    assert {len(re.findall(r"\.(?: [A-Z]|$)", paper.summary)) for paper in corpus.papers} == {2}
    assert not any(paper.abstract for paper in corpus.papers)


def test_map_labels_are_short(corpus):
    assert max(len(category.label) for category in corpus.field.categories) <= 18


def test_entries_are_facts_and_not_extracted_lines(corpus):
    for entry in (entry for references in corpus.lists for entry in references.entries):
        assert entry.text is None
        assert entry.title or entry.authors
        assert entry.doi == (entry.doi and normalise_doi(entry.doi))
        assert entry.arxiv == (entry.arxiv and normalise_arxiv(entry.arxiv))


def test_corrections_only_add_relations(corpus):
    corrections = [correction for paper in corpus.papers for correction in paper.corrections]
    assert Counter(correction.relation for correction in corrections) == {"evaluates-on": 3, "compares-with": 1}
    assert all(correction.cites and correction.where for correction in corrections)
