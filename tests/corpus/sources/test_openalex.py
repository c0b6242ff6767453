"""All bodies here are synthetic."""

import pytest

from litgap.corpus.model import Paper
from litgap.corpus.sources.openalex import OpenAlex, list_of
from litgap.corpus.sources.transport import ServiceError

PAPER = Paper(id="", doi="10.5555/a")


def test_a_list_counts_as_read_and_keeps_the_ids_that_have_no_facts(replay, cache):
    replay.openalex("W10", doi="10.5555/a", references=["W11", "W4285719527", "W12"])
    replay.openalex("W11", doi="10.5555/b", title="B")
    service = OpenAlex(cache)
    work = service.work(PAPER)
    references = list_of(work, {entry.openalex: entry for entry in service.entries(work.cited)})
    assert (references.source, references.status) == ("OpenAlex", "complete")
    assert [(each.openalex, each.doi) for each in references.entries] == [("W11", "10.5555/b"), ("W12", None)]


def test_a_dead_id_is_resolved_again_by_doi_in_the_free_form(replay, cache):
    replay.openalex("W10", doi="10.5555/a")
    assert OpenAlex(cache).work(Paper(id="", openalex="W99", doi="10.5555/a")).paper.openalex == "W10"
    assert [request.path for request in replay.requests] == ["/openalex/works/W99", "/openalex/works/doi:10.5555/a"]


def test_a_merged_id_may_redirect(replay, cache):
    replay.openalex("W10")
    replay.serve("/openalex/works/W99", "", 301, headers={"Location": "/openalex/works/W10"})
    assert OpenAlex(cache).work(Paper(id="", openalex="W99")).paper.openalex == "W10"


def test_cited_works_come_a_hundred_at_a_time(replay, cache):
    ids = [f"W{number}" for number in range(100, 350)]
    for id in ids:
        replay.openalex(id)
    assert [entry.openalex for entry in OpenAlex(cache).entries(ids)] == ids
    assert len(replay.requests) == 3


@pytest.mark.parametrize("last", [{"next_cursor": None}, {"next_cursor": "end"}], ids=["null cursor", "empty page"])
def test_the_cursor_is_followed_to_either_ending(replay, cache, last):
    replay.serve("/openalex", {"meta": {"count": 3, "next_cursor": "two"}, "results": [{"id": "W11"}]}, cursor="*")
    replay.serve("/openalex", {"meta": last | {"count": 3}, "results": [{"id": "W12"}]}, cursor="two")
    replay.serve("/openalex", {"meta": {"count": 3, "next_cursor": "end"}, "results": []}, cursor="end")
    assert [entry.openalex for entry in OpenAlex(cache).entries(["W11", "W12", "W13"])] == ["W11", "W12"]


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"message": "Insufficient budget."}, 429, "budget is spent. Try again after midnight UTC"),
        ({"error": "Plan upgrade required"}, 429, "needs a paid plan"),
        ({"error": "invented-key is wrong"}, 401, "The key in OPENALEX_API_KEY was refused"),
    ],
)
def test_what_will_not_pass_is_not_retried(replay, cache, waits, monkeypatch, body, status, said):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key")
    replay.serve("/openalex", body, status, headers={"Retry-After": "30"})
    with pytest.raises(ServiceError, match=said) as caught:
        OpenAlex(cache).work(PAPER)
    assert "invented-key" not in str(caught.value)
    assert ([request.headers["Authorization"] for request in replay.requests], waits) == (["Bearer invented-key"], [])
