"""A folder as release 0.1 left it, with its history and caches. If a test fails, mend the code, not the fixture."""

import json
import shutil
from pathlib import Path

import pytest

from litgap.corpus import edit_paper, editing, open_corpus, redo, undo
from litgap.corpus.corpus import FILES
from litgap.corpus.storage.store import changes

FROZEN = Path(__file__).parents[2] / "fixtures" / "stored-by-0.1"
STEPS = [
    "remove yarrowby-2021-moss",
    "annotate dams with gas",
    "correct the link from yarrowby-2021-moss to 10.5555/dams",
    "edit 10.5555/dams",
    "add a.csv",
]


@pytest.fixture
def folder(tmp_path):
    folder = shutil.copytree(FROZEN, tmp_path / "corpus")
    (folder / "state").rename(folder / ".litgap")  # under that name, git would ignore it
    return folder


def stored(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def test_it_opens_whole_and_is_left_as_it_was(folder, run):
    papers = json.loads(run("-C", folder, "papers", "--json").stdout)
    assert [(each["id"], each["categories"], each["cites"]) for each in papers] == [
        ("10.5555/dams", ["dams"], []),
        ("10.5555/gas", ["gas"], ["10.5555/dams"]),
    ]
    corpus = open_corpus(folder)
    assert (corpus.papers[0].notes, corpus.field.gap_notes[0].note) == ("Read twice.", "Worth a look.")
    assert (corpus.origin.warnings, changes(folder), stored(folder)) == ((), STEPS, stored(FROZEN))


def test_each_step_is_undone_and_redone_byte_for_byte(folder):
    with editing(folder) as editor:
        editor.save(edit_paper(editor.corpus, "10.5555/gas", year=2019), "a step of today")
    newest = stored(folder)
    assert (undo(folder), stored(folder)) == ("a step of today", stored(FROZEN))
    for description, step in zip(STEPS, sorted((FROZEN / "state" / "history").iterdir(), reverse=True), strict=True):
        expected = stored(folder) | {file.name: file.read_bytes() for file in (step / "old").iterdir()}
        assert (undo(folder), stored(folder)) == (description, expected)
        assert open_corpus(folder).field.name == "Peat bogs"
    assert not open_corpus(folder).papers
    assert [redo(folder) for _ in range(6)] == [*STEPS[::-1], "a step of today"]
    assert stored(folder) == newest


@pytest.mark.parametrize("record", [None, b'{"descr', b"\xff"])
def test_a_change_that_was_cut_off_is_finished_even_if_its_record_is_damaged(folder, record):
    pending = (folder / ".litgap" / "history" / "00000005").rename(folder / ".litgap" / "pending")
    (pending / "new").mkdir()
    (folder / "papers.jsonl").rename(pending / "new" / "papers.jsonl")
    shutil.copy(pending / "old" / "papers.jsonl", folder)
    if record:
        (pending / "change.json").write_bytes(record)
    assert (len(open_corpus(folder).papers), stored(folder)) == (2, stored(FROZEN))
    assert undo(folder) == ("an interrupted change" if record else STEPS[0])
    assert (len(open_corpus(folder).papers), changes(folder)) == (3, STEPS[1:])
