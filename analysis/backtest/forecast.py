"""Hiding the future, ranking the unlinked pairs, and scoring the ranking against the links that came."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ...corpus.corpus import Corpus
from ...corpus.errors import BadValueError, LitgapError, Remedy
from ...corpus.progress import Progress, unwatched
from ...corpus.text import counted
from ..affinity.scores import affinities
from ..arrays import Flags, Floats
from ..categories.keywords import MIN_PAPERS, MOST
from ..gaps.pairs import find_gaps
from ..study import Study
from ..wording.backtest import backtest_caveats, backtest_sentences
from .past import Past, Vocabulary, year_of

if TYPE_CHECKING:
    from .features import Candidates

MEASURES = {
    "model": "The backtest's model",
    "activity": "Activity alone (the baseline)",
    "affinity": "The affinity that ranks the gaps",
    "size": "Product of sizes",
    "text": "Plain TF-IDF cosine",
    "shared_references": "Shared references",
    "adamic_adar": "Adamic-Adar",
}
_FEWEST_PAIRS = 10
_OUTCOMES_A_FEATURE = 10  # the usual rule for when a logistic regression has enough to learn from
_DOING = "Going back in time"


class TooFewError(LitgapError):
    """The corpus has too little before or after the cut-off to test a ranking."""


@dataclass(frozen=True)
class Backtest:
    """Of the ``pairs`` unlinked at the end of ``until``, ``linked`` were joined within ``horizon`` years.

    ``gaps`` are those of the pairs that ``gaps`` would have listed, thin ones aside. ``trained_on`` are the earlier
    cut-offs that the model learned from, and is empty if its features had to be weighed equally.
    """

    until: int
    horizon: int
    categories: int
    pairs: int
    linked: int
    base_rate: float
    auc: Mapping[str, float]
    gaps: int
    gaps_linked: int
    trained_on: tuple[int, ...]
    sentences: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Forecast:
    """Each measure's score for each pair of ``names`` that is unlinked at the cut-off."""

    pairs: tuple[tuple[str, str], ...]
    scores: Mapping[str, Floats]
    trained_on: tuple[int, ...]
    vocabulary: Vocabulary
    study: Study


def latest_cut_off(corpus: Corpus, horizon: int = 5) -> int | None:
    """The last year with a whole horizon after it, if there are papers by then."""
    years = [year for paper in corpus.papers if (year := year_of(paper))]
    return max(years) - horizon if years and min(years) <= max(years) - horizon else None


def run_backtest(
    corpus: Corpus,
    until: int,
    *,
    horizon: int = 5,
    own_categories: bool = False,
    most: int = MOST,
    min_papers: int = MIN_PAPERS,
    progress: Progress = unwatched,
) -> Backtest:
    """Score a forecast made at the end of ``until`` against the citations of the next ``horizon`` years.

    The categories are the ``most`` largest keywords with ``min_papers`` by then, or the field's own.
    """
    _check_years(corpus, until, horizon)
    from sklearn.metrics import roc_auc_score

    choose = (
        Vocabulary.of_own_categories
        if own_categories
        else partial(Vocabulary.of_keywords, most=most, min_papers=min_papers)
    )
    made = forecast(Past.of(corpus, until), until, horizon, choose, progress)
    came = _links_that_came(Past.of(corpus, until + horizon), made, until, horizon)
    auc = {name: round(float(roc_auc_score(came, made.scores[name])), 4) for name in MEASURES}
    listed = {frozenset((gap.a, gap.b)) for gap in find_gaps(made.study) if not gap.thin}
    gaps = came[[frozenset(pair) in listed for pair in made.pairs]]
    counts = (len(made.vocabulary.names), len(came), int(came.sum()))
    result = Backtest(until, horizon, *counts, float(came.mean()), auc, len(gaps), int(gaps.sum()), made.trained_on)
    return replace(result, sentences=backtest_sentences(result, made), caveats=backtest_caveats(result, made, corpus))


