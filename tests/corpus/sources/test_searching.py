"""Searches by query, against a synthetic literature."""

import random
import zlib
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from litgap.corpus.edits.screening import add_found, drop_search
from litgap.corpus.errors import BadValueError
from litgap.corpus.model import Paper
from litgap.corpus.progress import unwatched
from litgap.corpus.query import parse_query
from litgap.corpus.sources import arxiv
from litgap.corpus.sources.cache import Cache
from litgap.corpus.sources.openalex import OpenAlex, or_lists
from litgap.corpus.sources.planning import plan_search, plan_update
from litgap.corpus.sources.searching import estimate, run_searches
from litgap.corpus.sources.transport import ServiceError
from litgap.corpus.storage.store import create_corpus, editing, open_corpus
from tests.builders import corpus_of, paper
from tests.replay import Answer, feed

SERVICES = ("openalex", "arxiv", "semantic-scholar")
WORDS = ("vole", "newt", "mink", "state space")


@pytest.fixture
def folder(tmp_path):
    return create_corpus(tmp_path / "field", corpus_of()).origin.folder


def carry_out(folder, plan, *arguments, progress=unwatched, **options):
    corpus = open_corpus(folder)
    found = run_searches(corpus, estimate(corpus, plan(corpus, *arguments, **options)), progress=progress)
    with editing(folder) as editor:
        intake = add_found(editor.corpus, found)
        editor.save(intake.corpus, intake.description)
    return intake


def voles(world, count, **facts):
    for number in range(len(world.items), len(world.items) + count):
        world.publish(number, f"Voles of plot {number}", "vole", **facts)


def random_query(chance, depth):
    if not depth or chance.random() < 0.2:
        return "NOT " * (chance.random() < 0.3) + f'"{chance.choice(WORDS)}"'
    parts = chance.choice((" AND ", " OR ", " ")).join(
        random_query(chance, depth - 1) for _ in range(chance.randint(2, 3))
    )
    return "NOT " * (chance.random() < 0.2) + f"({parts})"


def test_every_service_finds_just_what_the_query_matches_here(world):
    for number in range(16):
        words = [word for bit, word in enumerate(WORDS) if number >> bit & 1]
        world.publish(number, f"Plot {number} {' of '.join(words[:1])}", " and ".join(words[1:]) + " space state")
    corpus, chance, searched = corpus_of(), random.Random(0), 0
    for text in (random_query(chance, 2) for _ in range(30)):
        query = parse_query(text)
        if query.matches(Paper("", title="none of them")):
            with pytest.raises(BadValueError, match="merely lacks a word"):
                plan_search(corpus, text)
            continue
        wanted = {
            each.title for each in world.items.values() if query.matches(Paper("", each.title, abstract=each.abstract))
        }
        runs = run_searches(corpus, plan_search(corpus, text)).runs
        assert [{hit.paper.title for hit in run.hits} for run in runs] == [{each.strip() for each in wanted}] * 3, text
        assert all(run.search.complete for run in runs)
        searched += 1
    assert searched > 12


def test_signs_that_are_a_services_syntax_are_not_sent():
    sent = [each.sent for each in plan_search(corpus_of(), '"cats, dogs|mice: -x" multi-event NOT "AND"').searches]
    assert sent[0] == '("cats dogs mice x" AND "multi event") NOT "AND"'
    assert sent[2] == '("cats dogs mice x" + "multi event") + -"AND"'


def test_a_wildcard_goes_where_it_is_understood(world, folder):
    world.publish(1, "Sandboxing")
    plan = plan_search(corpus_of(), "sandbox*")
    assert [each.place for each in plan.notices] == ["arXiv", "OpenAlex"]
    assert [each.fetched for each in carry_out(folder, plan_search, "sandbox*").searches] == [1, 1]
    assert world.replay.asked("/openalex")[-1].query["search.exact"] == "sandbox*"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"at": ["scopus"]}, "not a service"),
        ({"since": "last May"}, "not a date"),
        ({"since": "2021", "until": "2020"}, "after it ends"),
        ({"limit": 0}, "from 1 to"),
    ],
)
def test_a_bad_setting_is_refused(options, said):
    with pytest.raises(BadValueError, match=said):
        plan_search(corpus_of(), "vole", **options)


