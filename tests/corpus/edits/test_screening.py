import random

import pytest

from litgap.analysis.screening import likely_categories, rank_candidates
from litgap.analysis.views.prisma import prisma_counts
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.edits.cited_facts import with_cited_facts
from litgap.corpus.edits.papers import remove_papers
from litgap.corpus.edits.screening import add_candidates, decide
from litgap.corpus.edits.screening_records import waiting
from litgap.corpus.errors import BadValueError, UnknownNameError
from litgap.corpus.model import Paper
from litgap.corpus.records import Reading, Record
from litgap.kg.resolver import resolve
from tests.builders import cites, corpus_of, paper


def record(name, *cited, decision=None, reason=None, **facts):
    facts = {"title": f"Invented study {name}", "year": 2021, "doi": f"10.5555/{name}"} | facts
    return Record(Paper("", **facts), (cites("", *cited),) if cited else (), name, decision=decision, reason=reason)


def file_of(*records):
    return [Reading("some/found.ris", "ris", records)]


def ids(corpus):
    return [each.paper.id.removeprefix("10.5555/") for each in waiting(corpus)]


@pytest.fixture
def corpus():
    return add_candidates(
        corpus_of(paper("a", "north")), file_of(record("a"), record("b", "a"), record("c"), record("c"))
    ).corpus


def test_candidates_wait_once_each_and_outside_the_analysis(corpus):
    assert (ids(corpus), len(corpus.papers), len(resolve(corpus))) == (["b", "c"], 1, 0)
    again = add_candidates(corpus, file_of(record("b", "a"), record("c")))
    assert (again.corpus, again.summary) == (corpus, "2 records: 0 new candidates, 2 found before.")


def test_an_included_candidate_brings_its_list_and_a_second_decision_does_nothing(corpus):
    after = decide(corpus, ["https://doi.org/10.5555/B"], include=True, categories=["north"], by="Ada")
    assert (ids(after), after.paper("10.5555/b").categories, len(resolve(after))) == (["c"], ("north",), 1)
    assert [(each.decision, each.by, bool(each.date)) for each in after.decisions] == [("included", "Ada", True)]
    assert decide(after, ["10.5555/b"], include=True) == after


def test_bad_decisions_are_refused(corpus):
    with pytest.raises(BadValueError, match="needs a reason"):
        decide(corpus, ["10.5555/b"], include=False, reason=" ")
    with pytest.raises(UnknownNameError, match="no candidate 'z'"):
        decide(corpus, ["10.5555/b", "z"], include=True)
    with pytest.raises(BadValueError, match="Remove it instead"):
        decide(decide(corpus, ["10.5555/b"], include=True), ["10.5555/b"], include=False, reason="no")


@pytest.mark.parametrize("how", ["excluded", "removed"])
def test_only_a_plain_add_brings_back_a_paper_that_was_turned_away(corpus, how):
    name = "b" if how == "excluded" else "a"
    out = (
        decide(corpus, ["10.5555/b"], include=False, reason="off topic")
        if name == "b"
        else remove_papers(corpus, ["a"])
    )
    intake = add_candidates(out, file_of(record(name, decision="included")))
    assert (intake.corpus.papers, ids(intake.corpus)) == (out.papers, ids(out))
    assert "1 excluded or removed before" in intake.summary
    with pytest.raises(BadValueError, match=f"has been {how}"):
        decide(out, [f"10.5555/{name}"], include=True)
    added = add_readings(out, file_of(record(name)))
    assert len(added.corpus.papers) == len(out.papers) + 1
    assert any(f"had been {how}" in each.message for each in added.findings)


def test_labels_decide_and_a_returned_file_identifies_nothing_new(corpus):
    labelled = file_of(
        record("a", decision="excluded"),
        record("b", decision="included"),
        record("c", decision="excluded", reason="Rats"),
    )
    intake = add_candidates(corpus, labelled)
    assert [(each.decision, each.reason, each.by) for each in intake.corpus.decisions] == [
        ("included", None, "labels in found.ris"),
        ("excluded", "Rats", "labels in found.ris"),
    ]
    assert (len(intake.corpus.papers), intake.corpus.searches) == (2, corpus.searches)
    assert [each.check for each in intake.notices] == ["in-corpus"]


@pytest.mark.parametrize("seed", range(5))
def test_the_prisma_counts_add_up_whatever_is_done(seed):
    chance, corpus = random.Random(seed), corpus_of(paper("0"), paper("1"))
    for _ in range(40):
        some = file_of(*(record(str(chance.randrange(40))) for _ in range(4)))
        step, queue = chance.randrange(5), [each.paper.id for each in waiting(corpus)]
        if step < 2 and queue:
            corpus = decide(
                corpus, [chance.choice(queue)], include=bool(step), reason=None if step else chance.choice("aAb")
            )
        elif step == 2 and corpus.papers:
            corpus = remove_papers(corpus, [chance.choice(corpus.papers).id])
        else:
            corpus = (add_readings if chance.random() < 0.2 else add_candidates)(corpus, some).corpus
    prisma = prisma_counts(corpus)
    flow = prisma.total
    assert (
        flow.identified
        == flow.duplicates + flow.waiting + flow.screened
        == sum(each.fetched for each in corpus.searches)
    )
    assert flow.screened == flow.excluded + flow.removed + flow.included
    assert (flow.included + prisma.direct, prisma.merged, flow.waiting) == (len(corpus.papers), 0, len(ids(corpus)))
    assert sum(flow.reasons.values()) == flow.excluded
    assert len(flow.reasons) <= 2


def test_the_order_learns_from_an_exclusion():
    texts = {"b": "burrow finance bank", "c": "burrow finance loan", "d": "burrow meadow", "e": "bank loan meadow"}
    corpus = corpus_of(paper("a", "north", abstract="burrow finance"), paper("z", "south", abstract="meadow"))
    corpus = add_candidates(corpus, file_of(*(record(name, abstract=text) for name, text in texts.items()))).corpus

    def score(corpus):
        scores = {each.candidate.paper.id[-1]: each.score for each in rank_candidates(corpus)}
        return scores["c"] - scores["d"]

    assert score(decide(corpus, ["10.5555/b"], include=False, reason="money")) < score(corpus)
    assert score(decide(corpus, ["10.5555/b"], include=True)) > score(corpus)
    assert likely_categories(corpus, corpus.candidates[0])[0].category == "north"


def test_an_empty_corpus_keeps_the_order_found_until_something_is_decided():
    texts = {"a": "bank loan", "b": "bank loan", "c": "vole burrow", "d": "vole burrow"}
    corpus = add_candidates(corpus_of(), file_of(*(record(name, abstract=text) for name, text in texts.items()))).corpus
    assert [each.candidate.paper.id[-1] for each in rank_candidates(corpus)] == list("abcd")
    after = decide(corpus, ["10.5555/a"], include=False, reason="money")
    assert [each.candidate.paper.id[-1] for each in rank_candidates(after)] == list("cdb")


def test_a_bare_identifier_takes_the_title_under_which_the_corpus_cites_it(bundled):
    readings = with_cited_facts(file_of(Record(Paper("", arxiv="2302.04761"))), bundled)
    after = add_readings(bundled, readings).corpus
    assert after.paper("2302.04761").title.startswith("Toolformer")
    citing = {each.paper for each in bundled.lists if b"toolformer" in bytes(each.packed).lower()}
    assert len(resolve(after)) - len(resolve(bundled)) == len(citing) == 8
