"""A change is whole or absent, whenever the process dies or the disk fills, and however many write at once."""

import errno
import itertools
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from litgap.corpus.errors import CannotWriteError
from litgap.corpus.storage.store import changes, create_corpus, editing, open_corpus, undo
from tests.builders import cites, corpus_of, paper

OLD, NEW = ("Test field", 1, 1), ("Changed", 2, 2)


def state(folder):
    corpus = open_corpus(folder)
    return corpus.field.name, len(corpus.papers), len(corpus.lists)


def change_all_three_files(folder):
    with editing(folder) as editor:
        old = editor.corpus
        field = msgspec.structs.replace(old.field, name="Changed")
        editor.save(
            old.replace(field=field, papers=[*old.papers, paper("b")], lists=[*old.lists, cites("b")]), "change"
        )


def killed_at(step, work):
    """Do the work in a child that is killed just before its nth step on the file system. Say whether it was."""
    child = os.fork()
    if not child:
        steps = itertools.count()

        def die(event, _):
            if event.startswith(("open", "os.", "shutil.")) and event != "os.kill" and next(steps) == step:
                os.kill(os.getpid(), 9)

        try:
            sys.addaudithook(die)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -9)
    return status == -9


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("undoing", [False, True])
def test_kill_9_at_every_step_leaves_the_old_corpus_or_the_new(tmp_path, undoing):
    seen = set()
    for step in itertools.count():
        folder = tmp_path / str(step)
        create_corpus(folder, corpus_of(paper("a"), cites("a")))
        if undoing:
            change_all_three_files(folder)
        killed = killed_at(step, lambda folder=folder: (undo if undoing else change_all_three_files)(folder))
        found = state(folder)
        assert (found, changes(folder)) in [(OLD, []), (NEW, ["change"])]
        if not killed:
            break
        seen.add(found)
        (undo if found == NEW else change_all_three_files)(folder)
        assert state(folder) == (OLD if found == NEW else NEW)
    assert seen == {OLD, NEW}


@pytest.mark.parametrize("call", ["fsync", "replace", "mkdir"])
def test_a_full_disk_at_every_step_leaves_the_old_corpus_or_the_new(tmp_path, monkeypatch, call):
    real, refusals = getattr(os, call), 0
    for step in range(9):
        folder = tmp_path / str(step)
        create_corpus(folder, corpus_of(paper("a"), cites("a")))
        steps = itertools.count()

        def full(*arguments, steps=steps, step=step, **options):
            if next(steps) >= step:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(os, call, full)
            try:
                change_all_three_files(folder)
                expected = NEW
            except CannotWriteError as error:
                assert "No space left" in str(error)
                expected, refusals = OLD, refusals + 1
            assert state(folder) == expected
        assert state(folder) == expected
        assert not (folder / ".litgap" / "staging").exists()
    assert refusals


WRITER = """
import sys
from litgap.corpus.storage.store import editing, open_corpus
from tests.builders import cites, paper
for turn in range(4):
    id = f"{sys.argv[2]}-{turn}"
    with editing(sys.argv[1]) as editor:
        old = editor.corpus
        editor.save(old.replace(papers=[*old.papers, paper(id)], lists=[*old.lists, cites(id)]), id)
    seen = open_corpus(sys.argv[1])
    assert len(seen.papers) == len(seen.lists)
"""


def test_eight_writers_at_once_lose_nothing(tmp_path):
    create_corpus(tmp_path)
    root = Path(__file__).parents[3]
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, str(n)], cwd=root) for n in range(8)]
    assert [writer.wait(120) for writer in writers] == [0] * 8
    assert state(tmp_path)[1:] == (32, 32)
