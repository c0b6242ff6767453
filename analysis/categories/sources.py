"""Making categories from whichever source suits a corpus."""

from collections import Counter
from typing import Any

from ...corpus.corpus import Corpus
from ...corpus.edits.category_sources import CLUSTERS, KEYWORDS, sources_of
from .deriving import Categorised
from .keywords import from_keywords


def usual_source(corpus: Corpus) -> str:
    """What the corpus was categorised from before; else keywords, if half of the papers have some."""
    used = Counter(source for paper in corpus.papers for source in sources_of(paper))
    if used[KEYWORDS] or used[CLUSTERS]:
        return max((KEYWORDS, CLUSTERS), key=used.__getitem__)
    with_keywords = sum(bool(paper.keywords or paper.index_terms) for paper in corpus.papers)
    return KEYWORDS if with_keywords >= len(corpus.papers) / 2 else CLUSTERS


def categorise(corpus: Corpus, source: str | None = None, *, index_terms: bool = False, **options: Any) -> Categorised:
    if (source or (KEYWORDS if index_terms else usual_source(corpus))) == KEYWORDS:
        return from_keywords(corpus, index_terms=index_terms, **options)
    from .clusters import from_clusters

    return from_clusters(corpus, **options)
