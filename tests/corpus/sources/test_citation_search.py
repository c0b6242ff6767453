"""Searches by citation and the test of a pair, against a synthetic literature."""

import pytest

from litgap.analysis.evidence.missing import missing_works, with_world_counts
from litgap.analysis.evidence.outside_check import outside_check
from litgap.analysis.screening import rank_candidates
from litgap.analysis.study import Study
from litgap.corpus.edits.screening import add_found, decide
from litgap.corpus.model import Entry
from litgap.corpus.sources.planning import plan_pair_test, plan_search, plan_snowball
from litgap.corpus.sources.searching import estimate, run_searches
from tests.builders import cites, corpus_of, paper
from tests.replay import Answer

TEXTBOOK, NICHE, REVIEW, CLOSE = 20, 21, 22, 23


@pytest.fixture(params=["OpenAlex", "Semantic Scholar"])
def corpus(request, world):
    """Papers 1 and 2 are north, 3 and 4 south. As preprints, they are known to Semantic Scholar alone."""
    preprint, papers = request.param != "OpenAlex", []
    for number in range(1, 5):
        at = ("arxiv", "s2") if preprint else ("openalex",)
        item = world.publish(
            number, f"Invented study {number}", cites=[TEXTBOOK, *[NICHE] * (number < 3)], at=at, preprint=preprint
        )
        papers.append(paper(str(number), "north" if number < 3 else "south", doi=item.doi, arxiv=item.arxiv))
    world.publish(TEXTBOOK, "Statistics for everyone", fame=90_000)
    world.publish(NICHE, "Burrows of one meadow", fame=3)
    return corpus_of(*papers)


def found(corpus, plan):
    return add_found(corpus, run_searches(corpus, estimate(corpus, plan))).corpus


def titles(candidates):
    return [each.paper.title for each in candidates]


def test_specific_works_come_before_those_that_everyone_cites_or_that_cite_everything(world, corpus):
    world.publish(REVIEW, "A review of all things", cites=[1, 2, 3, *range(100, 900)])
    world.publish(CLOSE, "A close sequel", cites=[1, 2, 99])
    after = found(corpus, plan_snowball(corpus))
    assert titles(each.candidate for each in rank_candidates(after)) == [
        "A close sequel", "Burrows of one meadow", "A review of all things", "Statistics for everyone"
    ]  # fmt: skip
    assert after.candidates[0].why == "Cites 2 papers of the corpus, among 3 references"
    assert after.papers == corpus.papers


def test_papers_taken_in_unscreened_leave_the_order_to_specificity(world):
    for number in range(200):
        world.publish(number, f"Voles of plot {number}", "vole burrow meadow")
    world.publish(300, "A close sequel", "statistics", cites=[1, 2, 3])
    world.publish(301, "Burrow and meadow", "burrow meadow plot", cites=[1, *range(400, 450)])
    corpus = found(corpus_of(), plan_search(corpus_of(), "vole", include=True))
    ranked = rank_candidates(found(corpus, plan_snowball(corpus, way="citing")))
    assert titles(each.candidate for each in ranked) == ["A close sequel", "Burrow and meadow"]


@pytest.mark.parametrize(("credits", "name"), [(21, "Burrows of one meadow"), (20, "W1021")])
def test_a_field_from_a_query_names_the_works_that_it_cites_most_if_it_can(world, credits, name):
    world.publish(NICHE, "Burrows of one meadow")
    for number in range(3):
        world.publish(number, f"Voles of plot {number}", cites=[NICHE])
    world.credits = credits
    corpus = found(corpus_of(), plan_search(corpus_of(), "voles", include=True))
    assert [(each.name, len(each.cited_by)) for each in missing_works(Study.of(corpus))] == [(name, 3)]
    assert (corpus.searches[0].complete, world.credits) == (True, 0)


def test_a_missing_work_that_was_excluded_says_so(world):
    world.publish(NICHE, "Burrows of one meadow")
    corpus = corpus_of(paper("1"), paper("2"), *(cites(name, Entry(openalex="W1021")) for name in "12"))
    corpus = found(corpus, plan_search(corpus, "burrows", at=["openalex"]))
    (work,) = missing_works(Study.of(decide(corpus, ["W1021"], include=False, reason="off topic")))
    assert (work.name, work.turned_away) == ("Burrows of one meadow", "excluded")


def test_only_the_top_are_kept_and_known_papers_take_no_place(world, corpus):
    world.items[1].cites += (2,)
    after = found(corpus, plan_snowball(corpus, way="cited", top=1))
    assert titles(after.candidates) == ["Burrows of one meadow"]
    assert sum(each.passed_over for each in after.searches) == 1


