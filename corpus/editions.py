"""How the bundled editions stand to one another."""

from functools import cache

from .corpus import Corpus
from .storage.store import open_corpus

_WIDER = "2026"  # it holds the default edition's papers, and more


def earlier_edition(corpus: Corpus) -> Corpus | None:
    """The bundled edition that this one grew from, if this is a wider edition or a copy of one."""
    return _default() if corpus.field.edition == _WIDER else None


@cache
def _default() -> Corpus:
    return open_corpus()
