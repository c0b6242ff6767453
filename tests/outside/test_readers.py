"""Real exports, against the counts in their index."""

import csv
from functools import cache

import pytest

from litgap.corpus.edits.adding import add_readings
from litgap.corpus.readers.recognise import read_file
from tests.builders import corpus_of
from tests.outside.conftest import SHARED

INDEX = SHARED / "exports" / "index.csv"
ROWS = list(csv.DictReader(INDEX.read_text(encoding="utf-8").splitlines())) if INDEX.exists() else []
DIFFERENT = {
    "biblatex_examples.bib": {"expected_records": "90"},  # the index counts two @set containers, which are not papers
    "scopus_classic_litstudy.csv": {"records_with_references": "48"},  # it overlooks rows with an extra funding cell
}
WARNINGS = {"scopus_2025_hair.csv": ["cut-lists"], "scopus_classic_excerpt.bib": ["repeated-key"]}


@cache
def reading_of(name):
    return read_file(SHARED / "exports" / name)


def citations_by(records, own, cited):
    known = {own(record.paper) for record in records} - {None}
    return sum(
        len(
            {name for each in record.lists for entry in each.entries for name in cited(entry)}
            & known - {own(record.paper)}
        )
        for record in records
    )


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_counts(row):
    row = row | DIFFERENT.get(row["file"], {})
    reading = reading_of(row["file"])
    dois = [record.paper.doi for record in reading.records if record.paper.doi]
    assert len(reading.records) == int(row["expected_records"])
    assert reading.records[0].paper.title == row["first_title"]
    assert (len(dois), len(set(dois))) == (int(row["records_with_doi"]), int(row["distinct_dois"]))
    assert sum(bool(record.lists) for record in reading.records) == int(row["records_with_references"])
    assert all(record.paper.year and record.paper.title for record in reading.records)
    assert [finding.check for finding in reading.findings if finding.severity != "note"] == WARNINGS.get(
        row["file"], []
    )


@pytest.mark.parametrize("row", [row for row in ROWS if row["format"].startswith("wos")], ids=lambda row: row["file"])
def test_no_citation_that_a_doi_reveals_is_lost(row):
    records = reading_of(row["file"]).records
    assert citations_by(records, lambda paper: paper.doi, lambda entry: (entry.doi, *entry.other_dois)) >= int(
        row["citations_by_doi"]
    )


def test_the_same_records_in_three_files_agree():
    plain, tab, wide = (
        [(record.paper, record.lists) for record in reading_of(name).records]
        for name in ("wos_plain_wosfile.txt", "wos_tab_utf8.txt", "wos_tab_utf16.txt")
    )
    assert plain == tab == wide


def test_no_scopus_list_is_complete_where_web_of_science_has_a_longer_one():
    lengths = {record.paper.doi: len(record.lists[0].entries) for record in reading_of("wos_plain_hair.txt").records}
    shared = [
        record
        for record in reading_of("scopus_2025_hair.csv").records
        if record.paper.doi and record.paper.doi in lengths
    ]
    statuses = {
        (len(each.entries) < lengths[record.paper.doi], each.status) for record in shared for each in record.lists
    }
    assert (len(shared), statuses) == (99, {(True, "partial"), (False, "complete")})


def test_ieee_vis(shared):
    reading = read_file(shared / "fields" / "ieee-vis" / "papers.csv")
    statuses = [record.lists[0].status if record.lists else "missing" for record in reading.records]
    assert (statuses.count("complete"), statuses.count("missing"), reading.findings) == (3433 - 38, 38, ())
    assert citations_by(reading.records, lambda paper: paper.doi, lambda entry: (entry.doi,)) == 20_154


SECOND = SHARED / "exports" / "second-set" / "index.csv"
SECOND_ROWS = list(csv.DictReader(SECOND.read_text(encoding="utf-8").splitlines())) if SECOND.exists() else []


@pytest.mark.parametrize("row", SECOND_ROWS, ids=lambda row: row["file"])
def test_the_second_set(row):
    reading = reading_of(f"second-set/{row['file']}")
    papers = add_readings(corpus_of(), [reading]).corpus.papers
    assert len(reading.records) == len(papers) == int(row["records_expected"])
    assert all(paper.title and paper.authors for paper in papers)
    assert [notice for notice in reading.findings if notice.severity != "note"] == []
    entries = sum(len(each.entries) for record in reading.records for each in record.lists)
    assert entries == (556 if row["file"] == "psycinfo-ovid.ris" else 0)
