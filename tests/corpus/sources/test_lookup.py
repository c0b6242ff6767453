"""All bodies here are synthetic."""

import pytest

from litgap.corpus.model import Paper
from litgap.corpus.sources.lookup import look_up
from litgap.corpus.sources.services import connected
from litgap.corpus.sources.transport import ServiceError
from tests.replay import PATHS, TITLE

ARXIV, DOI = "2401.00001", "10.5555/a"
CITED = [{"doi": "10.5555/b"}]


def found(**identifiers):
    reading = look_up([Paper(id="", **identifiers)], cache=None)
    (record,) = reading.records
    return record, reading.findings


def lists(record):
    return [(each.source, each.status) for each in record.lists]


@pytest.fixture
def everywhere(replay):
    """A preprint of 2024, published under a new title in 2025."""
    published = {"title": "An invented study of something in particular"}
    replay.arxiv(ARXIV)
    replay.semantic_scholar(arxiv=ARXIV, doi=DOI, references=CITED)
    replay.crossref(DOI, issued=(2025, 3), references=["10.5555/b"], **published)
    replay.openalex("W10", doi=DOI, pmid="77", year=2025, references=["W11"], **published)
    return replay


@pytest.mark.parametrize(
    "asked", [{"arxiv": ARXIV}, {"doi": DOI}, {"doi": f"10.48550/arxiv.{ARXIV}"}, {"openalex": "W10"}, {"pmid": "77"}]
)
def test_any_identifier_leads_to_the_same_record(everywhere, asked):
    record, findings = found(**asked)
    paper = record.paper
    assert (paper.doi, paper.arxiv, paper.openalex, paper.pmid) == (DOI, ARXIV, "W10", "77")
    assert (paper.title, paper.other_titles) == ("An invented study of something in particular", (TITLE,))
    assert (paper.year, paper.date, paper.venue) == (2025, "2024-01-02", "Invented Letters")
    assert lists(record) == [("Crossref", "complete"), ("Semantic Scholar", "complete"), ("OpenAlex", "complete")]
    assert [each.date for each in record.lists] == ["2025-03", None, None]
    assert findings == ()


@pytest.mark.parametrize(("version", "expected"), [(1, ("v1", "2024-01-02", None)), (3, (None, None, "v3"))])
def test_a_services_list_has_a_version_only_where_there_is_but_one(replay, version, expected):
    replay.arxiv(ARXIV, version=version, updated="2025-06-01" if version > 1 else None)
    replay.semantic_scholar(arxiv=ARXIV, references=CITED)
    (references,) = found(arxiv=ARXIV)[0].lists
    assert (references.version, references.date, references.newer_version) == expected


def test_a_real_venue_goes_before_the_preprint_server(replay):
    replay.arxiv(ARXIV)
    replay.openalex("W10", doi=f"10.48550/arxiv.{ARXIV}", primary_location={"source": {"display_name": "arXiv"}})
    replay.serve("/s2/paper/batch", [{"paperId": "0", "title": TITLE, "year": 2025, "venue": "Invented Meeting"}])
    replay.serve("/s2", {"data": []})
    paper = found(arxiv=ARXIV)[0].paper
    assert (paper.venue, paper.year, paper.date, paper.doi) == ("Invented Meeting", 2025, "2024-01-02", None)


def test_withheld_and_empty_lists_leave_the_paper_without_one_and_say_so(replay):
    replay.crossref(DOI)
    replay.semantic_scholar(doi=DOI, references=None)
    replay.openalex("W10", doi=DOI)
    record, findings = found(doi=DOI)
    assert record.lists == ()
    assert [(each.check, each.place) for each in findings] == [("no-list", DOI)]


def test_a_list_far_shorter_than_the_publishers_count_is_partial(replay):
    replay.crossref(DOI, reference_count=40)
    replay.semantic_scholar(doi=DOI, references=CITED)
    assert lists(found(doi=DOI)[0]) == [("Semantic Scholar", "partial")]


def test_the_preprints_list_stands_in_for_a_withheld_one(replay):
    replay.arxiv(ARXIV, doi=DOI)
    replay.semantic_scholar(doi=DOI, references=None)
    replay.semantic_scholar(arxiv=ARXIV, references=CITED)
    assert lists(found(arxiv=ARXIV)[0]) == [("Semantic Scholar", "complete")]


