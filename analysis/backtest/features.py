"""What the past says about whether two categories will come to cite each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from ..affinity.text_features import tfidf
from ..arrays import Floats, Integers, Membership
from .past import Links, Past

Matrix: TypeAlias = "sparse.csr_array[Any]"

ACTIVITY = ("size", "recent_size", "degree")
MODEL = ("pace", "recent_text", "reference_profile", "text_flow", "reference_flow", "citation_flow", "company_flow")
_RECENT_YEARS = 5
_HALF_LIFE = 3
_NEIGHBOURS = 20
_CELLS_AT_ONCE = 8_000_000


@dataclass(frozen=True, eq=False)
class Candidates:
    """The pairs of groups that no citation joins at a cut-off, with each feature's value for each pair."""

    a: Integers
    b: Integers
    features: Mapping[str, Floats]

    def standardised(self, names: tuple[str, ...]) -> Floats:
        """Pairs by features, in standard deviations at this cut-off, so that a field's growth does not shift them."""
        table = np.column_stack([self.features[name] for name in names])
        scaled: Floats = (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-6)
        return scaled


def candidates_at(past: Past, outside: Links, membership: Membership, until: int) -> Candidates:
    """Describe the unlinked pairs by the papers and lists of ``until`` and before."""
    linked = past.linked(membership, 0, until)
    a, b = np.nonzero(np.triu(~linked, 1))
    if not len(a):
        return Candidates(a, b, {})
    rows, links = np.flatnonzero(past.years <= until), past.citations
    members, age = membership[rows].astype(np.float64), until - past.years[rows]
    cites = links.matrix(links.year <= until)[rows][:, rows].astype(np.float64)
    references = sparse.hstack([cites, outside.matrix(outside.year <= until)[rows]], format="csr")
    text = _widened(tfidf([past.study.corpus.papers[row] for row in rows]).matrix.astype(np.float64))
    fresh = sparse.diags_array(0.5 ** (age / _HALF_LIFE)).tocsr()
    neighbours = (linked & ~np.eye(len(linked), dtype=np.bool_)).astype(np.float64)
    degree = neighbours.sum(axis=1)

    def flow(wider: Matrix) -> Floats:
        """The logarithm of the recent citations between two groups, each widened to the papers around it."""
        one_way = (wider.T @ fresh @ (cites @ wider)).toarray()
        both = one_way + one_way.T
        logarithm: Floats = np.log(both + both[a, b].mean() / 10 + 1e-9)
        return logarithm

    def with_neighbours(near: Matrix) -> Any:
        return members + normalize(near, "l1").T @ members

    squares = {
        "size": _products(members.sum(axis=0)),
        "recent_size": _products(members[np.flatnonzero(age < _RECENT_YEARS)].sum(axis=0)),
        "degree": _products(degree),
        "pace": _products((fresh @ members).sum(axis=0)),
        "text": _cosines(members.T @ text),
        "recent_text": _cosines(members.T @ fresh @ text),
        "shared_references": _cosines(members.T @ references),
        "reference_profile": np.sqrt(_cosines(members.T @ normalize(references))),
        "adamic_adar": neighbours / np.log(np.maximum(degree, 2)) @ neighbours,
        "text_flow": flow(with_neighbours(_nearest(text, members))),
        "reference_flow": flow(with_neighbours(_nearest(references, members))),
        "citation_flow": flow(with_neighbours(cites + cites.T)),
        "company_flow": flow(members @ normalize(members.T @ fresh @ members, "l1").T),
    }
    # Rounded, so that sums taken in another order break no tie.
    return Candidates(a, b, {name: square[a, b].round(9) for name, square in squares.items()})


def _widened(matrix: Matrix) -> Matrix:
    """scikit-learn refuses a matrix with no columns."""
    return matrix if matrix.shape[1] else sparse.csr_array((matrix.shape[0], 1))


def _products(counts: Floats) -> Floats:
    logarithms = np.log1p(counts)
    sums: Floats = logarithms[:, None] + logarithms
    return sums


def _cosines(vectors: Any) -> Floats:
    units = normalize(vectors)
    cosines: Floats = (units @ units.T).toarray()
    return cosines


def _nearest(vectors: Matrix, members: Matrix) -> Matrix:
    """For each paper in a group, its cosines with the 20 papers nearest to it. A tie for last place is left out."""
    units, papers = normalize(vectors).astype(np.float32), vectors.shape[0]
    rows, others = np.flatnonzero(np.diff(members.indptr)), units.T.tocsr()
    step, last = max(1, _CELLS_AT_ONCE // papers), max(0, papers - 1 - _NEIGHBOURS)
    parts = []
    for part in np.split(rows, range(step, len(rows), step)):
        cosines = (units[part] @ others).toarray()
        cosines[np.arange(len(part)), part] = 0
        row, column = np.nonzero(cosines > np.partition(cosines, last, axis=1)[:, [last]] + 1e-6)
        parts.append((cosines[row, column], part[row], column))
    values, row, column = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csr_array((values.astype(np.float64), (row, column)), shape=(papers, papers))
