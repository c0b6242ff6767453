import json

import pytest

from litgap.analysis.evidence.corpus_checks import check_corpus
from litgap.analysis.evidence.dossier import dossier
from litgap.analysis.study import Study
from litgap.analysis.views.overview import category_profile, census
from litgap.analysis.views.papers import find_papers, links_of, paper_profile
from litgap.analysis.views.root_causes import growth, incidents_without_root_cause, root_cause_profiles, stage_coverage
from tests.builders import cites, corpus_of, paper


@pytest.fixture(scope="module")
def study(bundled):
    return Study.of(bundled)


def test_the_corpus_in_a_line(study):
    counts = census(study)
    assert counts.line == "39 papers, 32 reference lists read, 81 citations"
    assert counts.unknown.startswith("7 reference lists are missing")
    assert "Rashidi" in counts.credit
    assert "CC BY 4.0" in counts.credit


def test_an_unstated_scope_is_said_to_be_so():
    assert "not stated" in census(Study.of(corpus_of(paper("p")))).scope


def test_a_category_and_its_neighbours(study):
    profile = category_profile(study, "Access control")
    isolation = next(each for each in profile.linked if each.category.id == "isolation")
    assert (len(profile.papers), profile.missing_lists, isolation.cites, isolation.cited_by) == (6, 2, 2, 0)
    assert profile.gaps[0].category.id == "provenance"


def test_root_causes_reach_incidents_through_categories(study):
    checked_once = root_cause_profiles(study)[1]
    assert [each.id for each in checked_once.incidents] == ["CVE-2025-59536", "CVE-2026-21852"]
    assert len(checked_once.papers) == 14
    assert [each.id for each in incidents_without_root_cause(study)] == ["CVE-2024-21626", "CVE-2025-53773"]


def test_coverage_by_stage_keeps_its_empty_cells(study):
    cells = {
        (each.stage and each.stage.id, each.root_cause and each.root_cause.id): each for each in stage_coverage(study)
    }
    assert (cells["pre-action", "RC2"].papers, cells["pre-action", "RC4"].papers, cells["at-action", None].papers) == (
        6,
        0,
        5,
    )


def test_growth_skips_no_period(study):
    years = growth(Study.of(corpus_of(paper("p", "a", year=2001), paper("q", year=2003), paper("r", year=None))))
    assert [(each.name, each.papers, each.so_far) for each in years] == [("2001", 1, 1), ("2002", 0, 1), ("2003", 1, 2)]
    assert (growth(study)[0].name, growth(study)[-1].so_far) == ("2023 Q1", 39)


def test_search_is_plain_text_without_case_or_accents():
    study = Study.of(
        corpus_of(paper("p", title="Grünland (a.*b)"), paper("q", title="城市绿地"), paper("r", title="axxb"))
    )
    found = {text: [each.id for each in find_papers(study, text)] for text in ("GRUN", "a.*b", "绿地", "(", "land")}
    assert found == {"GRUN": ["p"], "a.*b": ["p"], "绿地": ["q"], "(": ["p"], "land": []}


def test_only_web_addresses_are_links():
    assert links_of(paper("p", doi=None, url="javascript:alert(1)")) == ()
    assert links_of(paper("p", doi="10.5555/<a>)", url='https://example.org/")')) == (
        ("DOI", "https://doi.org/10.5555/%3Ca%3E%29"),
        ("Web page", "https://example.org/%22%29"),
    )


def test_a_paper_without_a_list_says_so(study):
    assert "unknown" in paper_profile(study, "PORTICO").list_sentences[0]


def test_papers_as_json(run):
    rows = {row["id"]: row for row in json.loads(run("papers", "--json").stdout)}
    assert sum(len(row["cites"]) for row in rows.values()) == 81
    expected = {"doi": None, "arxiv": "2512.12806", "year": 2025, "reference_status": "missing", "cites": []}
    assert rows["2512.12806"].items() >= (expected | {"authors": [{"family": "Yan", "given": "Boyang"}]}).items()


def test_check_finds_what_could_make_a_false_gap():
    corpus = corpus_of(
        paper("old", "a", year=1990),
        paper("twin", "a", doi="10.5555/old"),
        paper("new", year=None, retracted=True),
        paper("late", "a"),
        cites("old", "late", status="partial"),
    )
    found = {(each.check, each.place.rpartition(" ")[2]) for each in check_corpus(Study.of(corpus))}
    assert found >= {
        ("possible-duplicate", "twin"),
        ("no-date", "new"),
        ("retracted", "new"),
        ("no-category", "new"),
        ("partial-list", "old"),
        ("missing-list", "twin"),
        ("cites-later-paper", "old"),
    }


def test_a_list_of_dois_is_said_to_be_blind_to_a_paper_without_one():
    blind = Study.of(corpus_of(paper("p", "a"), paper("q", "b", doi=None, short_name="Q"), cites("p", "x", "y")))
    assert "none of its own: Q." in " ".join(dossier(blind, "a", "b").evidence.unknowns)
    assert [each.place for each in check_corpus(blind) if each.check == "out-of-reach"] == ["papers.jsonl, paper q"]
    titled = Study.of(blind.corpus.replace(lists=[*blind.corpus.lists, cites("p")]))
    assert dossier(titled, "a", "b").evidence.forward.out_of_reach == ()


def test_check_counts_what_it_does_not_list():
    findings = check_corpus(Study.of(corpus_of(*(paper(f"p{n}", "a") for n in range(23)))))
    assert [each.message for each in findings if not each.place] == ["There are 3 more of this kind"]


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ("toctou", "mcp", "Too thin to tell: no citation is known so far"),
        ("isolation", "access-control", "No gap: linked by 2 citations"),
        ("provenance", "toctou", "Too thin to tell: no citation, with every chance checked"),
        ("mcp", "policy-fragility", "No gap: no citation joins them, but they are not alike enough"),
    ],
)
def test_the_verdict_comes_first_and_ignores_the_order(study, run, a, b, verdict):
    assert dossier(study, a, b).verdict == dossier(study, b, a).verdict == verdict
    assert run("pair", a, b).stdout.splitlines()[2].startswith(verdict)
