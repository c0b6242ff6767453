"""What is left of a pair without the one word, or outside work, that does most to make its sides alike.

Neural networks and social networks share a word, and owe each other no citation for it.
"""

from dataclasses import dataclass

import numpy as np

from ..affinity.profiles import ProfileAffinity
from ..affinity.scores import affinity_of, threshold
from ..stats.null_model import category_rates
from ..stats.paper_likeness import likeness_without
from ..study import Study
from .pairs import Pair

_LEANS = 0.25  # the share of the affinity that a word must carry for the expected citations to be worked out again


@dataclass(frozen=True)
class WithoutWord:
    word: str
    affinity: float
    alike: bool
    expected: float | None  # None where the word carries too little to matter, or expectations do not go by words


def without_word(study: Study, pair: Pair) -> WithoutWord | None:
    """None under a coded affinity, and where the sides share nothing."""
    affinity, a, b = affinity_of(study), study.columns[pair.a], study.columns[pair.b]
    if not isinstance(affinity, ProfileAffinity) or not (found := affinity.without_one(study, a, b)):
        return None
    column, left = found
    # A pair that is alike only as the nearest among few categories has no threshold to fall below.
    alike = left >= threshold(study) or not pair.similar
    leans = alike and affinity.allows_for_likeness and pair.affinity - left > _LEANS * abs(pair.affinity)
    expected = pair.expected * _share_left(study, pair, column) if leans else None
    return WithoutWord(affinity.feature_name(study, column), left, alike, expected)


def _share_left(study: Study, pair: Pair, word: int) -> float:
    """Of the expected citations, once each two papers are only as alike as they are without the word."""
    sides, before, after = (study.members(pair.a), study.members(pair.b)), 0.0, 0.0
    for rates in category_rates(study, likeness=True):
        for writers, targets in (sides, sides[::-1]):
            cells = rates.expected[writers][:, targets].tocoo()
            if not cells.nnz:
                continue
            ends, left = (writers[cells.coords[0]], targets[cells.coords[1]]), cells.data
            old, new = (likeness_without(study, *ends, each) for each in (None, word))
            for steps, was, now in zip(rates.by_likeness, old, new, strict=True):
                left = left * steps.at(now) / np.maximum(steps.at(was), 1e-12)
            before, after = before + float(cells.data.sum()), after + float(left.sum())
    return min(1, after / before) if before else 1
