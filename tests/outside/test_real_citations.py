"""Real exports, merged and resolved."""

import csv
from collections import Counter
from functools import cache

import pytest

from benchmarks.hidden_dois import Score, judgements
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.readers.recognise import read_file
from litgap.kg.resolver import resolve
from tests.corpus.records import EMPTY

read = cache(read_file)


@cache
def added(*files):
    return add_readings(EMPTY, map(read, files))


def pairs_of(corpus):
    links, ids = resolve(corpus), [paper.id for paper in corpus.papers]
    return {(ids[a], ids[b]) for a, b in zip(links.citing, links.cited, strict=True)}


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def revealed(records, name):
    """The pairs of records that one kind of identifier links, before any merging."""
    holders = {getattr(record.paper, name): number for number, record in enumerate(records)}
    return {
        (number, holders[value])
        for number, record in enumerate(records)
        for references in record.lists
        for entry in references.entries
        for value in (getattr(entry, name), *entry.other_dois)
        if value and value in holders and holders[value] != number
    }


@pytest.fixture
def index(shared):
    return {shared / "exports" / row["file"]: row for row in rows_of(shared / "exports" / "index.csv")}


def test_the_survey_citations(bundled, shared):
    expected = {(row["citing"], row["cited"]) for row in rows_of(shared / "survey" / "citations.csv")}
    assert pairs_of(bundled) == expected
    assert len(resolve(bundled)) == 81


def test_no_other_title_is_stored_to_help_the_resolver(bundled, shared):
    rows = rows_of(shared / "survey" / "papers.csv")
    assert {paper.id: "; ".join(paper.other_titles) for paper in bundled.papers} == {
        row["arxiv"]: row["other_titles"] for row in rows
    }


def test_the_same_citations_come_from_the_bibliographies_as_text(bundled, shared):
    corpus = bundled.replace(lists=())
    for file in (shared / "survey" / "bibliographies").iterdir():
        corpus = add_readings(corpus, [read(file)], to=file.stem).corpus
    assert pairs_of(corpus) == pairs_of(bundled)


def test_every_record_and_revealed_citation_survives(index):
    for file, row in index.items():
        addition, records = added(file), read(file).records
        ids, found = [outcome.paper_id for outcome in addition.outcomes], pairs_of(addition.corpus)
        assert len(ids) == len(records) >= int(row["expected_records"]) - 2 * (row["format"] == "biblatex")
        for name, column in (("doi", "citations_by_doi"), ("openalex", "citations_by_openalex_id")):
            pairs = revealed(records, name)
            assert len(pairs) >= int(row[column] or 0), file.name
            assert {(ids[a], ids[b]) for a, b in pairs if ids[a] != ids[b]} <= found, file.name
        assert len(found) >= 0.85 * int(row["citations_by_title_estimate"] or 0), file.name
        assert add_readings(addition.corpus, [read(file)]).corpus == addition.corpus, file.name


def test_links_made_without_a_doi_are_right(index):
    score = Score(**sum((Counter(judgements(added(file).corpus)) for file in index), Counter()))
    assert score.known > 1400
    assert min(score.strict_precision, score.recall) >= 0.98


@pytest.mark.parametrize("order", [1, -1])
def test_two_databases_merge_and_keep_both_lists(shared, order):
    files = (shared / "exports" / "wos_plain_hair.txt", shared / "exports" / "scopus_2025_hair.csv")[::order]
    dois = [{record.paper.doi for record in read(file).records} - {None} for file in files]
    corpus = added(*files).corpus
    assert (len(dois[0] & dois[1]), len(corpus.papers)) == (99, 203)  # one more paper is shared, with no DOI
    assert sorted(paper.doi for paper in corpus.papers if paper.doi) == sorted(dois[0] | dois[1])
    lists = [bytes(each.packed) for file in files for record in read(file).records for each in record.lists]
    assert sorted(bytes(each.packed) for each in corpus.lists) == sorted(lists)


def test_two_papers_with_one_doi_stay_apart(shared):
    addition = added(shared / "exports" / "wos_plain_tethne.txt")
    assert len(addition.corpus.papers) == 500
    assert [finding.check for finding in addition.findings].count("same-identifier") == 1


def test_mcpguard_is_not_mcp_guard(bundled, shared):
    corpus = add_readings(bundled, [read(shared / "fulltext" / "2608.14876v1.txt")]).corpus
    assert "2510.23673" in {entry.arxiv for entry in corpus.lists[-1].entries}
    assert ("2608.14876", "2508.10991") not in pairs_of(corpus)


def test_a_pdf_without_a_stamp_finds_its_paper(bundled, shared):
    unread = bundled.replace(lists=[each for each in bundled.lists if each.paper != "2510.21236"])
    corpus = add_readings(unread, [read(shared / "fulltext" / "agentbound.pdf")]).corpus
    assert (len(corpus.papers), corpus.reference_status("2510.21236")) == (39, "complete")
    assert pairs_of(corpus) == pairs_of(bundled)
