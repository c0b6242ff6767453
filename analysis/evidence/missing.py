"""Much-cited works that are not in the corpus, the most specific to it first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from msgspec.structs import replace as changed

from ...corpus.edits.screening_records import last_decisions
from ...corpus.model import Entry, Paper
from ...corpus.storage.cache import cache_folder
from ...kg.outside import OutsideWorks, outside_works
from ..arrays import Floats, Integers
from ..study import Study, per_corpus
from ..views.papers import links_of

ASKED_ONLINE = 200  # works, of which the best are shown
_RANKED = 1000  # the most cited works, beyond those asked for
_COMPARED = 5000  # papers at most, for a mean cosine


@dataclass(frozen=True)
class Work:
    """A work outside the corpus, known only from the reference lists that cite it."""

    name: str  # its title, or else what its entries give
    entry: Entry
    cited_by: tuple[Paper, ...]
    specificity: float | None = None
    cited_in_all: int | None = None  # by OpenAlex's count, if it was asked
    turned_away: str | None = None  # "excluded" or "removed", if it was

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


def missing_works(
    study: Study, top: int = 20, least: int = 2, *, by: Literal["specificity", "count"] = "specificity"
) -> tuple[Work, ...]:
    """The outside works that at least ``least`` papers cite, the most specific or the most cited first.

    A work that everyone cites has citers that are no more alike than any two papers. So a work cited by ``k`` of the
    ``n`` papers with a list has the specificity ``(k - 1) * (1 - k / (n + 1)) * (0.01 + focus ** 2)``. Its focus is
    ``1 - b / c``, or 0, where ``c`` is the mean cosine between its citers' texts and ``b`` that between all papers'.

    >>> from litgap.corpus import open_corpus
    >>> study = Study.of(open_corpus())
    >>> [missing_works(study, by=by)[0].name.partition(":")[0] for by in ("count", "specificity")]
    ['React', 'MCP Safety Audit']
    """
    citers = np.bincount(outside_of(study).work)
    order = np.argsort(-citers, kind="stable")[: top + (0 if by == "count" else _RANKED)]
    order = order[citers[order] >= least]
    scores = _specificity(study, order).tolist() if by == "specificity" and len(order) else [None] * len(order)
    ranked = sorted(zip(order.tolist(), scores, strict=True), key=lambda each: -(each[1] or 0))[:top]
    return _as_screened(study, [replace(work_of(study, number), specificity=score) for number, score in ranked])


def _as_screened(study: Study, works: Sequence[Work]) -> tuple[Work, ...]:
    """A work that is a candidate too takes its title from there, and says if it was turned away."""
    wanted, decided = set(filter(None, (work.identifier for work in works))), last_decisions(study.corpus)
    papers = (each.paper for each in study.corpus.candidates)
    found = {name: paper for paper in papers for name in (paper.arxiv, paper.doi, paper.openalex) if name in wanted}

    def screened(work: Work, paper: Paper) -> Work:
        entry = work.entry if work.entry.title else changed(work.entry, title=paper.title or None, year=paper.year)
        decision = decided[paper.id].decision if paper.id in decided else None
        return replace(work, name=_name(entry), entry=entry, turned_away=None if decision == "included" else decision)

    return tuple(screened(work, found[work.identifier]) if work.identifier in found else work for work in works)


def with_world_counts(study: Study, works: Sequence[Work]) -> tuple[Work, ...]:
    """The works ranked again by ``k * k / (n + 20)``, where ``n`` is how often OpenAlex finds each cited in all.

    Those that it does not have come last. One that was known only by its OpenAlex id gets its title.
    """
    from ...corpus.sources.citation_jobs import specificity
    from ...corpus.sources.lookup import cited_works

    def counted(work: Work, entry: Entry, in_all: int) -> Work:
        entry = work.entry if work.entry.title else entry
        score = round(specificity(len(work.cited_by), in_all), 4)
        return replace(work, name=_name(entry), entry=entry, specificity=score, cited_in_all=in_all)

    answers = cited_works([work.entry for work in works], cache=cache_folder(study.corpus.origin))
    again = (
        counted(work, *found) if found else replace(work, specificity=None)
        for work, found in zip(works, answers, strict=True)
    )
    return tuple(sorted(again, key=lambda work: (work.specificity is None, -(work.specificity or 0))))


def _specificity(study: Study, numbers: Integers) -> Floats:
    from ..affinity.text_features import text_features

    outside, text = outside_of(study), text_features(study.corpus).matrix

    def likeness(rows: Integers) -> float:
        some = text[rows[:: 1 + len(rows) // _COMPARED]]
        total, size = some.sum(axis=0, dtype=np.float64), np.count_nonzero(np.diff(some.indptr))
        return float(total @ total - size) / (size * (size - 1)) if size > 1 else 0.0

    readers = np.unique(outside.citing).astype(np.int64)
    citers = [outside.citers_of(number).astype(np.int64) for number in numbers.tolist()]
    counts, usual = np.array([len(each) for each in citers]), max(likeness(readers), 0)
    focus = np.array([1 - usual / own if (own := likeness(each)) > usual + 1e-6 else 0 for each in citers])
    scores: Floats = ((counts - 1) * (1 - counts / (len(readers) + 1)) * (0.01 + focus**2)).round(4)
    return scores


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
