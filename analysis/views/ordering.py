"""Categories arranged by how alike they are, in a row."""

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


def _unlikeness(affinity: Floats) -> Floats:
    above = affinity[np.triu_indices(len(affinity), 1)]
    distances: Floats = above.max() - above
    return distances