def publish_readers(world, apart, together):
    for number in range(apart):
        world.publish(100 + number, f"Upland {number}", cites=[1])
        world.publish(200 + number, f"Lowland {number}", cites=[3])
    for number in range(together):
        world.publish(300 + number, f"Bridge {number}", cites=[2, 4])


@pytest.mark.parametrize(("apart", "together", "passed"), [(3, 0, None), (12, 2, None), (12, 6, False), (40, 6, None)])
def test_a_pair_falls_only_where_the_world_reads_both_sides(world, corpus, apart, together, passed):
    publish_readers(world, apart, together)
    assert outside_check(corpus, "north", "south") is None
    check = outside_check(found(corpus, plan_pair_test(corpus, "south", "north")), "north", "south")
    assert (check.passed, check.citing_both, check.citers) == (passed, together, apart + together)


@pytest.mark.parametrize("corpus", ["OpenAlex"], indirect=True)
def test_a_pair_passes_once_nothing_outside_cites_or_matches_both(world, corpus):
    publish_readers(world, 12, 1)
    world.publish(50, "North meets south")
    after = found(corpus, plan_pair_test(corpus, "north", "south"))
    check = outside_check(after, "south", "north")
    assert titles(check.waiting) == ["Bridge 0", "North meets south"]
    assert "1 outside work found to cite both sides, and 1 unscreened work found to match" in check.detail
    bridge, namesake = (each.paper.id for each in check.waiting)
    after = decide(after, [namesake], include=False, reason="off topic")
    assert outside_check(after, "north", "south").passed is None
    assert outside_check(decide(after, [bridge], include=True), "north", "south").passed is True


def test_excluding_the_works_that_cite_both_sides_does_not_save_a_pair(world, corpus):
    publish_readers(world, 12, 6)
    after = found(corpus, plan_pair_test(corpus, "north", "south"))
    after = decide(after, [each.paper.id for each in after.candidates], include=False, reason="wrong kind of study")
    for each in (after, found(after, plan_pair_test(after, "north", "south"))):
        check = outside_check(each, "north", "south")
        assert (check.passed, check.citing_both) == (False, 6)


@pytest.mark.parametrize("corpus", ["OpenAlex"], indirect=True)
def test_a_test_that_was_cut_short_does_not_pass(world, corpus):
    publish_readers(world, 12, 0)
    world.trouble = lambda request: Answer("", 503) if "search" in request.query.get("filter", "") else None
    check = outside_check(found(corpus, plan_pair_test(corpus, "north", "south")), "north", "south")
    assert (check.passed, check.is_whole, "match" in check.detail) == (None, False, False)


@pytest.mark.parametrize("corpus", ["OpenAlex"], indirect=True)
def test_a_search_says_how_many_papers_it_could_not_start_from(world, corpus):
    publish_readers(world, 12, 0)
    corpus = corpus.replace(papers=(*corpus.papers, paper("unlisted", "south")))
    assert found(corpus, plan_snowball(corpus)).searches[0].lacks == "OpenAlex has only 4 of the 5 papers"
    check = outside_check(found(corpus, plan_pair_test(corpus, "north", "south")), "north", "south")
    assert (check.passed, check.searches[0].lacks) == (None, "OpenAlex has only 2 of the 3 papers of one side")


def test_missing_works_are_ranked_by_their_citers_likeness_or_by_the_worlds_counts(world):
    texts = ["ice melt moraine", "ice melt snow", "ice snow moraine", "reef polyp", "reef algae", "polyp algae"]
    general, niche, deleted = (Entry(openalex=name) for name in ("W1020", "W1021", "W4285719527"))
    lists = [cites(str(n), deleted, *[general] * (n > 0), *[niche] * (n < 3)) for n in range(6)]
    study = Study.of(corpus_of(*(paper(str(n), abstract=text) for n, text in enumerate(texts)), *lists))
    assert [each.name for each in missing_works(study)] == ["W1021", "W1020"]
    assert [each.name for each in missing_works(study, by="count")] == ["W1020", "W1021"]
    world.publish(TEXTBOOK, "Statistics for everyone", fame=90_000)
    world.publish(NICHE, "Burrows of one meadow", fame=5)
    works = with_world_counts(study, missing_works(study, by="count"))
    assert [(each.name, each.cited_in_all) for each in works] == [
        ("Burrows of one meadow", 5),
        ("Statistics for everyone", 90_000),
    ]
