import json
import subprocess
import sys

import pytest

from benchmarks.calibration import Recipe, draw
from litgap.analysis import Study, find_gaps
from litgap.corpus.edits.settings import set_scoring
from litgap.corpus.storage.store import create_corpus
from tests.analysis.gaps.test_coverage import PROBLEMS

CONTRACT = {"a", "b", "affinity", "status", "citations", "possible", "checked", "shared_papers", "thin"}


def test_json_lists_every_gap_with_the_keys_of_the_contract(run):
    result = run("gaps", "--json")
    rows = json.loads(result.stdout)
    assert (len(rows), sum(row["thin"] for row in rows), result.stderr) == (27, 16, "")
    assert all(row.keys() >= CONTRACT and row["sentence"].startswith("Among these 39 papers") for row in rows)
    assert json.loads(run("gaps", "--json", "--top", 2).stdout) == rows[:2]


def test_all_gives_every_pair_and_marks_the_unscored(run):
    rows = json.loads(run("gaps", "--all", "--json").stdout)
    marked = sum("not scored by root cause" in row["marks"] for row in rows)
    assert len(rows) == 136
    assert run("gaps", "--all").stdout.count("not scored by root cause") == marked > 0


def test_the_table_opens_with_the_corpus_and_puts_thin_gaps_last(run):
    firm, thin = run("gaps").stdout.split("Too little evidence")
    assert "39 papers, 32 reference lists read, 81 citations. 7 reference lists are missing" in firm.splitlines()[0]
    rows = [[line for line in part.splitlines() if "/" in line] for part in (firm, thin)]
    assert [len(part) for part in rows] == [11, 16]
    assert " ".join(rows[0][9].split()) == "10 MCP threats (4) TOCTOU (2) 0.45 partly-checked 4/10 0 untestable"
    assert max(map(len, rows[0] + rows[1])) <= 100


def test_top_says_what_it_left_out(run):
    assert "and 24 more" in run("gaps", "--top", 3).stdout
    assert "and 14 more" in run("gaps", "--top", 13).stdout


def test_under_cited_pairs_have_a_list_of_their_own(run, tmp_path):
    create_corpus(tmp_path / "field", draw(Recipe(planted=0.2), 1))
    rows = json.loads(run("-C", tmp_path / "field", "gaps", "--under-cited", "--json").stdout)
    assert [(row["a"], row["b"], row["verdict"]) for row in rows] == [("c00", "c01", "fewer")]
    assert f"linked by {rows[0]['citations']}" in run("-C", tmp_path / "field", "gaps", "--under-cited").stdout
    assert "--under-cited" in run("-C", tmp_path / "field", "gaps").stdout
    run("gaps", "--under-cited", "--all", code=2)


@pytest.mark.parametrize("command", ["gaps", "fragmentation", "robustness"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_what_stands_in_the_way_comes_first_and_stays_out_of_json(run, tmp_path, command, problem):
    corpus, remedy = PROBLEMS[problem]
    create_corpus(tmp_path / "field", corpus)
    assert remedy in run("-C", tmp_path / "field", command).stdout.splitlines()[0]
    result = run("-C", tmp_path / "field", command, "--json")
    assert isinstance(json.loads(result.stdout), list if command == "gaps" else dict)
    assert result.stderr.startswith("warning: ")
    assert remedy in result.stderr


def test_fragmentation_says_the_same_in_text_and_json(run):
    result, text = json.loads(run("fragmentation", "--json").stdout), run("fragmentation").stdout
    assert result["own_category"]["observed"] == 16
    assert result["own_category"]["sentence"] in text
    assert result["similar_categories"]["sentence"] in text


def test_robustness_gives_ranks_and_three_affinities(run):
    result, text = json.loads(run("robustness", "--json").stdout), run("robustness").stdout
    top = result["gaps"][0]
    assert (len(result["gaps"]), list(top["affinities"])) == (27, ["root-causes", "text", "references"])
    assert f"{top['weights']['best']}–{top['weights']['worst']}" in text
    assert result["fragile"][0]["sentence"] in text


def test_a_stored_threshold_holds_only_for_its_affinity_by_api_and_by_command(run, tmp_path, bundled):
    corpus = create_corpus(tmp_path / "field", set_scoring(bundled, threshold=0.5))
    by_text = Study.of(corpus, affinity="text")
    rows = json.loads(run("-C", tmp_path / "field", "gaps", "--affinity", "text", "--json").stdout)
    assert [(row["a"], row["b"]) for row in rows] == [(pair.a, pair.b) for pair in find_gaps(by_text)] != []
    assert by_text.rescored(affinity="root-causes").scoring.threshold == 0.5


def test_weights_and_the_stage_bonus_have_flags(run, bundled):
    rows = json.loads(run("gaps", "--weight", "RC1:2", "--weight", "RC2=0", "--stage-bonus", 0, "--json").stdout)
    gaps = find_gaps(Study.of(bundled, weights={"RC1": 2, "RC2": 0}, stage_bonus=0))
    assert [row["affinity"] for row in rows] == [pair.affinity for pair in gaps]
    assert len(rows) != 27
    for text, said in [("RC9:2", "no root cause 'RC9'"), ("RC1:x", "not a number"), ("RC1:nan", "from 0 to 1,000")]:
        assert said in run("gaps", "--weight", text, code=1).stderr


def test_plain_gaps_imports_nothing_heavy():
    script = (
        "import sys; from litgap.app.cli import litgap; litgap(['gaps'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8").splitlines()[-1]
    assert "litgap.analysis.gaps.pairs" in loaded.split()
    assert not {"sklearn", "scipy.stats", "networkx", "pandas"} & set(loaded.split())
