"""``litgap add``, ``edit``, ``link`` and ``remove``."""

import json

import pytest

from litgap.app.commands import add as add_command
from litgap.corpus.corpus import FILES
from litgap.corpus.storage.store import changes, create_corpus, open_corpus
from litgap.kg import matching
from litgap.kg.resolver import resolve
from tests.corpus.readers.samples import IMPORT_CASES

EXPECTED = json.loads((IMPORT_CASES / "expected.json").read_text(encoding="utf-8"))
MCP_PAPER, UNREAD_TOCTOU_PAPER = "2503.23278", "2508.17155"
BRIDGE = f"""@article{{bridge, title = {{Races between checking and using a tool}}, author = {{Quillon, Ada}},
  year = 2026, references = {{arXiv:{MCP_PAPER}; 10.5555/outside}}}}"""
BIBLIOGRAPHY = f"""[1] A. Quillon. Winter roosts of marsh wrens. Fen Notes, 2014.
[2] B. Harbrook. The reedbed survey in ten counts. Fen Notes, 2016.
[3] C. Tolvane. Salt creep in harbour walls. Quay Letters, 2011.
[4] X. Hou. Model context protocol. arXiv:{MCP_PAPER}, 2025.
"""


@pytest.fixture
def empty(tmp_path):
    create_corpus(tmp_path / "empty")
    return tmp_path / "empty"


@pytest.fixture
def bridge(tmp_path):
    (tmp_path / "bridge.bib").write_text(BRIDGE, encoding="utf-8")
    return tmp_path / "bridge.bib"


def stored(folder):
    return [(folder / name).read_bytes() for name in FILES]


@pytest.mark.parametrize("name", EXPECTED)
def test_import_cases(run, empty, name, replay):
    result = run("-C", empty, "add", IMPORT_CASES / name)
    papers = json.loads(run("-C", empty, "papers", "--json").stdout)
    found = {
        "papers": len(papers),
        "titles": [each["title"] for each in papers],
        "years": [each["year"] for each in papers],
        "first_author_family": [each["authors"][0]["family"] for each in papers],
        "dois": [each["doi"] for each in papers],
        "citations": sum(len(each["cites"]) for each in papers),
        "must_warn": "warning:" in result.stderr,
    }
    assert found == {key: EXPECTED[name][key] for key in found}
    assert not replay.asked("/")
    before = stored(empty)
    run("-C", empty, "add", IMPORT_CASES / name)
    assert (stored(empty), len(changes(empty))) == (before, 1)


def test_adding_says_what_changed_and_leaves_the_cache_warm(run, copy, bridge, monkeypatch):
    said = run("-C", copy, "add", bridge, "--category", "toctou").stdout
    assert "new: quillon-2026-races" in said
    assert "1 new citation: Quillon 2026 cites" in said
    assert "Gap closed" in said
    assert "gap-3" in said and "to “contradicted”" in said
    monkeypatch.delattr(matching, "Resolver")
    assert len(resolve(open_corpus(copy))) == 82


def test_the_bundled_corpus_allows_only_a_dry_run(run, bridge):
    assert "litgap init" in run("add", bridge, code=1).stderr
    assert "Gap closed" in run("add", bridge, "--category", "toctou", "--dry-run").stdout
    assert len(open_corpus().papers) == 39


def test_an_unknown_category_changes_nothing(run, copy, bridge):
    assert "Did you mean 'toctou'?" in run("-C", copy, "add", bridge, "--category", "toctuo", code=1).stderr
    assert not changes(copy)


def test_one_bad_thing_costs_no_other(run, empty, bridge, tmp_path):
    (tmp_path / "empty.ris").write_bytes(b"")
    things = (tmp_path / "empty.ris", "absent.bib", "https://example.org/page", "x" * 5000, bridge)
    assert run("-C", empty, "add", *things, code=1).stderr.count("error: ") == 4
    assert len(open_corpus(empty).papers) == 1


