"""A weighted sample that stands for all the pairs of papers in which one could have cited the other."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..study import Study, per_corpus

SEED = 0
_PER_CITATION, _FEWEST, _MOST = 50, 300_000, 1_000_000  # pairs drawn; never fewer than the citations


@dataclass(frozen=True, eq=False)
class Sample:
    """One row for each pair of papers, in order of the citing one.

    Every citation that the dates allow is a row of weight 1. Each other row stands for ``weight`` pairs with none.
    """

    citing: Integers
    cited: Integers
    found: Flags
    weight: Floats
    age: Integers  # of the cited paper, in months


@per_corpus
def paper_pairs(study: Study) -> Sample:
    """Citations that run against the dates are left out, so they only ever count against a gap."""
    timeline, links, papers = study.timeline, study.citations, len(study.corpus.papers)
    in_time = timeline.public[links.cited] <= timeline.written[links.citing]
    citing, cited = (side[in_time].astype(np.int64) for side in (links.citing, links.cited))
    writers, targets, weight = _drawn(
        study, np.bincount(citing, minlength=papers), np.bincount(cited, minlength=papers)
    )
    # Citations come first in a stable sort, so a drawn pair that is one gives way to it.
    codes, rows = np.unique(np.append(citing * papers + cited, writers * papers + targets), return_index=True)
    found, weight = rows < len(citing), np.append(np.ones(len(citing)), weight)[rows]
    citing, cited = np.divmod(codes, max(papers, 1))
    age = _months(timeline.written)[citing] - _months(timeline.public)[cited]
    return Sample(citing, cited, found, weight, age)


@per_corpus
def halves(study: Study) -> Flags:
    """A random half of the papers. It goes by their ids, so that adding a paper moves no other."""
    digests = [blake2b(paper.id.encode(errors="replace"), digest_size=1).digest() for paper in study.corpus.papers]
    return np.frombuffer(b"".join(digests), dtype=np.uint8) < 128


def _months(days: Integers) -> Integers:
    return days // 10_000 * 12 + np.clip(days // 100 % 100, 1, 12)


def _drawn(study: Study, made: Integers, got: Integers) -> tuple[Integers, Integers, Floats]:
    """For each citing paper, a systematic sample of the papers that it could cite, the likely ones most often.

    A paper that makes no citation, or gets none, has none expected and needs no row.
    """
    random, timeline = np.random.default_rng(SEED), study.timeline
    order, starts = random.permutation(study.by_id), np.empty(len(made))
    starts[order] = random.random(len(order))
    citers, targets = np.flatnonzero(made), order[got[order] > 0]
    targets = targets[np.argsort(timeline.public[targets], kind="stable")]
    reach = np.searchsorted(timeline.public[targets], timeline.written[citers], "right")
    budget = max(made.sum(), min(_MOST, max(_FEWEST, _PER_CITATION * made.sum())))
    appeal, draws = np.ones(len(targets)), reach  # every pair, where they are no more than a sample would be
    if reach.sum() > budget:
        draws = np.ceil(made[citers] * budget / made.sum()).astype(np.int64)
        for _ in range(3):  # a recent paper has had few chances to be cited
            chances = np.bincount(reach - 1, made[citers] / appeal.cumsum()[reach - 1], len(targets))
            appeal = got[targets] / chances[::-1].cumsum()[::-1]
    line, rows = appeal.cumsum(), np.repeat(np.arange(len(citers)), draws)
    step = (line[reach - 1] / draws)[rows]
    places = np.arange(len(rows)) - (draws.cumsum() - draws - starts[citers])[rows]
    hit = np.minimum(np.searchsorted(line, places * step), reach[rows] - 1)
    others = citers[rows] != targets[hit]
    return citers[rows[others]], targets[hit[others]], np.maximum(1, step / appeal[hit])[others]
