"""The records of a living review: what was searched for, what was found, and what was decided about it."""

from dataclasses import dataclass
from typing import Literal

from .errors import Notice
from .model import Paper, ReferenceList, Stored

SearchKind = Literal["query", "file", "citing", "cited", "cites-both", "matches-both"]
UNSCREENED = "litgap, unscreened"  # who decided, where all that a query found was taken in


class Candidate(Stored, frozen=True, kw_only=True):
    """A paper that was found. It counts in no analysis, and stays on record whatever is decided."""

    paper: Paper
    lists: tuple[ReferenceList, ...] = ()
    found_by: tuple[str, ...] = ()  # the ids of searches, the first to find it first
    why: str | None = None  # what a search by citation saw in it
    specificity: float | None = None  # to the corpus, where a search by citation found it


class Decision(Stored, frozen=True, kw_only=True):
    """Who judged a candidate, when and why. The last decision on a candidate holds."""

    candidate: str  # the id of its paper
    decision: Literal["included", "excluded", "removed"]
    reason: str | None = None  # a few words, by which exclusions are counted
    note: str | None = None
    by: str | None = None
    date: str | None = None


class Search(Stored, frozen=True, kw_only=True):
    """One run of a search at one service, or one file of candidates. ``date`` is the day on which it began."""

    id: str
    service: str
    query: str
    date: str
    kind: SearchKind = "query"
    sent: str | None = None  # the query in the service's own syntax
    since: str | None = None
    until: str | None = None
    limit: int | None = None  # the most records that it may fetch
    top: int | None = None  # the most candidates that a search by citation may add
    unscreened: bool = False  # all that it finds is included
    pair: tuple[str, ...] = ()  # the two categories under test
    citers: tuple[int, ...] = ()  # how many works cite each of the two
    total: int | None = None  # the service's own count
    fetched: int = 0
    known: int = 0  # of those, papers of the corpus
    passed_over: int = 0  # of those, works that ranked too low to become candidates
    complete: bool = False
    stopped: str | None = None  # why it is not complete
    lacks: str | None = None  # what it could not cover, although every page came
    dropped: bool = False  # updates pass it over

    @property
    def question(self) -> tuple[object, ...]:
        """What two runs of one search have in common."""
        return self.kind, self.service, self.sent, self.since, self.until, self.pair

    @property
    def is_at_limit(self) -> bool:
        return not self.complete and self.limit is not None and self.fetched >= self.limit

    @property
    def was_cut_off(self) -> bool:
        """By a failure or an interruption, so that it should go on."""
        return not self.complete and not self.is_at_limit


@dataclass(frozen=True)
class Run:
    search: Search
    hits: tuple[Candidate, ...]  # the best first, and without ids


@dataclass(frozen=True)
class Found:
    """What some searches brought, before it meets the corpus."""

    runs: tuple[Run, ...]
    description: str
    notices: tuple[Notice, ...] = ()  # the services that failed
    credits: tuple[str, ...] = ()  # what the services ask us to show
    interrupted: bool = False
