"""``fetch`` and ``verify``, against a local server with synthetic bodies."""

import json
import zlib

import pytest

from litgap.corpus.sources.inquiry import Inquiry
from litgap.corpus.storage.store import create_corpus, open_corpus
from tests.builders import cites, corpus_of, paper
from tests.replay import KEYS, TITLE


@pytest.fixture
def folder(tmp_path, replay):
    """Two categories with a gap between them, which the unread list of paper a closes."""
    replay.crossref("10.5555/a", issued=(2020,), references=["10.5555/b"])
    corpus = corpus_of(paper("a", "north", title=TITLE), paper("b", "south"), cites("b"), paper("c", "south"))
    create_corpus(tmp_path / "field", corpus)
    return tmp_path / "field"


def test_fetch_says_what_changed_on_the_map_and_is_one_step_to_undo(run, folder):
    before = open_corpus(folder).fingerprint
    result = run("-C", folder, "fetch")
    assert "Fetched facts for 1 paper and reference lists for 1 paper." in result.stdout
    assert "Still without a complete reference list (1): c." in result.stdout
    assert "1 new citation" in result.stdout
    assert "warning: c: No service knows this paper." in result.stderr
    assert json.loads(run("-C", folder, "gaps", "--all", "--json").stdout)[0]["status"] == "linked"
    assert "The sources had nothing new." in run("-C", folder, "fetch").stdout
    run("-C", folder, "undo")
    assert open_corpus(folder).fingerprint == before


def test_add_looks_up_a_link_with_its_list(run, folder, replay):
    replay.arxiv("2401.00001", title="A later invented look at burrows")
    replay.semantic_scholar(
        arxiv="2401.00001", title="A later invented look at burrows", references=[{"doi": "10.5555/b"}]
    )
    run("-C", folder, "add", "https://arxiv.org/abs/2401.00001v1")
    (added,) = [each for each in json.loads(run("-C", folder, "papers", "--json").stdout) if each["arxiv"]]
    assert (added["title"], added["reference_status"], added["cites"]) == (
        "A later invented look at burrows",
        "complete",
        ["b"],
    )


def test_fetch_saves_what_had_come_before_ctrl_c(run, folder, monkeypatch):
    gather_lists = Inquiry.gather_lists

    def interrupted(inquiry):
        if inquiry.answers.asked.id == "c":
            raise KeyboardInterrupt
        gather_lists(inquiry)

    monkeypatch.setattr(Inquiry, "gather_lists", interrupted)
    assert "Run `litgap fetch` again" in run("-C", folder, "fetch", code=1).stderr
    assert open_corpus(folder).reference_status("a") == "complete"


def test_fetch_refuses_the_bundled_corpus_and_an_unknown_name_before_asking(run, folder, replay):
    assert "litgap init" in run("fetch", code=1).stderr
    assert "There is no paper 'z'" in run("-C", folder, "fetch", "a", "z", code=1).stderr
    assert replay.requests == []


@pytest.mark.parametrize("command", ["fetch", "verify"])
def test_no_network_is_one_line(run, copy, command):
    result = run("-C", copy, command, code=1)
    error = "error: No online service can be reached (127.0.0.1). Check the network connection."
    assert (result.stdout, result.stderr.splitlines()[-1]) == ("", error)
    assert "warning" not in result.stderr


def test_no_key_reaches_the_disk_or_the_screen(run, folder, replay, monkeypatch):
    for variable in KEYS:
        monkeypatch.setenv(variable, "invented-key")
    replay.serve("/openalex", {"error": "invented-key is not known"}, 401)
    result = run("--debug", "-C", folder, "fetch")
    assert "The key in OPENALEX_API_KEY was refused" in result.stderr
    assert all("invented-key" in str(request.headers) for request in replay.requests)
    answers = [zlib.decompress(file.read_bytes()) for file in folder.rglob("*.answer")]
    files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    assert answers
    assert not any(b"invented-key" in content for content in (*answers, *files, result.output.encode()))


def test_verify_works_on_the_bundled_corpus_and_counts_only_what_it_checked(run, bundled, replay):
    incident = bundled.field.incidents[0]
    replay.nvd(incident.id, published=incident.published, scores=[incident.cvss], cwe=incident.cwe)
    replay.serve("/arxiv", "", 429)
    result = run("verify")
    assert result.stdout.endswith("Papers (39): unchecked 39.\nIncidents (4): not-found 3, agrees 1.\n")
    assert result.stderr.count("warning: arXiv:") == 1
    assert "This product uses the NVD API but is not endorsed or certified by the NVD." in result.stderr


def test_verify_gives_json_and_writes_nothing(run, folder):
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    (result,) = json.loads(run("-C", folder, "verify", "a", "10.5555/a", "--json").stdout)
    assert (result["id"], result["kind"], result["verdict"]) == ("a", "paper", "agrees")
    year = {"fact": "year", "outcome": "agrees", "source": "Crossref", "stored": "2020", "found": "2020"}
    assert year in result["checks"]
    assert list(folder.rglob("*.answer")) == []
    assert all(file.read_bytes() == content for file, content in before.items())


def test_verify_shows_both_sides_of_a_difference_as_text(run, folder, replay):
    replay.crossref("10.5555/b", title="[red]Possums\x1b]0;x\x07", issued=(2020,))
    result = run("-C", folder, "verify", "b")
    assert 'title: the corpus has "Invented study b"; Crossref has "[red]Possums]0;x"' in result.stdout
