"""The clients against what the services really sent, replayed from a local server."""

import json

import pytest

from litgap.corpus.model import Paper
from litgap.corpus.readers.names import authors_of
from litgap.corpus.sources import client
from litgap.corpus.sources.arxiv import Arxiv
from litgap.corpus.sources.cache import Cache
from litgap.corpus.sources.crossref import Crossref, CrossrefSearch
from litgap.corpus.sources.fetch import fetch
from litgap.corpus.sources.filling import fill
from litgap.corpus.sources.lookup import look_up
from litgap.corpus.sources.nvd import Nvd
from litgap.corpus.sources.openalex import OpenAlex
from litgap.corpus.sources.semantic_scholar import Indexed, SemanticScholar
from litgap.corpus.sources.transport import ServiceError
from litgap.corpus.sources.verify import verify
from tests.builders import corpus_of
from tests.replay import envelope

NO_CACHE = Cache(None)


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "services" / "responses" / name).read_bytes()


@pytest.fixture
def play(replay, recorded, monkeypatch):
    monkeypatch.setattr(client, "sleep", lambda _: None)
    return lambda start, name, status=200, **more: replay.serve(start, recorded(name), status, **more)


@pytest.mark.parametrize(
    ("name", "status", "titles"),
    [
        ("id_list_title_is_zero.xml", 200, {"2104.12255": "0"}),
        ("id_list_not_found.xml", 200, {"0000.0000": None}),
        ("error_400_bad_id.xml", 400, {"abc": None}),
        ("id_list_one_of_two_missing.xml", 200, {"0808.05394": None, "1707.08567": "Proceedings of Workshop AEW10"}),
    ],
)
def test_arxiv_ids(play, name, status, titles):
    play("/arxiv", f"arxiv/{name}", status)
    found = dict(Arxiv(NO_CACHE).preprints(list(titles)))
    assert {id: preprint and preprint.paper.title.partition(":")[0] for id, preprint in found.items()} == titles


def test_arxiv_old_style_id(play):
    play("/arxiv", "arxiv/id_list_old_style_id.xml")
    paper = dict(Arxiv(NO_CACHE).preprints(["astro-ph/0601001"]))["astro-ph/0601001"].paper
    assert (paper.arxiv, paper.abstract) == ("astro-ph/0601001", paper.abstract.strip())


def test_arxiv_search(play):
    play("/arxiv", "arxiv/search_page1.xml")
    assert len({paper.arxiv for paper in Arxiv(NO_CACHE).search("testing") if paper.title and paper.authors}) == 10


def test_semantic_scholar_batch_and_two_pages_of_references(play):
    play("/s2/paper/batch", "semanticscholar/batch_with_null.json")
    play("/s2/paper/", "semanticscholar/references_page1.json", offset="0")
    play("/s2/paper/", "semanticscholar/references_page2_last.json", offset="50")
    service = SemanticScholar(NO_CACHE)
    found = dict(service.papers(["first", "second", "third", "fourth"]))
    assert found["first"] is None
    assert (found["third"].paper.doi, found["third"].paper.date) == ("10.2139/ssrn.2250500", "2013-04-10")
    references = service.references(found["third"])
    assert (len(references.entries), references.status) == (67, "complete")


def test_semantic_scholar_withheld_list(play):
    play("/s2", "semanticscholar/references_elided.json")
    assert SemanticScholar(NO_CACHE).references(Indexed(Paper(id=""), "1", 50)) is None


def test_semantic_scholar_no_title_match(play):
    play("/s2", "semanticscholar/search_match_404.json", 404)
    assert SemanticScholar(NO_CACHE).search("askldjrq3rjaw938h") == []


def test_crossrefs_wrong_top_hit_is_passed_over_for_the_right_paper(play):
    play("/crossref/works", "crossref/search_wrong_top_hit.json")
    play("/s2/paper/search/match", "semanticscholar/search_match_ok.json")
    play("/s2/paper/204e", "semanticscholar/references_elided.json")
    paper = Paper(id="p", title="Attention is All you Need", authors=authors_of("Ashish Vaswani"), year=2017)
    found = fetch(corpus_of(paper), cache=None).records["p"].paper
    assert (found.doi, found.arxiv, found.date) == (None, "1706.03762", "2017-06")


def test_crossref_search_page(play):
    play("/crossref", "crossref/cursor_page1.json")
    assert len({paper.doi for paper in CrossrefSearch(NO_CACHE).search("widget")}) == 20


@pytest.mark.parametrize(
    ("name", "lists", "retracted"),
    [
        ("work_with_references.json", [(70, "complete", "2012-03-21")], False),
        ("work_without_references.json", [], False),
        ("work_retracted.json", [(26, "complete", "1998-02")], True),
    ],
)
def test_crossref_works(play, name, lists, retracted):
    play("/crossref", f"crossref/{name}")
    record = Crossref(NO_CACHE).work("10.5555/any").record
    assert [(len(each.entries), each.status, each.date) for each in record.lists] == lists
    assert record.paper.retracted == retracted


