"""How many citations chance would put between groups of papers.

Every paper keeps the number of citations that it makes and the number that it gets, and the two ends are joined at
random, never to a paper that came later. A paper whose list is unread makes none, so nothing is expected of it.

The expectation needs no simulation. Go back in time with the references that have not landed yet: the papers of
each day take their citations from that pool, and every reference in it is as likely to be taken as any other.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...kg.citations import Citations
from ..arrays import Flags, Floats, Integers, Membership
from ..gaps.chances import Overlaps, Timeline, references_by_group
from ..study import Study, per_corpus

_ROUNDS = 200
_NOTHING = 1e-30  # stands in for a share of 0, which has no logarithm


@dataclass(frozen=True, eq=False)
class NullModel:
    """Expected citations for every two groups, counted as ``Tally`` counts real ones.

    ``clumping`` is the variance of a count over its mean: 1 if citations come one at a time, and more if a paper
    that cites one paper of a group tends to cite others.
    """

    one_way: Floats
    expected: Floats
    clumping: float


@dataclass(frozen=True, eq=False)
class Mixing:
    """The fitted model. Days are numbered in order, among those on which a cited paper became public.

    Paper p is expected to cite q ``makes[p] * takes[q] * exp(passed[written[p]] - passed[public[q]])`` times, if
    ``public[q] <= written[p]``.
    """

    public: Integers
    written: Integers
    makes: Floats
    takes: Floats  # the paper's share of the pool on its day
    passed: Floats  # by day, the running sum of the logarithm of the share of the pool that is not taken

    @property
    def own(self) -> Floats:
        """What the formula gives a paper from itself, which no count may include."""
        reach = np.exp(np.minimum(self.passed[self.written] - self.passed[self.public], 0))
        own: Floats = self.makes * self.takes * reach * (self.public <= self.written)
        return own


@per_corpus
def null_model(study: Study) -> NullModel:
    """The citations that chance predicts between every two categories."""
    fitted, membership = mixing(study), study.membership
    landing = _landing(fitted, membership)
    one_way = _one_way(fitted, membership, landing)
    squares = np.asarray(_by_day(fitted, fitted.written, fitted.makes**2, membership).T @ landing**2)
    clumping = _clumping(study, squares, one_way)
    return NullModel(one_way, _tidy(one_way + one_way.T - _among_shared(fitted, membership)), clumping)


@per_corpus
def mixing(study: Study) -> Mixing:
    return fit(study.timeline, study.citations)


def expected_apart(fitted: Mixing, membership: Membership) -> Floats:
    """Expected citations either way, for other groups of the same papers. Right for groups that share no paper."""
    one_way = _one_way(fitted, membership, _landing(fitted, membership))
    return _tidy(one_way + one_way.T)


def fit(timeline: Timeline, citations: Citations) -> Mixing:
    """Citations that run against the dates are left out, so they only ever count against a gap."""
    in_time = timeline.public[citations.cited] <= timeline.written[citations.citing]
    papers = len(timeline.public)
    made, got = (np.bincount(side[in_time], minlength=papers) for side in (citations.citing, citations.cited))
    days = np.unique(timeline.public[got > 0])
    public, written = (np.searchsorted(days, each, "right") for each in (timeline.public, timeline.written))
    # No paper cites itself. Each is lent as many self-citations as the model gives it, so that its real counts
    # are all spent on other papers.
    lent = np.zeros(papers)
    for _ in range(_ROUNDS):
        fitted = _pooled(public, written, made + lent, got + lent, len(days) + 1)
        lent, before = fitted.own, lent
        if np.abs(lent - before).max(initial=0) < 1e-7:
            break
    return fitted


def _pooled(public: Integers, written: Integers, makes: Floats, gets: Floats, days: int) -> Mixing:
    joining, taken = np.bincount(written, makes, days), np.bincount(public, gets, days)
    pool = np.maximum(np.cumsum((joining - taken)[::-1])[::-1] + taken, _NOTHING)
    left = np.where(taken > 0, 1 - taken / pool, 1)
    return Mixing(public, written, makes, gets / pool[public], np.cumsum(np.log(np.where(left > 1e-9, left, _NOTHING))))


def _by_day(fitted: Mixing, days: Integers, values: Floats, membership: Membership) -> "sparse.csr_array[np.float64]":
    papers, groups = membership.tocoo().coords
    return sparse.csr_array((values[papers], (days[papers], groups)), shape=(len(fitted.passed), membership.shape[1]))


def _landing(fitted: Mixing, membership: Membership) -> Floats:
    """Days by groups: how likely a reference written on that day is to land in that group."""
    landing = _by_day(fitted, fitted.public, fitted.takes, membership).toarray()
    for day, left in enumerate(np.exp(np.diff(fitted.passed)).tolist(), 1):
        landing[day] += left * landing[day - 1]
    return landing


def _one_way(fitted: Mixing, membership: Membership, landing: Floats) -> Floats:
    selves = membership.astype(np.float64)
    selves.data *= np.repeat(fitted.own, np.diff(membership.indptr))
    own = (selves.T @ membership.astype(np.float64)).toarray()
    return _tidy(_by_day(fitted, fitted.written, fitted.makes, membership).T @ landing - own)


def _among_shared(fitted: Mixing, membership: Membership) -> Floats:
    """For every two groups, the citations expected among the papers that they share."""
    overlaps = Overlaps.of(membership)
    upper = np.zeros((membership.shape[1], membership.shape[1]))
    papers, pairs = (each.astype(np.int64) for each in overlaps.membership.tocoo().coords)
    cited = fitted.takes[papers] > 0
    if not cited.any():
        return upper
    days = len(fitted.passed)
    keys = (pairs * days + fitted.public[papers])[cited]
    order = np.argsort(keys, kind="stable")
    terms = (np.log(fitted.takes[papers[cited]]) - fitted.passed[fitted.public[papers[cited]]])[order]
    # One running sum serves all pairs: each pair's terms are lifted so far that earlier pairs' vanish beside them.
    lift = float(np.ptp(terms)) + 60
    sums = np.logaddexp.accumulate(terms + pairs[cited][order] * lift)
    last = np.searchsorted(keys[order], pairs * days + fitted.written[papers], "right") - 1
    found = (last >= 0) & (keys[order][last] // days == pairs)
    reach = np.exp(np.where(found, sums[last] - pairs * lift + fitted.passed[fitted.written[papers]], -np.inf))
    upper.flat[overlaps.pairs] = np.bincount(pairs, (fitted.makes[papers] * reach - fitted.own[papers]))
    return upper + upper.T


def _clumping(study: Study, squares: Floats, one_way: Floats) -> float:
    """How much more often two citations from one category to another come from one paper than chance would have it.

    Each direction's total is taken as given, so that a liking between two categories is not mistaken for clumping.
    """
    counts, membership = study.counts, study.membership
    totals = counts.citations.one_way
    usable: Flags = (one_way > 0) & (totals > 0) & ~np.eye(len(totals), dtype=np.bool_)
    if (apart := usable & (counts.shared == 0)).any():
        usable = apart
    by_paper = references_by_group(study.citations.citing, study.citations.cited, membership)
    by_paper.data *= by_paper.data - 1
    together, totals = (membership.T @ by_paper).toarray()[usable], totals[usable].astype(np.float64)
    coincidence = np.minimum(squares[usable] / one_way[usable] ** 2, 1)
    excess, room = (together - totals * (totals - 1) * coincidence).sum(), (totals * (1 - coincidence)).sum()
    return round(max(1.0, 1 + float(excess / room)), 6) if room >= 1 else 1.0


def _tidy(expected: Floats) -> Floats:
    """Without the dust of subtraction, so that "nothing is expected" is exactly 0."""
    return np.where(expected > 1e-6, expected.round(6), 0.0)
