import pytest

from litgap.analysis.evidence.claims import check_claims
from litgap.analysis.evidence.dossier import dossier
from litgap.analysis.gaps.pairs import pair_of
from litgap.analysis.study import Study
from litgap.corpus.field import Claim
from litgap.corpus.model import Entry
from tests.builders import cites, corpus_of, paper

BARE = Entry(doi="10.5555/elsewhere")
FULL = Entry(authors=("Fenwold",), title="A work that is in no corpus")


def study_of(entry, *, status="complete", **cited):
    citing = [paper(f"n{number}", "a", year=2020) for number in range(4)]
    lists = [cites(each.id, entry, status=status) for each in citing]
    claim = Claim("c", citing=("a",), cited=("b",), direction="one-way")
    return Study.of(corpus_of(*citing, paper("old", "b", **{"year": 2010} | cited), *lists, claims=(claim,)))


@pytest.mark.parametrize(
    ("entry", "facts", "hidden"),
    [
        (BARE, {"doi": None}, True),
        (FULL, {"title": ""}, True),
        (BARE, {}, False),
        (BARE, {"title": ""}, False),
        (FULL, {"doi": None}, False),
        (BARE, {"doi": None, "other_ids": ("doi:10.5555/old",)}, False),
        (BARE, {"doi": None, "year": 2024}, False),
        (BARE, {"doi": None, "status": "partial"}, False),
    ],
)
def test_a_paper_is_hidden_if_it_lacks_what_the_lists_go_by(entry, facts, hidden):
    found = dossier(study_of(entry, **facts), "a", "b")
    assert found.pair.may_hide_citations is hidden
    assert [each.id for each in found.evidence.forward.out_of_reach] == ["old"] * hidden


def test_a_silence_that_could_not_have_been_broken_is_never_stated_flatly():
    study = study_of(BARE, doi=None)
    found = dossier(study, "a", "b")
    assert found.pair.marks == ("citations may be hidden",)
    assert found.verdict == "Too thin to tell: no citation was recognised"
    assert "no known citation joins" in found.sentence
    assert "A citation may be hidden, as 1 paper lacks" in check_claims(study)[0].summary


def test_a_paper_with_no_title_is_named_among_the_unknowns():
    unknowns = dossier(study_of(FULL, title=""), "a", "b").evidence.unknowns
    assert unknowns == ("A citation of a paper that has no title here may go unrecognised: old.",)


def test_a_doi_that_two_papers_share_may_hide_a_citation():
    twins = paper("q", "b"), paper("r", doi="10.5555/q")
    pair = pair_of(Study.of(corpus_of(paper("p", "a"), *twins, cites("p", "q"))), "a", "b")
    assert (pair.citations, pair.may_hide_citations) == (0, True)
