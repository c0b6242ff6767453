"""From the bytes of a corpus's files to a checked corpus, or to the line that is wrong."""

import codecs
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ..corpus import ALL_FILES, FIELD_FILE, PAPERS_FILE, REFERENCES_FILE, SCREENING_FILES, Corpus, Origin
from ..encoding import decode
from ..errors import BrokenCorpusError, Notice, place_of
from ..field import FORMAT, Field
from ..model import Paper, ReferenceList
from ..screening import Candidate, Decision, Search
from .cache import read_cache, write_cache
from .journal import digest
from .jsonl import Item, explained, line_of, read_lines
from .validity import Fault, faults

if TYPE_CHECKING:
    from .field_reader import FieldFile

_CHECKED = "checked-entries"


def load(folder: Path, files: Mapping[str, bytes]) -> Corpus:
    digests = {name: digest(files.get(name, b"")) for name in ALL_FILES}
    field, findings = _field(files[FIELD_FILE], Origin(folder, digests))
    lines = {}
    for name in ALL_FILES[1:]:
        lines[name], found = _as_utf8(files.get(name, b""), str(folder / name))
        findings += found
    if lines[PAPERS_FILE] and REFERENCES_FILE not in files:
        message = "The file is absent, so no paper has a reference list"
        findings += (Notice("absent-file", str(folder / REFERENCES_FILE), message, "Restore it, or create it empty."),)

    def records(name: str, kind: type[Item]) -> tuple[Item, ...]:
        return tuple(read_lines(lines[name], kind, str(folder / name)))

    corpus = Corpus(
        field,
        records(PAPERS_FILE, Paper),
        records(REFERENCES_FILE, ReferenceList),
        origin := Origin(folder, digests, findings),
        records(SCREENING_FILES["candidates"], Candidate),
        records(SCREENING_FILES["decisions"], Decision),
        records(SCREENING_FILES["searches"], Search),
    )
    if fault := next(faults(corpus), None) or _bad_entries(corpus, origin):
        place = place_of(folder / fault.file, _line(fault, lines, files[FIELD_FILE]))
        raise BrokenCorpusError(place, fault.message, fault.remedy)
    return corpus


def trust_entries(origin: Origin) -> None:
    """Remember that these very lists hold sound entries, so that they need not be unpacked on each opening."""
    write_cache(origin, _CHECKED, origin.digests[REFERENCES_FILE], b"")


def _field(data: bytes, origin: Origin) -> tuple[Field, tuple[Notice, ...]]:
    """YAML is slow to parse, so a field that gave no finding is kept as JSON."""
    key = f"{FORMAT} {Field.__struct_fields__} {origin.digests[FIELD_FILE]}"
    if (cached := read_cache(origin, "field", key)) is not None:
        return msgspec.json.decode(cached, type=Field), ()
    field_file, findings = _parsed(data, str(origin.folder / FIELD_FILE))
    if not findings:
        write_cache(origin, "field", key, msgspec.json.encode(field_file.field))
    return field_file.field, findings


def _parsed(data: bytes, name: str) -> "tuple[FieldFile, tuple[Notice, ...]]":
    from .field_reader import read_field

    text, findings = decode(data, name)
    field_file = read_field(text, name)
    return field_file, findings + field_file.findings


def _as_utf8(data: bytes, name: str) -> tuple[bytes, tuple[Notice, ...]]:
    if _is_plain_utf8(data):
        return data, ()
    text, findings = decode(data, name)
    return text.encode(), findings


def _is_plain_utf8(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8) or b"\0" in data[:8] or b"\r" in data:
        return False
    if data.isascii():
        return True
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), 1 << 16):
            decoder.decode(data[start : start + (1 << 16)])
    except UnicodeDecodeError:
        return False
    return True


def _bad_entries(corpus: Corpus, origin: Origin) -> Fault | None:
    if read_cache(origin, _CHECKED, origin.digests[REFERENCES_FILE]) is not None:
        return None
    for index, references in enumerate(corpus.lists):
        try:
            _ = references.entries
        except msgspec.ValidationError as error:
            return Fault(REFERENCES_FILE, (index,), explained(error), "Correct that entry; they count from 0.")
    trust_entries(origin)
    return None


def _line(fault: Fault, lines: Mapping[str, bytes], field_data: bytes) -> int:
    if fault.file != FIELD_FILE:
        return line_of(lines[fault.file], int(fault.where[0]))
    field_file = _parsed(field_data, FIELD_FILE)[0]
    known = (fault.where[:length] for length in range(len(fault.where), -1, -1))
    return next(field_file.lines[where] for where in known if where in field_file.lines)
