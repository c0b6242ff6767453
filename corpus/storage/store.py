"""Opening, creating and changing a corpus folder."""

import dataclasses
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from ..corpus import (
    ALL_FILES,
    BUNDLED,
    EDITIONS,
    FIELD_FILE,
    PAPERS_FILE,
    REFERENCES_FILE,
    SCREENING_FILES,
    Corpus,
    Origin,
)
from ..errors import BadValueError, BrokenCorpusError, CannotWriteError, ReadOnlyCorpusError, Remedy, StaleCorpusError
from ..field import Field, require_few_categories
from ..text import listed, slug
from . import journal
from .jsonl import write_lines
from .loading import load, text_of, trust_entries
from .validity import faults

_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9])(?:\..*)?", re.IGNORECASE)


def is_corpus(folder: Path) -> bool:
    return (folder / FIELD_FILE).is_file()


def open_corpus(folder: Path | str | None = None, *, edition: str | None = None) -> Corpus:
    """Read and check the corpus in a folder, or a bundled edition: by default, the survey's own."""
    if edition is not None and (folder is not None or str(edition) not in EDITIONS):
        remedy = f"Give a folder, or one of the editions {listed(list(EDITIONS))}."
        raise BadValueError("", f"There is no edition '{edition}'{' of a folder' if folder else ''}", remedy)
    path = _existing(folder) if edition is None else EDITIONS[str(edition)]
    return load(path, _read(path))


def folder_name(field_name: str) -> str:
    """A name for a field's folder that every system accepts."""
    name = slug(field_name)[:60].rstrip("-") or "field"
    return f"{name}-field" if _DEVICE.fullmatch(name) else name


def create_corpus(folder: Path | str, source: Corpus | None = None, *, name: str | None = None) -> Corpus:
    """Store a copy of ``source``, or an empty corpus, in a folder that holds no corpus yet."""
    if sys.platform == "win32" and _DEVICE.fullmatch(Path(folder).name):
        raise CannotWriteError(str(folder), "Windows keeps this name for a device", "Choose another.")
    path = Path(folder).expanduser().resolve()
    corpus = source or Corpus(Field(path.name or "My field"))
    files = _files_of(corpus, msgspec.structs.replace(corpus.field, name=name) if name else corpus.field)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotWriteError(str(folder), f"It cannot be made ({error.strerror})", "Choose another.") from None
    _refuse_to_overwrite(path)
    with journal.sole_writer(path):
        _refuse_to_overwrite(path)
        journal.forget_history(path)
        journal.commit(path, files, "create the corpus", undoes=journal.NOTHING)
        _let_git_merge(path)
    return open_corpus(path)


class Editor:
    """A corpus held under its lock."""

    def __init__(self, folder: Path, at_hand: Corpus | None = None) -> None:
        self._folder = folder
        files = _read(folder)
        self._field_data = files[FIELD_FILE]
        self.corpus = load(folder, files, at_hand)

    def save(self, changed: Corpus, description: str) -> Corpus:
        """Store the changed corpus as one step that can be undone, and give it back with its new origin."""
        old, files = self.corpus, dict[str, Iterable[bytes]]()
        _require_valid(changed, old)
        if len(changed.field.categories) > len(old.field.categories):  # a field stored with more can still be mended
            require_few_categories(changed.field, "would have")
        assert old.origin
        field_data = self._field_data
        if changed.field != old.field:
            field_data = _field_bytes(changed.field, old.field, text_of(field_data, FIELD_FILE)[0])
            files[FIELD_FILE] = [field_data]
        for key, name in {"papers": PAPERS_FILE, "lists": REFERENCES_FILE, **SCREENING_FILES}.items():
            if getattr(changed, key) != getattr(old, key):
                files[name] = write_lines(getattr(changed, key))
        if files:
            if FIELD_FILE in files and _read(self._folder, [FIELD_FILE]).get(FIELD_FILE) != self._field_data:
                message = "The file was edited while litgap was changing it"  # a text editor takes no lock
                raise StaleCorpusError(str(self._folder / FIELD_FILE), message, "Nothing was changed. Try again.")
            origin = Origin(self._folder, {**old.origin.digests, **journal.commit(self._folder, files, description)})
            if REFERENCES_FILE in files:
                trust_entries(origin)
            if any((each / ".git").exists() for each in (self._folder, *self._folder.parents)):
                _let_git_merge(self._folder)
            self._field_data = field_data
            self.corpus = dataclasses.replace(changed, origin=origin)
        return self.corpus


@contextmanager
def editing(folder: Path | str | None, *, expect: str | None = None, at_hand: Corpus | None = None) -> Iterator[Editor]:
    """Lock a corpus for a change. With ``expect``, refuse unless it still has that fingerprint.

    ``at_hand`` is the corpus as it was last read. It saves reading the files again if they have not changed.
    """
    path = writable(folder)
    with journal.sole_writer(path):
        editor = Editor(path, at_hand)
        _require_unchanged(editor.corpus, expect, "your change was not saved")
        yield editor


