"""The records of a living review: what was searched for, what was found, and what was decided about it."""

from typing import Literal

from .model import Paper, ReferenceList, Stored


class Candidate(Stored, frozen=True, kw_only=True):
    """A paper that was found. It counts in no analysis, and stays on record whatever is decided."""

    paper: Paper
    lists: tuple[ReferenceList, ...] = ()
    found_by: tuple[str, ...] = ()  # the ids of searches, or the names of files


class Decision(Stored, frozen=True, kw_only=True):
    """Who judged a candidate, when and why. The last decision on a candidate holds."""

    candidate: str  # the id of its paper
    decision: Literal["included", "excluded", "removed"]
    reason: str | None = None
    by: str | None = None
    date: str | None = None


class Search(Stored, frozen=True, kw_only=True):
    """One run of a search at one service."""

    id: str
    service: str
    query: str
    date: str
