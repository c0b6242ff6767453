"""Comparing groups of papers by what sets each apart from the corpus as a whole."""

import numpy as np
from scipy import sparse

from ..gaps.chances import Flags, Floats, Integers, Membership
from .text_features import Vectors


def centred_cosines(vectors: Vectors, membership: Membership) -> Floats:
    """``cosine(mean of a - mean of all, mean of b - mean of all)`` for every two groups, to nine decimals.

    A plain cosine follows size, since a large group's mean is near the corpus's. Papers with an empty vector are
    left out of every mean, and a group with no other paper scores 0.
    """
    means, overall = _means(vectors, membership)
    along = np.asarray(means @ overall)
    products = (means @ means.T).toarray() - along[:, None] - along + overall @ overall
    squares = products.diagonal()
    scored = described(vectors, membership) & (squares > 1e-12)
    scale = np.where(scored, 1 / np.sqrt(np.where(scored, squares, 1)), 0)
    cosines: Floats = np.clip((products + products.T) / 2 * np.outer(scale, scale), -1, 1).round(9) + 0.0
    return cosines


def described(vectors: Vectors, membership: Membership) -> Flags:
    """Which groups hold a paper whose vector is not empty."""
    flags: Flags = membership.T @ (np.diff(vectors.indptr) > 0).astype(np.int64) > 0
    return flags


def shared_features(vectors: Vectors, membership: Membership, a: int, b: int, most: int) -> Integers:
    """The features that both groups have more of than the corpus, those that add most to their cosine first."""
    means, overall = _means(vectors, membership[:, [a, b]])
    excess = np.maximum(means.toarray() - overall, 0)
    products = (excess[0] * excess[1]).round(15)
    return np.argsort(-products, kind="stable")[: min(most, np.count_nonzero(products))]


def _means(vectors: Vectors, membership: Membership) -> "tuple[sparse.csr_array[np.float64], Floats]":
    filled = (np.diff(vectors.indptr) > 0).astype(np.float64)
    shares = membership.T.tocsr().astype(np.float64)
    shares.data /= np.repeat(np.maximum(np.asarray(shares @ filled), 1), np.diff(shares.indptr))
    return (shares @ vectors).tocsr(), np.asarray(vectors.T @ filled) / max(filled.sum(), 1)