def undo(folder: Path | str | None, *, expect: str | None = None) -> str:
    """Take back the newest change, and say what it was. ``expect`` is as for ``editing``."""
    return _take_back(writable(folder), journal.HISTORY, expect)


def redo(folder: Path | str | None, *, expect: str | None = None) -> str:
    """Restore the change that was last undone, and say what it was. A new change ends the chance to."""
    return _take_back(writable(folder), journal.UNDONE, expect)


def _take_back(folder: Path, stack: str, expect: str | None) -> str:
    with journal.sole_writer(folder):
        if expect:
            _require_unchanged(open_corpus(folder), expect, "nothing was done")
        return journal.take_back(folder, stack)


def _require_unchanged(corpus: Corpus, expect: str | None, so: str) -> None:
    if expect and corpus.origin and expect != corpus.fingerprint:
        message = f"The corpus has changed since you last saw it, so {so}"
        raise StaleCorpusError(str(corpus.origin.folder), message, "Look at it again, then repeat your change.")


def changes(folder: Path | str) -> list[str]:
    """What can be undone, newest first."""
    return [change.description for _, change in journal.history(Path(folder))]


def undone_changes(folder: Path | str) -> list[str]:
    """What can be redone, the next one first."""
    return [change.description for _, change in journal.history(Path(folder), journal.UNDONE)]


def writable(folder: Path | str | None) -> Path:
    """The folder of a corpus that may be changed."""
    path = _existing(folder)
    if path in EDITIONS.values():
        remedy = Remedy("Make a working copy, and change that.", "init my-field", "-C my-field …")
        raise ReadOnlyCorpusError("", "The bundled corpus is read-only", remedy)
    return path


def stamp(folder: Path | str | None) -> tuple[tuple[int, int, int], ...]:
    """A cheap sign of change: it differs after any write to the corpus's files."""
    stamps = []
    for name in (*ALL_FILES, f"{journal.STATE}/pending"):
        try:
            status = Path(folder or BUNDLED, name).stat()
            stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
        except OSError:
            stamps.append((0, 0, 0))
    return tuple(stamps)


def _existing(folder: Path | str | None) -> Path:
    if folder is None:
        return BUNDLED
    path = Path(folder).expanduser().resolve()
    if not is_corpus(path) and not (path / journal.STATE / "pending").exists():
        problem = f"This is not a corpus: it has no {FIELD_FILE}" if path.is_dir() else "There is no such folder"
        raise BrokenCorpusError(str(folder), problem, Remedy("Check the path, or make a corpus.", "init"))
    return path


def _read(folder: Path, names: Iterable[str] = ALL_FILES) -> dict[str, bytes]:
    try:
        if folder in EDITIONS.values():
            return {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}
        return journal.read_files(folder, names)
    except OSError as error:
        place = str(error.filename or folder)
        raise BrokenCorpusError(place, f"It cannot be read ({error.strerror})", "Check its permissions.") from None


def _refuse_to_overwrite(folder: Path) -> None:
    if taken := [name for name in ALL_FILES if (folder / name).exists()]:
        raise CannotWriteError(str(folder), f"The folder already holds {taken[0]}", "Choose a new folder.")


def _let_git_merge(folder: Path) -> None:
    """Two clones both append at the last line, which git would take for a conflict."""
    with suppress(OSError), (folder / ".gitattributes").open("x", encoding="utf-8") as file:
        file.writelines(f"{name} merge=union\n" for name in ALL_FILES if name != FIELD_FILE)


def _require_valid(corpus: Corpus, checked: Corpus | None = None) -> None:
    if fault := next(faults(corpus, checked), None):
        raise BadValueError("", f"The change was not saved. {fault.message}", fault.remedy)


def _files_of(corpus: Corpus, field: Field) -> dict[str, Iterable[bytes]]:
    from .field_reader import read_field

    _require_valid(corpus)
    text = text_of(_read(corpus.origin.folder, [FIELD_FILE])[FIELD_FILE], FIELD_FILE)[0] if corpus.origin else ""
    return {
        FIELD_FILE: [_field_bytes(field, read_field(text, FIELD_FILE).field if text else None, text)],
        PAPERS_FILE: write_lines(corpus.papers),
        REFERENCES_FILE: write_lines(corpus.lists),
        **{name: write_lines(records) for key, name in SCREENING_FILES.items() if (records := getattr(corpus, key))},
    }


def _field_bytes(new: Field, old: Field | None, old_text: str) -> bytes:
    """The new text, once it is known to read back."""
    from .field_reader import read_field
    from .field_writer import write_field

    text = old_text if new == old else write_field(new, old, old_text)
    try:
        written = read_field(text, FIELD_FILE).field
    except BrokenCorpusError as error:
        raise BadValueError("", f"The change was not saved. {error.message}", error.remedy) from None
    if old and new != old and written != read_field(write_field(new), FIELD_FILE).field:
        message = "The change cannot be written without disturbing the rest of the file"
        raise CannotWriteError(FIELD_FILE, message, "Write out its YAML anchors and merges, or edit it by hand.")
    return text.encode()
