"""Searching with the services' recorded answers, and the order of screening on two real fields."""

import csv
import json
import random

import pytest

from litgap.analysis.screening import rank_candidates
from litgap.corpus.edits.screening import add_candidates, add_found
from litgap.corpus.model import Paper
from litgap.corpus.records import Reading, Record
from litgap.corpus.screening import Decision
from litgap.corpus.sources import client
from litgap.corpus.sources.cache import Cache
from litgap.corpus.sources.openalex import OpenAlex
from litgap.corpus.sources.planning import plan_search, plan_snowball
from litgap.corpus.sources.searching import estimate, run_searches
from litgap.corpus.sources.semantic_scholar import Indexed, SemanticScholar
from tests.builders import corpus_of, paper
from tests.live import check_services


@pytest.fixture
def play(replay, shared, monkeypatch):
    monkeypatch.setattr(client, "sleep", lambda _: None)

    def play(path, name, status=200, **more):
        body = (shared / "services" / name).read_bytes()
        replay.serve(path, body, status, **more)
        return body

    return play


def searched(service):
    plan = estimate(corpus_of(), plan_search(corpus_of(), "biodiversity finance", at=[service]))
    return add_found(corpus_of(), run_searches(corpus_of(), plan))


def test_an_openalex_page_and_then_a_spent_budget(play):
    page = json.loads(play("/openalex", "discovery/openalex/search_page.json", times=2))
    play("/openalex", "responses/openalex/error_429_budget.json", 429, headers={"Retry-After": 14314})
    intake = searched("openalex")
    assert [(each.fetched, each.total, each.complete) for each in intake.searches] == [
        (3, page["meta"]["count"], False)
    ]
    candidates = intake.corpus.candidates
    assert [each.paper.title for each in candidates] == [work["title"] for work in page["results"]]
    assert [sum(len(one.entries) for one in each.lists) for each in candidates] == [
        len(set(work["referenced_works"]) - {"https://openalex.org/W4285719527"}) for work in page["results"]
    ]


@pytest.mark.parametrize(("first", "sizes"), [("cursor_first", [2]), ("search_page", [3, 0])])
def test_openalexs_pages_end_at_its_count_or_on_an_empty_one(play, first, sizes):
    play("/openalex", f"discovery/openalex/{first}.json", cursor="*")
    play("/openalex", "discovery/openalex/cursor_last_empty.json")
    assert [len(page.items) for page in OpenAlex(Cache(None)).pages({"filter": "invented"})] == sizes


def test_a_refused_filter_gives_openalexs_reason(play):
    play("/openalex", "discovery/openalex/search_page.json", times=1)
    play("/openalex", "discovery/openalex/error_400_bad_filter.json", 400)
    assert "DOESNTEXIST is not a valid field" in searched("openalex").searches[0].stopped


def test_openalex_works_that_cite_and_are_cited(play):
    play("/openalex", "discovery/openalex/cursor_first.json", select="id,doi,title,referenced_works,cited_by_count")
    play("/openalex", "discovery/openalex/cites_page.json", filter="cites:W3045921891|W3046863325", cursor="*")
    play("/openalex", "discovery/openalex/cited_by_page.json", corpus="all")
    play("/openalex", "discovery/openalex/cursor_last_empty.json")
    corpus = corpus_of(*(paper(name, doi=None, openalex=name) for name in ("W3045921891", "W3046863325")))
    after = add_found(corpus, run_searches(corpus, plan_snowball(corpus))).corpus
    assert [each.why.split()[0] for each in after.candidates] == ["Cites", "Cites", "Cited", "Cited"]


def test_semantic_scholar_bulk_pages(play):
    first = json.loads(play("/s2", "discovery/semanticscholar/bulk_page1.json", times=2))
    play("/s2", "discovery/semanticscholar/bulk_last.json", token=first["token"])
    intake = searched("semantic-scholar")
    assert [(each.fetched, each.complete) for each in intake.searches] == [(9, True)]
    assert intake.corpus.candidates[0].paper.title == first["data"][0]["title"]


