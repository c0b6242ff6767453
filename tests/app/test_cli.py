"""What all commands share: finding the corpus, exit codes, and streams."""

import json
import os
import subprocess
import sys

import pytest

from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.builders import corpus_of, paper


def litgap(*arguments, python=(), **environment):
    command = [sys.executable, *python, "-m", "litgap.app", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False)


def test_which_corpus_is_used(run, tmp_path, monkeypatch):
    def first_paper(*arguments):
        return json.loads(run(*arguments, "papers", "--json").stdout)[0]["id"]

    for name in ("flag", "variable", "here"):
        create_corpus(tmp_path / name, corpus_of(paper(name)))
    monkeypatch.chdir(tmp_path)
    assert first_paper() == open_corpus().papers[0].id
    monkeypatch.chdir(tmp_path / "here")
    assert first_paper() == "here"
    monkeypatch.setenv("LITGAP_CORPUS", str(tmp_path / "variable"))
    assert (first_paper(), first_paper("-C", tmp_path / "flag")) == ("variable", "flag")


@pytest.mark.parametrize(
    ("arguments", "code"), [(["--help"], 0), (["-C", "nowhere", "papers"], 1), (["nonsense"], 2), (["pair", "mcp"], 2)]
)
def test_exit_codes_and_streams(arguments, code):
    done = litgap(*arguments)
    assert done.returncode == code
    assert (done.stderr.startswith("error: ") and not done.stdout) if code else (done.stdout and not done.stderr)
    assert "Traceback" not in done.stderr


def test_debug_shows_the_traceback():
    assert "Traceback" in litgap("--debug", "-C", "nowhere", "check").stderr


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("--help", {"numpy", "msgspec", "rich"}), ("gaps", {"networkx", "sklearn", "streamlit", "pandas"})],
)
def test_a_command_imports_only_what_it_needs(command, unwanted):
    imported = {
        line.rpartition("|")[2].strip() for line in litgap(command, python=["-X", "importtime"]).stderr.splitlines()
    }
    assert "click" in imported
    assert not imported & unwanted


def test_a_title_stays_text_in_any_terminal(tmp_path):
    create_corpus(tmp_path, corpus_of(paper("p", title="中文 é \x1b]0;gone\x07 [red]")))
    shown = litgap("-C", tmp_path, "papers", PYTHONIOENCODING="ascii").stdout
    assert "中文 é \ufffd]0;gone\ufffd [red]" in shown


def test_an_unknown_category_gets_a_suggestion(run):
    assert "Did you mean 'toctou'?" in run("pair", "toctu", "mcp", code=1).stderr


def test_init_copies_or_starts_empty(run, tmp_path):
    assert "39 papers" in run("init", tmp_path / "a").stdout
    run("init", tmp_path / "b", "--empty", "--name", "Bogs")
    assert (open_corpus(tmp_path / "b").field.name, open_corpus(tmp_path / "b").papers) == ("Bogs", ())
    assert "already holds" in run("init", tmp_path / "a", code=1).stderr


@pytest.mark.parametrize("command", ["gaps", "papers", "claims", "missing", "unread", "check", "suggest"])
def test_an_empty_corpus_gives_empty_results(run, tmp_path, command):
    create_corpus(tmp_path)
    assert json.loads(run("-C", tmp_path, command, "--json").stdout) == []
    assert run("-C", tmp_path, command).output


def test_a_dismissed_gap_leaves_the_list_until_it_is_undone(run, copy):
    def listed():
        return [(each["a"], each["b"]) for each in json.loads(run("-C", copy, "gaps", "--json").stdout)]

    run("-C", copy, "note", "toctou", "mcp", "One subject: two names", "--dismiss")
    assert ("mcp", "toctou") not in listed()
    assert "Reason for dismissing it: One subject: two names" in run("-C", copy, "pair", "mcp", "toctou").stdout
    assert "dismiss toctou with mcp" in run("-C", copy, "undo").stdout
    assert ("mcp", "toctou") in listed()