def forecast(
    past: Past,
    until: int,
    horizon: int,
    vocabulary_at: Callable[[Past, int], Vocabulary],
    progress: Progress = unwatched,
) -> Forecast:
    """Score the unlinked pairs. It is given the past alone, so nothing later can reach it."""
    from .features import ACTIVITY, MODEL, candidates_at

    earlier = [until - years for years in range(horizon, max(0, horizon - 3), -1)]
    vocabulary, outside = vocabulary_at(past, until), past.outside_references()
    progress(_DOING, 0, len(earlier) + 1)
    now = candidates_at(past, outside, vocabulary.membership(past), until)
    _check_pairs(past, vocabulary, len(now.a), until)
    training_sets = {}
    for done, year in enumerate(earlier, 1):
        progress(_DOING, done, len(earlier) + 1)
        membership = vocabulary_at(past, year).membership(past)
        if len((then := candidates_at(past, outside, membership, year)).a):
            training_sets[year] = (then, past.linked(membership, year, until)[then.a, then.b])
    model, trained = _regression(now, MODEL, list(training_sets.values()), strength=0.01)
    baseline = [examples for year, examples in training_sets.items() if year == until - horizon]
    study = vocabulary.study(past)
    scores = {
        **now.features,
        "model": model,
        "activity": _regression(now, ACTIVITY, baseline, strength=1)[0],
        "affinity": affinities(study)[now.a, now.b],
    }
    pairs = tuple((vocabulary.names[a], vocabulary.names[b]) for a, b in zip(now.a, now.b, strict=True))
    return Forecast(pairs, scores, tuple(training_sets) if trained else (), vocabulary, study)


def _regression(
    now: "Candidates", names: tuple[str, ...], training_sets: "Sequence[tuple[Candidates, Flags]]", strength: float
) -> tuple[Floats, bool]:
    """Scores, and whether they were learned. With too little to learn from, every feature weighs the same."""
    from sklearn.linear_model import LogisticRegression

    # The sets hold much the same pairs, so only the richest counts towards having enough.
    if max((_rarer(came) for _, came in training_sets), default=0) < _OUTCOMES_A_FEATURE * len(names):
        return now.standardised(names).sum(axis=1).round(9), False
    table = np.vstack([then.standardised(names) for then, _ in training_sets])
    outcomes = np.concatenate([came for _, came in training_sets])
    fitted = LogisticRegression(C=strength, max_iter=1000).fit(table, outcomes)
    return fitted.decision_function(now.standardised(names)).round(9), True


def _rarer(came: Flags) -> int:
    return int(min(came.sum(), (~came).sum()))


def _links_that_came(future: Past, made: Forecast, until: int, horizon: int) -> Flags:
    linked = future.linked(made.vocabulary.membership(future), until, until + horizon)
    column = {name: index for index, name in enumerate(made.vocabulary.names)}
    came = np.array([linked[column[a], column[b]] for a, b in made.pairs], dtype=np.bool_)
    if not _rarer(came):
        pairs = f"{'All' if came.any() else 'None'} of the {len(came):,} unlinked pairs"
        message = f"{pairs} became linked after {until}, so no ranking can be scored"
        raise TooFewError("", message, "Choose another year, or add later papers with their reference lists.")
    return came


def _check_years(corpus: Corpus, until: int, horizon: int) -> None:
    years = [year for paper in corpus.papers if (year := year_of(paper))]
    if horizon < 1:
        raise BadValueError("", f"The horizon cannot be {horizon} years", "Give 1 or more.")
    if len(set(years)) < 2:
        raise TooFewError("", "A backtest needs papers from more than one year", "Add papers that span ten or more.")
    if not min(years) <= until < max(years):
        message = f"The papers run from {min(years)} to {max(years)}, so a cut-off of {until} leaves too few to test"
        raise TooFewError("", message, f"Choose a year from {min(years)} to {max(years) - 1}.")


def _check_pairs(past: Past, vocabulary: Vocabulary, pairs: int, until: int) -> None:
    papers, names = counted(len(past.years), "paper"), len(vocabulary.names)
    if pairs < _FEWEST_PAIRS:
        kind = counted(names, "large enough keyword") if vocabulary.source else counted(names, "category", "categories")
        message = f"Too few data for a backtest: up to {until} the corpus has {papers}, {kind} and "
        advice = "Choose a later year, smaller keywords, or the field's own categories. It takes hundreds of papers."
        remedy: str = Remedy(advice, "backtest --min-papers", "backtest --own-categories")
        remedy = remedy if vocabulary.source else "Choose another year, or add papers and categories."
        raise TooFewError("", message + counted(pairs, "unlinked pair"), remedy)
    if not past.study.corpus.lists:
        message = f"Too few data for a backtest: no reference list was written by {until}"
        raise TooFewError("", message, "Choose a later year, or export the papers with their references.")
