"""Every release must open the frozen format-1 corpus whole. If a test here fails, mend the code, not the fixture."""

import hashlib
import json
import shutil
from pathlib import Path

import msgspec
import pytest
from ruamel.yaml import YAML

from litgap.corpus import editing, open_corpus

FROZEN = Path(__file__).parents[2] / "fixtures" / "format-1"
NAMES = ("field.yaml", "papers.jsonl", "references.jsonl")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "corpus")


def stored(folder):
    field = YAML(typ="safe").load((folder / NAMES[0]).read_text(encoding="utf-8"))
    return field, *([json.loads(line) for line in (folder / name).read_bytes().splitlines()] for name in NAMES[1:])


def assert_holds(value, written):
    """Every written value is an attribute of what was read, but for the person's own keys."""
    if isinstance(written, dict):
        for key in written.keys() - {"format", "colour", "orcid", "stars", "isbn", "seen"}:
            assert_holds(value[key] if isinstance(value, dict) else getattr(value, key), written[key])
    elif isinstance(written, list):
        for each in zip(value, written, strict=True):
            assert_holds(*each)
    else:
        assert value == written


def test_the_fixture_is_as_it_was_frozen():
    content = b"".join((FROZEN / name).read_bytes() for name in NAMES)
    assert hashlib.sha256(content).hexdigest().startswith("4f197544b705bd61")


def test_every_value_is_read(folder):
    corpus = open_corpus(folder)
    assert_holds((corpus.field, corpus.papers, corpus.lists), list(stored(folder)))


def test_a_rewrite_keeps_every_value_and_comment(folder):
    with editing(folder) as editor:
        old = editor.corpus
        field = msgspec.structs.replace(old.field, name="Renamed")
        editor.save(old.replace(field=field, papers=old.papers[::-1], lists=old.lists[::-1]), "rewrite")
    field, papers, lists = stored(FROZEN)
    assert stored(folder) == (field | {"name": "Renamed"}, papers[::-1], lists[::-1])
    assert "# a key of the person's own" in (folder / NAMES[0]).read_text(encoding="utf-8")


def test_it_means_what_it_meant(folder, run):
    def rows(*command, keys):
        return [
            tuple(row[key] for key in keys.split()) for row in json.loads(run("-C", folder, *command, "--json").stdout)
        ]

    assert rows("papers", keys="id reference_status cites") == [
        ("dams-1", "missing", []),
        ("gas-1", "complete", ["dams-1"]),
        ("moss-1", "partial", []),
        ("bare", "missing", []),
    ]
    assert sorted(rows("gaps", "--all", keys="a b affinity status checked possible")) == [
        ("dams", "gas", 0.757106781, "linked", 1, 1),
        ("dams", "moss", 0.707106781, "unchecked", 0, 1),
        ("gas", "moss", 0, "silent", 1, 1),
    ]
    assert rows("gaps", keys="a b") == []
    assert rows("claims", keys="verdict") == [("contradicted",), ("holds",), ("untestable",)]
