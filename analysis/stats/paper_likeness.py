"""How alike the two papers of each sampled pair are, in their words and in their themes."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..affinity.text import text_of
from ..affinity.text_features import Vectors
from ..arrays import Integers
from ..study import Study, per_corpus
from .sample import SEED, paper_pairs

Values: TypeAlias = NDArray[np.float32]

_THEMES = (100, 20)  # dimensions
_PAPERS = 10_000  # from which the themes are drawn
_WRITERS, _PAIRS = 64, 5_000  # at a time


@per_corpus
def paper_likeness(study: Study) -> tuple[Values, ...]:
    """The cosine of the TF-IDF vectors, and of their reductions by latent semantic analysis to 100 and 20 themes."""
    text, sample = text_of(study).matrix, paper_pairs(study)
    if not text.nnz or not len(sample.citing):
        return ()
    return _cosines(text, theme_axes(study), sample.citing, sample.cited)


def likeness_without(study: Study, citing: Integers, cited: Integers, word: int | None) -> tuple[Values, ...]:
    """The same for these pairs, in order of the citing paper, had no paper used the word in this column."""
    papers, places = np.unique(np.append(citing, cited), return_inverse=True)
    text = text_of(study).matrix[papers]
    text.data[text.indices == word] = 0
    text.data /= np.repeat(np.sqrt(text.multiply(text).sum(axis=1)).clip(1e-9), np.diff(text.indptr))
    return _cosines(text, theme_axes(study), places[: len(citing)], places[len(citing) :])


@per_corpus
def theme_axes(study: Study) -> Values:
    """Terms by themes."""
    from sklearn.utils.extmath import randomized_svd

    drawn = text_of(study).matrix[np.random.default_rng(SEED).permutation(study.by_id)[:_PAPERS]]
    return np.ascontiguousarray(randomized_svd(drawn, min(_THEMES[0], *drawn.shape), n_iter=4, random_state=SEED)[2].T)


def _cosines(text: Vectors, axes: Values, citing: Integers, cited: Integers) -> tuple[Values, ...]:
    points = text @ axes
    themes = [_dense_cosines(points[:, :size], citing, cited) for size in _THEMES]
    return tuple(each.round(5) for each in (_sparse_cosines(text, citing, cited), *themes))


def _dense_cosines(points: Values, citing: Integers, cited: Integers) -> Values:
    points = points / np.linalg.norm(points, axis=1, keepdims=True).clip(1e-9)
    blocks = (slice(start, start + _PAIRS) for start in range(0, len(citing), _PAIRS))
    return np.concatenate([np.einsum("ij,ij->i", points[citing[x]], points[cited[x]]) for x in blocks])


def _sparse_cosines(text: Vectors, writers: Integers, targets: Integers) -> Values:
    """A few citing papers' vectors are laid end to end, and a cited paper's terms are shifted to meet its citer's."""
    cosines = np.empty(len(writers), dtype=np.float32)
    for start, end in pairwise(np.flatnonzero(np.diff(writers // _WRITERS, prepend=-1, append=-1))):
        citing, cited = writers[start:end], text[targets[start:end]]
        laid = text[citing[0] : citing[-1] + 1].toarray().ravel()
        columns = cited.indices + np.repeat((citing - citing[0]) * text.shape[1], np.diff(cited.indptr))
        cosines[start:end] = sparse.csr_array((cited.data, columns, cited.indptr), (end - start, len(laid))) @ laid
    return cosines
