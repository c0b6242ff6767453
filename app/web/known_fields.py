"""The fields that a person has opened in the app, remembered between its runs.

An address names a field by its key here, never by its path, so a link cannot open a folder of its own choosing.
"""

import os
import threading
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click
import msgspec

from ...corpus.corpus import EDITIONS
from ...corpus.errors import UnknownNameError
from ...corpus.storage import store
from ...corpus.text import slug

BUNDLED = {f"bundled-{name}" if number else "bundled": folder for number, (name, folder) in enumerate(EDITIONS.items())}
DEFAULT = next(iter(BUNDLED))


class _List(msgspec.Struct):
    folders: dict[str, str] = {}
    last: str = DEFAULT


_unwritten: dict[Path, _List] = {}  # where the file cannot be written, the list lasts for this run
_lock = threading.Lock()


def folders() -> dict[str, Path]:
    """By key, the bundled editions and then a person's own folders, whether or not they are still there."""
    return BUNDLED | {key: Path(folder) for key, folder in _read().folders.items()}


def folder_of(key: str) -> Path:
    if not (folder := folders().get(key)):
        raise UnknownNameError("", f"The field '{key}' has not been opened in this app", "Open its folder first.")
    return folder


def key_of(folder: Path) -> str | None:
    return next((key for key, each in folders().items() if each == folder), None)


def admit(folder: Path) -> str:
    """Let addresses name this folder, and give the key by which they do.

    A folder that has gone gives up its key to one of the same name, so a field that was moved keeps its addresses.
    """
    path = folder.expanduser().resolve()
    with _lock:
        if key := key_of(path):
            return key
        taken = {key for key, each in folders().items() if key in BUNDLED or each.exists()}
        key = next(key for key in _numbered(slug(path.name) or "field") if key not in taken)
        stored = _read()
        stored.folders[key] = str(path)
        _write(stored)
    return key


def last() -> str:
    """The field that was opened last, if it is still there."""
    key = _read().last
    return key if (folder := folders().get(key)) and store.is_corpus(folder) else DEFAULT


def note_opened(key: str) -> None:
    with _lock:
        if (stored := _read()).last != key:
            stored.last = key
            _write(stored)


def free_folder(name: str) -> Path:
    """A folder that does not exist yet, in the one where the app was started."""
    return next(path for each in _numbered(store.folder_name(name)) if not (path := Path.cwd() / each).exists())


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def _file() -> Path:
    return Path(os.environ.get("LITGAP_HOME") or click.get_app_dir("litgap")) / "fields.json"


def _read() -> _List:
    try:
        return _unwritten.get(_file()) or msgspec.json.decode(_file().read_bytes(), type=_List)
    except (OSError, msgspec.DecodeError):
        return _List()


def _write(stored: _List) -> None:
    file = _file()
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(stored)))
        draft.replace(file)
    except OSError:
        _unwritten[file] = stored