def test_semantic_scholar_citations(play):
    play("/s2", "discovery/semanticscholar/citations_first.json", offset="0")
    play("/s2", "discovery/semanticscholar/citations_last.json", offset="100")
    linked = SemanticScholar(Cache(None)).linked(Indexed(Paper(""), "CorpusID:14514057", 0), "citations")
    assert (len(linked.papers), linked.is_whole, all(each.paper.title for each in linked.papers)) == (10, True, True)


def test_arxiv_with_no_hit(play):
    play("/arxiv", "discovery/arxiv/search_empty.xml")
    assert [(each.total, each.complete) for each in searched("arxiv").searches] == [(0, True)]


def test_arxiv_that_promises_more_than_it_sends(play):
    play("/arxiv", "discovery/arxiv/search_date_range.xml", start="0")
    play("/arxiv", "discovery/arxiv/search_empty.xml")
    assert [(each.fetched, each.complete) for each in searched("arxiv").searches] == [(3, False)]


@pytest.mark.parametrize(
    ("check", "start", "name"),
    [
        ("arxiv", "/arxiv", "arxiv/id_list_title_is_zero.xml"),
        ("crossref", "/crossref", "crossref/work_with_references.json"),
        ("openalex", "/openalex", "openalex/work_by_doi.json"),
        ("semantic_scholar", "/s2", "semanticscholar/batch_with_null.json"),
        ("nvd", "/nvd", "nvd/envelope_single.json"),
    ],
)
def test_the_live_checks_pass_on_the_recorded_answers(play, check, start, name):
    play(start, f"responses/{name}")
    getattr(check_services, f"test_{check}")()


def read_until_95_percent(corpus, papers, wanted, step):
    """How many candidates are read before 95% of the wanted ones are found, ranking anew after each ``step``."""
    corpus = add_candidates(corpus, [Reading("found", "csv", tuple(map(Record, papers)))]).corpus
    assert len(corpus.candidates) == len(papers)
    found = 0
    while True:
        for each in rank_candidates(corpus)[:step]:
            paper, is_wanted = each.candidate.paper, wanted(each.candidate.paper)
            decision = Decision(candidate=paper.id, decision="included" if is_wanted else "excluded")
            corpus = corpus.replace(
                papers=corpus.papers + (paper,) * is_wanted, decisions=(*corpus.decisions, decision)
            )
            if (found := found + is_wanted) >= 0.95 * sum(map(wanted, papers)):
                return len(corpus.decisions)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_order_on_the_2026_papers(shared, bundled):
    votes = {}
    for row in rows_of(shared / "survey-2026" / "coding.csv"):
        votes.setdefault(row["arxiv"], set()).add(row["include"])
    rows = [row for row in rows_of(shared / "survey-2026" / "candidates.csv") if len(votes[row["arxiv"]]) == 1]
    papers = [Paper("", title=row["title"], abstract=row["abstract"], arxiv=row["arxiv"]) for row in rows]
    read = read_until_95_percent(bundled, papers, lambda paper: votes[paper.arxiv] == {"yes"}, step=1)
    print(f"95% after {read} of {len(papers)}")  # noqa: T201
    assert (len(papers), read <= 280) == (361, True)


def test_the_order_on_another_field(shared):
    """Wanted are the papers whose authors gave a keyword with "volume". The ranking sees no keywords."""
    rows = [row for row in rows_of(shared / "fields" / "ieee-vis" / "papers.csv") if row["Author Keywords"]]
    random.Random(0).shuffle(rows)
    wanted = {row["DOI"].lower() for row in rows if "volume" in row["Author Keywords"].lower()}
    papers = [Paper("", title=row["Title"], abstract=row["Abstract"], doi=row["DOI"].lower()) for row in rows]
    known = [paper(each.doi, title=each.title, abstract=each.abstract) for each in papers[800:] if each.doi in wanted][
        :10
    ]
    read = read_until_95_percent(corpus_of(*known), papers[:800], lambda paper: paper.doi in wanted, step=5)
    print(f"95% of {sum(each.doi in wanted for each in papers[:800])} after {read} of 800")  # noqa: T201
    assert read <= 400  # chance needs about 760