def test_verify_flags_a_retraction_whose_title_gained_a_prefix(play, recorded):
    play("/crossref", "crossref/work_retracted.json")
    work = json.loads(recorded("crossref/work_retracted.json"))["message"]
    paper = Paper(id="p", doi=work["DOI"], title=work["title"][0].removeprefix("RETRACTED: "), year=1998)
    (result,) = verify(corpus_of(paper)).results
    assert result.verdict == "retracted"
    assert [check.fact for check in result.checks if check.outcome == "agrees"] == ["doi", "title", "year"]


def test_an_id_that_no_service_knows(play):
    play("/crossref", "crossref/error_404.txt", 404)
    play("/openalex", "openalex/error_404.html", 404)
    reading = look_up([Paper(id="", doi="10.1371/notarealdoi")], cache=None)
    assert [(each.check, each.place) for each in reading.findings] == [("unknown-id", "10.1371/notarealdoi")]


def test_openalex_work(play, recorded):
    play("/openalex/works/", "openalex/work_by_doi.json")
    work = json.loads(recorded("openalex/work_by_doi.json"))
    (record,) = look_up([Paper(id="", doi="10.7554/elife.01567")], cache=None).records
    assert (record.paper.title, record.paper.year) == (work["title"], 2014)
    assert record.paper.abstract
    assert [(len(each.entries), each.status) for each in record.lists] == [(len(work["referenced_works"]), "complete")]


def test_openalex_preprint_without_references_has_no_list(replay, recorded):
    (work,) = json.loads(recorded("openalex/title_search_arxiv_no_references.json"))["results"]
    replay.serve("/openalex/works/doi:10.48550/arxiv.2312.07559", work)
    (record,) = look_up([Paper(id="", arxiv="2312.07559")], cache=None).records
    assert (record.paper.date, record.paper.doi, record.lists) == ("2023-12", None, ())


def test_openalex_cursor(play):
    play("/openalex", "openalex/cursor_page1.json", cursor="*")
    play("/openalex", "openalex/cursor_page2_empty.json")
    entries = OpenAlex(NO_CACHE).entries(["W3045921891", "W3046863325", "W10"])
    assert [(each.openalex, each.arxiv) for each in entries] == [("W3046863325", None), ("W3045921891", "2007.14454")]


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("arxiv/error_429.txt", 429, "too many"),
        ("semanticscholar/error_429.json", 429, "too many"),
        ("crossref/error_400.json", 400, "HTTP 400"),
        ("openalex/error_429_budget.json", 429, "budget is spent"),
        ("openalex/error_401_bad_key.json", 401, "key in OPENALEX_API_KEY was refused"),
        ("nvd/error_524.txt", 524, "HTTP 524"),
    ],
)
def test_errors(play, monkeypatch, name, status, said):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key")
    play("/", name, status)
    ask = {
        "arxiv": lambda: list(Arxiv(NO_CACHE).preprints(["2104.12255"])),
        "semanticscholar": lambda: list(SemanticScholar(NO_CACHE).papers(["ARXIV:2104.12255"])),
        "crossref": lambda: Crossref(NO_CACHE).work("10.5555/a"),
        "openalex": lambda: OpenAlex(NO_CACHE).work(Paper(id="", openalex="W10")),
        "nvd": lambda: Nvd(NO_CACHE).vulnerability("CVE-2024-21626"),
    }[name.partition("/")[0]]
    with pytest.raises(ServiceError, match=said):
        ask()


@pytest.mark.parametrize(("name", "published"), [("envelope_single.json", "2021-03-03"), ("envelope_empty.json", None)])
def test_nvd_envelopes(play, name, published):
    play("/nvd", f"nvd/{name}")
    found = Nvd(NO_CACHE).vulnerability("CVE-2021-26855")
    assert (found and found.published) == published


def test_fetch_settles_a_bundled_paper_from_its_real_pdf(replay, shared, bundled):
    paper = bundled.paper("2503.23278")
    unread = bundled.replace(lists=(each for each in bundled.lists if each.paper != paper.id))
    replay.arxiv(paper.arxiv, title=paper.title, version=3, posted="2025-03-30", updated="2025-10-07")
    replay.serve("/pdf/2503.23278v3", (shared / "fulltext" / "2503.23278v3.pdf").read_bytes())
    after = fill(unread, fetch(unread, [paper], cache=None)).corpus
    (fetched,), (stored,) = after.lists_of(paper.id), bundled.lists_of(paper.id)
    assert (fetched.status, fetched.version, fetched.date) == (stored.status, stored.version, stored.date)
    assert len(fetched.entries) == pytest.approx(len(stored.entries), rel=0.05)


def test_the_bundled_cves_agree_with_nvd(replay, recorded, bundled):
    for incident in bundled.field.incidents:
        replay.serve("/nvd", envelope(json.loads(recorded(f"nvd/{incident.id}.record.json"))), cveId=incident.id)
    results = verify(bundled.replace(papers=(), lists=())).results
    assert [(result.verdict, len(result.checks)) for result in results] == [("agrees", 4)] * 4