def test_the_count_and_the_cost_come_without_the_records(world):
    voles(world, 250)
    plan = estimate(corpus_of(), plan_search(corpus_of(), "vole"))
    assert [each.total for each in plan.searches] == [250] * 3
    assert [(cost.requests, cost.credits) for cost in plan.costs.values()] == [(3, 30), (2, 0), (1, 0)]
    assert (plan.credits_left, len(world.replay.requests)) == (990, 3)


def test_three_services_give_each_paper_once_and_a_repeat_changes_nothing(world, folder):
    voles(world, 120)
    world.bulk_page = 50
    intake = carry_out(folder, plan_search, "vole")
    assert [(each.fetched, each.complete) for each in intake.searches] == [(120, True)] * 3
    assert {each.found_by for each in intake.corpus.candidates} == {("s1", "s2", "s3")}
    assert (len(intake.corpus.candidates), intake.corpus.papers) == (120, ())
    before = open_corpus(folder).fingerprint
    carry_out(folder, plan_search, "vole")
    assert open_corpus(folder).fingerprint == before


def test_dates_bound_every_service(world, folder):
    for day in ("2019-12-31", "2020-01-01", "2020-02-29", "2020-03-01"):
        voles(world, 1, date=day)
    assert [
        each.fetched for each in carry_out(folder, plan_search, "vole", since="2020", until="2020-02").searches
    ] == [2] * 3


def test_a_spent_budget_keeps_what_came_says_when_and_goes_on_without_paying_again(world, folder):
    voles(world, 250)
    world.credits = 35
    intake = carry_out(folder, plan_search, "vole", at=["openalex"])
    assert [(each.fetched, each.total, each.complete) for each in intake.corpus.searches] == [(200, 250, False)]
    assert "after midnight UTC, which is within 4 hours" in str(intake.notices[0])
    world.credits = 30  # two counts and the last page
    assert [each.check for each in estimate(open_corpus(folder), plan_update(intake.corpus)).notices] == ["resumed"]
    intake = carry_out(folder, plan_update)
    assert [(each.id, each.fetched, each.complete) for each in intake.corpus.searches] == [("s1", 250, True)]
    assert len(intake.corpus.candidates) == 250


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    "trouble", [Answer("{", headers={"Content-Length": 9}), Answer("", 404), Answer("<p>Log in</p>")]
)
def test_a_search_that_breaks_off_is_never_whole(world, folder, service, trouble):
    voles(world, 201)
    world.bulk_page = 150
    world.trouble = lambda request: trouble if len(world.replay.requests) > 2 else None
    (search,) = carry_out(folder, plan_search, "vole", at=[service]).searches
    assert (search.complete, search.was_cut_off, 0 < search.fetched < 201) == (False, True, True)
    world.trouble = lambda request: None
    corpus = carry_out(folder, plan_search, "vole", at=[service]).corpus
    assert ([each.complete for each in corpus.searches], len(corpus.candidates)) == ([True], 201)


def test_pages_that_end_below_the_count_are_not_whole(world, folder):
    voles(world, 150)
    ended = Answer({"meta": {"count": 150, "next_cursor": None}, "results": []})
    world.trouble = lambda request: ended if request.query.get("cursor") == "100" else None
    assert "sent 100 of the 150" in carry_out(folder, plan_search, "vole", at=["openalex"]).searches[0].stopped


def test_ctrl_c_keeps_what_came_and_leaves_the_rest_to_an_update(world, folder):
    def press(*_):
        raise KeyboardInterrupt

    voles(world, 150)
    searches = carry_out(folder, plan_search, "vole", progress=press).searches
    assert [(each.fetched, each.was_cut_off) for each in searches] == [(100, True), (0, True), (0, True)]
    assert all(each.complete for each in carry_out(folder, plan_update).corpus.searches)


@pytest.mark.parametrize(("limit", "complete"), [(99, False), (100, False), (101, True)])
def test_a_limit_that_cuts_is_on_record(world, folder, limit, complete):
    voles(world, 101)
    searches = carry_out(folder, plan_search, "vole", limit=limit).searches
    assert [(each.fetched, each.complete, each.is_at_limit) for each in searches] == [
        (limit, complete, not complete)
    ] * 3


