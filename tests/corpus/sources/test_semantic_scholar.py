"""All bodies here are synthetic."""

import pytest

from litgap.corpus.model import Entry
from litgap.corpus.sources.semantic_scholar import SemanticScholar
from litgap.corpus.sources.transport import ServiceError
from tests.replay import Answer

NAME = "DOI:10.5555/a"


def references_of(cache):
    service = SemanticScholar(cache)
    return service.references(dict(service.papers([NAME]))[NAME])


def works(number):
    return [{"title": f"Work {each}"} for each in range(number)]


def test_a_batch_pairs_answers_with_ids_and_a_miss_is_none(replay, cache):
    replay.semantic_scholar(doi="10.5555/a", title="A")
    found = dict(SemanticScholar(cache).papers(["ARXIV:2401.00009", NAME]))
    assert (found["ARXIV:2401.00009"], found[NAME].paper.title) == (None, "A")


def test_a_batch_without_one_known_id_is_all_misses(replay, cache):
    assert dict(SemanticScholar(cache).papers([NAME])) == {NAME: None}


def test_a_batch_of_the_wrong_length_is_not_paired_up(replay, cache):
    replay.serve("/s2", [{"paperId": "1", "title": "Whose?"}])
    with pytest.raises(ServiceError, match="not in the form"):
        list(SemanticScholar(cache).papers([NAME, "DOI:10.5555/b"]))


def test_a_404_from_something_else_is_not_an_unknown_id(replay, cache):
    replay.serve("/s2", "<p>No such page</p>", 404)
    with pytest.raises(ServiceError, match="HTTP 404"):
        list(SemanticScholar(cache).papers([NAME]))


def test_entries_keep_their_identifiers_in_the_stored_spelling(replay, cache):
    cited = [
        {"title": "B", "doi": "10.5555/B", "year": 2020, "authors": ["Cy Dune"]},
        {"doi": "10.48550/arXiv.2401.00002"},
    ]
    replay.semantic_scholar(doi="10.5555/a", references=cited)
    references = references_of(cache)
    assert references.entries == (Entry(("Cy Dune",), "B", 2020, doi="10.5555/b"), Entry(arxiv="2401.00002"))
    assert (references.source, references.status, references.date) == ("Semantic Scholar", "complete", None)


@pytest.mark.parametrize(
    ("cited", "count", "status", "entries"),
    [
        pytest.param(works(2500), 2500, "complete", 2500, id="three pages"),
        pytest.param(works(3), 2, "complete", 3, id="more than the count"),
        pytest.param(works(99), 100, "partial", 99, id="fewer than the count"),
        pytest.param([*works(2), {}], 0, "partial", 2, id="a blank row"),
        pytest.param(works(10_001), 0, "partial", 9999, id="beyond the last offset"),
    ],
)
def test_a_list_is_complete_only_if_all_of_it_came(replay, cache, cited, count, status, entries):
    replay.semantic_scholar(doi="10.5555/a", references=cited, count=count)
    references = references_of(cache)
    assert (references.status, len(references.entries)) == (status, entries)


@pytest.mark.parametrize("cited", [None, []], ids=["withheld", "empty"])
def test_a_withheld_or_empty_list_is_no_list(replay, cache, cited):
    replay.semantic_scholar(doi="10.5555/a", references=cited, count=40)
    assert references_of(cache) is None


def test_paging_that_does_not_advance_ends(replay, cache):
    replay.semantic_scholar(doi="10.5555/a")
    replay.serve("/s2/paper/0", {"next": 0, "data": [{"citedPaper": {"title": "B"}}]})
    assert references_of(cache).status == "partial"


def test_paging_resumes_at_the_page_that_was_throttled(replay, cache):
    replay.semantic_scholar(doi="10.5555/a", references=works(1001))
    replay.serve("/s2", {"code": "429"}, 429, offset="1000", times=5)
    with pytest.raises(ServiceError, match="set S2_API_KEY"):
        references_of(cache)
    replay.requests.clear()
    assert len(references_of(cache).entries) == 1001
    assert [request.query["offset"] for request in replay.requests] == ["1000"]


@pytest.mark.parametrize("variable", ["S2_API_KEY", "SEMANTIC_SCHOLAR_API_KEY"])
def test_a_bad_key_is_named_and_not_retried(replay, cache, monkeypatch, variable):
    monkeypatch.setenv(variable, "invented-key")
    replay.serve("/s2", {"message": "Forbidden"}, 403)
    with pytest.raises(ServiceError, match=f"The key in {variable} was refused"):
        list(SemanticScholar(cache).papers([NAME]))
    assert [request.headers["x-api-key"] for request in replay.requests] == ["invented-key"]


def test_an_answer_above_ten_megabytes_is_asked_for_in_smaller_parts(world, cache):
    world.publish(1, "A review", cites=range(2, 202))
    for number in range(2, 202):
        world.publish(number, f"Voles {number}")

    def refuse(request):
        is_whole_page = "bulk" in request.path and "abstract" in request.query["fields"]
        if is_whole_page or int(request.query.get("limit", 0)) > 100 or len((request.json or {}).get("ids", ())) > 30:
            return Answer({"error": "Response would exceed maximum size of 10MB"}, 400)
        return None

    world.trouble, service = refuse, SemanticScholar(cache)
    references = service.references(dict(service.papers(["DOI:10.5555/1"]))["DOI:10.5555/1"])
    assert (references.status, len(references.entries)) == ("complete", 200)
    assert len([paper for page in service.pages("voles", None, None) for paper in page.items if paper.authors]) == 200
