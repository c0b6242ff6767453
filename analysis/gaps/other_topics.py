"""A pair of machine-made topics, as other seeds would have drawn it."""

from dataclasses import dataclass

import numpy as np

from ..affinity.scores import affinity_of, threshold
from ..arrays import Floats, Integers
from ..categories.topics import NO_TOPIC, stored_topics, topic_labels
from ..stats.null_model import pair_left_out
from ..stats.rates import fit
from ..study import Study
from .chances import citations_between, membership_of
from .pairs import Pair

_SEEDS = (1, 2)


@dataclass(frozen=True)
class Redrawn:
    """The two topics of one seed that hold most of each side. Nothing is expected where they are the same one."""

    together: tuple[float, ...]  # the share of each side's papers that they hold
    alike: bool = True
    citations: int = 0
    expected: float = 0


def redrawn(study: Study, pair: Pair) -> list[Redrawn]:
    """One for each other seed, or none unless both sides are topics."""
    topics = study.cached(stored_topics, lambda: stored_topics(study))
    if not {study.columns[pair.a], study.columns[pair.b]} <= set(topics):
        return []
    return [_from_seed(study, pair, seed) for seed in _SEEDS]


def _from_seed(study: Study, pair: Pair, seed: int) -> Redrawn:
    spreads = [np.bincount(topic_labels(study, seed)[study.members(side)] - NO_TOPIC) for side in (pair.a, pair.b)]
    a, b = (int(each.argmax()) + NO_TOPIC for each in spreads)
    together = tuple(float(each.max() / each.sum()) for each in spreads)
    if a == b or NO_TOPIC in (a, b):
        return Redrawn(together)
    found, expected, affinity = _between_topics(study, seed)
    # A pair that is alike only as the nearest among few categories has no threshold to fall below.
    alike = affinity is None or not pair.similar or bool(affinity[a, b] >= threshold(study))
    return Redrawn(together, alike, int(found[a, b]), float(expected[a, b]))


def _between_topics(study: Study, seed: int) -> tuple[Integers, Floats, Floats | None]:
    """The citations found and expected, and the affinities unless they come from a coding."""
    affinity = affinity_of(study)

    def work() -> tuple[Integers, Floats, Floats | None]:
        labels = topic_labels(study, seed)
        topics = membership_of([[label] if label >= 0 else [] for label in labels.tolist()], int(labels.max()) + 1)
        model = pair_left_out([fit(study, topics, "between", likeness=affinity.allows_for_likeness)], topics)
        affinities = None if affinity.coded else affinity.matrix(study, topics)
        return citations_between(topics, study.citations).both, model.expected, affinities

    return study.cached((_between_topics, seed, affinity.basis), work)
