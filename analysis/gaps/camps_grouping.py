"""Grouping topics by the citations between them, and testing the groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..stats.significance import LEVEL, at_most

Group = list[int]

# Groups are apart while they have less than these shares of the citations that are expected from dates and totals,
# and that are expected once topics like themselves too.
_APART, _APART_BEYOND_LIKING = 0.5, 0.75
_FAR_MORE_CLOSED = 1 / 3  # the latter share, for a single topic
_LEVEL = 0.01
_SMALLEST, _MOST = 0.04, 6  # a camp's share of the papers, and the number of camps
_RESAMPLES, _ROUNDS = 24, 50


@dataclass(frozen=True, eq=False)
class Flows:
    """Citations from each topic to each other. ``clumping`` is the variance of a count over its mean.

    >>> Flows(np.eye(3) * 8 + 1, np.ones((3, 3))).with_liking[0].round().tolist()
    [9.0, 1.0, 1.0]
    """

    found: Floats
    expected: Floats  # from dates and totals
    clumping: float = 1
    share: float = 1  # of the citations, once those inside a category are left out

    @cached_property
    def with_liking(self) -> Floats:
        """What is expected if every topic likes itself as much as the usual one does."""
        return self.fitted(np.eye(len(self.found), dtype=np.int64))

    @cached_property
    def surplus(self) -> Floats:
        """How many more citations join each two topics than would leave them apart."""
        one_way = self.found - np.minimum(_APART * self.expected / self.share, _APART_BEYOND_LIKING * self.with_liking)
        return np.where(np.eye(len(one_way)), 0, one_way + one_way.T)

    def fitted(self, classes: Integers) -> Floats:
        """The expected citations, scaled to those found in each row, each column and each class of cells."""
        expected = self.expected.copy()
        totals = np.bincount(classes.ravel(), self.found.ravel())
        for _ in range(_ROUNDS):
            expected *= _ratio(totals, np.bincount(classes.ravel(), expected.ravel()))[classes]
            expected *= _ratio(self.found.sum(axis=1), expected.sum(axis=1))[:, None]
            expected *= _ratio(self.found.sum(axis=0), expected.sum(axis=0))
        return expected

    def across(self, group: Group) -> tuple[float, float]:
        """The citations between a group and the rest, found and expected ``with_liking``."""
        return float(self.found[self._cut(group)].sum()), float(self.with_liking[self._cut(group)].sum())

    def is_camp(self, group: Group) -> bool:
        """Several topics must favour each other, however much each likes itself. One must be far more closed.

        The two counts that a reader is given must also stand alone: on a few dozen citations, a likelihood ratio
        overstates the evidence.
        """
        size, cut, (found, expected) = len(self.found), self._cut(group), self.across(group)
        if at_most(np.array(round(found)), np.array(expected), 1) >= LEVEL:
            return False
        if len(group) == 1:
            usual, own = np.eye(size, dtype=np.int64), np.diag(np.arange(size) == group[0])
            return found < _FAR_MORE_CLOSED * expected and self._p_value(usual, usual + own, cut) < _LEVEL / size
        each_its_own = np.diag(np.arange(2, size + 2))
        is_apart = found < min(_APART * self.expected[cut].sum() / self.share, _APART_BEYOND_LIKING * expected)
        return is_apart and self._p_value(each_its_own, each_its_own + cut, cut) < _LEVEL

    def _cut(self, group: Group) -> Flags:
        inside = np.isin(np.arange(len(self.found)), group)
        cut: Flags = inside[:, None] != inside
        return cut

    def _p_value(self, plain: Integers, richer: Integers, cut: Flags) -> float:
        """A one-sided likelihood-ratio test that the richer classes are needed, because too few cross the cut."""
        before, after, seen = self.fitted(plain), self.fitted(richer), self.found > 0
        if self.found[cut].sum() >= before[cut].sum():
            return 1.0
        gain = float(self.found[seen] @ np.log(_ratio(after, before)[seen]))
        return math.erfc(math.sqrt(max(gain, 0) / self.clumping)) / 2


def camps_of_topics(drawing: Flows, testing: Flows, sizes: Integers) -> list[Group]:
    """The groups that ``drawing`` suggests and ``testing`` bears out, the largest first.

    A group that fails joins the one to which it is most linked. The largest needs no test while the others pass, but
    it is no camp where it is only what is left beside single topics.
    """
    groups = _consensus(drawing)
    while len(groups) > 1:
        groups.sort(key=lambda group: (-sizes[group].sum(), min(group)))
        failed = [
            number
            for number, group in enumerate(groups[1:], 1)
            if number >= _MOST or sizes[group].sum() < _SMALLEST * sizes.sum() or not testing.is_camp(group)
        ]
        if not failed:
            return groups if any(group[1:] for group in groups[1:]) else groups[1:]
        found, expected = (_summed(each + each.T, groups) for each in (drawing.found, drawing.with_liking))
        closeness = np.where(np.eye(len(groups)), -1, (found + 1) / (expected + 2))
        weakest = max(failed, key=lambda number: closeness[number].max())
        groups[int(closeness[weakest].argmax())] += groups[weakest]
        groups = _joined(drawing, groups[:weakest] + groups[weakest + 1 :])
    return []


def _consensus(flows: Flows) -> list[Group]:
    """Topics go together if they do so in most resamples of the citations."""
    from scipy.cluster.hierarchy import fcluster, linkage

    random, alone = np.random.default_rng(0), np.arange(len(flows.found))
    runs = np.array([_settled(replace(flows, found=random.gamma(flows.found)), alone) for _ in range(_RESAMPLES)])
    parted = (runs[:, :, None] != runs[:, None]).mean(axis=0)[np.triu_indices(len(alone), 1)]
    agreed = fcluster(linkage(parted, "average"), 0.5, "distance").astype(np.int64)
    return _groups(_settled(flows, agreed))


def _settled(flows: Flows, labels: Integers) -> Integers:
    """Louvain's two steps, twice: join groups, and move each topic to the group that suits it best."""
    for _ in range(2):
        groups, labels = _joined(flows, _groups(labels)), labels.copy()
        for group in groups:
            labels[group] = min(group)
        for topic in range(len(labels)):
            if (by_group := np.bincount(labels, flows.surplus[topic])).max() > by_group[labels[topic]]:
                labels[topic] = by_group.argmax()
    return labels


def _joined(flows: Flows, groups: list[Group]) -> list[Group]:
    """Join the two groups with the largest surplus, until all are apart."""
    while (surplus := np.triu(_summed(flows.surplus, groups), 1)).max() > 0:
        a, b = np.unravel_index(surplus.argmax(), surplus.shape)
        groups = [[*each, *groups[b]] if number == a else each for number, each in enumerate(groups) if number != b]
    return groups


def _groups(labels: Integers) -> list[Group]:
    return [np.flatnonzero(labels == each).tolist() for each in np.unique(labels)]


def _summed(cells: Floats, groups: Sequence[Group]) -> Floats:
    members = np.zeros((len(groups), len(cells)))
    for number, group in enumerate(groups):
        members[number, group] = 1
    return members @ cells @ members.T


def _ratio(part: Floats | Integers, whole: Floats | Integers) -> Floats:
    ratio: Floats = np.divide(part, whole, out=np.ones(whole.shape), where=whole > 0)
    return ratio
