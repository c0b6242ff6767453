"""Real PDFs and extracted texts, through the real resolver. Run with -s to see the figures."""

import csv
import json
import random
import zipfile

import pytest

from litgap.corpus.fulltext.document import read_text
from litgap.corpus.fulltext.pdf import read_pdf
from litgap.corpus.storage.store import open_corpus
from litgap.corpus.text import title_key, words
from litgap.kg.matching import Resolver


@pytest.fixture(scope="module")
def corpus():
    return open_corpus()


@pytest.fixture(scope="module")
def papers(shared):
    """Each file's name, what was read from it, and what should have been."""
    found = []
    for name, expected in json.loads((shared / "fulltext" / "expected.json").read_text(encoding="utf-8")).items():
        data = (shared / "fulltext" / name).read_bytes()
        reading = read_pdf(data, name) if name.endswith(".pdf") else read_text(data.decode(), name)
        found.append((name, reading.records[0], expected))
    return found


def test_precision_and_recall(papers, corpus):
    resolver = Resolver(corpus.papers)
    found, wanted = set(), set()
    for name, record, expected in papers:
        matches = (link for entry in record.lists[0].entries for link in resolver.matches(entry))
        found |= {(name, corpus.papers[position].id) for position, _ in matches} - {(name, expected["arxiv"])}
        wanted |= {(name, cited) for cited in expected["cites"]}
    right = len(found & wanted)
    print(f"\n{right} right of {len(found)} found and {len(wanted)} expected")  # noqa: T201
    assert right >= 0.98 * len(found)
    assert right >= 0.95 * len(wanted)


def test_entry_counts(papers):
    counts = [(len(record.lists[0].entries), want["entries"]) for _, record, want in papers if "entries" in want]
    print(f"\nentries read and counted: {counts}")  # noqa: T201
    assert len(counts) == 4
    assert all(abs(read - counted) <= 0.05 * counted for read, counted in counts)


def test_identity(papers, corpus):
    for name, record, expected in papers:
        assert record.paper.title == expected["title"]
        assert record.lists[0].status == "complete"
        if name[0].isdigit():
            assert record.paper.arxiv + record.lists[0].version == name.rpartition(".")[0]
        else:
            assert (record.paper.arxiv, record.lists[0].date) == (None, None)
        if name.endswith(".pdf"):
            names = [
                [title_key(str(each)) for each in p.authors] for p in (record.paper, corpus.paper(expected["arxiv"]))
            ]
            assert names[0] == names[1]


def test_a_text_cut_inside_its_list_is_never_complete(papers, shared):
    chance = random.Random(0)
    for name, record, _ in papers:
        if name.endswith(".txt"):
            text = (shared / "fulltext" / name).read_text(encoding="utf-8")
            start = text.rindex("References \n")
            length = sum(len(entry.text) for entry in record.lists[0].entries[:-2])
            for _ in range(3):
                (cut,) = read_text(text[: start + chance.randrange(length)], name).records
                assert [references.status for references in cut.lists] in ([], ["partial"])


def test_titles_and_authors_against_arxiv(shared):
    """A list is right if it has arXiv's family names, in order. Only each text's opening is read, to save time."""
    with (shared / "survey-2026" / "candidates.csv").open(encoding="utf-8") as file:
        facts = {row["arxiv"]: row for row in csv.DictReader(file)}
    texts = titles = lists = wrong = 0
    with zipfile.ZipFile(shared / "survey-2026" / "fulltext.zip") as archive:
        for name in (name for name in archive.namelist() if name.endswith(".txt")):
            text = archive.read(name).decode()
            if len(text) < 1000:
                continue
            paper = read_text(text[:12_000], name).records[0].paper
            families = [words(author)[-1] for author in facts[paper.arxiv]["authors"].split(";")]
            texts += 1
            titles += title_key(paper.title) == title_key(facts[paper.arxiv]["title"])
            lists += bool(paper.authors)
            wrong += bool(paper.authors) and [words(str(author))[-1] for author in paper.authors] != families
    print(f"\n{texts} texts: {titles} right titles, {lists} author lists, {wrong} of them wrong")  # noqa: T201
    assert (titles >= 0.98 * texts, lists >= 0.87 * texts, wrong <= 9) == (True, True, True)