def test_unknown_ids_are_named_and_cost_no_other(everywhere):
    asked = [Paper(id="", doi="10.5555/none"), Paper(id="", arxiv=ARXIV), Paper(id="", arxiv="2401.99999")]
    steps = []
    reading = look_up(asked, cache=None, progress=lambda _, done, total: steps.append((done, total)))
    assert [record.place for record in reading.records] == [ARXIV]
    assert [(each.check, each.place) for each in reading.findings] == [
        ("unknown-id", "10.5555/none"),
        ("unknown-id", "2401.99999"),
    ]
    assert steps == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_an_id_is_not_called_unknown_while_a_service_is_down(replay):
    replay.serve("/arxiv", "", 503)
    reading = look_up([Paper(id="", arxiv=ARXIV)], cache=None)
    assert [(each.check, each.place) for each in reading.findings] == [("service", "arXiv"), ("not-looked-up", ARXIV)]


@pytest.mark.parametrize(
    ("path", "name"),
    [("/arxiv", "arXiv"), ("/s2", "Semantic Scholar"), ("/crossref", "Crossref"), ("/openalex", "OpenAlex")],
)
def test_one_service_failing_loses_nothing_of_the_others(everywhere, path, name):
    everywhere.serve(path, "", 429)
    record, findings = found(doi=DOI)
    assert {each.source for each in record.lists} == {"Crossref", "Semantic Scholar", "OpenAlex"} - {name}
    assert [(each.check, each.place) for each in findings] == [("service", name)]


def test_without_arxiv_the_month_in_its_id_dates_the_paper(everywhere):
    everywhere.serve("/arxiv", "", 429)
    assert found(doi=DOI)[0].paper.date == "2024-01"


def test_free_works_go_on_when_the_budget_for_lists_is_spent(replay):
    for id in ("W10", "W20"):
        replay.openalex(id, references=["W11"])
    replay.serve("/openalex", {"message": "Insufficient budget."}, 429, cursor="*")
    reading = look_up([Paper(id="", openalex="W10"), Paper(id="", openalex="W20")], cache=None)
    assert [record.lists[0].entries[0].openalex for record in reading.records] == ["W11", "W11"]
    assert ["budget is spent" in each.message for each in reading.findings] == [True]


def test_a_doi_that_arxiv_gives_by_mistake_is_dropped_with_its_list(replay):
    replay.arxiv(ARXIV, doi=DOI)
    replay.crossref(DOI, title="Sleep in young possums", references=["10.5555/b"])
    record, findings = found(arxiv=ARXIV)
    assert (record.paper.doi, record.paper.title, record.lists) == (None, TITLE, ())
    assert findings[0].check == "another-paper"
    assert "Sleep in young possums" in findings[0].message


def test_the_registry_wins_over_a_gatherer_that_has_another_paper(replay):
    replay.crossref(DOI)
    replay.semantic_scholar(doi=DOI, title="Sleep in young possums", references=CITED)
    record, _ = found(doi=DOI)
    assert (record.paper.title, record.lists) == (TITLE, ())


def test_a_retraction_is_kept_and_told(replay):
    replay.openalex("W10", doi=DOI, is_retracted=True)
    record, findings = found(doi=DOI)
    assert (record.paper.retracted, findings[0].check) == (True, "retracted")


def test_no_network_is_one_plain_error(waits):
    with pytest.raises(ServiceError) as caught:
        look_up([Paper(id="", arxiv=ARXIV), Paper(id="", doi=DOI)], cache=None)
    assert str(caught.value) == "No online service can be reached (127.0.0.1). Check the network connection."
    assert waits == []


def test_two_services_that_were_slow_to_be_unreachable_end_the_run(replay, no_network, monkeypatch):
    replay.crossref(DOI)
    for variable in ("LITGAP_ARXIV_URL", "LITGAP_SEMANTIC_SCHOLAR_URL"):
        monkeypatch.setenv(variable, no_network)
    assert found(doi=DOI, arxiv=ARXIV)[0].paper.title == TITLE
    monkeypatch.setattr("litgap.corpus.sources.services.PATIENCE", -1)
    with pytest.raises(ServiceError, match="No online service can be reached"):
        found(doi=DOI, arxiv=ARXIV)


def test_services_that_all_refuse_are_not_called_unreachable(replay):
    replay.serve("/", "", 429)
    with pytest.raises(ServiceError, match=r"^No online service answered. Semantic Scholar: .* Crossref: "):
        look_up([Paper(id="", doi=DOI)], cache=None)


def test_a_second_look_up_asks_for_nothing(everywhere, tmp_path):
    first = look_up([Paper(id="", arxiv=ARXIV)], cache=tmp_path)
    everywhere.requests.clear()
    assert look_up([Paper(id="", arxiv=ARXIV)], cache=tmp_path) == first
    assert everywhere.requests == []


def test_each_service_has_its_documented_variable():
    with connected(None) as services:
        assert {client.service.url_variable for client in services.clients} == set(PATHS)
