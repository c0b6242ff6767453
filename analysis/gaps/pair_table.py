"""Every pair of categories as columns of numbers, in the order in which pairs are listed."""

from dataclasses import dataclass

import numpy as np

from ...corpus.field import require_few_categories
from ..affinity.scores import affinities, affinity_of, threshold
from ..arrays import Flags, Floats, Integers
from ..stats.null_model import null_model
from ..stats.significance import Significance, significance
from ..study import Study, per_corpus, per_settings
from .chances import Counts
from .near_synonyms import near_synonyms, split_kin
from .recheck import joined_on_recheck

_NEAREST, _FEW_CATEGORIES = 2, 12


@dataclass(frozen=True, eq=False)
class Ranking:
    """Each array has one value for each pair of ``pair_columns``."""

    similar: Flags
    gap: Flags
    thin: Flags
    joined_on_recheck: Flags  # a gap but for the recheck
    rank: Integers  # 0 where the pair is not listed


@dataclass(frozen=True, eq=False)
class PairTable:
    a: Integers
    b: Integers
    affinity: Floats
    expected: Floats
    alike: Flags  # similar, or among a category's nearest: the pairs that can be findings
    ranking: Ranking
    tests: Significance
    under_cited: Flags
    near_synonyms: Flags
    order: Integers  # the gaps first, in rank order, then the others by affinity


@per_corpus
def pair_columns(study: Study) -> tuple[Integers, Integers]:
    """The two categories of every pair, with the lower id first, in order of ids."""
    require_few_categories(study.corpus.field)
    ids = [category.id for category in study.categories]
    by_id = np.array(sorted(range(len(ids)), key=ids.__getitem__), dtype=np.int64)
    first, second = np.triu_indices(len(ids), 1)
    return by_id[first], by_id[second]


@per_corpus
def dismissals(study: Study) -> Flags:
    flags = np.zeros((len(study.categories), len(study.categories)), dtype=np.bool_)
    for note in study.corpus.field.gap_notes:
        if note.a in study.columns and note.b in study.columns:
            a, b = study.columns[note.a], study.columns[note.b]
            flags[a, b] = flags[b, a] = note.dismissed
    return flags[pair_columns(study)]


@per_corpus
def _split_halves(study: Study) -> Flags:
    """The halves of a split category are alike only because they were one."""
    return split_kin(study.categories)[pair_columns(study)]


def _nearest(study: Study, affinity: Floats) -> Flags:
    """Measured affinities are relative, and among few categories all are negative. A threshold that was set stands.

    Among many, a category that is like no other has nearest ones all the same, and they are no more than noise.
    """
    scored = affinity_of(study).scored(study)
    if affinity_of(study).coded or study.scoring.threshold is not None or not 2 <= scored.sum() <= _FEW_CATEGORIES:
        return np.zeros(affinity.shape, dtype=np.bool_)
    others = np.where(np.outer(scored, scored) & ~np.eye(len(scored), dtype=np.bool_), affinity, -np.inf)
    near: Flags = (others >= np.sort(others)[:, [-_NEAREST]]) & np.isfinite(others)
    return near | near.T


def rank_gaps(study: Study, affinity: Floats, counts: Counts, expected: Floats) -> Ranking:
    """Apply the definition of a gap to these matrices, which need not be the study's own."""
    pairs, scoring = pair_columns(study), study.scoring
    score, checked = affinity[pairs], counts.checked.both[pairs]
    similar = (score >= threshold(study)) & ~_split_halves(study)
    apart = (counts.citations.both[pairs] == 0) & (counts.possible.both[pairs] > 0) & (counts.shared[pairs] == 0)
    joined = similar & apart & joined_on_recheck(study)[pairs]
    gap = similar & apart & ~joined
    thin = checked < scoring.min_checked
    if not affinity_of(study).coded:
        thin |= expected[pairs] < scoring.min_expected
    listed = np.flatnonzero(gap & ~dismissals(study))
    rank = np.zeros(len(score), dtype=np.int64)
    rank[listed[np.lexsort((-checked[listed], -score[listed], thin[listed]))]] = np.arange(1, len(listed) + 1)
    return Ranking(similar, gap, gap & thin, joined, rank)


@per_settings
def pair_table(study: Study) -> PairTable:
    pairs, counts, model, matrix = pair_columns(study), study.counts, null_model(study), affinities(study)
    ranking = rank_gaps(study, matrix, counts, model.expected)
    citations, expected = counts.citations.both[pairs], model.expected[pairs]
    alike = (ranking.similar | _nearest(study, matrix)[pairs]) & ~_split_halves(study)
    tests = significance(citations, expected, model.dispersion[pairs], alike)
    under_cited = ranking.similar & (citations > 0) & (tests.verdict == "fewer") & (citations <= expected / 2)
    synonyms = near_synonyms(study.categories, None if affinity_of(study).coded else matrix)
    order = np.lexsort((-counts.checked.both[pairs], -matrix[pairs], ranking.thin, ~ranking.gap))
    return PairTable(*pairs, matrix[pairs], expected, alike, ranking, tests, under_cited, synonyms[pairs], order)
