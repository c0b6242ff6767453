"""The order in which to screen the candidates, learnt from the corpus and from each decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from ..corpus.corpus import Corpus
from ..corpus.edits.screening_records import last_decisions
from ..corpus.model import Paper
from ..corpus.query import parse_query
from ..corpus.screening import Candidate
from .affinity.text_features import TextFeatures, tfidf
from .arrays import Floats
from .categories.suggest import Suggestion
from .wording import review

_MOST_EXAMPLES = 600  # of each sort, so that a decision takes no longer in a large review
_UNREAD_WEIGHT = 10  # all the waiting candidates together count as this many exclusions
_HALF_LIFE = 20  # decisions, after which the text counts as much as the specificity


@dataclass(frozen=True)
class Ranked:
    """``score`` runs from 0 to 1 and orders the candidates. It is not a probability."""

    candidate: Candidate
    score: float


def rank_candidates(corpus: Corpus) -> tuple[Ranked, ...]:
    """The waiting candidates, the likeliest first.

    A logistic regression on the TF-IDF of title, abstract and keywords tells the corpus's papers from the excluded
    and removed ones, with the two sides weighed equally. The waiting candidates join the excluded at a small weight,
    so it works before the first exclusion. Candidates from a search by citation share out their places by
    specificity at first, and more by their text with each decision on one of them.
    """
    decided = last_decisions(corpus)
    rows = [row for row, each in enumerate(corpus.candidates) if each.paper.id not in decided]
    if not rows:
        return ()
    refused = [
        row
        for row, each in enumerate(corpus.candidates)
        if each.paper.id in decided and decided[each.paper.id].decision != "included"
    ]
    features, included = _features(corpus)
    waiting = [corpus.candidates[row] for row in rows]
    judged = sum(each.specificity is not None and each.paper.id in decided for each in corpus.candidates)
    scores = _by_specificity(waiting, _scores(features, included, refused, rows), judged)
    order = np.lexsort((np.array([-(each.specificity or 0) for each in waiting]), -scores)).tolist()
    return tuple(Ranked(waiting[at], round(score, 4)) for at, score in zip(order, scores[order].tolist(), strict=True))


def likely_categories(corpus: Corpus, candidate: Candidate, top: int = 3) -> tuple[Suggestion, ...]:
    """The categories whose query it matches, and then those whose papers' mean text is nearest by cosine."""
    features, rows = _features(corpus)
    columns = {category.id: column for column, category in enumerate(corpus.field.categories)}
    cells = [(columns[name], row) for paper, row in zip(corpus.papers, rows, strict=True) for name in paper.categories]
    where = np.array(cells, dtype=np.int32).reshape(-1, 2)
    members = sparse.csr_array(
        (np.ones(len(cells)), (where[:, 0], where[:, 1])), shape=(len(columns), features.matrix.shape[0])
    )
    sums = sparse.csr_array(members @ features.matrix)
    text = features.matrix[[[each.paper.id for each in corpus.candidates].index(candidate.paper.id)]].toarray()[0]
    cosines = sums @ text / np.maximum(np.sqrt(sums.multiply(sums).sum(axis=1)), 1e-9)
    matched = [
        bool(each.query and parse_query(each.query).matches(candidate.paper)) for each in corpus.field.categories
    ]
    scores, suggestions = np.where(matched, 1, cosines), []
    for column in np.argsort(-scores, kind="stable")[:top].tolist():
        shared = sums[[column]].toarray()[0] * text
        terms = [features.terms[at] for at in np.argsort(-shared)[:3] if shared[at] > 0]
        if scores[column] > 0:
            why = review.why_suggested(terms, by_query=matched[column])
            suggestions.append(Suggestion(corpus.field.categories[column].id, round(float(scores[column]), 4), why))
    return tuple(suggestions)


def _features(corpus: Corpus) -> tuple[TextFeatures, list[int]]:
    """A row for each candidate and then for each other paper, and the papers' rows. No decision changes the rows."""
    texts = [_text_of(each.paper) for each in corpus.candidates]
    rows = {each.paper.title: row for row, each in enumerate(corpus.candidates) if each.paper.title}
    for paper in corpus.papers:
        if paper.title not in rows:
            rows[paper.title] = len(texts)
            texts.append(_text_of(paper))
    return _cached_tfidf(tuple(texts)), [rows[paper.title] for paper in corpus.papers]


_Text = tuple[str, str | None, tuple[str, ...]]


def _text_of(paper: Paper) -> _Text:
    return paper.title, paper.abstract or paper.summary, paper.keywords


@lru_cache(maxsize=2)
def _cached_tfidf(texts: tuple[_Text, ...]) -> TextFeatures:
    return tfidf([Paper("", title=title, abstract=abstract, keywords=keywords) for title, abstract, keywords in texts])


def _scores(features: TextFeatures, included: list[int], refused: list[int], waiting: list[int]) -> Floats:
    from sklearn.linear_model import LogisticRegression

    if not features.terms or not (included or refused):
        return np.full(len(waiting), 0.5)
    yes, no, unread = (_some(rows) for rows in (included, refused, waiting))
    weights = [[(len(no) + _UNREAD_WEIGHT) / max(len(yes), 1), 1, _UNREAD_WEIGHT / len(unread)]]
    weight = np.repeat(weights, [len(yes), len(no), len(unread)])
    # Until something is included, all that can be learnt is what to put last.
    is_wanted = np.repeat([True, False, not yes], [len(yes), len(no), len(unread)])
    matrix = features.matrix[yes + no + unread]
    matrix = sparse.csr_array(
        (matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape
    )
    model = LogisticRegression(solver="liblinear", random_state=0)
    model.fit(matrix, is_wanted, sample_weight=weight * (len(yes) + len(no)) / weight.sum())
    scores: Floats = model.predict_proba(features.matrix[waiting])[:, 1]
    return scores


def _some(rows: list[int]) -> list[int]:
    """Evenly spaced, and ending with the newest."""
    return rows[::-1][:: -(-len(rows) // _MOST_EXAMPLES) or 1]


def _by_specificity(waiting: Sequence[Candidate], scores: Floats, decisions: int) -> Floats:
    cited = np.array([at for at, each in enumerate(waiting) if each.specificity is not None], dtype=np.int64)
    specificity = np.array([waiting[at].specificity for at in cited], dtype=np.float64)
    trust = _HALF_LIFE / (_HALF_LIFE + decisions)
    by_text, by_citation = (np.sort(each).searchsorted(each) for each in (scores[cited], specificity))
    result = scores.copy()
    result[cited[np.lexsort((by_text, trust * by_citation + (1 - trust) * by_text))]] = np.sort(scores[cited])
    return result
