"""A paper's reference lists, joined by one more. No entry, mention or mark of a person's is ever dropped."""

import hashlib
from collections.abc import Sequence

from msgspec.structs import replace

from ..model import Entry, ReferenceList, pack


def united(lists: Sequence[ReferenceList], new: ReferenceList) -> tuple[ReferenceList, ...]:
    """One paper's lists with a new one, which takes the place only of a list that it wholly repeats."""
    if new.is_empty or new in lists:
        return tuple(lists)
    alike = [each for each in lists if (each.source, each.version) == (new.source, new.version)]
    for each in alike:
        new = _inheriting(new, each)
    if any(_covers(each, new) for each in alike):
        return tuple(lists)
    return (*(each for each in lists if each not in alike or not _covers(new, each)), new)


def list_digest(references: ReferenceList) -> str:
    """The same for two readings of one list."""
    return hashlib.sha256(pack(map(_bare, references.entries))).hexdigest()[:12]


def _bare(entry: Entry) -> Entry:
    return replace(entry, mentions=()) if entry.mentions else entry


def _inheriting(new: ReferenceList, old: ReferenceList) -> ReferenceList:
    mentioned = {_bare(entry): entry for entry in old.entries}
    if any(entry.mentions for entry in mentioned.values()):
        new = replace(new, packed=pack(each if each.mentions else mentioned.get(each, each) for each in new.entries))
    if old.marked_by_person and all(_bare(entry) in mentioned for entry in new.entries):
        return replace(new, status=old.status, marked_by_person=True)
    return new


def _covers(one: ReferenceList, other: ReferenceList) -> bool:
    """Whether the first of two lists of one source and version says all that the second does."""
    if other.date not in (None, one.date) or other.marked_by_person > one.marked_by_person:
        return False
    if one.status == "partial" and other.status == "complete":
        return False
    if other.newer_version not in (None, one.newer_version) or other.extra not in (None, one.extra):
        return False
    if one.packed == other.packed:
        return True
    works, mentioned = set(map(_bare, one.entries)), {_bare(entry) for entry in one.entries if entry.mentions}
    return all(_bare(entry) in (mentioned if entry.mentions else works) for entry in other.entries)
