"""What the citations and the scores show about a claim."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...corpus.dates import first_day, last_day
from ...corpus.field import Claim
from ...corpus.text import slug
from ...kg.citations import Citation
from ..affinity.scores import affinities
from ..gaps.pairs import Pair, pair_of
from ..study import Study
from .directions import Direction, direction

ClaimVerdict = Literal["holds", "contradicted", "open", "untestable"]
_FEW = 0.1  # "almost never" stands while no more than this share of the chances, and of the papers, goes against it


@dataclass(frozen=True)
class Silence:
    verdict: ClaimVerdict
    sides: tuple[Direction, ...]
    against: tuple[Citation, ...]
    others: tuple[Citation, ...]  # they cross, without the claim's relation
    reverse: tuple[Citation, ...]  # they run against a one-way claim's direction
    possible: int
    checked: int
    too_early: int  # citing papers posted before any that they are said not to cite
    rare: bool  # whether so little goes against it that a weaker wording stands


@dataclass(frozen=True)
class Ranking:
    verdict: ClaimVerdict
    higher: tuple[tuple[Pair, int], ...]  # each pair, and how many score higher
    inside: int  # how many of them are in the top
    top: int
    pairs: int


def check_silence(study: Study, claim: Claim) -> Silence:
    forward, backward = direction(study, claim.citing, claim.cited), direction(study, claim.cited, claim.citing)
    sides, reverse = ((forward, backward), ()) if claim.direction == "both" else ((forward,), backward.citations)
    crossing = {(each.citing.id, each.cited.id): each for side in sides for each in side.citations}.values()
    against = tuple(
        each for each in crossing if not claim.relation or slug(each.relation or "") == slug(claim.relation)
    )
    others = tuple(each for each in crossing if each not in against)
    possible, checked = sum(side.possible for side in sides), sum(side.checked for side in sides)
    shared = np.intersect1d(study.members(*claim.citing), study.members(*claim.cited))
    if len(sides) == 2 and len(shared) > 1:  # two papers that stand on both sides count once
        twice = direction(study, claim.citing, claim.cited, among=shared)
        possible, checked = possible - twice.possible, checked - twice.checked
    earliest = min((first_day(each.paper.first_date) for each in backward.papers), default=0)
    too_early = sum(last_day(each.paper.first_date) < earliest for each in forward.papers) if len(sides) == 1 else 0
    read = {each.paper.id for side in sides for each in side.papers if each.checked}
    rare = len(against) <= _FEW * checked and len({each.citing.id for each in against}) <= max(1, _FEW * len(read))
    verdict: ClaimVerdict = "contradicted" if against else "holds" if 0 < possible == checked else "open"
    return Silence(verdict, sides, against, others, reverse, possible, checked, too_early, rare)


def check_ranking(study: Study, claim: Claim) -> Ranking:
    scores = affinities(study)[np.triu_indices(len(study.categories), 1)]
    top = claim.top or max(1, len(scores) // 10)
    pairs = [pair_of(study, *names) for names in claim.pairs]
    higher = tuple((pair, int((scores > pair.affinity).sum())) for pair in pairs)
    # Pairs that have nothing in common all tie, and few may score higher.
    inside = sum(number < top and pair.affinity > 0 for pair, number in higher)
    verdict: ClaimVerdict = "open" if not np.ptp(scores) else "holds" if inside == len(pairs) else "contradicted"
    return Ranking(verdict, higher, inside, top, len(scores))
