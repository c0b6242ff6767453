"""The corpora that this run of the app has read, shared by all its tabs."""

import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

import streamlit as st

from ...analysis.study import Study
from ...corpus.corpus import Corpus
from ...corpus.storage import store

_MOST_IN_MEMORY = 4


@dataclass(frozen=True)
class Snapshot:
    """A folder as it was at one moment."""

    folder: Path
    stamp: object
    study: Study

    @cached_property
    def steps(self) -> dict[str, str]:
        """What Undo would take back and what Redo would restore, where there is such a change."""
        if self.study.corpus.is_bundled:
            return {}
        stacks = {"Undo": store.changes(self.folder), "Redo": store.undone_changes(self.folder)}
        return {step: stack[0] for step, stack in stacks.items() if stack}


_started_on: Path | None = None
_snapshots: dict[Path, Snapshot] = {}
_lock = threading.Lock()


def start_on(folder: Path | None) -> None:
    """Choose the field of an address that names none. No folder means the bundled corpus."""
    global _started_on
    _started_on = folder.expanduser().resolve() if folder else None


def started_on() -> Path | None:
    return _started_on


def shown() -> Snapshot:
    """What this tab shows."""
    return cast(Snapshot, st.session_state["snapshot"])


def at_hand(folder: Path) -> Snapshot | None:
    snapshot = _snapshots.get(folder)
    return snapshot if snapshot and snapshot.stamp == store.stamp(folder) else None


def read(folder: Path) -> Snapshot:
    """The folder as it is now, read again only if it has changed."""
    with _lock:
        if snapshot := at_hand(folder):
            return snapshot
        stamp = store.stamp(folder)  # taken first, so that a write during the reading shows as a change
        return _cache(folder, stamp, store.open_corpus(folder))


def note_saved(folder: Path, corpus: Corpus) -> Snapshot:
    """Spare the reading of what has just been written. Call it while the corpus is still locked."""
    return _cache(folder, store.stamp(folder), corpus)


def _cache(folder: Path, stamp: object, corpus: Corpus) -> Snapshot:
    old = _snapshots.pop(folder, None)
    study = old.study if old and old.study.corpus.fingerprint == corpus.fingerprint else Study.of(corpus)
    _snapshots[folder] = snapshot = Snapshot(folder, stamp, study)
    for oldest in list(_snapshots)[:-_MOST_IN_MEMORY]:
        _snapshots.pop(oldest, None)
    return snapshot
