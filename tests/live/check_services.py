"""One known record at each real service: ``make test-live``.

pytest collects this file only when it is named, since its name does not begin with ``test_``.
"""

from litgap.corpus.model import Paper
from litgap.corpus.sources.arxiv import Arxiv
from litgap.corpus.sources.cache import Cache
from litgap.corpus.sources.crossref import Crossref
from litgap.corpus.sources.nvd import Nvd
from litgap.corpus.sources.openalex import OpenAlex
from litgap.corpus.sources.semantic_scholar import SemanticScholar

NO_CACHE = Cache(None)


def test_arxiv():
    paper = dict(Arxiv(NO_CACHE).preprints(["2104.12255"]))["2104.12255"].paper
    assert (paper.year, bool(paper.authors), bool(paper.abstract)) == (2021, True, True)


def test_crossref():
    record = Crossref(NO_CACHE).work("10.1371/journal.pone.0033693").record
    assert record.paper.title.startswith("Methylphenidate Exposure Induces")
    assert len(record.lists[0].entries) > 20


def test_openalex():
    work = OpenAlex(NO_CACHE).work(Paper("", doi="10.7554/elife.01567"))
    assert work.paper.title.startswith("Automated quantitative histology")
    assert len(work.cited) > 20


def test_semantic_scholar():
    ids = ["CorpusId:0", "CorpusId:470667", "CorpusId:3142471", "CorpusId:255313304"]
    found = dict(SemanticScholar(NO_CACHE).papers(ids))
    assert found["CorpusId:0"] is None
    assert found["CorpusId:470667"].paper.title.startswith("How Much Should We Trust")


def test_nvd():
    assert Nvd(NO_CACHE).vulnerability("CVE-2021-26855").published == "2021-03-03"
