"""Groups of papers drawn from their text alone: a few broad topics, or many small clusters.

Citations are never used: groups drawn around papers that cite each other would manufacture the gaps between them.
"""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ...corpus.edits.category_sources import TOPICS
from ..affinity.text import text_of
from ..affinity.text_features import Vectors
from ..arrays import Floats, Integers
from ..study import Study

NO_TOPIC = -1
FEWEST_PAPERS = 4
_FEWEST_TOPICS, _MOST_TOPICS = 6, 30
_CLUSTER_DIMENSIONS = 100
_RUNS = 24
_SAMPLE = 6000  # papers from which topics are drawn; the others join the nearest
_TWINS = 0.7  # the cosine above which two topics are one that was cut in two
_COVERED = 0.9


def topic_labels(study: Study, seed: int = 0) -> Integers:
    """Each paper's topic, numbered from 0, or ``NO_TOPIC``.

    Where the field's categories are topics, seed 0 gives those, and any other seed draws as many afresh.
    """

    def work() -> Integers:
        if not (columns := stored_topics(study)):
            return draw_topics(study, seed=seed)
        if seed:
            return draw_topics(study, len(columns), seed=seed)
        inside = study.membership[:, columns]
        return np.where(np.diff(inside.indptr) > 0, inside.argmax(axis=1), NO_TOPIC)

    return study.cached(("topics", seed), work)


def stored_topics(study: Study) -> list[int]:
    """The columns of the categories that are topics, if there are enough of them and they hold nearly every paper."""
    columns = [column for column, each in enumerate(study.categories) if each.source == TOPICS]
    covered = np.count_nonzero(np.diff(study.membership[:, columns].indptr)) if columns else 0
    return columns if len(columns) >= _FEWEST_TOPICS - 1 and covered >= _COVERED * len(study.corpus.papers) else []


def draw_topics(study: Study, most: int | None = None, min_papers: int | None = None, *, seed: int = 0) -> Integers:
    """Topics by consensus, the largest first: ``sqrt(papers / 2)`` of them, from 6 to 30, unless ``most`` is given.

    One run of k-means depends much on its seed. So the centres of 24 runs are themselves grouped, by Ward's method,
    and a last run starts from the means of those groups.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from sklearn.cluster import KMeans

    labels, rows = _unlabelled(study)
    if len(rows) < FEWEST_PAPERS:
        return labels
    usual = min(max(round(math.sqrt(len(rows) / 2)), _FEWEST_TOPICS), _MOST_TOPICS, max(2, len(rows) // 4))
    count, random = min(most or usual, len(rows) // 2), np.random.RandomState(seed)
    drawn = np.sort(random.permutation(len(rows))[:_SAMPLE])
    # Few dimensions keep the broad themes, and drop the detail over which runs disagree.
    text = text_of(study).matrix[rows]
    points = _latent(text, drawn, count + count // 2 + 2, random)
    with _few_texts_allowed():
        runs = [KMeans(count, n_init=1, tol=1e-3, random_state=random).fit(points[drawn]) for _ in range(_RUNS)]
        centres = np.vstack([run.cluster_centers_ for run in runs])
        groups = fcluster(linkage(centres, "ward"), count, "maxclust")
        start = np.array([centres[groups == group].mean(axis=0) for group in np.unique(groups)])
        distances = KMeans(len(start), init=start, n_init=1).fit(points[drawn]).transform(points)
    found = _nearest(distances, min_papers or 2 + (len(rows) >= 30), 0 if min_papers else len(rows) // (5 * count))
    labels[rows] = _largest_first(_twins_joined(text, found))
    return labels


def draw_clusters(study: Study, most: int | None = None, min_papers: int | None = None) -> Integers:
    """Clusters of about 30 papers, since nearly all large categories cite each other; of fewer in a small corpus."""
    from sklearn.cluster import KMeans

    labels, rows = _unlabelled(study)
    usual = max(2, min(150, round(max(math.sqrt(len(rows) / 2), len(rows) / 30))))
    points = _latent(text_of(study).matrix[rows], np.arange(len(rows)), _CLUSTER_DIMENSIONS, np.random.RandomState(0))
    with _few_texts_allowed():
        model = KMeans(min(most or usual, len(rows) // 2), n_init=10 if len(rows) < 2000 else 2, random_state=0)
        distances = model.fit_transform(points)
    labels[rows] = _largest_first(_nearest(distances, min_papers or (3 if len(rows) >= 30 else 2)))
    return labels


def usable_papers(study: Study) -> Integers:
    """Those that share a word with another, in the order of their ids, so that the order of adding does not matter."""
    rows: Integers = study.by_id[np.diff(text_of(study).matrix.indptr)[study.by_id] > 0]
    return rows


def groups_of(labels: Integers) -> list[Integers]:
    return [np.flatnonzero(labels == label) for label in range(labels.max(initial=NO_TOPIC) + 1)]


def _unlabelled(study: Study) -> tuple[Integers, Integers]:
    return np.full(len(study.corpus.papers), NO_TOPIC), usable_papers(study)


@contextmanager
def _few_texts_allowed() -> Iterator[None]:
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # fewer different texts than groups
        yield


def _latent(text: Vectors, drawn: Integers, dimensions: int, random: np.random.RandomState) -> Floats:
    """Each text as a unit vector along the main axes of the ``drawn`` ones."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if min(text.shape) <= dimensions:
        return text.toarray().astype(np.float64)
    points: Floats = normalize(text @ randomized_svd(text[drawn], dimensions, n_iter=10, random_state=random)[2].T)
    return points


def _nearest(distances: Floats, least: int, wished: int = 0) -> Integers:
    """Each point's nearest centre. A group that is too small gives its points to the nearest others.

    The size ``wished`` for holds only while enough groups are left: a field of many narrow themes would lose them all.

    >>> distances = 1 - np.eye(9)[[0] * 20 + [*range(1, 9)] * 3]
    >>> np.bincount(_nearest(distances, 3, wished=10)).tolist(), np.bincount(_nearest(distances, 10)).tolist()
    ([29, 3, 3, 3, 3, 3], [44])
    """
    while True:
        nearest: Integers = distances.argmin(axis=1)
        sizes = np.bincount(nearest, minlength=distances.shape[1])
        if sizes.min() >= max(least, wished * (len(sizes) > _FEWEST_TOPICS)) or len(sizes) == 1:
            return nearest
        distances = np.delete(distances, sizes.argmin(), axis=1)


def _twins_joined(text: Vectors, labels: Integers) -> Integers:
    """k-means gives as many groups as it is asked for, so it cuts a topic in two where a field has fewer."""
    from scipy.sparse.csgraph import connected_components

    groups = groups_of(labels)
    means, sizes = np.array([text[rows].mean(axis=0) for rows in groups]), np.bincount(labels)
    profiles = means - text.mean(axis=0)
    products = profiles @ profiles.T
    # The mean of a few papers is mostly their own noise, which would make any two small topics look unlike.
    noise = (1 - (means**2).sum(axis=1)) / np.maximum(sizes - 1, 1)
    lengths = np.sqrt(np.maximum(products.diagonal() - noise, products.diagonal() / 3))
    joined = connected_components(products > _TWINS * np.outer(lengths, lengths))[1]
    return joined[labels].astype(np.int64)


def _largest_first(labels: Integers) -> Integers:
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
