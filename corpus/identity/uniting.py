"""A paper's reference lists, joined by one more. No entry is ever dropped."""

from collections.abc import Sequence

from ..model import ReferenceList


def united(lists: Sequence[ReferenceList], new: ReferenceList) -> tuple[ReferenceList, ...]:
    """One paper's lists with a new one, which takes the place only of a list that it wholly repeats."""
    if new.is_empty or any(_covers(each, new) for each in lists):
        return tuple(lists)
    return (*(each for each in lists if not _covers(new, each)), new)


def _covers(one: ReferenceList, other: ReferenceList) -> bool:
    """Whether the first list says all that the second does."""
    if (one.source, one.version) != (other.source, other.version) or other.date not in (None, one.date):
        return False
    if one.status == "partial" and other.status == "complete":
        return False
    if other.newer_version not in (None, one.newer_version) or other.extra not in (None, one.extra):
        return False
    return one.packed == other.packed or set(other.entries) <= set(one.entries)
