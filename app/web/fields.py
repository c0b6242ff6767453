"""The corpora that this run of the app has open, shared by all its tabs.

An address names a field by its key here, never by its path, so a link cannot open a folder of its own choosing.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import cast

import streamlit as st

from ...analysis.study import Study
from ...corpus.corpus import Corpus
from ...corpus.errors import UnknownNameError
from ...corpus.storage import store
from ...corpus.text import slug

FIRST = ""  # the key of the field that the app was started on


@dataclass(frozen=True)
class Reading:
    """A folder as it was at one moment. No folder means the bundled corpus."""

    folder: Path | None
    stamp: object
    study: Study


_folders: dict[str, Path | None] = {FIRST: None}
_readings: dict[Path | None, Reading] = {}
_lock = threading.Lock()


def start_on(folder: Path | None) -> None:
    _folders.clear()
    _folders[FIRST] = folder.expanduser().resolve() if folder else None


def admit(folder: Path) -> str:
    """Let addresses name this folder, and give the key by which they do."""
    path = folder.expanduser().resolve()
    keys = _numbered(slug(path.name) or "field")
    known = next((key for key, each in folders().items() if each == path), None)
    return next(key for key in keys if _folders.setdefault(key, path) == path) if known is None else known


def folders() -> dict[str, Path | None]:
    return dict(_folders)


def folder_of(key: str) -> Path | None:
    if key not in _folders:
        remedy = "Start the app on its folder with `litgap -C FOLDER app`."
        raise UnknownNameError("", f"The field '{key}' has not been opened since the app was started", remedy)
    return _folders[key]


def shown() -> Reading:
    """What this tab shows."""
    return cast(Reading, st.session_state["reading"])


def at_hand(folder: Path | None) -> Reading | None:
    reading = _readings.get(folder)
    return reading if reading and reading.stamp == store.stamp(folder) else None


def read(folder: Path | None) -> Reading:
    """The folder as it is now, read again only if it has changed."""
    with _lock:
        if reading := at_hand(folder):
            return reading
        stamp = store.stamp(folder)  # taken first, so that a write during the reading shows as a change
        corpus, old = store.open_corpus(folder), _readings.get(folder)
        unchanged = old is not None and old.study.corpus.fingerprint == corpus.fingerprint
        _readings[folder] = Reading(folder, stamp, old.study if old and unchanged else Study.of(corpus))
        return _readings[folder]


def note_saved(folder: Path | None, corpus: Corpus) -> Reading:
    """Spare the reading of what has just been written. Call it while the corpus is still locked."""
    _readings[folder] = Reading(folder, store.stamp(folder), Study.of(corpus))
    return _readings[folder]


def free_folder(name: str) -> Path:
    """A folder that does not exist yet, in the one where the app was started."""
    return next(path for each in _numbered(slug(name) or "my-field") if not (path := Path.cwd() / each).exists())


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))
