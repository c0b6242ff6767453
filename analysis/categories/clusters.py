"""A first set of categories from the papers' text.

Citations are never used: groups drawn around papers that cite each other would manufacture the gaps between them.
"""

import math
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import new_id
from ...corpus.edits.category_sources import CLUSTERS, made_from, sources_of
from ...corpus.errors import BadValueError
from ...corpus.field import Category
from ..affinity.text_features import TextFeatures, Vectors, text_features
from ..arrays import Floats, Integers
from ..wording import categories as wording
from .deriving import Categorised, assigned, outcome, starting_point, worked_on
from .phrases import typical_phrases

_DIMENSIONS = 100
_SEED = 0


def from_clusters(
    corpus: Corpus, *, most: int | None = None, min_papers: int | None = None, replace: bool = False
) -> Categorised:
    """Put each paper in one of at most ``most`` clusters, by k-means on the latent semantics of its text.

    Earlier derived categories are derived afresh. Once a person has worked on a cluster, the clusters stay and
    new papers join the nearest, unless ``replace``.
    """
    start = starting_point(corpus, most, min_papers, replace)
    features = text_features(corpus)
    # In the order of their ids, so that the order in which papers were added makes no difference.
    usable = sorted(np.flatnonzero(np.diff(features.matrix.indptr)).tolist(), key=lambda row: corpus.papers[row].id)
    if len(usable) < 4:
        message = f"Clusters need 4 papers that share words with others, and this corpus has {len(usable)}"
        raise BadValueError("", message, "Add papers, with their abstracts.")
    own, earlier = worked_on(start), _earlier_clusters(start)
    stay = any(cluster in own for cluster in earlier)
    bare = sum(not (paper.abstract or paper.summary) for paper in corpus.papers)
    notes = wording.text_notes(CLUSTERS, len(corpus.papers), len(usable), bare, stay)
    if stay:
        after = _extended(start, own, earlier, features.matrix, usable)
    else:
        count = min(most or _usual_count(len(usable)), len(usable) // 2)
        labels = _labels(_latent(features.matrix[usable]), count, min_papers or (3 if len(usable) >= 30 else 2))
        after = _with_clusters(start, own, features, np.array(usable), labels)
    return outcome(corpus, after, CLUSTERS, notes, replace)


def _usual_count(papers: int) -> int:
    """About 30 papers each, since nearly all large categories cite each other; fewer each in a small corpus."""
    return max(2, min(150, round(max(math.sqrt(papers / 2), papers / 30))))


def _latent(matrix: Vectors) -> Floats:
    if min(matrix.shape) <= _DIMENSIONS:
        return matrix.toarray().astype(np.float64)
    with np.errstate(divide="ignore", invalid="ignore"):  # identical texts have no variance to explain
        points: Floats = normalize(TruncatedSVD(_DIMENSIONS, random_state=_SEED).fit_transform(matrix))
    return points


def _labels(points: Floats, count: int, least: int) -> Integers:
    """Each point's cluster, the largest first. A cluster that is too small gives its points to the nearest others."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer different texts than clusters
        model = KMeans(count, n_init=10 if len(points) < 2000 else 2, random_state=_SEED).fit(points)
    distances, alive = model.transform(points), np.arange(count)
    while True:
        nearest = distances[:, alive].argmin(axis=1)
        sizes = np.bincount(nearest, minlength=len(alive))
        if sizes.min() >= least or len(alive) == 1:
            labels: Integers = np.argsort(np.argsort(-sizes, kind="stable"))[nearest]
            return labels
        alive = np.delete(alive, sizes.argmin())


def _with_clusters(
    corpus: Corpus, own: Sequence[Category], features: TextFeatures, rows: Integers, labels: Integers
) -> Corpus:
    groups = [rows[labels == label] for label in range(labels.max() + 1)]
    phrases = typical_phrases(corpus.papers, groups, features)
    leading = Counter([*(each[0] for each in phrases), *(category.label for category in own)])
    found: list[tuple[str, ...]] = [()] * len(corpus.papers)
    clusters: list[Category] = []
    for group, typical in zip(groups, phrases, strict=True):
        name = _unused_name(typical, {category.title.casefold() for category in (*own, *clusters)})
        description = wording.text_description([name, *(each for each in typical if each not in name.split(", "))])
        short_name = typical[0] if leading[typical[0]] == 1 and name.startswith(f"{typical[0]}, ") else None
        id = new_id(short_name or name, (*own, *clusters))
        clusters.append(made_from(CLUSTERS, Category(id, name, description, short_name)))
        for row in group:
            found[row] = (id,)
    return assigned(corpus, own, clusters, found, CLUSTERS, {})


def _unused_name(phrases: Sequence[str], taken: set[str]) -> str:
    names = [", ".join(phrases[:length]) for length in (2, 3)]
    names += [f"{names[0]} {number}" for number in range(2, len(taken) + 3)]
    return next(name for name in names if name.casefold() not in taken)


def _earlier_clusters(corpus: Corpus) -> list[Category]:
    """With any category that holds a paper that only clustering has placed, as after a merge."""
    placed = {id for paper in corpus.papers if sources_of(paper) == (CLUSTERS,) for id in paper.categories}
    return [each for each in corpus.field.categories if each.id in placed or each.source == CLUSTERS]


def _extended(
    corpus: Corpus, own: Sequence[Category], clusters: Sequence[Category], matrix: Vectors, usable: Sequence[int]
) -> Corpus:
    members: dict[str, list[int]] = {cluster.id: [] for cluster in clusters}
    for row, paper in enumerate(corpus.papers):
        for id in members.keys() & paper.categories:
            members[id].append(row)
    centres = normalize(np.array([matrix[rows].sum(axis=0) for rows in members.values()]))
    found: list[tuple[str, ...]] = [()] * len(corpus.papers)
    for row, likeness in zip(usable, matrix[usable] @ centres.T, strict=True):
        if members.keys().isdisjoint(corpus.papers[row].categories) and likeness.max() > 0:
            found[row] = (clusters[likeness.argmax()].id,)
    return assigned(corpus, [*own, *(each for each in clusters if each not in own)], (), found, CLUSTERS, {})
