"""How far the gaps depend on one person's coding, or on a few papers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ...corpus.model import Paper
from ..affinity.scores import affinity_of
from ..arrays import Integers
from ..gaps.chances import count, references_by_group
from ..gaps.pair_table import pair_table, rank_gaps
from ..gaps.pairs import Pair, find_gaps, pairs_where
from ..study import Study, per_settings
from ..wording import robustness as words
from .null_model import null_model

SEED = 0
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


@per_settings
def check_robustness(study: Study) -> Robustness:
    """Rank the gaps again under other weights, and with papers left out."""
    table, results = pair_table(study), []
    if gaps := find_gaps(study):
        rows, expected = table.order[table.ranking.rank[table.order] > 0], null_model(study).expected
        reweighted = [rank_gaps(study, x, study.counts, expected).rank[rows] for x in affinity_of(study).trials(study)]
        by_weights = _spreads(reweighted) if reweighted else [None] * len(gaps)
        by_papers = _spreads([ranks[rows] for ranks in _thinned(study)])
        results = [GapRobustness(*x, words.stays_a_gap(*x)) for x in zip(gaps, by_weights, by_papers, strict=True)]
    return Robustness(
        tuple(results), _fragile_links(study), robustness_method(study), words.robustness_summary(results)
    )


def robustness_method(study: Study) -> str:
    return words.trials_method(study, FOLDS if len(_categorised(study)) > ONE_AT_A_TIME else None)


def _spreads(trials: list[Integers]) -> list[Spread]:
    ranks = np.array(trials)
    best = np.where(ranks > 0, ranks, ranks.max(axis=0)).min(axis=0)
    columns = ((ranks > 0).sum(axis=0).tolist(), best.tolist(), ranks.max(axis=0).tolist())
    return [Spread(len(ranks), stays, low or None, high or None) for stays, low, high in zip(*columns, strict=True)]


def _thinned(study: Study) -> Iterator[Integers]:
    """A paper is left out by taking it from its categories. The expected citations shrink with the chances."""
    papers = _categorised(study)
    parts = len(papers) if len(papers) <= ONE_AT_A_TIME else FOLDS
    for part in np.array_split(np.random.default_rng(SEED).permutation(papers), parts):
        membership = sparse.csr_array(study.membership.multiply(~study.flags(part)[:, None]))
        membership.eliminate_zeros()
        affinity, counts = (
            affinity_of(study).matrix(study, membership),
            count(membership, study.timeline, study.citations),
        )
        left = counts.possible.both / np.maximum(study.counts.possible.both, 1)
        yield rank_gaps(study, affinity, counts, null_model(study).expected * left).rank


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
        sentence = words.hangs_on(paper.label, study.categories[a].title, study.categories[b].title, pair.citations)
        found.append(FragileLink(pair, paper, sentence))
    return tuple(found)
