"""The 2026 edition, as it ships."""

import hashlib
import json
import re
from collections import Counter

import pytest
from msgspec.structs import replace

from litgap.analysis.evidence.claims import check_claims
from litgap.analysis.evidence.claims_since import then_and_now
from litgap.analysis.gaps.pairs import all_pairs
from litgap.analysis.study import Study
from litgap.corpus.corpus import BUNDLED, FILES
from litgap.corpus.edits.categories import remove_categories
from litgap.corpus.edits.facets import coding
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.app.web.driving import text_of, visit


@pytest.fixture(scope="module")
def edition():
    return open_corpus(edition="2026")


@pytest.fixture(scope="module")
def study(edition):
    return Study.of(edition)


def test_the_survey_edition_is_as_it_was_released():
    digests = [hashlib.sha256((BUNDLED / name).read_bytes()).hexdigest()[:12] for name in FILES]
    assert digests == ["2440a097e6db", "7cbd0e7996df", "c46f6af564de"]


def test_it_holds_the_survey_whole(edition, bundled):
    assert [replace(each, facets=None, facet_sources=None) for each in edition.papers[:39]] == list(bundled.papers)
    assert edition.lists[:32] == bundled.lists
    for part in ("categories", "root_causes", "stages", "scoring", "incidents", "advice"):
        assert getattr(edition.field, part) == getattr(bundled.field, part)
    assert [(each.id, each.says) for each in edition.field.claims] == [(e.id, e.says) for e in bundled.field.claims]
    assert edition.field.credit.papers == bundled.field.credit.papers


def test_counts(edition, study):
    assert Counter(edition.reference_status(each.id) for each in edition.papers) == {
        "complete": 213,
        "partial": 4,
        "missing": 11,
    }
    assert (len(study.citations), edition.origin.warnings) == (648, ())
    assert Counter(each.decision for each in edition.decisions) == {"included": 189, "excluded": 181}
    assert all(each.reason for each in edition.decisions if each.decision == "excluded")
    assert len({each.label for each in edition.papers}) == 228


def test_what_a_model_did_is_marked(edition):
    new = edition.papers[39:]
    assert {len(re.findall(r"\.(?: [A-Z]|$)", each.summary)) for each in new} == {2}
    assert {each.summary_by for each in new} == {"model-written"}
    assert all(each.categorised_by.startswith("model-labelled") for each in new)
    assert sum("coding B has" in each.categorised_by for each in new) == 6
    assert {source for each in edition.papers for source in (each.facet_sources or {}).values()} == {"model-labelled"}
    assert {correction.by for each in new for correction in each.corrections} == {"model-labelled"}
    assert re.search("convenience sample.*not the survey author's", edition.field.caveat)


def test_it_holds_none_of_the_authors_prose(edition):
    assert not any(each.abstract for each in (*edition.papers, *(each.paper for each in edition.candidates)))
    entries = [entry for each in edition.lists for entry in each.entries]
    assert not any(entry.text or any(each.sentence for each in entry.mentions) for entry in entries)
    assert sum(bool(entry.mentions) for entry in entries) > 6500


def test_each_claim_has_its_verdict_then_and_now(study):
    found = {each.id: each for each in check_claims(study)}
    verdicts = ["contradicted", "open", "open", "untestable", "open", "contradicted"]
    assert [each.then.verdict for each in found.values()] == [each.verdict for each in found.values()] == verdicts
    assert (found["gap-3"].then.checked, found["gap-3"].checked) == (4, 53)
    assert "“almost never” stands" in found["gap-1"].summary
    crossing = [each for id in ("gap-1", "gap-2", "gap-5") for each in found[id].other_citations]
    assert [each.citing.id for each in crossing if not each.relation] == ["2603.20953"]  # its text is not at hand
    assert "ePCA mentions OpenClaw advisories" in " ".join(found["gap-2"].evidence)


def test_the_survey_cites_its_39_and_joins_no_similar_pair(study, bundled):
    own = [each for each in study.citations if each.citing.id == "2607.05743"]
    assert {each.cited.id for each in own} == set(bundled.positions)
    assert not any(each.cited.id == "2607.05743" for each in study.citations)
    [category] = own[0].citing.categories
    assert not any(
        pair.affinity >= study.scoring.threshold for pair in all_pairs(study) if category in (pair.a, pair.b)
    )
    assert not any(category in pair for each in check_claims(study) for pair in each.pairs)


def test_a_link_that_a_model_added_is_not_put_down_to_a_person(study):
    assert [each.how for each in study.citations if not each.entry] == ["added, model-labelled"] * 3


def test_the_caveat_of_gap_5_counts_rightly(study):
    added = [each for each in study.papers_in("access-control") if coding(each, "root-causes") is not None]
    answering = sum("RC3" in coding(each, "root-causes") for each in added)
    assert (
        f"Of the {len(added)} access-control papers added here, {answering} are" in study.corpus.field.claims[4].caveat
    )


def test_a_bare_citation_does_not_contradict_gap_2_in_a_grown_copy_of_the_survey(edition, bundled):
    grown = edition.replace(field=bundled.field, papers=[replace(each, corrections=()) for each in edition.papers])
    gap = check_claims(Study.of(grown))[1]
    assert (gap.verdict, gap.then, len(gap.other_citations)) == ("open", None, 1)
    assert "ePCA cites OpenClaw advisories (in 1 Introduction)" in " ".join(gap.evidence)


def test_what_became_of_the_27_pairs(study, edition, bundled):
    since = then_and_now(study)
    assert [each.then.rank for each in since.pairs] == list(range(1, 28))
    assert [len(each.citations) for each in since.pairs] == [each.now.citations for each in since.pairs]
    assert "7 of them have some and 20 have none" in since.pairs_summary
    assert "they were picked for having none" in since.pairs_summary
    assert "no verdict changed" in since.claims_summary
    assert "lost a category" in then_and_now(Study.of(remove_categories(edition, ["toctou"]))).pairs_summary
    assert then_and_now(Study.of(bundled)) is None


def test_the_command_and_the_page_say_what_became_of_them(run, edition, tmp_path):
    create_corpus(tmp_path / "copy", edition)
    result = run("-C", tmp_path / "copy", "claims")
    page = text_of(visit(tmp_path / "copy", "claims"))
    for shown in (result.stdout + result.stderr, page):
        assert "convenience sample" in shown
        assert "7 of them have some" in shown
    assert "gap-2: open then, open now" in result.stdout
    assert json.loads(run("-C", tmp_path / "copy", "claims", "--json").stdout)[2]["then"]["possible"] == 10


def test_the_caveat_goes_with_every_command_and_a_matrix_file(run, edition, tmp_path):
    create_corpus(tmp_path / "copy", edition)
    for command in (["papers", "--json"], ["facet"], ["matrix", "-o", tmp_path / "matrix.svg"]):
        assert "convenience sample" in run("-C", tmp_path / "copy", *command).stderr
    told = run("-C", tmp_path / "copy", "pair", "access-control", "policy-fragility").stdout
    assert re.search(r"mentions; model-labelled; 2605.29251v1.*\n +In 1 Introduction", told)
    assert "convenience" in (tmp_path / "matrix.svg").read_text(encoding="utf-8")
