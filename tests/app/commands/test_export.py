import errno
import os
import re

import pytest

from litgap.app.exports import EXPORTS
from litgap.app.saving import save_file
from litgap.corpus.corpus import FILES
from litgap.corpus.errors import CannotWriteError

SIGNS = {
    ".bib": b"@",
    ".ris": b"TY  - ",
    ".csl.json": b'"issued"',
    ".csv": b"categories",
    ".xlsx": b"xl/workbook.xml",
    ".graphml": b"<graphml",
    ".gexf": b"<gexf",
    ".json": b'"edges"',
    ".vosviewer.json": b'"source_id"',
    ".svg": b"Field map",
    ".png": b"\x89PNG",
}


@pytest.mark.parametrize("suffix", [each.suffix for each in EXPORTS.values()])
def test_the_extension_picks_the_format(run, tmp_path, suffix):
    file = tmp_path / f"v1.2 field{suffix.upper()}"
    assert str(file) in run("export", "-o", file).stdout
    assert SIGNS[suffix] in file.read_bytes()


def test_options_pick_the_format_chart_and_date(run, tmp_path):
    run("export", "-o", tmp_path / "figure.json", "--format", "svg", "--chart", "heatmap", "--as-of", "2025")
    picture = (tmp_path / "figure.json").read_text(encoding="utf-8")
    assert picture.startswith("<svg")
    assert "Affinity and citations" in picture
    assert "2025" in picture


def test_mistakes_are_named_and_write_nothing(run, tmp_path):
    assert ".graphml" in run("export", "-o", tmp_path / "map.pdf", code=1).stderr
    assert "no folder" in run("export", "-o", tmp_path / "absent" / "map.svg", code=1).stderr
    assert "is a folder" in run("export", "-o", tmp_path, code=1).stderr
    assert "--chart needs" in run("export", "-o", tmp_path / "a.bib", "--chart", "map", code=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_chart_that_the_corpus_cannot_give_says_what_it_needs(run, tmp_path):
    run("init", tmp_path / "new", "--empty")
    assert "litgap categorise" in run("-C", tmp_path / "new", "export", "-o", tmp_path / "map.svg", code=1).stderr


@pytest.mark.parametrize("name", [*FILES, "FIELD.YAML", ".litgap/lock", "../copy/papers.jsonl"])
def test_a_corpus_is_never_overwritten(copy, name):
    before = [(copy / each).read_bytes() for each in FILES]
    with pytest.raises(CannotWriteError, match="a corpus's own files"):
        save_file(copy / name, b"x")
    assert [(copy / each).read_bytes() for each in FILES] == before


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_link_is_followed_but_not_into_a_corpus(copy):
    (copy / "into.csv").symlink_to(copy / "papers.jsonl")
    with pytest.raises(CannotWriteError, match="own files"):
        save_file(copy / "into.csv", b"x")
    (copy / "link.csv").symlink_to(copy / "real.csv")
    save_file(copy / "link.csv", b"x")
    assert (copy / "real.csv").read_bytes() == b"x"


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_file(tmp_path / "a.bib", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CannotWriteError, match=r"a\.bib.*No space left"):
        save_file(tmp_path / "a.bib", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"a.bib": b"old"}


@pytest.mark.parametrize("suffix", [".graphml", ".gexf", ".json", ".vosviewer.json", ".svg"])
def test_a_chart_or_graph_states_its_date_and_settings(run, tmp_path, suffix):
    run("export", "-o", tmp_path / f"a{suffix}", "--as-of", "2026-03", "--threshold", "0.35")
    text = " ".join(re.sub("</?(text|tspan)[^>]*>", " ", (tmp_path / f"a{suffix}").read_text("utf-8")).split())
    assert "as of 2026-03" in text
    assert "at least 0.35" in text


def test_bibtex_keys_are_ids_unless_asked_and_outlast_a_new_paper(run, copy, tmp_path):
    def keys(*options):
        run("-C", copy, "export", "-o", tmp_path / "a.bib", *options)
        return set(re.findall(r"@\w+\{(.*),", (tmp_path / "a.bib").read_text(encoding="utf-8")))

    assert "2403.04960" in keys()
    before = keys("--keys", "author-year")
    assert "wu2025isolategpt" in before
    (tmp_path / "new.bib").write_text("@misc{x, author={Wu, Ann}, year=2025, title={IsolateGPT, an invented reply}}")
    run("-C", copy, "add", tmp_path / "new.bib")
    assert keys("--keys", "author-year") == before | {"wu2025isolategpt2"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
def test_a_limit_on_address_space_is_named_and_a_report_goes_without_charts(run, tmp_path, monkeypatch):
    monkeypatch.setattr("resource.getrlimit", lambda _: (6_000_000 * 1024,) * 2)
    assert "ulimit -v unlimited" in run("export", "-o", tmp_path / "map.svg", code=1).stderr
    assert "The report has no charts" in run("report", "-o", tmp_path / "r.html", "--top", "1").stderr
    assert "<svg" not in (tmp_path / "r.html").read_text(encoding="utf-8")
