"""How many citations chance would put between groups of papers, and how widely that count varies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..affinity.scores import affinities, affinity_of
from ..arrays import Floats, Membership
from ..gaps.chances import Overlaps
from ..study import Study
from .rates import Rates, Stratum, Table, by_group, fit, summed

FEWEST_CATEGORIES = 4  # with fewer, the papers' own totals settle every pair's count
_PRIOR = 0.5  # citations, which hold a paper's factor near 1 where little else is known of it
_STEADY = 20  # citations, which do the same for the similar pairs together


@dataclass(frozen=True, eq=False)
class NullModel:
    """For every two groups, the citations expected either way, and the variance of that count over its mean.

    ``clumping`` is the part of the dispersion that all pairs share.
    """

    expected: Floats
    dispersion: Floats
    clumping: float
    scale: Floats  # by which ``expected`` was lowered to the level of the other similar pairs


def null_model(study: Study) -> NullModel:
    """The test of each pair of categories, with that pair left out of the fit."""
    likeness, size = affinity_of(study).allows_for_likeness, len(study.categories)

    def work() -> tuple[bytes, float]:
        ones = np.ones((size, size))
        if not has_enough_categories(study):
            return np.array([0 * ones, ones, ones]).tobytes(), 1.0
        model = pair_left_out(category_rates(study, likeness), study.membership)
        scale = _as_other_similar_pairs(study, model.expected) if likeness else ones
        return np.array([_tidy(model.expected * scale), model.dispersion, scale]).tobytes(), model.clumping

    def read() -> NullModel:
        matrices, clumping = study.stored(f"expected{'-by-likeness' * likeness}", tuple[bytes, float], work)
        expected, dispersion, scale = np.frombuffer(matrices).reshape(3, size, size)
        return NullModel(expected, dispersion, clumping, scale)

    return study.cached((null_model, likeness), read)


def _as_other_similar_pairs(study: Study, expected: Floats) -> Floats:
    """For each similar pair, the share of their expected citations that the other similar pairs have, up to 1.

    Some shared words bring citations and others do not. Where those that make categories similar do not, every similar
    pair falls short of what papers this alike predict, and that is no finding about any one of them.
    """
    similar = (affinities(study) > 0) & ~np.eye(len(expected), dtype=np.bool_)
    found, due = (each[similar].sum() / 2 - each + _STEADY for each in (study.counts.citations.both, expected))
    return np.where(similar, np.minimum(1, _ratio(found, due)), 1)


def has_enough_categories(study: Study) -> bool:
    return int(np.count_nonzero(study.counts.shared.diagonal())) >= FEWEST_CATEGORIES


def category_rates(study: Study, likeness: bool, *, every_pair: bool = False) -> list[Rates]:
    """The strata that can join two categories, the one between them first; or those that cover every pair of papers."""
    strata: list[Stratum] = ["between"]
    if every_pair or np.diff(study.membership.indptr).max(initial=0) > 1:
        strata += ["inside", "ungrouped"] if every_pair else ["inside"]

    def fitted(stratum: Stratum) -> Rates:
        return study.cached((fit, stratum, likeness), lambda: fit(study, study.membership, stratum, likeness=likeness))

    return list(map(fitted, strata))


def pair_left_in(strata: Sequence[Rates], groups: Membership) -> Floats:
    """The citations expected either way between every two groups, where many pairs are tested together."""
    one_way = np.sum([rates.between(groups)[1] for rates in strata], axis=0)
    return _tidy(one_way + one_way.T - _among_shared(strata, groups))


def pair_left_out(strata: Sequence[Rates], groups: Membership) -> NullModel:
    """What the rest of the field predicts for each pair.

    A fit that holds the pair explains part of its shortfall away, as papers that cite little or are cited little.
    So each paper's factor is set again from its citations outside the pair. That makes the expectation less
    certain, most of all for a category with few other partners, and the dispersion grows to match.
    """
    fitted, expected, spread = np.sum([_one_way(rates, groups, rates is strata[0]) for rates in strata], axis=0)
    fitted, expected, spread = fitted + fitted.T, expected + expected.T, spread + spread.T
    once = 1 - _ratio(_among_shared(strata, groups), fitted)
    clumping = clumping_of(strata[0], groups)
    dispersion = (clumping * (1 + _ratio(spread, fitted))).round(6)
    return NullModel(_tidy(expected * once), dispersion, clumping, np.ones_like(expected))


def _one_way(rates: Rates, groups: Membership, is_between: bool) -> list[Floats]:
    """From each group to each other: the fitted count, that with the pair left out, and the variance added."""
    found, fitted = rates.between(groups)
    (made, made_spread), (got, got_spread) = (without_group(side, groups) for side in (rates, rates.turned))
    expected = _ratio(summed(made, groups) * summed(got, groups).T, fitted)
    spread: Floats = np.add(summed(made_spread, groups), summed(got_spread, groups).T)
    spread += summed(by_group(rates.noise, groups), groups)
    if is_between:  # what the pair's papers lost in the fit, the rest of the field was given
        making, getting = groups.T @ rates.found.sum(axis=1), groups.T @ rates.found.sum(axis=0)
        rest = rates.found.sum() - making[:, None] - getting
        rest_found, rest_fitted = (np.maximum(rest + each - each.T, 0) + _PRIOR for each in (found, fitted))
        expected, spread = expected * rest_fitted / rest_found, spread + fitted**2 / rest_fitted
    return [fitted, expected, spread]


def without_group(rates: Rates, groups: Membership) -> tuple[Table, Table]:
    """Papers by groups: what a paper's citations elsewhere predict for the group, and the variance of that.

    One very alike pair of papers, in a sample, can take up most of what a paper is expected to cite. That would pass
    for a paper that cites the rest far more than expected, so such cells hold the paper's factor nearer to 1.
    """
    fitted, found, lumps = (by_group(each, groups) for each in (rates.expected, rates.found, rates.expected**2))
    papers, columns = fitted.tocoo().coords
    prior: Floats = np.full(len(papers), _PRIOR)
    rest_found: Floats = rates.found.sum(axis=1)[papers]
    if len(papers):
        found.sort_indices()
        lumps.sort_indices()
        prior, rest_found = prior + lumps[papers, columns], rest_found - found[papers, columns]
    rest_fitted = np.maximum(rates.expected.sum(axis=1)[papers] - fitted.data, 0) + prior
    rest_found = rest_found + prior
    parts = (fitted.data * rest_found / rest_fitted, fitted.data**2 / rest_fitted)
    expected, spread = (sparse.csr_array((each, fitted.indices, fitted.indptr), fitted.shape) for each in parts)
    return expected, spread


def clumping_of(rates: Rates, groups: Membership) -> float:
    """The variance of a count over its mean: above 1 if citations between two groups come several from, or to, a paper.

    Each direction's total is taken as given, so that a liking between two groups is not mistaken for clumping.
    """
    clumping = 1.0
    for side in (rates, rates.turned):
        found, fitted = by_group(side.found, groups), by_group(side.expected, groups)
        totals: Floats = side.found.sum(axis=1)
        count, expected = summed(found, groups), summed(fitted, groups)
        distinct = sparse.diags_array(1 - 1 / np.maximum(totals, 1))  # two of a paper's n are drawn in n(n - 1) ways
        squares = summed(sparse.csr_array(distinct @ (fitted**2 - side.noise @ groups)), groups)
        coincidence = np.clip(_ratio(squares, expected**2), 0, 1)
        excess = summed(found**2, groups) - count - count * (count - 1) * coincidence
        apart = ~np.eye(len(count), dtype=np.bool_)
        if (room := (count * (1 - coincidence))[apart].sum()) >= 1:
            clumping += max(0.0, float(excess[apart].sum() / room))
    return round(clumping, 6)


def _among_shared(strata: Sequence[Rates], groups: Membership) -> Floats:
    """For every two groups, the citations expected among the papers that they share, which count in both directions."""
    overlaps = Overlaps.of(groups)
    cells = [rates.expected.tocoo() for rates in strata[1:2]]
    return sum((overlaps.links(each.row, each.col, each.data) for each in cells), np.zeros((groups.shape[1],) * 2))


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = np.divide(part, whole, out=np.zeros(whole.shape), where=whole > 0)
    return ratio


def _tidy(expected: Floats) -> Floats:
    """Without the dust of subtraction, so that "nothing is expected" is exactly 0."""
    return np.where(expected > 1e-6, expected.round(6), 0.0)
