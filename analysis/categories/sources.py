"""Making categories from whichever source suits a corpus."""

from collections import Counter

from ...corpus.corpus import Corpus
from ...corpus.edits.category_sources import DERIVED, KEYWORDS, TOPICS, sources_of
from ...corpus.errors import BadValueError
from .by_text import from_text
from .deriving import Categorised
from .keywords import from_keywords


def usual_source(corpus: Corpus) -> str:
    """What most of the corpus was categorised from before; else topics."""
    used = Counter(source for paper in corpus.papers for source in sources_of(paper) if source in DERIVED)
    return max(DERIVED, key=used.__getitem__) if used else TOPICS


def categorise(
    corpus: Corpus,
    source: str | None = None,
    *,
    most: int | None = None,
    min_papers: int | None = None,
    index_terms: bool = False,
    replace: bool = False,
) -> Categorised:
    """Derive categories from ``topics``, ``keywords`` or ``clusters``. A person's work stays, unless ``replace``.

    >>> from litgap.corpus import open_corpus
    >>> sum(categorise(open_corpus(), "topics", replace=True).sizes.values())
    39
    """
    source = source or (KEYWORDS if index_terms else usual_source(corpus))
    if source not in DERIVED:
        raise BadValueError("", f"Categories cannot come from '{source}'", f"Use one of: {', '.join(DERIVED)}.")
    if source == KEYWORDS:
        return from_keywords(corpus, most=most, min_papers=min_papers, index_terms=index_terms, replace=replace)
    return from_text(corpus, source, most=most, min_papers=min_papers, replace=replace)
