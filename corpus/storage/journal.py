"""Changing several files whole or not at all, and taking a change back.

A change is staged under ``.litgap/staging``, with the old files beside the new. Renaming that folder to
``pending`` is the one step that makes it count. Whoever finds ``pending`` finishes the change, so a crash at any
moment leaves the old corpus or the new. The folder then moves to ``history``, for undo. An undo is a change too,
whose folder moves to ``undone``: redo takes that back.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from ..corpus import SCREENING_FILES
from ..errors import CannotWriteError, StaleCorpusError

STATE = ".litgap"
HISTORY, UNDONE = "history", "undone"
NOTHING = "nothing"  # what the making of a corpus undoes, so that it is no step itself
MOST_CHANGES = 20
_WAIT_SECONDS = 600


class Change(msgspec.Struct, frozen=True):
    description: str
    digests: dict[str, str]  # of the files as the change left them
    undoes: str | None = None  # the name of a folder in HISTORY
    redoes: str | None = None  # or in UNDONE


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


def commit(folder: Path, files: Mapping[str, Iterable[bytes]], description: str, **takes_back: str) -> dict[str, str]:
    """Replace the files, and give their digests. The caller is the sole writer."""
    staging = folder / STATE / "staging"
    with _disk_errors(folder):
        try:
            digests = _stage(folder, staging, files)
            _write(staging / "change.json", [msgspec.json.encode(Change(description, digests, **takes_back))])
            _sync(staging)
            with _locked(folder, "swap.lock"):
                move(staging, folder / STATE / "pending")
                with suppress(OSError):  # the change counts now, and the next reader will finish it
                    _sync(folder / STATE)
                    _finish(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    return digests


def history(folder: Path, stack: str = HISTORY) -> list[tuple[Path, Change]]:
    """The changes that can be undone, or redone, newest first."""
    changes = []
    for path in reversed(_steps(folder, stack)):
        if not (change := _change_in(path)):
            break
        changes.append((path, change))
    return changes


def take_back(folder: Path, stack: str) -> str:
    """Undo the newest change, or redo the newest undone one, and say what it was. The caller is the sole writer."""
    changes, verb = history(folder, stack), "undo" if stack == HISTORY else "redo"
    if not changes:
        remedy = (
            f"litgap keeps the last {MOST_CHANGES}." if stack == HISTORY else "It must come straight after an undo."
        )
        raise StaleCorpusError(str(folder), f"There is no change to {verb}", remedy)
    path, change = changes[0]
    now = read_files(folder, change.digests)
    for name, expected in change.digests.items():
        if digest(now.get(name, b"")) != expected:
            message = f"The file was edited since, and to {verb} '{change.description}' would lose the edit"
            raise StaleCorpusError(str(folder / name), message, f"Its other text is in {path / 'old'}.")
    with _disk_errors(folder):
        old = {name: [(path / "old" / name).read_bytes()] for name in change.digests}
        commit(folder, old, change.description, **{f"{verb}es": path.name})
    return change.description


def forget_history(folder: Path) -> None:
    _discard(folder, [*_steps(folder, HISTORY), *_steps(folder, UNDONE)])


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
    """Each step here may be repeated after a crash. Moving ``pending`` away is the last."""
    pending = folder / STATE / "pending"
    if not pending.exists():
        return
    for file in list((pending / "new").glob("*")):
        if file.name in SCREENING_FILES.values() and not file.stat().st_size:
            (folder / file.name).unlink(missing_ok=True)
            file.unlink()
        else:
            move(file, folder / file.name)
    _sync(folder)
    change = _change_in(pending) or _rebuilt(pending, folder)
    done, undone = _steps(folder, HISTORY), _steps(folder, UNDONE)
    if change.undoes:
        stack, spent = UNDONE, [path for path in done if path.name == change.undoes]
    else:
        stack, spent = HISTORY, [path for path in undone if change.redoes in (None, path.name)]
        spent += done[: 1 - MOST_CHANGES]
    if not change.digests or change.undoes == NOTHING:
        _discard(folder, [pending])
        return
    _discard(folder, spent)
    last = max((int(path.name) for path in (undone if change.undoes else done)), default=0)
    (folder / STATE / stack).mkdir(exist_ok=True)
    move(pending, folder / STATE / stack / f"{last + 1:08d}")


def _steps(folder: Path, stack: str) -> list[Path]:
    return sorted((folder / STATE / stack).glob("[0-9]" * 8))


def _discard(folder: Path, steps: Iterable[Path]) -> None:
    trash = folder / STATE / "trash"
    for path in steps:  # renamed first, so that half a folder is never taken for a change
        shutil.rmtree(trash, ignore_errors=True)
        move(path, trash)
    shutil.rmtree(trash, ignore_errors=True)


def _change_in(path: Path) -> Change | None:
    try:
        return msgspec.json.decode((path / "change.json").read_bytes(), type=Change)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return None


def _rebuilt(pending: Path, folder: Path) -> Change:
    """A damaged record of a change loses only its description: the files show the rest."""
    files = [folder / old.name for old in (pending / "old").glob("*")]
    change = Change(
        "an interrupted change", {each.name: digest(each.read_bytes() if each.exists() else b"") for each in files}
    )
    _write(pending / "change.json", [msgspec.json.encode(change)])
    return change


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
