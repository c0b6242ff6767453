"""How often each paper is expected to cite each other: ``x(p) · y(q) · g(age) · f(likeness)``, by iterative scaling.

``x`` and ``y`` keep the citations that each paper makes and gets, and ``g`` the liking for recent work. A paper whose
list is unread makes none, so nothing is expected of it.

Pairs of papers that share a category are fitted apart from those that do not. Otherwise the citations that stay
inside a category would be expected between categories, and every pair would fall short.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..arrays import Flags, Floats, Integers, Membership
from ..study import Study
from .paper_likeness import paper_likeness
from .sample import paper_pairs

Table: TypeAlias = "sparse.csr_array[np.float64]"
# Pairs of papers whose groups differ, that share a group, that both have any, or of which one has none.
Stratum = Literal["between", "inside", "grouped", "ungrouped"]

_ROUNDS, _TOLERANCE = 25, 0.002  # the share of the citations that a last round may move
_MOST_BINS, _CITATIONS_A_BIN = 16, 100


@dataclass(frozen=True, eq=False)
class Steps:
    """A factor that rises in steps with one measure of likeness."""

    edges: NDArray[Any]
    levels: Floats

    def at(self, likeness: NDArray[Any]) -> Floats:
        levels: Floats = self.levels[np.searchsorted(self.edges, likeness).clip(max=len(self.levels) - 1)]
        return levels


@dataclass(frozen=True, eq=False)
class Rates:
    """Citing papers by cited papers. Only sums over many cells mean anything, since a cell stands for others too."""

    found: Table
    expected: Table
    noise: Table  # the variance that sampling adds to ``expected``
    by_likeness: tuple[Steps, ...] = ()  # one for each measure of ``paper_likeness``

    @cached_property
    def turned(self) -> "Rates":
        """Cited papers by citing papers."""
        return Rates(self.found.T.tocsr(), self.expected.T.tocsr(), self.noise.T.tocsr())

    def between(self, groups: Membership) -> tuple[Floats, Floats]:
        """The citations found and expected from each group to each other."""
        return summed(by_group(self.found, groups), groups), summed(by_group(self.expected, groups), groups)


def by_group(table: Table, groups: Membership) -> Table:
    """Papers by papers, added up to papers by groups."""
    return cast(Table, table @ groups)


def summed(by_paper: Table, groups: Membership) -> Floats:
    """Papers by groups, added up to groups by groups."""
    return np.asarray(cast(Table, groups.T @ by_paper).toarray(), dtype=np.float64)


def fit(
    study: Study, groups: Membership, stratum: Stratum, *, citing: Flags | None = None, likeness: bool = False
) -> Rates:
    """Fit one stratum of the pairs of papers, on all the reference lists or on those of the ``citing`` papers."""
    sample, grouped = paper_pairs(study), np.diff(groups.indptr) > 0
    chosen = (grouped[sample.citing] & grouped[sample.cited]) != (stratum == "ungrouped")
    rows = np.flatnonzero(chosen if citing is None else chosen & citing[sample.citing])
    if stratum in ("between", "inside"):
        rows = rows[(_shared(groups, sample.citing[rows], sample.cited[rows]) > 0) == (stratum == "inside")]
    writers, targets, found, weight = sample.citing[rows], sample.cited[rows], sample.found[rows], sample.weight[rows]
    free = [np.searchsorted(_edges(sample.age[rows], found), sample.age[rows]), targets, writers]
    if stratum == "inside":
        free.insert(0, _shared(groups, writers, targets))
    measures = paper_likeness(study) if likeness else ()
    edges = [_edges(each[rows], found, tails=True) for each in measures]
    rising = [np.searchsorted(own, each[rows]) for own, each in zip(edges, measures, strict=True)]
    expected, levels = scaled(weight, found, free, rising)
    starts, shape = np.searchsorted(writers, np.arange(len(grouped) + 1)), (len(grouped), len(grouped))

    columns, offsets = targets.astype(np.int32), starts.astype(np.int32)

    def table(values: Floats) -> Table:
        cells = sparse.csr_array((values, columns, offsets), shape, copy=True)
        cells.eliminate_zeros()
        return cells

    noise = expected**2 * (1 - 1 / weight)
    return Rates(table(found.astype(np.float64)), table(expected), table(noise), tuple(map(Steps, edges, levels)))


def scaled(
    weight: Floats, found: Flags, free: Sequence[Integers], rising: Sequence[Integers] = ()
) -> tuple[Floats, list[Floats]]:
    """Scale the weights until, in each class of each factor, they add up to the citations found there.

    A ``rising`` factor never falls from one class to the next. So a pair of categories that alone is very alike
    cannot teach the model that such papers do not cite each other. Those factors are returned too.

    >>> rows, columns = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
    >>> scaled(np.ones(4), np.array([True, False, False, True]), [rows, columns])[0].tolist()
    [0.5, 0.5, 0.5, 0.5]
    """
    rates, factors = weight.copy(), [*rising, *free]
    totals = [np.bincount(classes, found) for classes in factors]
    levels = [np.ones(len(total)) for total in totals[: len(rising)]]
    for _ in range(_ROUNDS if len(rates) else 0):
        moved = 0.0
        for number, (classes, total) in enumerate(zip(factors, totals, strict=True)):
            sums = np.bincount(classes, rates)
            ratio = np.divide(total, sums, out=np.ones(len(total)), where=sums > 0)
            if number < len(rising):
                from scipy.optimize import isotonic_regression

                held, old = sums > 0, levels[number][sums > 0]
                levels[number][held] = isotonic_regression(old * ratio[held], weights=sums[held] / old).x
                ratio[held] = levels[number][held] / old
            moved += float(np.abs(sums * (ratio - 1)).sum())
            rates *= ratio[classes]
        if moved <= _TOLERANCE * totals[0].sum():
            break
    return rates, levels


def _edges(values: NDArray[Any], found: Flags, *, tails: bool = False) -> NDArray[Any]:
    """Of bins that hold equally many citations. ``tails`` cuts the outer ones finer, where the rate changes fastest."""
    bins = min(_MOST_BINS, int(found.sum()) // _CITATIONS_A_BIN + 2 * tails)
    if bins < 2 or not found.any():
        return values[:0]
    shares = np.append(np.arange(1, bins), [0.1, 0.4, bins - 0.4] if tails else []) / bins
    return np.unique(np.quantile(values[found], shares, method="lower"))


def _shared(groups: Membership, citing: Integers, cited: Integers) -> Integers:
    """For pairs of papers that have groups: 0 if they share none, else a number for the group, or one for several."""
    if np.diff(groups.indptr).max(initial=0) <= 1:
        own = np.asarray(groups @ np.arange(1, groups.shape[1] + 1))
        return np.where(own[citing] == own[cited], own[citing], 0)
    several = groups.shape[1] + 1
    shared: Integers = np.asarray(groups[citing].multiply(groups[cited]) @ np.arange(several + 1, 2 * several))
    return np.clip(shared - several, 0, several)
