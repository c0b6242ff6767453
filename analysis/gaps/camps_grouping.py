"""Grouping topics by the citations between them, and testing the groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers

Group = list[int]

_APART = 0.6  # groups are apart while they have less than this share of their expected citations
_FAR_MORE_CLOSED = 1 / 3  # the same, for a single topic
_LEVEL = 0.01
_SMALLEST, _MOST = 0.04, 6  # a camp's share of the papers, and the number of camps
_RESAMPLES, _ROUNDS = 24, 60


@dataclass(frozen=True, eq=False)
class Flows:
    """Citations from each topic to each other. ``clumping`` is the variance of a count over its mean."""

    found: Floats
    expected: Floats
    clumping: float = 1

    def with_liking(self, free: Iterable[int] = ()) -> "Flows":
        """Expect topics to like themselves: the ``free`` ones as much as they do, and the rest all equally.

        >>> Flows(np.eye(3) * 8 + 1, np.ones((3, 3))).with_liking().expected[0].round().tolist()
        [9.0, 1.0, 1.0]
        """
        expected, free, own = self.expected.copy(), list(free), np.arange(len(self.found))
        for _ in range(_ROUNDS):
            liking = np.full(len(own), _ratio(self.found.trace(), expected.trace()))
            liking[free] = _ratio(self.found.diagonal(), expected.diagonal())[free]
            expected[own, own] *= liking
            expected *= _ratio(self.found.sum(axis=1), expected.sum(axis=1))[:, None]
            expected *= _ratio(self.found.sum(axis=0), expected.sum(axis=0))
        return Flows(self.found, expected, self.clumping)

    def between(self, groups: Sequence[Group]) -> tuple[Floats, Floats]:
        """The citations found and expected between every two groups, either way. Inside a topic, none count."""
        members = np.array([np.isin(np.arange(len(self.found)), group) for group in groups], dtype=np.float64)
        found, expected = (
            members @ (each + each.T - 2 * np.diag(each.diagonal())) @ members.T for each in (self.found, self.expected)
        )
        return found, expected

    def across(self, group: Group) -> tuple[float, float]:
        found, expected = self.between([group, [topic for topic in range(len(self.found)) if topic not in group]])
        return float(found[0, 1]), float(expected[0, 1])


def camps_of_topics(drawing: Flows, testing: Flows, sizes: Integers) -> list[Group]:
    """The groups that ``drawing`` suggests and ``testing`` bears out, the largest first.

    A group that fails joins the one to which it is most linked. The largest needs no test while others pass, but it
    is no camp where it is only what is left beside single topics.
    """
    groups, drawn = _consensus(drawing), drawing.with_liking()
    typical, free = testing.with_liking(), testing.with_liking(range(len(sizes)))
    while len(groups) > 1:
        groups.sort(key=lambda group: (-sizes[group].sum(), min(group)))
        failed = [
            number
            for number, group in enumerate(groups[1:], 1)
            if number >= _MOST or sizes[group].sum() < _SMALLEST * sizes.sum() or not _is_camp(group, typical, free)
        ]
        if not failed:
            return (
                groups if _is_camp(groups[0], typical, free) or any(group[1:] for group in groups[1:]) else groups[1:]
            )
        closeness = _closeness(*drawn.between(groups))
        weakest = max(failed, key=lambda number: closeness[number].max())
        groups[int(closeness[weakest].argmax())] += groups[weakest]
        groups = _joined(drawn, groups[:weakest] + groups[weakest + 1 :])
    return []


def _is_camp(group: Group, typical: Flows, free: Flows) -> bool:
    """Several topics must favour each other, however much each likes itself. One must be far more closed than most."""
    found, expected = typical.across(group)
    if len(group) > 1 and found <= _APART * expected:
        inside, inside_expected = (each[0, 0] / 2 for each in free.between([group]))
        if _at_most(found, inside, free.across(group)[1], inside_expected, free.clumping) < _LEVEL:
            return True
    inside, inside_expected = (each[np.ix_(group, group)].sum() for each in (typical.found, typical.expected))
    is_closed = len(group) == 1 and found <= _FAR_MORE_CLOSED * expected
    return is_closed and _at_most(found, inside, expected, inside_expected, free.clumping) < _LEVEL / len(free.found)


def _at_most(across: float, inside: float, across_expected: float, inside_expected: float, clumping: float) -> float:
    """The binomial chance that so few of a group's citations would lead out of it."""
    from scipy.special import betainc

    if not inside or not across_expected:
        return 1.0
    return float(
        betainc(inside / clumping, across / clumping + 1, inside_expected / (across_expected + inside_expected))
    )


def _consensus(flows: Flows) -> list[Group]:
    """Topics go together if they do so in most resamples of the citations."""
    from scipy.cluster.hierarchy import fcluster, linkage

    random, size = np.random.default_rng(0), len(flows.found)
    labels = np.empty((size, _RESAMPLES))
    for run in range(_RESAMPLES):
        resampled = Flows(random.gamma(flows.found), flows.expected).with_liking()
        for number, group in enumerate(_settled(resampled, _joined(resampled, [[topic] for topic in range(size)]))):
            labels[group, run] = number
    agreed = fcluster(linkage(labels, "average", "hamming"), 0.5, "distance")
    groups, fitted = [np.flatnonzero(agreed == each).tolist() for each in np.unique(agreed)], flows.with_liking()
    return _settled(fitted, _joined(fitted, groups))


def _joined(flows: Flows, groups: list[Group]) -> list[Group]:
    """Join the two groups that gain most by it, until all are apart."""
    found, expected = flows.between(groups)
    gains = found - _APART * expected
    while len(groups) > 1:
        a, b = np.unravel_index(np.triu(gains, 1).argmax(), gains.shape)
        if a == b or gains[a, b] <= 0:
            break
        groups = [[*each, *groups[b]] if number == a else each for number, each in enumerate(groups) if number != b]
        gains[a] += gains[b]
        gains[:, a] += gains[:, b]
        gains = np.delete(np.delete(gains, b, axis=0), b, axis=1)
    return groups


def _settled(flows: Flows, groups: list[Group]) -> list[Group]:
    """Move each topic to the group that suits it best, as Louvain's method does."""
    gains = flows.found - _APART * flows.expected
    gains, labels = gains + gains.T - 2 * np.diag(gains.diagonal()), np.empty(len(gains), dtype=np.int64)
    for number, group in enumerate(groups):
        labels[group] = number
    for topic in list(range(len(labels))) * 3:
        if (by_group := np.bincount(labels, gains[topic])).max() > by_group[labels[topic]]:
            labels[topic] = by_group.argmax()
    return _joined(flows, [np.flatnonzero(labels == each).tolist() for each in np.unique(labels)])


def _closeness(found: Floats, expected: Floats) -> Floats:
    return np.where(np.eye(len(found)), -1, (found + 1) / (expected + 2))


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = np.divide(part, whole, out=np.ones(np.shape(whole)), where=whole > 0)
    return ratio
