"""How alike the two papers of each sampled pair are, in their words and in their themes."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..affinity.text import text_of
from ..affinity.text_features import Vectors
from ..study import Study, per_corpus
from .sample import SEED, Sample, paper_pairs

_THEMES = (100, 20)  # dimensions
_PAPERS = 10_000  # from which the themes are drawn
_WRITERS, _PAIRS = 64, 5_000  # at a time


@per_corpus
def paper_likeness(study: Study) -> tuple[NDArray[np.float32], ...]:
    """The cosine of the TF-IDF vectors, and of their reductions by latent semantic analysis to 100 and 20 themes."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    text, sample = text_of(study).matrix, paper_pairs(study)
    if not text.nnz or not len(sample.citing):
        return ()
    drawn = text[np.random.default_rng(SEED).permutation(study.by_id)[:_PAPERS]]
    points = text @ randomized_svd(drawn, min(_THEMES[0], *drawn.shape), n_iter=4, random_state=SEED)[2].T
    themes = [_dense_cosines(normalize(points[:, :size]), sample) for size in _THEMES]
    return tuple(each.round(5) for each in (_sparse_cosines(text, sample), *themes))


def _dense_cosines(points: NDArray[np.float32], sample: Sample) -> NDArray[np.float32]:
    blocks = (slice(start, start + _PAIRS) for start in range(0, len(sample.citing), _PAIRS))
    return np.concatenate([np.einsum("ij,ij->i", points[sample.citing[x]], points[sample.cited[x]]) for x in blocks])


def _sparse_cosines(text: Vectors, sample: Sample) -> NDArray[np.float32]:
    """A few citing papers' vectors are laid end to end, and a cited paper's terms are shifted to meet its citer's."""
    cosines = np.empty(len(sample.citing), dtype=np.float32)
    for start, end in pairwise(np.flatnonzero(np.diff(sample.citing // _WRITERS, prepend=-1, append=-1))):
        citing, cited = sample.citing[start:end], text[sample.cited[start:end]]
        laid = text[citing[0] : citing[-1] + 1].toarray().ravel()
        columns = cited.indices + np.repeat((citing - citing[0]) * text.shape[1], np.diff(cited.indptr))
        cosines[start:end] = sparse.csr_array((cited.data, columns, cited.indptr), (end - start, len(laid))) @ laid
    return cosines
