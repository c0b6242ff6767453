"""Getting the pages ready while nobody is waiting, so that a first visit is as quick as a later one."""

import contextlib
import queue
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from ...analysis.study import Study
from . import fields, markup
from .pages import PAGES

_IDLE_SECONDS = 0.5
_studies: queue.SimpleQueue[tuple[Path, Study]] = queue.SimpleQueue()
_requested: set[Path] = set()
_runs: set[int] = set()
_last_run = 0.0
_is_on = False


def start() -> None:
    global _is_on
    if not _is_on:
        _is_on = True
        threading.Thread(target=_work, daemon=True).start()


def request(folder: Path, study: Study) -> None:
    """Only once for a field: after each edit, the work would slow the next one."""
    if _is_on and folder not in _requested:
        _requested.add(folder)
        _studies.put((folder, study))


@contextlib.contextmanager
def paused() -> Iterator[None]:
    global _last_run
    _runs.add(threading.get_ident())
    try:
        yield
    finally:
        _last_run = time.monotonic()
        _runs.discard(threading.get_ident())


def _work() -> None:
    while True:
        _warm(*_studies.get())


def _warm(folder: Path, study: Study) -> None:
    for page in PAGES:
        while _runs or time.monotonic() < _last_run + _IDLE_SECONDS:
            time.sleep(_IDLE_SECONDS / 5)
        with contextlib.suppress(Exception):  # the page meets the same fault when it is visited, and reports it
            module, snapshot = page.load(), fields.at_hand(folder)
            markup.compile_templates()
            if hasattr(module, "warm") and snapshot and snapshot.study is study and page.offered(study.corpus):
                module.warm(study)
