"""Making categories from whichever source suits a corpus."""

from collections import Counter

from ...corpus.corpus import Corpus
from ...corpus.edits.category_sources import DERIVED, KEYWORDS, QUERY, TOPICS, sources_of
from ...corpus.errors import BadValueError, Remedy
from ...corpus.progress import Progress, unwatched
from .by_text import from_text
from .deriving import Categorised, outcome, starting_point
from .keywords import from_keywords


def usual_source(corpus: Corpus) -> str:
    """What most of the corpus was categorised from before; else its queries, if it has some; else topics."""
    used = Counter(source for paper in corpus.papers for source in sources_of(paper) if source in DERIVED)
    if used:
        return max(DERIVED, key=used.__getitem__)
    return QUERY if any(category.query for category in corpus.field.categories) else TOPICS


def categorise(
    corpus: Corpus,
    source: str | None = None,
    *,
    most: int | None = None,
    min_papers: int | None = None,
    index_terms: bool = False,
    replace: bool = False,
    progress: Progress = unwatched,
) -> Categorised:
    """Derive categories from ``topics``, ``keywords`` or ``clusters``. A person's work stays, unless ``replace``.

    The categories' queries are applied too. The source ``query`` does nothing else.

    >>> from litgap.corpus import open_corpus
    >>> sum(categorise(open_corpus(), "topics", replace=True).sizes.values())
    39
    """
    source = source or (KEYWORDS if index_terms else usual_source(corpus))
    if source == QUERY and replace:
        source = TOPICS  # replacing leaves no query to apply
    if source == QUERY:
        if not any(category.query for category in corpus.field.categories):
            raise BadValueError("", "No category has a query", Remedy("Give one a query.", "categorise --query"))
        return outcome(corpus, starting_point(corpus, most, min_papers, False), QUERY, (), False)
    if source not in DERIVED:
        raise BadValueError(
            "", f"Categories cannot come from '{source}'", f"Use one of: {', '.join((*DERIVED, QUERY))}."
        )
    if source == KEYWORDS:
        return from_keywords(corpus, most=most, min_papers=min_papers, index_terms=index_terms, replace=replace)
    return from_text(corpus, source, most=most, min_papers=min_papers, replace=replace, progress=progress)
