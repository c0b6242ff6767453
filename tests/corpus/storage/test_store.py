import json

import msgspec
import pytest

from litgap.corpus.corpus import FILES
from litgap.corpus.errors import BadValueError, CannotWriteError, ReadOnlyCorpusError, StaleCorpusError
from litgap.corpus.storage import journal
from litgap.corpus.storage.store import changes, create_corpus, editing, open_corpus, stamp, undo
from tests.builders import cites, corpus_of, paper


def contents(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def add_paper(folder, id, **options):
    with editing(folder, **options) as editor:
        old = editor.corpus
        return editor.save(old.replace(papers=[*old.papers, paper(id)], lists=[*old.lists, cites(id)]), f"add {id}")


def test_a_copy_is_the_bundled_corpus(copy, bundled):
    copied = open_corpus(copy)
    assert (copied.field, copied.papers, copied.lists) == (bundled.field, bundled.papers, bundled.lists)
    assert changes(copy) == []


def test_a_corpus_reads_back_as_it_was_stored(tmp_path):
    corpus = corpus_of(paper("a", "x", title='Ünïcode 中文 \u2028 "q"'), paper("b", "y"), cites("a", "b", date="2021"))
    stored = create_corpus(tmp_path / "naïve field", corpus)
    assert (stored.field, stored.papers, stored.lists) == (corpus.field, corpus.papers, corpus.lists)


def test_creating_never_overwrites(copy):
    before = contents(copy)
    with pytest.raises(CannotWriteError, match="already holds"):
        create_corpus(copy)
    assert contents(copy) == before


def test_the_bundled_corpus_is_read_only(bundled):
    for folder in (None, bundled.origin.folder):
        with pytest.raises(ReadOnlyCorpusError, match="litgap init"), editing(folder):
            pass


def test_a_saved_corpus_has_the_fingerprint_of_its_files(copy):
    before = open_corpus(copy).fingerprint, stamp(copy)
    saved = add_paper(copy, "new")
    assert saved.fingerprint == open_corpus(copy).fingerprint != before[0]
    assert stamp(copy) != before[1]


def test_a_stale_change_is_refused(copy):
    seen = open_corpus(copy).fingerprint
    add_paper(copy, "first", expect=seen)
    with pytest.raises(StaleCorpusError):
        add_paper(copy, "second", expect=seen)
    assert "second" not in open_corpus(copy).positions


def test_an_invalid_change_is_not_saved(copy):
    before = contents(copy)
    with pytest.raises(BadValueError, match="Unknown category 'nope'"), editing(copy) as editor:
        editor.save(editor.corpus.replace(papers=[*editor.corpus.papers, paper("x", "nope")]), "break it")
    assert contents(copy) == before


def test_undo_goes_back_byte_for_byte_one_change_at_a_time(copy):
    states = [contents(copy)]
    for id in "ab":
        add_paper(copy, id)
        states.append(contents(copy))
    assert changes(copy) == ["add b", "add a"]
    assert (undo(copy), contents(copy)) == ("add b", states[1])
    assert (undo(copy), contents(copy)) == ("add a", states[0])
    with pytest.raises(StaleCorpusError, match="no change to undo"):
        undo(copy)


def test_undo_does_not_lose_an_edit_made_by_hand(copy):
    add_paper(copy, "a")
    with (copy / "papers.jsonl").open("a", encoding="utf-8") as file:
        file.write('{"id": "typed"}\n')
    with pytest.raises(StaleCorpusError, match=r"papers\.jsonl: The file was edited"):
        undo(copy)
    assert "typed" in open_corpus(copy).positions


def test_history_is_bounded(tmp_path):
    create_corpus(tmp_path)
    for number in range(journal.MOST_CHANGES + 2):
        add_paper(tmp_path, f"p{number}")
    assert len(changes(tmp_path)) == journal.MOST_CHANGES


def test_unknown_keys_survive_a_rewrite(tmp_path):
    create_corpus(tmp_path)
    mine = {"id": "a", "authors": [{"family": "Ek", "orcid": "0"}], "stars": 5, "extra": {"deep": [1, None]}}
    listed = {"paper": "a", "source": "me", "status": "partial", "entries": [{"title": "T", "isbn": "1"}], "seen": True}
    (tmp_path / "papers.jsonl").write_text(json.dumps(mine), encoding="utf-8")
    (tmp_path / "references.jsonl").write_text(json.dumps(listed), encoding="utf-8")
    with editing(tmp_path) as editor:
        edited = msgspec.structs.replace(editor.corpus.papers[0], year=2001)
        editor.save(editor.corpus.replace(papers=[edited], lists=[*editor.corpus.lists, cites("a")]), "edit")
    assert json.loads((tmp_path / "papers.jsonl").read_bytes()) == mine | {"year": 2001}
    assert json.loads((tmp_path / "references.jsonl").read_bytes().splitlines()[0]) == listed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_the_same(copy, bundled, encoding):
    for name, data in contents(copy).items():
        (copy / name).write_bytes((data.decode().replace("\n", "\r\n") + "\r\n").encode(encoding))
    again = open_corpus(copy)
    assert (again.field, again.papers, again.lists) == (bundled.field, bundled.papers, bundled.lists)


def test_a_damaged_cache_changes_nothing(copy, run):
    expected = run("-C", copy, "gaps", "--json").stdout
    caches = list((copy / ".litgap" / "cache").iterdir())
    for cache in caches:
        cache.write_bytes(cache.read_bytes()[:-3] + b"bad")
    assert caches
    assert run("-C", copy, "gaps", "--json").stdout == expected
