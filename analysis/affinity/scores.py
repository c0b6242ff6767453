"""The table of affinities, and the one in force.

A new kind is a name in ``AffinityKind``, which the corpus format checks, and a file of that name with an ``AFFINITY``.
"""

from importlib import import_module
from typing import get_args

from ...corpus.field import AffinityKind, require_few_categories
from ...corpus.scoring import affinity_in_force, changed_scoring
from ..arrays import Floats
from ..study import Study
from .interface import ABOVE_ZERO, Affinity, Likeness

AFFINITIES: dict[AffinityKind, Affinity] = {
    kind: import_module(f".{kind.replace('-', '_')}", __package__).AFFINITY for kind in get_args(AffinityKind)
}
AFFINITY_NAMES = {kind: affinity.name for kind, affinity in AFFINITIES.items()}


def affinity_kind(study: Study) -> AffinityKind:
    return affinity_in_force(study.corpus.field, study.scoring)


def affinity_of(study: Study) -> Affinity:
    return AFFINITIES[affinity_kind(study)]


def affinities(study: Study, kind: AffinityKind | None = None) -> Floats:
    """Categories by categories, by the affinity in force or by another."""
    require_few_categories(study.corpus.field)
    return AFFINITIES[kind or affinity_kind(study)].matrix(study)


def threshold(study: Study, kind: AffinityKind | None = None) -> float:
    """The least affinity of a similar pair."""
    least = (changed_scoring(study.corpus.field, study.scoring, affinity=kind) if kind else study.scoring).threshold
    return AFFINITIES[kind or affinity_kind(study)].threshold if least is None else least


def affinity_rule(study: Study) -> str:
    """What makes a pair similar, such as ``root-cause affinity of at least 0.4``."""
    least = threshold(study)
    return f"{affinity_of(study).adjective} affinity {'above 0' if least == ABOVE_ZERO else f'of at least {least:g}'}"


def available_affinities(study: Study) -> tuple[AffinityKind, ...]:
    """Those that can score at least two categories."""
    return tuple(kind for kind, affinity in AFFINITIES.items() if affinity.scored(study).sum() > 1)


def likeness(study: Study, a: str, b: str) -> Likeness:
    """Explain the affinity in force for two category ids."""
    return affinity_of(study).explain(study, study.columns[a], study.columns[b])