def test_a_folder_says_what_it_skipped(run, empty, tmp_path):
    (folder := tmp_path / "papers" / "deeper").mkdir(parents=True)
    for name, text in {"a.bib": BRIDGE, "photo.png": "x", "README.md": "My papers.", ".hidden.bib": "@"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    told = run("-C", empty, "add", folder.parent).stderr
    assert "photo.png" in told and "README.md" in told and "hidden" not in told
    assert len(open_corpus(empty).papers) == 1
    assert "itself a corpus" in run("-C", empty, "add", empty, code=1).stderr


def test_a_pasted_bibliography_goes_to_the_paper_named(run, copy):
    assert "add --to" in run("-C", copy, "add", "-", input=BIBLIOGRAPHY, code=1).stderr
    assert "Gap closed" in run("-C", copy, "add", "-", "--to", UNREAD_TOCTOU_PAPER, input=BIBLIOGRAPHY).stdout
    assert len(open_corpus(copy).lists_of(UNREAD_TOCTOU_PAPER)[0].entries) == 4


def test_identifiers_are_looked_up_in_the_order_given(run, empty, replay):
    replay.arxiv("2401.00001", title="Counting sheep from kites")
    replay.crossref("10.5555/lime", title="Lime mortar under tides", references=["10.48550/arXiv.2401.00001"])
    things = ("https://doi.org/10.5555/LIME", "10.5555/typo", "https://arxiv.org/pdf/2401.00001v2.pdf")
    assert "10.5555/typo: It was not found" in run("-C", empty, "add", *things, code=1).stderr
    corpus = open_corpus(empty)
    assert [each.title for each in corpus.papers] == ["Lime mortar under tides", "Counting sheep from kites"]
    assert len(resolve(corpus)) == 1


def test_a_row_with_only_an_identifier_keeps_its_category_found_or_not(run, empty, replay):
    replay.crossref("10.5555/lime", title="Lime mortar under tides")
    told = run("-C", empty, "add", "-", input="doi,category\n10.5555/lime,Walls\n10.5555/lost,Walls\n").stderr
    papers = [(each.title, each.categories) for each in open_corpus(empty).papers]
    assert papers == [("Lime mortar under tides", ("walls",)), ("", ("walls",))]
    assert "only an identifier: 10.5555/lost" in told


def test_with_no_network_an_identifier_needs_offline(run, empty):
    assert "--offline" in run("-C", empty, "add", "2401.00001", code=1).stderr
    assert not open_corpus(empty).papers
    assert "litgap fetch" in run("-C", empty, "add", "2401.00001", "--offline").stderr
    assert open_corpus(empty).papers[0].arxiv == "2401.00001"


@pytest.mark.parametrize(
    ("typed", "categories"), [("n\n", None), ("\n", ()), ("c\nnope\nmcp, toctou\n", ("mcp", "toctou"))]
)
def test_a_terminal_gets_a_preview_and_a_question(run, copy, bridge, monkeypatch, typed, categories):
    monkeypatch.setattr(add_command, "is_interactive", lambda: True)
    assert "suggested: " in run("-C", copy, "add", bridge, input=typed).stdout
    assert next((each.categories for each in open_corpus(copy).papers[39:]), None) == categories


def test_edit(run, copy):
    said = run("-C", copy, "edit", MCP_PAPER, "--add-category", "toctou", "--notes", "Both.").stdout
    assert f"Changed {MCP_PAPER}: categories, notes." in said and "Gap closed: " in said
    run("-C", copy, "edit", MCP_PAPER, "--remove-category", "mcp", "--notes", "")
    paper = open_corpus(copy).paper(MCP_PAPER)
    assert (paper.categories, paper.notes) == (("toctou",), None)
    assert "nothing was changed" in run("-C", copy, "edit", MCP_PAPER, "--category", "toctou").stdout
    run("-C", copy, "edit", MCP_PAPER, code=2)


def test_link_and_remove(run, copy):
    before = stored(copy)
    assert "Gap closed" in run("-C", copy, "link", UNREAD_TOCTOU_PAPER, MCP_PAPER, "--relation", "compares-with").stdout
    assert "1 gap opened" in run("-C", copy, "link", UNREAD_TOCTOU_PAPER, MCP_PAPER, "--wrong").stdout
    run("-C", copy, "link", UNREAD_TOCTOU_PAPER, MCP_PAPER, "--wrong", "--forget", code=2)
    run("-C", copy, "link", UNREAD_TOCTOU_PAPER, MCP_PAPER, "--forget")
    assert stored(copy) == before
    assert "citations fewer" in run("-C", copy, "remove", "IsolateGPT", "2403.04960").stdout
    assert len(open_corpus(copy).papers) == 38
    run("-C", copy, "undo")
    assert stored(copy) == before


def test_the_identifiers_of_a_pasted_list_are_not_looked_up(run, copy, replay):
    run("-C", copy, "add", "-", "--to", UNREAD_TOCTOU_PAPER, input="10.5555/lime\n10.5555/salt\n")
    assert len(open_corpus(copy).lists_of(UNREAD_TOCTOU_PAPER)[0].entries) == 2
    assert not replay.asked("/")
