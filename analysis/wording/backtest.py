"""A backtest in words."""

from typing import TYPE_CHECKING

from ...corpus.corpus import Corpus
from ...corpus.text import counted
from ..affinity.scores import AFFINITY_NAMES, affinity_kind
from ..backtest.past import year_of

if TYPE_CHECKING:
    from ..backtest.forecast import Backtest, Forecast

_FEW_OUTCOMES = 30


def backtest_sentences(result: "Backtest", made: "Forecast") -> tuple[str, ...]:
    auc, kind = result.auc, "keywords" if made.vocabulary.source else "categories"
    lead = round(auc["model"], 2) - round(auc["activity"], 2)  # of the figures as they are shown
    against = f"{lead:.2f} above" if lead >= 0.005 else f"{-lead:.2f} below" if lead <= -0.005 else "level with"
    gaps = f"{counted(result.gaps, 'gap')} then, thin ones aside, and {result.gaps_linked:,} became linked"
    return (
        f"At the end of {result.until}, no known citation joined {result.pairs:,} pairs of the {result.categories:,} "
        f"{kind}. Later papers linked {result.linked:,} of them ({result.base_rate:.1%}).",
        f"The model ranks those links with a ROC AUC of {auc['model']:.2f}, which is {against} the "
        f"{auc['activity']:.2f} of activity alone. Guessing gives 0.50.",
        f"The gap list does not use that model. It ranks by {AFFINITY_NAMES[affinity_kind(made.study)]}, which alone "
        f"gives {auc['affinity']:.2f}.",
        f"It would have listed {gaps if result.gaps else 'no gap then, thin ones aside'}.",
    )


def backtest_caveats(result: "Backtest", made: "Forecast", corpus: Corpus) -> tuple[str, ...]:
    years, until, unlinked = [year_of(paper) for paper in corpus.papers], result.until, result.pairs - result.linked
    known, later = made.study.corpus, max(year or 0 for year in years) - until
    unread = sum(known.reference_status(paper.id) != "complete" for paper in known.papers)
    caveats = {
        f"With {result.linked:,} pairs that became linked and {unlinked:,} that did not, these figures are too "
        "rough to tell one measure from another.": min(result.linked, unlinked) < _FEW_OUTCOMES,
        "The field's own categories were drawn up after the cut-off, by someone or something that knew what came "
        "next, so the figures may flatter.": not made.vocabulary.source,
        f"No paper up to {until} has authors' keywords, so index terms were used. A database may have added them "
        "later.": made.vocabulary.source == "index_terms",
        f"The corpus has {counted(later, 'year')} after {until}, not {result.horizon}.": later < result.horizon,
        "Earlier cut-offs had too few links to learn from, so the model weighs its features equally.": (
            not made.trained_on
        ),
        f"{unread:,} of the {len(known.papers):,} papers up to {until} had no complete reference list by then, so "
        "some pairs may have been linked already.": unread > 0,
        f"Left out {counted(years.count(None), 'paper')} with no year.": None in years,
        "A later citation shows that a link came, not that it was worth making.": True,
    }
    return tuple(caveat for caveat, applies in caveats.items() if applies)
