"""Good answers cached on disk for a week, so that an interrupted run does not ask for them again.

A file holds one body and nothing else, under a digest of the question: no URL, header or key is stored.
"""

import hashlib
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

MAX_AGE = 7 * 24 * 3600


class Cache:
    """A cache is disposable, so a full disk or a damaged file only means asking again."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder / "online" if folder else None

    def get(self, question: str) -> bytes | None:
        if self.folder is None:
            return None
        file = self.folder / _name(question)
        try:
            return None if _is_stale(file) else zlib.decompress(file.read_bytes())
        except (OSError, zlib.error):
            return None

    def put(self, question: str, body: bytes) -> None:
        if self.folder is None:
            return
        with suppress(OSError):
            if not self.folder.is_dir():
                self.folder.mkdir(parents=True, exist_ok=True)
                # arXiv's PDFs may be kept, but not published with the corpus.
                (self.folder / ".gitignore").write_bytes(b"*\n")
            draft = self.folder / _name(uuid.uuid4().hex)
            draft.write_bytes(zlib.compress(body, 1))
            draft.replace(self.folder / _name(question))

    def prune(self) -> None:
        for file in self.folder.glob("*.answer") if self.folder else ():
            with suppress(OSError):
                if _is_stale(file):
                    file.unlink()


def _name(question: str) -> str:
    return hashlib.sha256(question.encode(errors="replace")).hexdigest()[:32] + ".answer"


def _is_stale(file: Path) -> bool:
    return time.time() - file.stat().st_mtime > MAX_AGE
