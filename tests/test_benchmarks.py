"""The benchmarks measure the work that they say they do."""

import io

import pytest

from benchmarks import exports
from benchmarks.bars import Bar, table
from benchmarks.hidden_dois import judgements
from benchmarks.invention import Inventor
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.model import Entry
from litgap.corpus.readers.recognise import read_bytes
from litgap.kg.resolver import resolve
from tests.builders import cites, corpus_of, paper
from tests.corpus.records import EMPTY


@pytest.fixture(scope="module")
def invented():
    return list(Inventor(60).papers(outside=5))


@pytest.mark.parametrize(
    "write", [exports.write_web_of_science, exports.write_scopus, exports.write_bibtex, exports.write_sheet]
)
def test_each_export_gives_exactly_the_planted_citations(write, invented):
    write(invented, file := io.StringIO())
    corpus = add_readings(EMPTY, [read_bytes(file.getvalue().encode(), "export")]).corpus
    planted = {(each.work.doi, cited.doi) for each in invented for cited in each.cites}
    assert {(each.citing.doi, each.cited.doi) for each in resolve(corpus)} == planted
    assert len(planted) == 60 * 20


def test_a_hidden_doi_can_show_a_link_to_be_wrong():
    title = "Peat depth from hand probes in winter"
    entries = [Entry(title=title, doi=f"10.5555/{name}") for name in ("b", "other")]
    corpus = corpus_of(paper("a"), paper("b", title=title), cites("a", *entries))
    assert list(judgements(corpus)) == ["known", "right", "wrong"]


def test_a_bar_is_met_or_missed():
    rows = table([Bar("Quick", 2.5, 2.5, "x"), Bar("Large", 3000, 2048, "MiB")]).splitlines()
    assert rows[2:] == ["| Quick | 2.5× | 2.5× | met |  |", "| Large | 3,000 MiB | 2,048 MiB | **missed** |  |"]
