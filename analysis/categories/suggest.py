"""Categories that a paper may belong to, judged by the papers that already have one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy import sparse

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import moved
from ...corpus.keywords import TermFinder
from ...corpus.model import Paper
from ..affinity.text_features import Vectors, text_features
from ..arrays import Flags, Floats, Integers
from ..study import Study
from ..wording.categories import why_suggested

BY_SUGGESTION = "suggested by litgap, accepted by a person"
_NEIGHBOURS = 20
_CITATION_BONUS = 0.5
_NAME_BONUS = 1.0
_PAPERS_A_TERM = 50
_PAPERS_AT_ONCE = 500


@dataclass(frozen=True)
class Suggestion:
    """``score`` runs from 0 to 1 and orders the suggestions. It is not a probability."""

    category: str
    score: float
    why: str


@dataclass(frozen=True)
class Suggested:
    id: str
    suggestions: tuple[Suggestion, ...]


def suggest_categories(study: Study, papers: Sequence[str] | None = None, *, top: int = 3) -> tuple[Suggested, ...]:
    """The likeliest categories of these papers, or of every paper that has none.

    A category's likeness is the mean of two things: the cosine between the paper's text and the category's, and the
    likeness of the paper's 20 nearest neighbours that lie in it. That is raised by up to a half for the share of
    the paper's citations that join it to the category, and doubled if the paper's title or keywords name the
    category. A paper's own categories are never used, so asking about a coded paper is a leave-one-out test.

    >>> from litgap.corpus import open_corpus
    >>> suggest_categories(Study.of(open_corpus()), ["2512.12594"])[0].suggestions[0].category
    'access-control'
    """
    corpus = study.corpus
    if papers is None:
        rows = [row for row, paper in enumerate(corpus.papers) if not paper.categories]
    else:
        rows = list(dict.fromkeys(corpus.positions[corpus.paper(name).id] for name in papers))
    if not rows or not study.categories:
        return tuple(Suggested(corpus.papers[row].id, ()) for row in rows)
    judge, step = _Judge(study), _PAPERS_AT_ONCE
    parts = (np.array(rows[start : start + step]) for start in range(0, len(rows), step))
    return tuple(suggested for part in parts for suggested in judge.suggestions(part, top))


def accept(corpus: Corpus, chosen: Mapping[str, Iterable[str]]) -> Corpus:
    """Add the chosen categories to each paper, and record that they began as suggestions."""
    ids = {corpus.paper(paper).id: [corpus.category(name).id for name in names] for paper, names in chosen.items()}

    def accepted(paper: Paper) -> Paper:
        new = [id for id in ids.get(paper.id, ()) if id not in paper.categories]
        return moved(paper, (*paper.categories, *new), BY_SUGGESTION, beside=True) if new else paper

    return corpus.replace(papers=map(accepted, corpus.papers))


class _Judge:
    def __init__(self, study: Study) -> None:
        self.study, self.features, citations, size = (
            study,
            text_features(study.corpus),
            study.citations,
            len(study.by_id),
        )
        self.coded = study.by_id[np.diff(study.membership.indptr)[study.by_id] > 0]  # the papers that have a category
        self.index = _strongest(self.features.matrix[self.coded].T.tocsr(), _PAPERS_A_TERM)
        self.sums = study.membership.T.tocsr().astype(np.float64) @ self.features.matrix.astype(np.float64)
        self.sums.sort_indices()
        self.sums_by_term = self.sums.T.tocsr()
        self.squares: Floats = self.sums.multiply(self.sums).sum(axis=1)
        self.is_coded = np.minimum(np.diff(study.membership.indptr), 1)
        ones = np.ones(len(citations), dtype=np.int64)
        self.cites = sparse.csr_array((ones, (citations.citing, citations.cited)), shape=(size, size))
        self.cited_by = self.cites.T.tocsr()
        self.finder = TermFinder.of(replace(c, terms=(*c.terms, c.title, c.label)) for c in study.categories)

    def suggestions(self, rows: Integers, top: int) -> Iterator[Suggested]:
        membership, ids = self.study.membership, [category.id for category in self.study.categories]
        papers = self.study.corpus.papers
        central, (nearest, closeness) = self._central(rows), self._nearest(rows)
        cites, cited_by = ((links[rows] @ membership).toarray() for links in (self.cites, self.cited_by))
        linked = (self.cites[rows] + self.cited_by[rows]) @ self.is_coded
        for index, row in enumerate(rows):
            paper, theirs = papers[row], membership[nearest[index]].toarray()
            found = set().union(*map(self.finder.find, (paper.title, *paper.keywords)))
            named = np.array([id in found for id in ids])
            scores = _scores(central[index], closeness[index], theirs, named)
            scores *= 1 + _CITATION_BONUS * (cites[index] + cited_by[index]) / max(linked[index], 1)
            scores = (scores / (1 + _CITATION_BONUS)).round(4)
            suggestions = []
            ranked = sorted(np.flatnonzero(scores > 0).tolist(), key=lambda each: (-scores[each], ids[each]))
            for column in ranked[:top]:
                near = [papers[each] for each in nearest[index][(theirs[:, column] > 0) & (closeness[index] > 0)][:2]]
                links = int(cites[index, column]), int(cited_by[index, column])
                why = why_suggested(named[column], self._shared_terms(row, column), near, *links)
                suggestions.append(Suggestion(ids[column], float(scores[column]), why))
            yield Suggested(paper.id, tuple(suggestions))

    def _central(self, rows: Integers) -> Floats:
        """The cosine between each paper and the sum of each category's other papers."""
        text, own = self.features.matrix[rows].astype(np.float64), self.study.membership[rows].toarray()
        products, itself = (text @ self.sums_by_term).toarray(), own * text.multiply(text).sum(axis=1)[:, None]
        squares = self.squares - 2 * own * products + itself
        return np.where(squares > 1e-4, np.maximum(products - itself, 0) / np.sqrt(np.maximum(squares, 1e-4)), 0)

    def _nearest(self, rows: Integers) -> tuple[Integers, Floats]:
        """The nearest coded papers to each of these, the nearest first, and their cosines.

        Comparing every two papers would take quadratic time. The index gives each a short list, which is then ranked.
        """
        text, width = self.features.matrix, 3 * _NEIGHBOURS
        listed = _strongest(text[rows] @ self.index, width)
        owners = np.repeat(np.arange(len(rows)), np.diff(listed.indptr))
        cells, others = (owners, np.arange(listed.nnz) - listed.indptr[owners]), self.coded[listed.indices]
        nearest, cosines = np.zeros((len(rows), width), dtype=np.int64), np.zeros((len(rows), width))
        nearest[cells] = others
        cosines[cells] = text[rows[owners]].multiply(text[others]).sum(axis=1) * (others != rows[owners])
        order = np.argsort(-cosines, kind="stable")[:, :_NEIGHBOURS]
        return np.take_along_axis(nearest, order, axis=1), np.take_along_axis(cosines, order, axis=1)

    def _shared_terms(self, row: int, column: int) -> list[str]:
        (terms, weights), (their_terms, sums) = _row(self.features.matrix, row), _row(self.sums, column)
        ours = np.flatnonzero(
            np.searchsorted(their_terms, terms, "right") > (theirs := np.searchsorted(their_terms, terms))
        )
        shared, theirs = terms[ours], theirs[ours]
        own = self.study.categories[column].id in self.study.corpus.papers[row].categories
        products = weights[ours] * (sums[theirs] - own * weights[ours])
        best = np.argsort(-products, kind="stable")[:4]
        return [self.features.terms[shared[each]] for each in best if products[each] > 1e-6]


def _scores(central: Floats, closeness: Floats, theirs: Integers, named: Flags) -> Floats:
    """The neighbours vote by their squared cosines, for a total that is the nearest one's cosine."""
    votes = closeness**2
    near = votes @ theirs / votes.sum() * closeness[0] if votes.any() else 0
    text = (central + near) / 2
    # A category that is named but holds no paper yet can still be suggested.
    scores: Floats = np.where(named, np.maximum(text, 0.05) * (1 + _NAME_BONUS), text)
    return np.minimum(scores, 1)


def _strongest(matrix: Vectors, most: int) -> Vectors:
    """With only the ``most`` largest cells of each row."""
    matrix.sort_indices()
    for row in np.flatnonzero(np.diff(matrix.indptr) > most):
        cells = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        cells[np.argpartition(-cells, most)[most:]] = 0
    matrix.eliminate_zeros()
    return matrix


def _row(matrix: "Vectors | sparse.csr_array[np.float64]", row: int) -> tuple[NDArray[Any], NDArray[Any]]:
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span], matrix.data[span]
