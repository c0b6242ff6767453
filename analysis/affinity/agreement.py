"""Where the three affinities agree: a gap that text and references also find does not rest on the coding alone."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...corpus.field import AffinityKind
from ..arrays import Flags, Floats
from ..gaps.pair_table import pair_columns
from ..gaps.pairs import find_gaps, pair_of
from ..study import Study
from ..wording.robustness import agreement_summary, similar_by
from .scores import AFFINITIES, affinities, available_affinities, threshold

Correlation = tuple[AffinityKind, AffinityKind, float]  # Spearman's, over the pairs that both score
_Scores = dict[AffinityKind, tuple[Floats, Flags, float]]  # affinities, scored categories, threshold


@dataclass(frozen=True)
class PairAgreement:
    a: str
    b: str
    affinities: dict[AffinityKind, float | None]  # None where a category cannot be scored
    similar: tuple[AffinityKind, ...]
    all_agree: bool  # the corpus has two or more affinities, and all find the pair similar
    sentence: str


@dataclass(frozen=True)
class Agreement:
    kinds: tuple[AffinityKind, ...]
    gaps: tuple[PairAgreement, ...]
    correlations: tuple[Correlation, ...]
    sentence: str


def pair_agreement(study: Study, a: str, b: str) -> PairAgreement:
    """One pair by each affinity that the corpus has the data for."""
    pair = pair_of(study, a, b)
    return _compared(study, _scores(study), pair.a, pair.b)


def check_agreement(study: Study) -> Agreement:
    """Every listed gap by each affinity, and how alike the affinities rank all pairs."""
    scores = _scores(study)
    gaps = tuple(_compared(study, scores, pair.a, pair.b) for pair in find_gaps(study))
    correlations = tuple(
        (first, second, rho)
        for first, second in combinations(scores, 2)
        if (rho := _correlation(study, scores, first, second)) is not None
    )
    return Agreement(tuple(scores), gaps, correlations, agreement_summary(tuple(scores), gaps, correlations))


def _scores(study: Study) -> _Scores:
    return {
        kind: (affinities(study, kind), AFFINITIES[kind].scored(study), threshold(study, kind))
        for kind in available_affinities(study)
    }


def _compared(study: Study, scores: _Scores, a: str, b: str) -> PairAgreement:
    i, j = study.columns[a], study.columns[b]
    values = {
        kind: float(matrix[i, j]) if known[i] and known[j] else None for kind, (matrix, known, _) in scores.items()
    }
    similar = tuple(kind for kind, value in values.items() if value is not None and value >= scores[kind][2])
    return PairAgreement(a, b, values, similar, len(similar) == len(scores) > 1, similar_by(values, similar))


def _correlation(study: Study, scores: _Scores, first: AffinityKind, second: AffinityKind) -> float | None:
    a, b = pair_columns(study)
    known = scores[first][1] & scores[second][1]
    both = known[a] & known[b]
    ranks = [_ranks(scores[kind][0][a[both], b[both]]) for kind in (first, second)]
    if both.sum() < 3 or not all(np.ptp(each) for each in ranks):
        return None
    return float(np.asarray(np.corrcoef(ranks))[0, 1])


def _ranks(values: Floats) -> Floats:
    """Ties share their mean rank. scipy.stats would do it, at a second's cost to import."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2
