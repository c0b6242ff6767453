"""The bundled corpus against the facts that it was made from."""

import csv
import json

import pytest
from msgspec.structs import replace

from litgap.corpus.fulltext.noise import clean
from litgap.corpus.storage.store import open_corpus
from litgap.corpus.text import title_key, words
from litgap.kg.resolver import resolve


@pytest.fixture(scope="module")
def corpus():
    return open_corpus()


def rows(shared, name):
    with (shared / "survey" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_papers_and_their_lists(corpus, shared):
    for paper, row in zip(corpus.papers, rows(shared, "papers.csv"), strict=True):
        assert (paper.id, paper.arxiv, paper.title) == (row["arxiv"], row["arxiv"], row["title"])
        assert (paper.categories, paper.short_name or "") == ((row["category"],), row["short_name"])
        assert (str(paper.year), paper.date, paper.venue) == (row["year"], row["posted"], row["venue"])
        assert "; ".join(map(str, paper.authors)) == row["authors"]
        assert "".join(paper.other_titles[:1]) == row["other_titles"]
        stored = [
            (str(len(each.entries)), each.version or "unknown", each.date or "", each.newer_version or "", each.method)
            for each in corpus.lists_of(paper.id)
        ]
        stated = tuple(
            row[key] for key in ("list_entries", "list_version", "list_date", "newer_version", "list_method")
        )
        assert stored == ([stated] if row["list_entries"] else [])


def test_categories(corpus, shared):
    for category, row in zip(corpus.field.categories, rows(shared, "categories.csv"), strict=True):
        assert (category.id, category.name, category.role) == (row["id"], row["name"], row["role"])
        assert (category.stage or "") == row["stage"]
        assert category.root_causes == {key: float(row[key]) for key in row if key[:2] == "RC" and row[key] != "0"}


def test_incidents_and_relations(corpus, shared):
    assert [
        [each.id, each.product, each.published, str(each.cvss), "; ".join(each.cwe), each.fixed_in, each.category or ""]
        for each in corpus.field.incidents
    ] == [list(row.values()) for row in rows(shared, "incidents.csv")]
    stored = {
        (paper.id, each.cited, each.relation, each.where) for paper in corpus.papers for each in paper.corrections
    }
    assert stored == {tuple(row.values()) for row in rows(shared, "relations.csv")}


def test_every_title_and_name_is_in_the_line_that_it_came_from(corpus, shared):
    for references in corpus.lists:
        lines = (shared / "survey" / "bibliographies" / f"{references.paper}.txt").read_text(encoding="utf-8")
        for entry, line in zip(references.entries, lines.splitlines(), strict=True):
            letters = "".join(filter(str.isalpha, title_key(clean(line))))  # page numbers fall inside some titles
            for fact in (entry.title or "", *entry.authors):
                assert "".join(filter(str.isalpha, title_key(fact))) in letters
            assert all(str(fact) in line.replace(" ", "") for fact in (entry.year, entry.arxiv) if fact)


def test_the_entries_alone_give_the_surveyed_citations(corpus, shared):
    citations = resolve(corpus.replace(papers=[replace(paper, corrections=()) for paper in corpus.papers]))
    found = [citations[row] for row in range(len(citations))]
    assert {(each.citing.id, each.cited.id) for each in found} == {
        (row["citing"], row["cited"]) for row in rows(shared, "citations.csv")
    }


def phrases(text, length=7):
    said = words(text)
    return {" ".join(said[start : start + length]) for start in range(len(said) - length + 1)}


def test_summaries_and_descriptions_are_our_own_words(corpus, shared):
    abstracts = json.loads((shared / "survey" / "abstracts.json").read_text(encoding="utf-8"))
    theirs = phrases(" ".join([*abstracts.values(), (shared / "survey" / "survey.txt").read_text(encoding="utf-8")]))
    field = corpus.field
    ours = [paper.summary for paper in corpus.papers] + [advice.text for advice in field.advice]
    ours += [part.description for part in (*field.categories, *field.root_causes, *field.incidents)]
    assert set().union(*map(phrases, ours)) & theirs == set()
