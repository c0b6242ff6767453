import json

import pytest

from litgap.analysis.evidence.advice import advice_of
from litgap.analysis.evidence.claims import check_claims
from litgap.analysis.study import Study
from litgap.corpus.field import Category, Claim, RootCause
from litgap.corpus.model import Correction, Entry, Mention
from litgap.corpus.storage.store import create_corpus
from tests.builders import cites, corpus_of, paper


def verdicts(corpus, **options):
    return {each.id: each for each in check_claims(Study.of(corpus, **options))}


def test_the_survey_today(run):
    found = {each["id"]: each for each in json.loads(run("claims", "--json").stdout)}
    assert {id: each["verdict"] for id, each in found.items()} == {
        "gap-1": "contradicted",
        "gap-2": "open",
        "gap-3": "open",
        "gap-4": "untestable",
        "gap-5": "open",
        "highest-scoring": "contradicted",
    }
    said = {id: " ".join(each["evidence"]) for id, each in found.items()}
    assert "“Never” fails on one paper; “almost never” stands." in said["gap-1"]
    assert "4 of 10 chances" in said["gap-3"]
    assert "Five of the six papers were posted before the one that they are said not to cite." in said["gap-5"]
    assert "scores 0.15, and 39 pairs score higher. It is silent" in said["highest-scoring"]


def test_a_new_paper_can_contradict_a_claim_and_is_named_as_new(bundled):
    grown = bundled.replace(
        papers=[*bundled.papers, paper("new", "toctou", year=2026)],
        lists=[*bundled.lists, cites("new", Entry(arxiv="2503.23278"))],
    )
    verdict = verdicts(grown)["gap-3"]
    assert verdict.verdict == "contradicted"
    assert "is not one of the survey's papers" in " ".join(verdict.evidence)


def test_reading_the_missing_lists_settles_a_claim(bundled):
    read = bundled.replace(lists=[*bundled.lists, cites("2508.17155"), cites("2603.00476")])
    assert verdicts(read)["gap-3"].verdict == "holds"


def test_a_readers_settings_do_not_move_a_verdict(bundled):
    assert verdicts(bundled, stage_bonus=1.0)["highest-scoring"] == verdicts(bundled)["highest-scoring"]


OLD, NEW = paper("old", "a", year=2010), paper("new", "b", year=2020)
COMPARING = paper("new", "b", year=2020, corrections=(Correction("old", relation="compares-with"),))


@pytest.mark.parametrize(
    ("parts", "claim", "expected"),
    [
        ((OLD, NEW, cites("new")), {}, "holds"),
        ((OLD, NEW), {}, "open"),
        ((OLD, NEW, cites("new", "old")), {}, "contradicted"),
        ((OLD, NEW, cites("new", "old"), cites("old")), {"direction": "one-way"}, "open"),
        ((OLD, NEW, cites("new", "old")), {"relation": "compares-with"}, "holds"),
        ((OLD, COMPARING, cites("new", "old")), {"relation": "compares-with"}, "contradicted"),
    ],
    ids=["silent", "unread", "cited", "no chance", "a mere mention", "a comparison"],
)
def test_a_claim_of_silence(parts, claim, expected):
    corpus = corpus_of(*parts, claims=(Claim("c", citing=("a",), cited=("b",), **claim),))
    assert verdicts(corpus)["c"].verdict == expected


def test_two_papers_on_both_sides_count_once():
    corpus = corpus_of(paper("p", "a", "b"), paper("q", "a", "b"), claims=(Claim("c", citing=("a",), cited=("b",)),))
    assert verdicts(corpus)["c"].possible == 2


def test_a_weaker_wording_falls_too_when_many_papers_go_against_it():
    citing = [paper(f"n{number}", "b") for number in range(3)]
    claim = Claim("c", citing=("a",), cited=("b",), weaker="rarely")
    corpus = corpus_of(OLD, *citing, *(cites(each.id, "old") for each in citing), claims=(claim,))
    assert "fails on three papers; “rarely” is in doubt too" in verdicts(corpus)["c"].summary


def test_each_piece_of_advice_has_papers_to_read(bundled):
    advice = advice_of(Study.of(bundled))
    assert [bool(each.papers) for each in advice] == [True] * 6
    assert [each.id for each in advice[2].incidents] == ["CVE-2025-59536", "CVE-2026-21852"]


def test_one_paper_can_put_a_weaker_wording_in_doubt():
    claim = Claim("c", citing=("a",), cited=("b",), weaker="rarely")
    corpus = corpus_of(OLD, NEW, cites("new", "old"), claims=(claim,))
    assert "fails on one paper; “rarely” is in doubt too" in verdicts(corpus)["c"].summary


def test_unmarked_citations_are_in_the_summary_of_a_claim_about_a_relation():
    claim = Claim("c", citing=("a",), cited=("b",), relation="compares-with")
    corpus = corpus_of(OLD, NEW, cites("new", "old"), claims=(claim,))
    assert verdicts(corpus)["c"].summary.endswith("1 citation not so marked may yet be of that kind.")


@pytest.mark.parametrize(("causes", "expected"), [("rrr", "open"), ("rrs", "holds"), ("rsr", "contradicted")])
def test_a_tie_at_nothing_is_no_high_score(causes, expected):
    corpus = corpus_of(
        categories=tuple(Category(id, root_causes={cause: 1}) for id, cause in zip("abc", causes, strict=True)),
        root_causes=(RootCause("r"), RootCause("s")),
        claims=(Claim("c", kind="ranking", pairs=(("a", "b"),), top=2),),
    )
    assert verdicts(corpus)["c"].verdict == expected


def test_a_citation_that_was_read_is_told_from_one_that_was_not():
    read = paper("read", "b", corrections=(Correction("old", relation="mentions", by="model-labelled"),))
    mentions = (Mention("5 Evaluation", "We run it as a baseline."),)
    lists = (cites("read", "old"), cites("new", Entry(doi="10.5555/old", mentions=mentions)))
    claim = Claim("c", citing=("b",), cited=("a",), direction="one-way", relation="compares-with")
    found = verdicts(corpus_of(OLD, NEW, read, *lists, claims=(claim,)))["c"]
    assert "1 citation that crosses was read, and did not count. 1 citation not so marked" in found.summary
    said = " ".join(found.evidence)
    assert "Invented study read mentions Invented study old (model-labelled)" in said
    assert "Invented study new cites Invented study old (in 5 Evaluation)" in said
    assert "baseline" not in said  # the evidence goes into reports, which quote no paper unless asked


def test_the_command_quotes_the_citing_sentence(run, tmp_path):
    entry = Entry(doi="10.5555/old", mentions=(Mention("5 Evaluation", "We run it as a baseline."),))
    claim = Claim("c", citing=("b",), cited=("a",))
    create_corpus(tmp_path / "field", corpus_of(OLD, NEW, cites("new", entry), claims=(claim,)))
    assert "“We run it as a baseline.”" in run("-C", tmp_path / "field", "claims").stdout
