"""Whether a count of citations is lower than chance, allowing for how many pairs were looked at."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Integers

Verdict = Literal["untestable", "too-small", "fewer", "more", "as-chance"]
LEVEL = 0.05


@dataclass(frozen=True, eq=False)
class Significance:
    """For each pair. A value that does not exist is NaN."""

    p_value: Floats
    q_value: Floats
    verdict: NDArray[np.str_]


def significance(observed: Integers, expected: Floats, dispersion: Floats | float, similar: Flags) -> Significance:
    """Test each pair for fewer citations than expected.

    A pair is too small to tell if even no citation at all would not reach the level. That does not depend on what
    was observed, so such pairs can be left out of the correction. The others are corrected in two families, the
    similar pairs and the rest: unlike topics are under-cited so often that they would carry the similar ones along.
    """
    testable = expected > 0
    large = testable & (at_most(np.zeros_like(observed), expected, dispersion) < LEVEL)
    p_value = np.where(testable, at_most(observed, expected, dispersion), np.nan)
    q_value = np.full(len(observed), np.nan)
    for family in (large & similar, large & ~similar):
        q_value[family] = benjamini_hochberg(p_value[family])
    more = np.zeros_like(testable)
    more[testable] = benjamini_hochberg(1 - at_most(observed - 1, expected, dispersion)[testable]) < LEVEL
    cases = {"untestable": ~testable, "fewer": q_value < LEVEL, "more": more, "too-small": ~large}
    return Significance(p_value, q_value, np.select(list(cases.values()), list(cases), "as-chance"))


def at_most(observed: Integers, expected: Floats, dispersion: Floats | float) -> Floats:
    """``P(X <= observed)`` for a count with this mean and a variance ``dispersion`` times as large.

    X is negative binomial, which is Poisson when ``dispersion`` is 1.

    >>> at_most(np.array([0, 2]), np.array([3.0, 20.0]), 1).round(4).tolist()
    [0.0498, 0.0]
    """
    from scipy.special import betainc, pdtr

    counts, means = np.maximum(observed, 0), np.maximum(expected, 1e-12)
    excess = np.maximum(dispersion - 1, 1e-9)
    chance = np.where(excess > 1e-6, betainc(means / excess, counts + 1, 1 / (1 + excess)), pdtr(counts, means))
    return np.where(observed < 0, 0.0, chance)


def least_testable(dispersion: float) -> float:
    """The expected count above which no citation at all is significant."""
    return -float(np.log(LEVEL)) * ((dispersion - 1) / float(np.log(dispersion)) if dispersion > 1 else 1)


def benjamini_hochberg(p_values: Floats) -> Floats:
    """The lowest false discovery rate at which each test is a discovery: the least ``p * n / rank`` from it on.

    >>> benjamini_hochberg(np.array([0.01, 0.5])).tolist()
    [0.02, 0.5]
    """
    order = np.argsort(p_values)
    scaled = p_values[order] * (len(order) / np.arange(1, len(order) + 1))
    q_values = np.empty(len(order))
    q_values[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q_values
