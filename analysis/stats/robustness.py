"""How far the gaps depend on one person's coding, or on a few papers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ...corpus.model import Paper
from ...corpus.text import counted
from ..affinity.profiles import centred_cosines
from ..affinity.scores import (
    affinities,
    affinity_kind,
    paper_vectors,
    root_cause_weights,
    same_stage,
    weighted_affinity,
)
from ..gaps.chances import Floats, Integers, count
from ..gaps.pair_table import pair_table, rank_gaps
from ..gaps.pairs import Pair, find_gaps, pairs_where
from ..study import Study
from .null_model import expected_apart, mixing, null_model, references_by_group

SEED = 0
WEIGHT_TRIALS = 200
ONE_AT_A_TIME = 100  # up to this many papers, each is left out alone
FOLDS = 10


@dataclass(frozen=True)
class Spread:
    """In how many trials a pair stayed a gap, and its best and worst rank in those."""

    trials: int
    stays: int
    best: int | None
    worst: int | None

    @property
    def share(self) -> float:
        return self.stays / self.trials

    @property
    def ranks(self) -> str:
        if self.best is None:
            return "-"
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"


@dataclass(frozen=True)
class GapRobustness:
    pair: Pair
    weights: Spread | None  # None under an affinity that has no weights
    papers: Spread
    sentence: str


@dataclass(frozen=True)
class FragileLink:
    """A similar pair whose every citation is made or received by one paper."""

    pair: Pair
    paper: Paper
    sentence: str


@dataclass(frozen=True)
class Robustness:
    gaps: tuple[GapRobustness, ...]
    fragile: tuple[FragileLink, ...]
    method: str
    sentence: str

    def of(self, a: str, b: str) -> GapRobustness | None:
        return self._by_pair.get(frozenset((a, b)))

    @cached_property
    def _by_pair(self) -> dict[frozenset[str], GapRobustness]:
        return {frozenset((each.pair.a, each.pair.b)): each for each in self.gaps}


def check_robustness(study: Study) -> Robustness:
    """Rank the gaps again under other weights, and with papers left out."""
    return study.cached((check_robustness, repr(study.scoring)), lambda: _robustness(study))


def robustness_method(study: Study) -> str:
    """The trials, in words."""
    leaving = f"The papers were split at random into {FOLDS} parts, and each part was left out in turn."
    if len(_categorised(study)) <= ONE_AT_A_TIME:
        leaving = "Each paper was left out in turn."
    leaving += " A gap that is left with too little evidence drops behind the others."
    if affinity_kind(study) != "root-causes":
        return leaving
    return (
        f"In {WEIGHT_TRIALS} trials, each root cause's weight was multiplied by a random factor from 0.5 to 2, each "
        "category's weight for it by another from 0.67 to 1.5, and the stage bonus was drawn from 0 to "
        f"{2 * study.scoring.stage_bonus:g}. {leaving}"
    )


def _robustness(study: Study) -> Robustness:
    gaps, table = find_gaps(study), pair_table(study)
    fragile, method = _fragile_links(study), robustness_method(study)
    if not gaps:
        return Robustness((), fragile, method, "There is no gap to test.")
    rows = table.order[table.ranking.rank[table.order] > 0]
    weighted = affinity_kind(study) == "root-causes"
    by_weights = _spreads(_reweighted(study), rows) if weighted else [None] * len(gaps)
    by_papers = _spreads(_thinned(study), rows)
    results = tuple(
        GapRobustness(pair, weights, papers, _in_words(pair, weights, papers))
        for pair, weights, papers in zip(gaps, by_weights, by_papers, strict=True)
    )
    return Robustness(results, fragile, method, _summary(results, weighted))


def _spreads(rankings: Iterable[Integers], rows: Integers) -> list[Spread]:
    ranks = np.array([ranking[rows] for ranking in rankings])
    best = np.where(ranks > 0, ranks, ranks.max(axis=0)).min(axis=0)
    columns = ((ranks > 0).sum(axis=0).tolist(), best.tolist(), ranks.max(axis=0).tolist())
    return [Spread(len(ranks), stays, low or None, high or None) for stays, low, high in zip(*columns, strict=True)]


def _reweighted(study: Study) -> Iterator[Integers]:
    field, random = study.corpus.field, np.random.default_rng(SEED)
    weights, stages = root_cause_weights(field, study.scoring), same_stage(field)
    for _ in range(WEIGHT_TRIALS):
        factors = 2 ** random.uniform(-1, 1, weights.shape[1]) * 1.5 ** random.uniform(-1, 1, weights.shape)
        affinity = weighted_affinity(weights * factors, stages, study.scoring.stage_bonus * random.uniform(0, 2))
        yield rank_gaps(study, affinity, study.counts, null_model(study).expected).rank


def _thinned(study: Study) -> Iterator[Integers]:
    """A paper is left out by taking it from its categories. The null model is not fitted again."""
    papers, kind = _categorised(study), affinity_kind(study)
    parts = len(papers) if len(papers) <= ONE_AT_A_TIME else FOLDS
    for part in np.array_split(np.random.default_rng(SEED).permutation(papers), parts):
        kept = np.ones(len(study.corpus.papers), dtype=np.int64)
        kept[part] = 0
        membership = sparse.csr_array(sparse.diags_array(kept, dtype=np.int64) @ study.membership)
        membership.eliminate_zeros()
        affinity: Floats = affinities(study)
        if kind != "root-causes":
            affinity = centred_cosines(paper_vectors(study, kind), membership)
        counts = count(membership, study.timeline, study.citations)
        yield rank_gaps(study, affinity, counts, expected_apart(mixing(study), membership)).rank


def _categorised(study: Study) -> Integers:
    return study.by_id[np.diff(study.membership.indptr)[study.by_id] > 0]


def _fragile_links(study: Study) -> tuple[FragileLink, ...]:
    table, links, totals = pair_table(study), study.citations, study.counts.citations.both
    ends = (links.citing, links.cited)
    touching = references_by_group(*ends, study.membership) + references_by_group(*ends[::-1], study.membership)
    holder = np.full(totals.shape, -1)
    for column, category in enumerate(study.categories):
        members = study.members(category.id)
        cells = touching[members].tocoo()
        whole = cells.data == totals[column, cells.coords[1]]
        holder[column, cells.coords[1][whole]] = members[cells.coords[0][whole]]
    holder = np.maximum(holder, holder.T)
    apart = study.counts.shared[table.a, table.b] == 0
    found = []
    for pair in pairs_where(study, table.ranking.similar & apart & (holder[table.a, table.b] >= 0)):
        a, b = study.columns[pair.a], study.columns[pair.b]
        paper = study.corpus.papers[holder[a, b]]
        sentence = (
            f"Without {paper.label}, no citation would join {study.categories[a].title} and "
            f"{study.categories[b].title} (now {pair.citations:,})."
        )
        found.append(FragileLink(pair, paper, sentence))
    return tuple(found)


def _in_words(pair: Pair, weights: Spread | None, papers: Spread) -> str:
    def stays(spread: Spread, how: str) -> str:
        ranks = f" (rank {spread.ranks})" if spread.stays else ""
        return f"{spread.stays} of {spread.trials} trials {how}{ranks}"

    trials = [*([stays(weights, "with other weights")] if weights else []), stays(papers, "with papers left out")]
    alone = " One side has a single paper." if min(pair.a_papers, pair.b_papers) == 1 else ""
    return f"It stays a gap in {', and in '.join(trials)}.{alone}"


def _summary(results: tuple[GapRobustness, ...], weighted: bool) -> str:
    by_papers = sum(each.papers.share == 1 for each in results)
    leaving = f"{counted(by_papers, 'stays', 'stay')} in every trial with papers left out"
    if weighted:
        by_weights = sum(each.weights is not None and each.weights.share >= 0.9 for each in results)
        leaving = (
            f"{counted(by_weights, 'stays', 'stay')} in at least 90% of the trials with other weights, and {leaving}"
        )
    return f"Of {counted(len(results), 'gap')}, {leaving}."
