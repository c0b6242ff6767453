"""Counting chances and citations between all groups of papers at once, without visiting pairs of papers."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...corpus.corpus import Corpus
from ...corpus.dates import END_OF_TIME, first_day, last_day
from ...kg.citations import Citations, Positions
from ..arrays import Flags, Floats, Integers, Membership

NEVER = -1


@dataclass(frozen=True, eq=False)
class Timeline:
    """For each paper, days as ``dates`` numbers them. Paper p had a chance to cite q if ``public[q] <= written[p]``.

    The chance is checked if also ``public[q] <= covered[p]``: the date of p's newest complete list, or NEVER.
    """

    public: Integers
    written: Integers
    covered: Integers


@dataclass(frozen=True, eq=False)
class Tally:
    """A count for every two groups. ``one_way[a, b]`` is from a to b; ``both`` counts two shared papers once."""

    one_way: Integers
    both: Integers


@dataclass(frozen=True, eq=False)
class Counts:
    citations: Tally
    possible: Tally
    checked: Tally
    shared: Integers  # papers in both groups; a group's size on the diagonal


def timeline_of(corpus: Corpus) -> Timeline:
    first = [paper.first_date for paper in corpus.papers]
    lists = [each for each in corpus.lists if not each.is_empty]
    owners = np.array([corpus.positions[each.paper] for each in lists], dtype=np.int64)
    dates = [each.date or first[owner] for each, owner in zip(lists, owners.tolist(), strict=True)]
    days = np.array(list(map(last_day, dates)), dtype=np.int64)
    complete = np.array([each.status == "complete" for each in lists], dtype=np.bool_)
    written, covered = np.array(list(map(last_day, first)), dtype=np.int64), np.full(len(first), NEVER, dtype=np.int64)
    written[owners] = NEVER
    np.maximum.at(written, owners, days)
    np.maximum.at(covered, owners[complete], days[complete])
    return Timeline(np.array(list(map(first_day, first)), dtype=np.int64), written, covered)


def membership_of(groups_of_papers: list[list[int]], groups: int) -> Membership:
    """A papers-by-groups matrix of ones, from each paper's groups.

    >>> membership_of([[0, 1], [], [1]], 2).toarray().tolist()
    [[1, 1], [0, 0], [0, 1]]
    """
    rows = [sorted(set(row)) for row in groups_of_papers]
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([group for row in rows for group in row], dtype=np.int64)
    return sparse.csr_array((np.ones(len(columns), dtype=np.int64), columns, starts), shape=(len(rows), groups))


def count(membership: Membership, timeline: Timeline, citations: Citations) -> Counts:
    overlaps = Overlaps.of(membership)
    citing, cited = citations.citing, citations.cited
    # A real citation is always a chance, whatever the dates say.
    unforeseen = timeline.public[cited] > timeline.written[citing]
    uncovered = (timeline.public[cited] > timeline.covered[citing]) & checked_citations(timeline, citations)

    def chances(until: Integers, extra: Flags) -> Tally:
        one_way = _dated_pairs(membership, timeline.public, until) + _links(membership, citing[extra], cited[extra])
        twice = overlaps.dated_pairs(timeline.public, until) + overlaps.links(citing[extra], cited[extra])
        return Tally(one_way, one_way + one_way.T - twice)

    return Counts(
        citations=citations_between(membership, citations),
        possible=chances(timeline.written, unforeseen),
        checked=chances(timeline.covered, uncovered),
        shared=(membership.T @ membership).toarray(),
    )


def citations_between(membership: Membership, citations: Citations) -> Tally:
    links = _links(membership, citations.citing, citations.cited)
    return Tally(links, links + links.T - Overlaps.of(membership).links(citations.citing, citations.cited))


def checked_citations(timeline: Timeline, citations: Citations) -> Flags:
    """Which citations are checked chances: those that a complete list covers, or would by its paper's dates."""
    covered = timeline.covered[citations.citing]
    newest_is_complete = covered >= timeline.written[citations.citing]
    flags: Flags = newest_is_complete | (timeline.public[citations.cited] <= covered)
    return flags


