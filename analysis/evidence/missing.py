"""Much-cited works that are not in the corpus."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...corpus.model import Entry, Paper
from ...kg.outside import OutsideWorks, outside_works
from ..study import Study, per_corpus
from ..views.papers import links_of


@dataclass(frozen=True)
class Work:
    """A work outside the corpus, known only from the reference lists that cite it."""

    name: str  # its title, or else what its entries give
    entry: Entry
    cited_by: tuple[Paper, ...]

    @property
    def identifier(self) -> str | None:
        """By which it can be added."""
        entry = self.entry
        return entry.arxiv or entry.doi or entry.openalex or (entry.pmid and f"pmid:{entry.pmid}") or None

    @property
    def link(self) -> str | None:
        entry = self.entry
        known = Paper("", doi=entry.doi, arxiv=entry.arxiv, pmid=entry.pmid, openalex=entry.openalex, url=entry.url)
        return next((address for _, address in links_of(known)), None)

    @property
    def categories(self) -> tuple[str, ...]:
        """Those of the papers that cite it, the most frequent first."""
        return tuple(name for name, _ in Counter(n for paper in self.cited_by for n in paper.categories).most_common())


@per_corpus
def outside_of(study: Study) -> OutsideWorks:
    return outside_works(study.corpus)


def missing_works(study: Study, top: int = 20, least: int = 2) -> tuple[Work, ...]:
    """The outside works that most papers cite, and at least ``least`` do."""
    citers = np.bincount(outside_of(study).work)
    order = np.argsort(-citers, kind="stable")[:top]
    return tuple(work_of(study, int(number)) for number in order if citers[number] >= least)


def work_of(study: Study, number: int) -> Work:
    outside = outside_of(study)
    entry = outside.describe(number)
    return Work(_name(entry), entry, tuple(study.corpus.papers[position] for position in outside.citers_of(number)))


def _name(entry: Entry) -> str:
    if entry.title:
        return entry.title
    if entry.authors or entry.venue:
        place = ":".join(filter(None, (entry.volume, entry.page)))
        return ", ".join(str(fact) for fact in (*entry.authors[:1], entry.year, entry.venue, place) if fact)
    return entry.text or entry.doi or entry.arxiv or entry.openalex or entry.pmid or entry.url or "An unnamed work"
