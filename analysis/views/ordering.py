"""Categories arranged by how alike they are: in a row, and in groups."""

import numpy as np
from scipy.cluster import hierarchy

from ..arrays import Floats, Integers


def seriated(affinity: Floats) -> Integers:
    """An order in which similar categories sit together: average linkage, with the leaves in their best order."""
    if len(affinity) < 3:
        return np.arange(len(affinity))
    return hierarchy.leaves_list(hierarchy.linkage(_unlikeness(affinity), "average", optimal_ordering=True)).astype(
        np.int64
    )


def grouped(affinity: Floats, most: int) -> Integers:
    """A group for each category, by Ward's method. Groups are numbered from 0, the largest first."""
    if len(affinity) < 3:
        return np.zeros(len(affinity), dtype=np.int64)
    labels = hierarchy.fcluster(hierarchy.linkage(_unlikeness(affinity), "ward"), most, "maxclust")
    return np.argsort(-np.bincount(labels), kind="stable").argsort()[labels].astype(np.int64)


def _unlikeness(affinity: Floats) -> Floats:
    above = affinity[np.triu_indices(len(affinity), 1)]
    distances: Floats = above.max() - above
    return distances
