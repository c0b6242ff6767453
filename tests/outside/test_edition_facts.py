"""The 2026 edition against the files that it was made from, and the matrix against a published one."""

import csv
import json
from itertools import product

import pytest

from litgap.corpus.storage.store import open_corpus
from litgap.corpus.text import words
from tests.outside import build_edition

RUN = 6  # words


@pytest.fixture(scope="module")
def edition():
    return open_corpus(edition="2026")


def runs(text):
    parts = words(text)
    return {tuple(parts[at : at + RUN]) for at in range(len(parts) - RUN + 1)}


def test_no_summary_shares_a_run_of_words_with_its_abstract(edition):
    abstracts = {row["arxiv"]: row["abstract"] for row in build_edition.rows_of("candidates.csv")}
    shared = {each.id: runs(each.summary) & runs(abstracts[each.id]) for each in edition.papers[39:]}
    assert len(shared) == 189
    assert {id: found for id, found in shared.items() if found} == {}


def test_the_codes_are_those_of_coding_a(edition):
    coded = {row["arxiv"]: row for row in build_edition.rows_of("coding.csv") if row["coder"] == "A"}
    for paper in edition.papers:
        row, facets = coded[paper.id], {id: ";".join(values) for id, values in (paper.facets or {}).items()}
        assert (facets.get("contribution", ""), facets.get("surface", "")) == (row["contribution"], row["surface"])
        if row["in_survey"] == "no":
            assert (paper.categories, facets["root-causes"]) == ((row["category"],), row["root_causes"])


def test_the_build_gives_the_papers_and_the_screening_that_ship(edition, monkeypatch):
    """The lists are left out: they would change with every mend of the reader of full text."""
    monkeypatch.setattr(build_edition, "lists_of", lambda rows, papers: ())
    built = {name.partition(".")[0]: tuple(records) for name, records in build_edition.build().items()}
    assert built.pop("references") == edition.lists[:32]
    assert built == {name: getattr(edition, name) for name in ("papers", "candidates", "decisions", "searches")}


def test_organochlorines_gives_all_its_filled_cells(run, shared, tmp_path):
    source, field = shared / "fields" / "organochlorines", tmp_path / "field"
    run("init", field, "--empty")
    run("-C", field, "add", source / "scopus.csv", "--offline")
    assert "litgap matrix" in run("-C", field, "findings").stdout
    added = run("-C", field, "add", source / "coding.csv", "--facet-column", "chemical", "--facet-column", "impact")
    assert "nearly the same" not in added.output
    corpus, wanted = open_corpus(field), {}
    with (source / "coding.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for cell in product(
                *({value.strip() for value in row[name].split(";")} for name in ("chemical", "impact"))
            ):
                wanted.setdefault(cell, set()).add(corpus.paper(row["DOI"]).id)
    found = json.loads(run("-C", field, "matrix", "chemical", "impact", "--json").stdout)["cells"]
    cells = {(each["row"], each["column"]): each for each in found}
    assert (len(corpus.papers), len(cells), len(wanted)) == (100, 49 * 59, 335)
    assert {key: set(each["papers"]) for key, each in cells.items() if each["papers"]} == wanted
    empty = cells["Dichlorodiphenyldichloroethylene (DDE)", "leukemia"]
    assert (empty["papers"], empty["expected"], empty["grade"]) == ([], 1.6, "thin")
