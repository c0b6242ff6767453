import errno
import os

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
    ".svg": b"16 thin gaps",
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
