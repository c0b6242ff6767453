"""Results cached beside a corpus to save time. Any of them may be deleted, and none is a pickle."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from ..corpus import Origin
from .journal import STATE, state_folder

_CACHE_VERSION = 4  # raise it in a release that changes how any cached result is worked out


def cache_folder(origin: Origin | None) -> Path | None:
    """None for the bundled corpus, which is read-only, and for one that is not stored."""
    return origin.folder / STATE / "cache" if origin and not origin.is_bundled else None


def read_cache(origin: Origin | None, name: str, key: str) -> bytes | None:
    """What was cached under this name and key, unless it has been damaged since."""
    folder = cache_folder(origin)
    try:
        stored = (folder / name).read_bytes() if folder else b""
    except OSError:
        return None
    return stored[32:] if stored[:32] == _seal(key, stored[32:]) else None


def write_cache(origin: Origin | None, name: str, key: str, content: bytes) -> None:
    """Keep one result a name. A cache that cannot be written is no reason to stop."""
    folder = cache_folder(origin)
    if not origin or not folder:
        return
    draft = folder / f"{name}.{os.getpid()}.{threading.get_ident()}"
    with suppress(OSError):
        try:
            state_folder(origin.folder)
            folder.mkdir(exist_ok=True)
            draft.write_bytes(_seal(key, content) + content)
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)


def _seal(key: str, content: bytes) -> bytes:
    hasher = hashlib.sha256(f"{_CACHE_VERSION} {key}\0".encode())
    hasher.update(content)
    return hasher.digest()
