"""How far gaps hold under other weights, papers and affinities, in words."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...corpus.field import AffinityKind
from ...corpus.text import counted, listed
from ..affinity.scores import AFFINITY_NAMES, affinity_of
from ..gaps.pairs import Pair
from ..study import Study
from .labels import affinity_figure

if TYPE_CHECKING:
    from ..affinity.agreement import Correlation, PairAgreement
    from ..stats.robustness import GapRobustness, Spread


def trials_method(study: Study, parts: int | None) -> str:
    leaving = f"The papers were split at random into {parts} parts, and each part" if parts else "Each paper"
    return (
        f"{affinity_of(study).trials_method}{leaving} was left out in turn. A gap that is left with too little "
        "evidence drops behind the others."
    )


def stays_a_gap(pair: Pair, weights: "Spread | None", papers: "Spread") -> str:
    trials = [
        f"{spread.stays} of {spread.trials} trials {how}{f' (rank {spread.ranks})' if spread.stays else ''}"
        for spread, how in ((weights, "with other weights"), (papers, "with papers left out"))
        if spread
    ]
    alone = " One side has a single paper." if min(pair.a_papers, pair.b_papers) == 1 else ""
    return f"It stays a gap in {', and in '.join(trials)}.{alone}"


def robustness_summary(gaps: "Sequence[GapRobustness]") -> str:
    if not gaps:
        return "There is no gap to test."
    steady = sum(each.weights is not None and each.weights.share >= 0.9 for each in gaps)
    by_weights = f"{counted(steady, 'stays', 'stay')} in at least 90% of the trials with other weights, and "
    return (
        f"Of {counted(len(gaps), 'gap')}, {by_weights if gaps[0].weights else ''}"
        f"{counted(sum(each.papers.share == 1 for each in gaps), 'stays', 'stay')} in every trial with papers left out."
    )


def hangs_on(paper: str, a: str, b: str, citations: int) -> str:
    return f"Without {paper}, no citation would join {a} and {b} (now {citations:,})."


def similar_by(values: Mapping[AffinityKind, float | None], similar: Sequence[AffinityKind]) -> str:
    groups: dict[str, list[str]] = {"Similar": [], "Not similar": [], "Not scored": []}
    for kind, value in values.items():
        group = "Not scored" if value is None else "Similar" if kind in similar else "Not similar"
        groups[group].append(AFFINITY_NAMES[kind] + ("" if value is None else f" ({affinity_figure(value)})"))
    sentences = [f"{group} by {listed(names)}." for group, names in groups.items() if names]
    return " ".join(sentences) or "No affinity can score this pair."


def agreement_summary(
    kinds: Sequence[AffinityKind], gaps: "Sequence[PairAgreement]", correlations: "Sequence[Correlation]"
) -> str:
    if len(kinds) < 2:
        return "This corpus has the data for no second affinity to compare with."
    names, agreed = listed([AFFINITY_NAMES[kind] for kind in kinds]), sum(each.all_agree for each in gaps)
    sentences = [f"The affinities by {names} agree on {agreed:,} of {counted(len(gaps), 'gap')}."] if gaps else []
    if unknown := sum(None in each.affinities.values() for each in gaps):
        sentences.append(f"For {unknown:,}, not every affinity can score the pair.")
    if correlations:
        each = [f"{rho:.2f} for {AFFINITY_NAMES[one]} with {AFFINITY_NAMES[other]}" for one, other, rho in correlations]
        sentences.append(f"Over all pairs, the rank correlation is {listed(each)}.")
    return " ".join(sentences)
