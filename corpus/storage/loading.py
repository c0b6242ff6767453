"""From the bytes of a corpus's files to a checked corpus, or to the line that is wrong."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from ..corpus import ALL_FILES, FIELD_FILE, PAPERS_FILE, REFERENCES_FILE, SCREENING_FILES, Corpus, Origin
from ..encoding import decode, plain_lines
from ..errors import BrokenCorpusError, Notice, Remedy, place_of
from ..field import FORMAT, Field
from ..model import Paper, ReferenceList
from ..screening import Candidate, Decision, Search
from .cache import read_cache, write_cache
from .journal import digest
from .jsonl import Item, explained, line_of, read_lines
from .validity import Fault, faults

_CHECKED = "sound-entries"


def load(folder: Path, files: Mapping[str, bytes], at_hand: Corpus | None = None) -> Corpus:
    digests = {name: digest(files.get(name, b"")) for name in ALL_FILES}
    if at_hand and at_hand.origin and (at_hand.origin.folder, at_hand.origin.digests) == (folder, digests):
        return at_hand
    try:
        return _loaded(files, Origin(folder, digests))
    except (BrokenCorpusError, UnicodeDecodeError):  # an editor may have saved a file in another encoding
        texts = {name: text_of(data, str(folder / name)) for name, data in files.items() if name != FIELD_FILE}
    notices = tuple(notice for _, found in texts.values() for notice in found)
    recoded = {name: text.encode() for name, (text, _) in texts.items()}
    return _loaded({**files, **recoded}, Origin(folder, digests, notices))


def _loaded(files: Mapping[str, bytes], origin: Origin) -> Corpus:
    folder, (field, notices) = origin.folder, _field(files[FIELD_FILE], origin)
    if files.get(PAPERS_FILE) and REFERENCES_FILE not in files:
        message = "The file is absent, so no paper has a reference list"
        notices += (Notice("absent-file", str(folder / REFERENCES_FILE), message, "Restore it, or create it empty."),)
    for category in field.categories:
        if category.query and category.query != category.applied_query:
            message = f"The query of {category.title} has not been applied to the papers yet"
            notices += (
                Notice("query-not-applied", FIELD_FILE, message, Remedy("Apply it.", "categorise --from query")),
            )

    def records(name: str, kind: type[Item]) -> tuple[Item, ...]:
        return tuple(read_lines(files.get(name, b""), kind, str(folder / name)))

    corpus = Corpus(
        field,
        records(PAPERS_FILE, Paper),
        records(REFERENCES_FILE, ReferenceList),
        Origin(folder, origin.digests, notices + origin.warnings),
        records(SCREENING_FILES["candidates"], Candidate),
        records(SCREENING_FILES["decisions"], Decision),
        records(SCREENING_FILES["searches"], Search),
    )
    if fault := next(faults(corpus), None) or _bad_entries(corpus, origin):
        raise BrokenCorpusError(
            place_of(folder / fault.file, _line(fault, files[fault.file])), fault.message, fault.remedy
        )
    return corpus


def text_of(data: bytes, name: str) -> tuple[str, tuple[Notice, ...]]:
    """A corpus's files are UTF-8 by definition, so an encoding is guessed only for one that cannot be."""
    try:
        return plain_lines(data.decode()), ()
    except UnicodeDecodeError:
        return decode(data, name)


def trust_entries(origin: Origin) -> None:
    """Remember that these very lists hold sound entries, so that they need not be unpacked on each opening."""
    write_cache(origin, _CHECKED, origin.digests[REFERENCES_FILE], b"")


def _field(data: bytes, origin: Origin) -> tuple[Field, tuple[Notice, ...]]:
    """YAML is slow to parse, so a field that gave no notice is cached as JSON."""
    key = f"{FORMAT} {Field.__struct_fields__} {origin.digests[FIELD_FILE]}"
    if (cached := read_cache(origin, "field", key)) is not None:
        return msgspec.json.decode(cached, type=Field), ()
    from .field_reader import read_field

    text, notices = text_of(data, name := str(origin.folder / FIELD_FILE))
    field_file = read_field(text, name)
    if not (notices := notices + field_file.notices):
        write_cache(origin, "field", key, msgspec.json.encode(field_file.field))
    return field_file.field, notices


def _bad_entries(corpus: Corpus, origin: Origin) -> Fault | None:
    if read_cache(origin, _CHECKED, origin.digests[REFERENCES_FILE]) is not None:
        return None
    for index, references in enumerate(corpus.lists):
        try:
            _ = references.entries
        except msgspec.ValidationError as error:
            return Fault(REFERENCES_FILE, (index,), explained(error), "Correct that entry; they count from 0.")
    if not origin.warnings:  # a file in another encoding must be found out each time
        trust_entries(origin)
    return None


def _line(fault: Fault, data: bytes) -> int:
    if fault.file != FIELD_FILE:
        return line_of(data, int(fault.where[0]))
    from .field_reader import read_field

    lines = read_field(text_of(data, FIELD_FILE)[0], FIELD_FILE).lines
    known = (fault.where[:length] for length in range(len(fault.where), -1, -1))
    return next(lines[where] for where in known if where in lines)
