"""A zip archive, read as the folder that it would unpack to."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from ..errors import LitgapError, Notice, UnreadableFileError
from ..records import Reading
from ..text import counted
from .contents import Contents
from .formats import SUFFIXES
from .limits import LARGEST_WHOLE_FILE, MOST_MEMBERS, check_size

_UNPACK = "Unpack the archive, and add the folder."
_LOGS = {"customizations_log.csv"}  # Rayyan's record of who clicked what
_OF_A_DOCUMENT = re.compile(r"(?:xl|word|ppt)/\w+\.xml|mimetype")  # Office and OpenDocument files are zips too
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError)


@dataclass(frozen=True)
class Member:
    name: str  # such as "exports.zip/scopus.csv"
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def read(self) -> bytes:
        if self.entry.flag_bits & 1:
            raise UnreadableFileError(self.name, "The file is protected by a password", _UNPACK)
        if self.entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableFileError(self.name, "The file is packed by an unusual method", _UNPACK)
        try:
            with self.archive.open(self.entry) as stream:
                data = stream.read(self.entry.file_size)  # so a false size cannot get round the limit
        except _DAMAGE:
            raise _damaged(self.name) from None
        if data.startswith(b"PK\x03\x04") and members(data, self.name) is not None:
            raise UnreadableFileError(self.name, "An archive inside an archive is not read", _UNPACK)
        return data


def members(source: Path | bytes | IO[bytes], name: str) -> list[Member] | None:
    """The visible files of an archive, in order of name, or None for any other file, such as a workbook."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGE:
        archive = None
    # A file that was cut short may end in an archive that it held.
    if archive is None or min((entry.header_offset for entry in archive.infolist()), default=0):
        if name.lower().endswith(".zip"):
            raise _damaged(name)
        return None
    if any(_OF_A_DOCUMENT.fullmatch(each) for each in archive.namelist()):
        return None
    entries = sorted(
        filter(_is_visible, archive.infolist()), key=lambda entry: entry.filename.casefold().rsplit(".", 1)
    )
    if len(entries) > MOST_MEMBERS:
        message = f"The archive holds {len(entries):,} files, and the limit is {MOST_MEMBERS:,}"
        raise UnreadableFileError(name, message, _UNPACK)
    check_size(name, sum(entry.file_size for entry in entries), LARGEST_WHOLE_FILE, "Unpacked, the archive", _UNPACK)
    return [Member(f"{name}/{entry.filename}", archive, entry) for entry in entries]


def _is_visible(entry: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(entry.filename.replace("\\", "/")).parts
    hidden = any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)
    return bool(parts) and not hidden and not entry.is_dir() and parts[-1] not in _LOGS


def read_archive(contents: Contents) -> Reading:
    """All of an archive's records as one reading. A file that cannot be read costs no other."""
    from .recognise import read_contents
    from .workbook import read_workbook

    files = members(contents.stream, contents.name)
    if files is None:
        return read_workbook(contents)
    known = [each for each in files if PurePosixPath(each.name).suffix.lower() in SUFFIXES]
    readings, notices = [], []
    if skipped := len(files) - len(known):
        notices.append(Notice("skipped", contents.name, f"Skipped {counted(skipped, 'file')} of other kinds"))
    for member in known:
        try:
            readings.append(read_contents(Contents(io.BytesIO(member.read()), member.name, contents.chosen)))
            notices += readings[-1].findings
        except LitgapError as error:
            notices.append(Notice("skipped", error.place, f"Skipped. {error.message}", error.remedy))
    if not readings:
        raise UnreadableFileError(contents.name, "The archive holds no file of papers that can be read", _UNPACK)
    formats = ", ".join(dict.fromkeys(reading.format for reading in readings))
    return Reading(contents.name, formats, tuple(each for one in readings for each in one.records), tuple(notices))


def _damaged(name: str) -> UnreadableFileError:
    return UnreadableFileError(name, "The archive is damaged or incomplete", "Download it again.")