def test_one_service_may_fail_and_all_may_not(world, folder):
    voles(world, 2)
    world.trouble = lambda request: Answer("", 429) if "/s2" in request.path else None
    assert [each.complete for each in carry_out(folder, plan_search, "vole").searches] == [True, True, False]
    world.trouble = lambda request: Answer("", 429)
    with pytest.raises(ServiceError, match="No service answered"):
        carry_out(folder, plan_search, "newt")


def test_arxiv_is_asked_again_for_an_empty_page_and_by_date_beyond_its_last_offset(world, folder, monkeypatch):
    monkeypatch.setattr(arxiv, "LAST_OFFSET", 4)
    for day in range(1, 10):
        voles(world, 1, date=f"2020-01-0{day}")
    world.trouble = lambda request: Answer(feed([], 9)) if len(world.replay.requests) == 2 else None
    (search,) = carry_out(folder, plan_search, "vole", at=["arxiv"]).searches
    assert (search.fetched, search.complete) == (9, True)
    assert {request.query["start"] for request in world.replay.requests} == {"0"}


def test_an_update_begins_before_the_last_whole_run(world, folder):
    voles(world, 3)
    corpus = carry_out(folder, plan_search, "vole").corpus
    with editing(folder) as editor:
        editor.save(corpus.replace(searches=[replace(each, date="2024-06-30") for each in corpus.searches]), "age")
    voles(world, 1, date="2024-06-20")  # indexed late
    voles(world, 2, date="2024-08-01")
    cut = carry_out(folder, plan_update, limit=1)
    assert [each.since for each in cut.searches] == ["2024-04-01", "2024-06-16", "2024-01-01"]
    whole = carry_out(folder, plan_update)
    assert [(each.since, each.fetched) for each in whole.searches] == [(each.since, 3) for each in cut.searches]
    assert len(whole.corpus.candidates) == 6
    assert {each.since for each in plan_update(whole.corpus, overlap=3).searches} == {str(date.today() - timedelta(3))}
    assert plan_update(drop_search(whole.corpus, "s2")).searches == ()


def test_a_found_list_links_to_papers_that_have_no_openalex_id(world, tmp_path):
    world.publish(1, "Invented study 1")
    world.publish(2, "Voles again", cites=[1, 4285718527])
    folder = create_corpus(tmp_path / "own", corpus_of(paper("1"))).origin.folder
    (references,) = carry_out(folder, plan_search, "voles", at=["openalex"]).corpus.candidates[0].lists
    assert (references.status, [entry.doi for entry in references.entries]) == ("complete", ["10.5555/1"])


def test_no_key_is_stored(world, folder, monkeypatch):
    for name in ("OPENALEX_API_KEY", "S2_API_KEY"):
        monkeypatch.setenv(name, "invented-key")
    voles(world, 150)
    echo = Answer({"message": "Bad cursor for invented-key"}, 400)
    world.trouble = lambda request: echo if request.query.get("cursor") == "100" else None
    assert "Bad cursor for [key]" in carry_out(folder, plan_search, "vole", limit=140).searches[0].stopped
    files = [path for path in folder.rglob("*") if path.is_file()]
    stored = [zlib.decompress(path.read_bytes()) if path.suffix == ".answer" else path.read_bytes() for path in files]
    assert any(path.suffix == ".answer" for path in files)
    assert not any(b"invented-key" in data for data in stored)


@pytest.mark.parametrize(("key", "pause"), [("", 1.05), ("invented-key", 0.21)])
def test_a_search_with_many_operators_is_paced_more_slowly(world, monkeypatch, key, pause):
    monkeypatch.setenv("OPENALEX_API_KEY", key)
    service = OpenAlex(Cache(None))
    service.pause = service.service.pause
    service.count({"filter": "title_and_abstract.search:a OR b OR c OR d OR e OR f"})
    assert service.pause == 0.11
    service.count({"filter": "title_and_abstract.search:a OR b OR c OR d OR e OR f OR g"})
    assert service.pause == pause


def test_or_lists_keep_within_a_hundred_values_and_the_length_of_an_address():
    assert [each.count("|") + 1 for each in or_lists(f"W{n}" for n in range(250))] == [100, 100, 50]
    assert max(map(len, or_lists(f"10.5555/{'x' * 80}{n}" for n in range(250)))) < 3400