def _links(membership: Membership, citing: Positions, cited: Positions) -> Integers:
    return (membership.T @ references_by_group(citing, cited, membership)).toarray()


def references_by_group(citing: Positions, cited: Positions, membership: Membership) -> Membership:
    """Papers by groups: how many papers of the group each paper cites."""
    size = (membership.shape[0], membership.shape[0])
    return sparse.csr_array((np.ones(len(citing), dtype=np.int64), (citing, cited)), shape=size) @ membership


def _dated_pairs(membership: Membership, public: Integers, until: Integers) -> Integers:
    """For every a and b, the pairs of different papers p in a and q in b with ``public[q] <= until[p]``."""
    days, day_of_paper = np.unique(public, return_inverse=True)
    papers, groups = membership.tocoo().coords
    size = (len(days) + 1, membership.shape[1])
    ones = np.ones(len(papers), dtype=np.int64)
    public_by_day = sparse.csr_array((ones, (day_of_paper[papers] + 1, groups)), shape=size).toarray().cumsum(axis=0)
    writers_by_day = sparse.csr_array((ones, (np.searchsorted(days, until, "right")[papers], groups)), shape=size)
    selves = membership[np.flatnonzero(public <= until)]
    pairs: Integers = writers_by_day.T @ public_by_day - (selves.T @ selves).toarray()
    return pairs


@dataclass(frozen=True, eq=False)
class Overlaps:
    """The papers that each two groups share. Two such papers count in both directions, which is once too often."""

    groups: int
    pairs: Integers  # a * groups + b, for a < b
    membership: Membership  # papers by pairs

    @classmethod
    def of(cls, membership: Membership) -> "Overlaps":
        papers, groups = membership.shape
        sizes = np.diff(membership.indptr)
        rows, codes = [np.empty(0, dtype=np.int64)], [np.empty(0, dtype=np.int64)]
        for size in np.unique(sizes[sizes > 1]):
            these = np.flatnonzero(sizes == size)
            own = np.sort(membership.indices[membership.indptr[these][:, None] + np.arange(size)].astype(np.int64))
            first, second = np.triu_indices(size, 1)
            codes.append((own[:, first] * groups + own[:, second]).ravel())
            rows.append(np.repeat(these, len(first)))
        pairs, columns = np.unique(np.concatenate(codes), return_inverse=True)
        ones = np.ones(len(columns), dtype=np.int64)
        return cls(groups, pairs, sparse.csr_array((ones, (np.concatenate(rows), columns)), (papers, len(pairs))))

    def links(self, citing: NDArray[Any], cited: NDArray[Any], weights: Floats | None = None) -> NDArray[Any]:
        weight: NDArray[Any] = np.ones(len(citing), dtype=np.int64) if weights is None else weights
        totals = np.zeros(len(self.pairs), dtype=weight.dtype)
        shares = np.diff(self.membership.indptr) > 0
        rows = np.flatnonzero(shares[citing] & shares[cited])
        for start in range(0, len(rows), 100_000):
            part = rows[start : start + 100_000]
            totals += weight[part] @ self.membership[citing[part]].multiply(self.membership[cited[part]])
        return self._square(totals)

    def dated_pairs(self, public: Integers, until: Integers) -> Integers:
        papers, pairs = self.membership.tocoo().coords
        offset = pairs.astype(np.int64) * (END_OF_TIME + 2)
        ordered = np.sort(offset + public[papers])
        earlier = np.searchsorted(ordered, offset + until[papers], "right") - np.searchsorted(ordered, offset)
        others = earlier - (public[papers] <= until[papers])
        return self._square(np.bincount(pairs, others, len(self.pairs)).astype(np.int64))

    def _square(self, totals: NDArray[Any]) -> NDArray[Any]:
        upper = np.zeros((self.groups, self.groups), dtype=totals.dtype)
        upper.flat[self.pairs] = totals
        return upper + upper.T
