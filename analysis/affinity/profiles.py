"""Comparing groups of papers by what sets each apart from the corpus as a whole."""

from abc import abstractmethod
from functools import partial

import numpy as np
from scipy import sparse

from ..arrays import Flags, Floats, Membership
from ..study import Study
from ..wording.labels import affinity_figure
from .interface import Affinity, Likeness
from .text_features import Vectors


def centred_cosines(vectors: Vectors, membership: Membership) -> Floats:
    """``cos(m_a - m, m_b - m)`` for every two groups, where ``m_a`` is a group's mean vector and ``m`` that of all.

    A plain cosine follows size, since a large group's mean is near the corpus's. Papers with an empty vector are
    left out of every mean, and a group with no other paper scores 0.

    >>> papers = sparse.csr_array([[1.0, 0], [1, 0], [0, 1]])
    >>> centred_cosines(papers, sparse.eye_array(3, format="csr"))[0].tolist()
    [1.0, 1.0, -1.0]
    """
    means, overall = _means(vectors, membership)
    along = np.asarray(means @ overall)
    products = (means @ means.T).toarray() - along[:, None] - along + overall @ overall
    squares = products.diagonal()
    scored = (np.diff(means.indptr) > 0) & (squares > 1e-12)
    scale = np.where(scored, 1 / np.sqrt(np.where(scored, squares, 1)), 0)
    cosines: Floats = np.clip((products + products.T) / 2 * np.outer(scale, scale), -1, 1).round(9) + 0.0
    return cosines


def _means(vectors: Vectors, membership: Membership) -> "tuple[sparse.csr_array[np.float64], Floats]":
    filled = (np.diff(vectors.indptr) > 0).astype(np.float64)
    shares = membership.T.tocsr().astype(np.float64)
    shares.data /= np.repeat(np.maximum(np.asarray(shares @ filled), 1), np.diff(shares.indptr))
    return (shares @ vectors).tocsr(), np.asarray(vectors.T @ filled) / max(filled.sum(), 1)


class ProfileAffinity(Affinity):
    """The centred cosine of any vectors that describe papers."""

    vectors_are: str
    subject: str  # as in "Their words set them apart"
    verb: str  # as in "Both use these more"
    lacking: str  # as in "It has no text"
    examples, separator = 3, "; "

    @abstractmethod
    def vectors(self, study: Study) -> Vectors:
        """Papers by features. A row has length 1, or 0 for a paper with nothing to go on."""

    @abstractmethod
    def feature_name(self, study: Study, column: int) -> str: ...

    def matrix(self, study: Study, membership: "Membership | None" = None) -> Floats:
        if (size := len(study.categories)) < 2:
            return np.zeros((size, size))
        if membership is not None:
            return centred_cosines(self.vectors(study), membership)
        work = partial(
            study.stored, f"{self.basis}-affinity", bytes, lambda: self.matrix(study, study.membership).tobytes()
        )
        return np.frombuffer(study.cached(self, work)).reshape(size, size)

    def scored(self, study: Study) -> Flags:
        return self.matrix(study).diagonal() > 0

    def explain(self, study: Study, a: int, b: int) -> Likeness:
        affinity = float(self.matrix(study)[a, b])
        if unscored := [study.categories[column].title for column in (a, b) if not self.scored(study)[column]]:
            said = f"has {self.lacking} to set it apart from the corpus, so it is not scored by {self.name}."
            return Likeness(affinity, (), " ".join(f"{title} {said}" for title in unscored))
        means, overall = _means(self.vectors(study), study.membership[:, [a, b]])
        products = np.maximum(means.toarray() - overall, 0).prod(axis=0).round(15)
        columns = np.argsort(-products, kind="stable")[: min(self.examples, np.count_nonzero(products))]
        shared = tuple(self.feature_name(study, column) for column in columns)
        both = f" Both {self.verb} these more than the corpus does: {self.separator.join(shared).rstrip('.')}."
        how = "set them apart from the corpus in " + ("a like way" if affinity > 0 else "different ways")
        sentence = f"{self.subject} {how} (mean-centred cosine {affinity_figure(affinity)}).{both if shared else ''}"
        return Likeness(affinity, shared, sentence)

    def without_one(self, study: Study, a: int, b: int) -> tuple[int, float] | None:
        """The feature that adds most to the affinity of two categories, and their affinity without it."""
        means, overall = study.cached((self, _means), lambda: _means(self.vectors(study), study.membership))
        apart = means[[a, b]].toarray() - overall
        products = np.maximum(apart, 0).prod(axis=0).round(15)
        if not products.any():
            return None
        apart[:, products.argmax()] = 0
        return int(products.argmax()), float(apart[0] @ apart[1] / max(np.linalg.norm(apart, axis=1).prod(), 1e-12))

    def method(self, study: Study) -> str:
        return f"the cosine of the mean {self.vectors_are}, after subtracting the corpus mean"
