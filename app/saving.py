"""Writing a report or an export to the file that a person named."""

import hashlib
import io
import os
import re
import secrets
import shutil
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..corpus.corpus import BUNDLED, FIELD_FILE, FILES
from ..corpus.errors import CannotWriteError
from ..corpus.storage.journal import STATE, move

_NOTED = re.compile(rb"^% litgap wrote (\S+) ([0-9a-f]{16})\r?$", re.MULTILINE)
_SIGNATURE = b"\n<!-- litgap wrote this "


@dataclass(frozen=True)
class Output:
    """A report or an export. ``beside`` holds, by name, the files that must lie next to this one."""

    data: bytes
    beside: Mapping[str, bytes] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def archived(output: Output, name: str) -> Output:
    """A zip of the file, under this name, and of those beside it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as target:
        for file, data in {name: output.data, **output.beside}.items():
            member = zipfile.ZipInfo(file)  # with no date, and the same on every system
            member.create_system, member.external_attr = 3, 0o100644 << 16
            target.writestr(member, data, zipfile.ZIP_DEFLATED)
    return replace(output, data=archive.getvalue(), beside={})


def signed(svg: bytes) -> bytes:
    """With a last line by which litgap will know it for its own, as long as it is unchanged."""
    return svg + _SIGNATURE + f"{_digest(svg)} -->\n".encode()


def save_output(path: Path, output: Output) -> None:
    """A file beside the report is replaced only if it is signed, or the last report there noted it as it still is."""
    for name, data in output.beside.items():
        check_target(path.with_name(name))
        _check_ours(path.with_name(name), data, path)
    for name, data in output.beside.items():
        save_file(path.with_name(name), data)
    notes = "".join(
        f"% litgap wrote {name} {_digest(data)}\n" for name, data in output.beside.items() if not _is_signed(data)
    )
    save_file(path, output.data + notes.encode())


def save_file(path: Path, data: bytes) -> None:
    """Write the file whole, or leave it as it was. A corpus's own files are never overwritten."""
    check_target(path)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise _refusal(path, error) from None


def check_target(path: Path) -> None:
    """Refuse a path that cannot be saved to, before any long work is done for it."""
    real = Path(os.path.realpath(path))
    try:
        if path.is_dir():
            raise CannotWriteError(str(path), "This is a folder", "Give the name of a file.")
        if _belongs_to_a_corpus(real):
            raise CannotWriteError(str(path), "This is one of a corpus's own files", "Give another name or folder.")
        if not real.parent.is_dir():
            raise CannotWriteError(str(path), f"There is no folder {path.parent}", "Make it, or give another path.")
        if real.is_file() and not os.access(real, os.W_OK):
            raise CannotWriteError(str(path), "The file is read-only", "Make it writable, or give another name.")
    except OSError as error:
        raise _refusal(path, error) from None


def _is_signed(data: bytes) -> bool:
    return data == signed(data.rpartition(_SIGNATURE)[0])


def _check_ours(file: Path, data: bytes, report: Path) -> None:
    if not file.is_file() or (found := file.read_bytes()) == data or _is_signed(found):
        return
    noted = _NOTED.findall(report.read_bytes()) if report.is_file() else []
    if (file.name.encode(), _digest(found).encode()) not in noted:
        raise CannotWriteError(
            str(file),
            f"The report needs this name, but the file is not one that litgap left with {report.name}",
            "Nothing was changed. Move the file, or give the report another name.",
        )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _belongs_to_a_corpus(path: Path) -> bool:
    # Windows and macOS take FIELD.YAML for field.yaml.
    stored = path.name.lower() in FILES and (path.parent / FIELD_FILE).is_file()
    private = any(each.name.lower() == STATE and (each.parent / FIELD_FILE).is_file() for each in path.parents)
    return stored or private or BUNDLED in path.parents


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".litgap-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _refusal(path: Path, error: OSError) -> CannotWriteError:
    remedy = "Nothing was changed. Close it in other programs, and check the permissions and the free space."
    return CannotWriteError(str(path), f"The file cannot be written ({error.strerror or error})", remedy)
