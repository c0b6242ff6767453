"""Changing several files whole or not at all, and taking a change back.

A change is staged under ``.litgap/staging``, with the old files beside the new. Renaming that folder to
``pending`` is the one step that makes it count. Whoever finds ``pending`` finishes the change, so a crash at any
moment leaves the old corpus or the new. The folder then moves to ``history``, for undo.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from ..errors import CannotWriteError, StaleCorpusError

STATE = ".litgap"
MOST_CHANGES = 20
_WAIT_SECONDS = 600


class Change(msgspec.Struct, frozen=True):
    description: str
    digests: dict[str, str]  # of the files as the change left them
    undoes: str | None = None


def digest(data: bytes) -> str:
    """Line ends do not count, since git may change them on the way to another machine."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if b"\r" in data else data).hexdigest()


def state_folder(folder: Path) -> Path:
    """Where locks, history and caches live, out of git's sight."""
    state = folder / STATE
    ignore = state / ".gitignore"
    if not ignore.exists() or not ignore.stat().st_size:
        state.mkdir(exist_ok=True)
        ignore.write_text("*\n", encoding="utf-8")
    return state


@contextmanager
def _locked(folder: Path, name: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        held = FileLock(state_folder(folder) / name).acquire(timeout=_WAIT_SECONDS)
    except Timeout:
        raise CannotWriteError(str(folder), "Another litgap is still changing it", "Try again later.") from None
    with held:
        yield


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Held from reading to writing. Readers go on meanwhile: they wait only while files are being swapped."""
    with ExitStack() as stack:
        with _disk_errors(folder):
            stack.enter_context(_locked(folder, "write.lock"))
            with _locked(folder, "swap.lock"):
                _finish(folder)
        yield


def read_files(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """The files that exist, all from one moment."""
    with ExitStack() as stack:
        with suppress(OSError):  # a folder that we may not write to is still read
            stack.enter_context(_locked(folder, "swap.lock"))
            _finish(folder)
        unfinished = folder / STATE / "pending" / "new"
        paths = {name: unfinished / name if (unfinished / name).exists() else folder / name for name in names}
        return {name: path.read_bytes() for name, path in paths.items() if path.exists()}


def commit(
    folder: Path, files: Mapping[str, Iterable[bytes]], description: str, undoes: str | None = None
) -> dict[str, str]:
    """Replace the files, and give their digests. The caller is the sole writer."""
    staging = folder / STATE / "staging"
    with _disk_errors(folder):
        try:
            digests = _stage(folder, staging, files)
            _write(staging / "change.json", [msgspec.json.encode(Change(description, digests, undoes))])
            _sync(staging)
            with _locked(folder, "swap.lock"):
                move(staging, folder / STATE / "pending")
                with suppress(OSError):  # the change counts now, and the next reader will finish it
                    _sync(folder / STATE)
                    _finish(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    return digests


def history(folder: Path) -> list[tuple[Path, Change]]:
    """The changes that can be undone, newest first."""
    changes = []
    for path in sorted((folder / STATE / "history").glob("[0-9]*"), reverse=True):
        try:
            changes.append((path, _change_in(path)))
        except (OSError, msgspec.DecodeError):
            break
    return changes


def take_back(folder: Path) -> str:
    """Undo the newest change, and say what it was. The caller is the sole writer."""
    changes = history(folder)
    if not changes:
        raise StaleCorpusError(str(folder), "There is no change to undo", f"litgap keeps the last {MOST_CHANGES}.")
    path, change = changes[0]
    now = read_files(folder, change.digests)
    for name, expected in change.digests.items():
        if digest(now.get(name, b"")) != expected:
            message = f"The file was edited after '{change.description}', and undoing that would lose the edit"
            raise StaleCorpusError(str(folder / name), message, f"Its earlier text is in {path / 'old'}.")
    with _disk_errors(folder):
        old = {name: path / "old" / name for name in change.digests}
        commit(folder, {name: [file.read_bytes()] for name, file in old.items()}, change.description, path.name)
    return change.description


def _stage(folder: Path, staging: Path, files: Mapping[str, Iterable[bytes]]) -> dict[str, str]:
    shutil.rmtree(staging, ignore_errors=True)
    (staging / "new").mkdir(parents=True)
    (staging / "old").mkdir()
    digests = {}
    for name, chunks in files.items():
        digests[name] = _write(staging / "new" / name, chunks)
        if not (folder / name).exists():
            (staging / "old" / name).touch()
            continue
        shutil.copymode(folder / name, staging / "new" / name)
        try:
            os.link(folder / name, staging / "old" / name)
        except OSError:
            _write(staging / "old" / name, [(folder / name).read_bytes()])
    _sync(staging / "new")
    return digests


def _finish(folder: Path) -> None:
    state = folder / STATE
    pending = state / "pending"
    if not pending.exists():
        return
    for file in list((pending / "new").glob("*")):
        move(file, folder / file.name)
    _sync(folder)
    (state / "history").mkdir(exist_ok=True)
    steps = sorted((state / "history").glob("[0-9]*"))
    if undoes := _change_in(pending).undoes:
        spent = [*(path for path in steps if path.name == undoes), pending]
    else:
        move(pending, state / "history" / f"{int(steps[-1].name) + 1 if steps else 1:08d}")
        spent = steps[: 1 - MOST_CHANGES]
    for path in spent:  # renamed first, so that half a folder is never taken for a change
        shutil.rmtree(state / "trash", ignore_errors=True)
        move(path, state / "trash")
    shutil.rmtree(state / "trash", ignore_errors=True)


def _change_in(path: Path) -> Change:
    return msgspec.json.decode((path / "change.json").read_bytes(), type=Change)


def _write(path: Path, chunks: Iterable[bytes]) -> str:
    hasher = hashlib.sha256()
    with path.open("wb", buffering=1 << 20) as file:
        for chunk in chunks:
            file.write(chunk)
            hasher.update(chunk.replace(b"\r\n", b"\n") if b"\r" in chunk else chunk)
        file.flush()
        os.fsync(file.fileno())
    return hasher.hexdigest()


def move(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or an indexer has the file open, which soon passes."""
    for pause in (0.05, 0.1, 0.2, 0.4, 0.8):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync(folder: Path) -> None:
    """Make renames outlast a power cut, where the system lets a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Nothing was changed. Free some space or check the folder's permissions, then try again."
        raise CannotWriteError(str(folder), f"It cannot be written ({error.strerror or error})", remedy) from None
