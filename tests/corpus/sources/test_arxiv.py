"""All bodies here are synthetic."""

import pytest

from litgap.corpus.model import Author
from litgap.corpus.sources.arxiv import Arxiv, ArxivPdfs
from litgap.corpus.sources.transport import ServiceError
from tests.replay import feed

ERROR = feed(["<entry><id>https://arxiv.org/api/errors#bad_id</id><title>Error</title></entry>"], 1)


def test_a_preprint_has_its_first_date_and_its_newest_version(replay, cache):
    replay.arxiv("2401.00001", title="Two\n  lines", version=3, updated="2025-02-03", doi="10.5555/ABC")
    preprint = dict(Arxiv(cache).preprints(["2401.00001"]))["2401.00001"]
    paper = preprint.paper
    assert (paper.title, paper.date, paper.year, paper.doi) == ("Two lines", "2024-01-02", 2024, "10.5555/abc")
    assert (paper.authors[0], paper.abstract) == (Author(family="Quill", given="Ada"), "An invented abstract.")
    assert (preprint.version, preprint.updated, preprint.withdrawal) == (3, "2025-02-03", None)


def test_entries_are_paired_by_id_over_several_batches(replay, cache):
    ids = [f"2401.{number:05d}" for number in range(130)]
    for id in ids[1:]:
        replay.arxiv(id, title=f"Study {id}")
    found = dict(Arxiv(cache).preprints(ids))
    assert found.pop(ids[0]) is None
    assert {id: preprint.paper.title for id, preprint in found.items()} == {id: f"Study {id}" for id in ids[1:]}
    assert len(replay.requests) == 2


def test_a_later_batch_asks_only_for_what_is_new(replay, cache):
    replay.arxiv("2401.00001", title="Über")
    replay.arxiv("2401.00002")
    list(Arxiv(cache).preprints(["2401.00001"]))
    assert dict(Arxiv(cache).preprints(["2401.00002", "2401.00001"]))["2401.00001"].paper.title == "Über"
    assert replay.requests[-1].query["id_list"] == "2401.00002"


@pytest.mark.parametrize("status", [400, 200])
def test_a_malformed_id_costs_no_other(replay, cache, status):
    replay.arxiv("2401.00001")
    for ids in ("2401.00001,2401.0002", "2401.0002"):
        replay.serve("/arxiv", ERROR, status, id_list=ids)
    found = dict(Arxiv(cache).preprints(["2401.00001", "2401.0002"]))
    assert {id: bool(preprint) for id, preprint in found.items()} == {"2401.00001": True, "2401.0002": False}


def test_a_short_page_is_retried_and_never_taken_for_an_unknown_id(replay, cache):
    replay.arxiv("2401.00001")
    replay.serve("/arxiv", feed([], 1), times=4)
    with pytest.raises(ServiceError, match="fewer papers than it says"):
        list(Arxiv(cache).preprints(["2401.00001"]))
    assert dict(Arxiv(cache).preprints(["2401.00001"]))["2401.00001"]


@pytest.mark.parametrize("status", [406, 429, 503])
def test_throttling_passes(replay, cache, status):
    replay.arxiv("2401.00001")
    replay.serve("/arxiv", "Too fast", status, times=2)
    assert dict(Arxiv(cache).preprints(["2401.00001"]))["2401.00001"]


@pytest.mark.parametrize("body", ["", "<html/>", "<feed", '<!DOCTYPE a [<!ENTITY b "c">]>' + feed(["&b;"], 0)])
def test_what_is_not_a_plain_feed_is_an_error(replay, cache, body):
    replay.serve("/arxiv", body)
    with pytest.raises(ServiceError, match="not in the form"):
        list(Arxiv(cache).preprints(["2401.00001"]))


def test_a_title_cannot_change_the_query(replay, cache):
    Arxiv(cache).search('Cats" OR au:(dogs) & more')
    assert replay.requests[0].query["search_query"] == 'ti:"Cats OR au dogs & more"'


def test_a_title_is_sought_as_it_is_spelled_and_a_miss_is_not_cached(replay, cache):
    title = "Schrödinger's Straße in GPT-3.5"
    assert Arxiv(cache).search(title) == []
    replay.arxiv("2401.00001", title=title)
    assert [paper.arxiv for paper in Arxiv(cache).search(title)] == ["2401.00001"]
    assert replay.requests[0].query["search_query"] == f'ti:"{title}"'


def test_a_pdf_is_known_by_its_content(replay, cache):
    replay.serve("/pdf/2401.00001v2", b"%PDF-1.7")
    replay.serve("/pdf/2401.00002v1", "<p>Being made</p>")
    pdfs = ArxivPdfs(cache)
    assert (pdfs.pdf("2401.00001v2"), pdfs.pdf("2401.00003v1")) == (b"%PDF-1.7", None)
    with pytest.raises(ServiceError, match="not in the form"):
        pdfs.pdf("2401.00002v1")


def test_no_pdf_is_asked_for_after_a_denial(replay, cache):
    replay.serve("/pdf", "Denied", 403)
    pdfs = ArxivPdfs(cache)
    for name in ("2401.00001", "2401.00002"):
        with pytest.raises(ServiceError, match="denies access"):
            pdfs.pdf(name)
    assert len(replay.requests) == 1
