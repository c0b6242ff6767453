import json

import pytest

from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.builders import cites, corpus_of, paper
from tests.topics import growing_field, siblings, topical


@pytest.fixture
def field(tmp_path):
    create_corpus(tmp_path / "field", growing_field(topics=12, years=range(2000, 2010), each_year=12))
    return tmp_path / "field"


def test_categorise_ends_with_coverage_and_the_next_command(run, field):
    lines = run("-C", field, "categorise", "--from", "keywords").stdout.splitlines()
    assert "12 categories after categorising from keywords." in lines
    assert any(line.startswith("The categories cover all 120 papers") for line in lines)
    assert lines[-1].startswith("Next: `litgap -C ")
    run("-C", field, "undo")
    assert not open_corpus(field).field.categories


def test_a_dry_run_changes_nothing(run, field):
    before = open_corpus(field).fingerprint
    assert "Nothing was changed" in run("-C", field, "categorise", "--from", "clusters", "--dry-run").stdout
    assert open_corpus(field).fingerprint == before


def test_sparse_citations_are_said_first(run, tmp_path):
    papers = topical()
    create_corpus(tmp_path, corpus_of(*papers, *(cites(each.id) for each in papers)))
    output = run("-C", tmp_path, "categorise").stdout
    assert output.startswith("The citations are too sparse")
    assert "from topics" in output


@pytest.mark.parametrize("command", [("categorise",), ("suggest", "--accept")])
def test_the_bundled_corpus_is_not_changed(run, command):
    assert "read-only" in run(*command, code=1).stderr


def test_a_suggestion_counts_only_once_accepted(run, tmp_path):
    old = [paper("a", "ice", title="Snow melt"), paper("b", "fire", title="Lava flows")]
    create_corpus(tmp_path, corpus_of(*old, paper("new", title="Lava lakes"), paper("odd", title="Fugues")))
    new, odd = json.loads(run("-C", tmp_path, "suggest", "--json").stdout)
    assert (new["id"], list(new["suggestions"][0])) == ("new", ["category", "score", "why"])
    assert odd == {"id": "odd", "suggestions": []}
    assert "suggested: fire" in run("-C", tmp_path, "suggest", "new").stdout
    assert open_corpus(tmp_path).paper("new").categories == ()
    assert "for 1 paper" in run("-C", tmp_path, "suggest", "--accept").stdout
    assert [each.categories for each in open_corpus(tmp_path).papers[2:]] == [("fire",), ()]


def test_suggest_with_nothing_to_do(run, field):
    assert run("suggest").stdout == "Every paper has a category.\n"
    assert "litgap categorise" in run("-C", field, "suggest").stderr
    assert "no paper 'nope'" in run("suggest", "nope", code=1).stderr


def test_backtest_gives_the_baseline_beside_the_model(run, field):
    options = ("-C", field, "backtest", "--until", 2003, "--min-papers", 2)
    result = json.loads(run(*options, "--json").stdout)
    assert result["base_rate"] == result["linked"] / result["pairs"]
    text = run(*options).stdout
    assert all(f"{result['auc'][name]:.3f}" in text for name in ("model", "activity", "affinity"))


def test_backtest_says_when_the_data_are_too_few(run):
    assert run("backtest", "--until", 2024, code=1).stderr.startswith("error: Too few data")


def test_new_papers_join_a_query_by_themselves(run, tmp_path):
    folder, sheet = tmp_path / "field", tmp_path / "new.csv"
    create_corpus(folder, corpus_of(*topical(2)))
    query = ("-C", folder, "categorise", "--query", "Hot", "volcano OR geyser*")
    assert "holds 2 of 6 papers" in run(*query, "--dry-run").stdout
    assert not open_corpus(folder).field.categories
    run(*query)
    run("-C", folder, "edit", "volcano0", "--remove-category", "hot")
    sheet.write_text("title,year,doi\nGeysers of Iceland,2021,10.5555/geyser\nFugues,2021,10.5555/fugue\n")
    run("-C", folder, "add", sheet, "--offline")
    assert [each.id for each in open_corpus(folder).papers if each.categories] == ["volcano1", "10.5555/geyser"]


def test_a_proposed_merge_is_one_command(run, tmp_path):
    create_corpus(tmp_path, siblings())
    (merge,) = json.loads(run("-C", tmp_path, "categorise", "--merges", "--json").stdout)
    assert f"--merge {merge['a']} {merge['b']}" in run("-C", tmp_path, "categorise", "--merges").stdout
    run("-C", tmp_path, "categorise", "--merge", merge["a"], merge["b"])
    assert run("-C", tmp_path, "categorise", "--merges").stdout.startswith("No two categories")
    assert len(open_corpus(tmp_path).field.categories) == 4


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (("--query", "Hot", "(lava"), 1, "bracket"),
        (("--merge", "coral", "coral"), 1, "two different"),
        (("--remove", "corl"), 1, "coral"),
        (("--merges", "--replace"), 2, "one at a time"),
        (("--from", "topics", "--index-terms"), 2, "goes with --from keywords"),
    ],
)
def test_a_bad_edit_changes_nothing(run, tmp_path, options, code, message):
    create_corpus(tmp_path, siblings())
    before = open_corpus(tmp_path).fingerprint
    assert message in run("-C", tmp_path, "categorise", *options, code=code).stderr
    assert open_corpus(tmp_path).fingerprint == before
