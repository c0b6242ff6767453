"""The citation evidence from one set of categories to another, paper by paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...corpus.identity.versions import unread_version
from ...corpus.model import Paper, ReferenceList, ReferenceStatus
from ...kg.citations import Citation
from ..arrays import Flags, Integers
from ..gaps.chances import checked_citations
from ..gaps.hidden_citations import unseen_papers
from ..gaps.pairs import Pair, pair_of
from ..study import Study
from ..wording.census import unknowns


@dataclass(frozen=True)
class CitingPaper:
    """One paper's chances to cite the other side, and what it did with them."""

    paper: Paper
    reference_status: ReferenceStatus
    lists: tuple[ReferenceList, ...]
    possible: int
    checked: int
    citations: int
    too_late: int  # papers of the other side that came after this one was written
    newer_version: str | None  # known to exist, and not read


@dataclass(frozen=True)
class Direction:
    """What the papers of the ``citing`` categories did about those of the ``cited`` ones."""

    citing: tuple[str, ...]
    cited: tuple[str, ...]
    citations: tuple[Citation, ...]
    possible: int
    checked: int
    papers: tuple[CitingPaper, ...]
    out_of_reach: tuple[Paper, ...]  # cited-side papers without the title or identifier that these lists go by

    @property
    def unread(self) -> tuple[CitingPaper, ...]:
        """The papers whose missing or partial list keeps a chance unchecked."""
        return tuple(each for each in self.papers if each.checked < each.possible)

    @property
    def unread_versions(self) -> tuple[CitingPaper, ...]:
        return tuple(each for each in self.papers if each.newer_version)


@dataclass(frozen=True)
class Evidence:
    """A pair in both directions: ``forward`` is from ``pair.a`` to ``pair.b``."""

    pair: Pair
    forward: Direction
    backward: Direction
    shared_papers: tuple[Paper, ...]

    @property
    def unknowns(self) -> tuple[str, ...]:
        """What keeps the answer open, in words."""
        return unknowns((self.forward, self.backward))


def pair_evidence(study: Study, a: str, b: str) -> Evidence:
    """All the citations, chances and unread lists between two categories."""
    pair = pair_of(study, a, b)
    shared = np.intersect1d(study.members(pair.a), study.members(pair.b))
    return Evidence(
        pair,
        direction(study, [pair.a], [pair.b]),
        direction(study, [pair.b], [pair.a]),
        tuple(study.corpus.papers[position] for position in shared),
    )


def direction(study: Study, citing: Sequence[str], cited: Sequence[str], among: Integers | None = None) -> Direction:
    """The evidence from some categories to others, or from just these papers of theirs to one another."""
    corpus, timeline, links = study.corpus, study.timeline, study.citations
    sources, targets = (study.members(*citing), study.members(*cited)) if among is None else (among, among)
    rows = citation_rows(study, sources, targets)
    in_both, public = np.isin(sources, targets), np.sort(timeline.public[targets])

    def by_source(flags: Flags) -> Integers:
        return np.bincount(np.searchsorted(sources, links.citing[rows][flags]), minlength=len(sources))

    def chances(until: Integers, counts_anyway: Flags) -> Integers:
        by_date = np.searchsorted(public, until[sources], "right")
        itself = in_both & (timeline.public[sources] <= until[sources])
        against_dates = timeline.public[links.cited[rows]] > until[links.citing[rows]]
        total: Integers = by_date - itself + by_source(against_dates & counts_anyway)
        return total

    every = np.ones(len(rows), dtype=np.bool_)
    possible = chances(timeline.written, every)
    checked = chances(timeline.covered, study.cached("checked", lambda: checked_citations(timeline, links))[rows])
    numbers = np.column_stack((possible, checked, by_source(every), len(targets) - in_both - possible)).tolist()
    papers = []
    for position, (could, seen, taken, too_late) in zip(sources, numbers, strict=True):
        paper = corpus.papers[position]
        status, lists = corpus.reference_status(paper.id), corpus.lists_of(paper.id)
        papers.append(CitingPaper(paper, status, lists, could, seen, taken, too_late, unread_version(lists)))
    citations = tuple(links[row] for row in rows)
    seen_cited = links.cited[rows]
    unseen = unseen_papers(study, sources, np.setdiff1d(targets, seen_cited))
    totals = int(possible.sum()), int(checked.sum())
    return Direction(tuple(citing), tuple(cited), citations, *totals, tuple(papers), unseen)


def citation_rows(study: Study, sources: Integers, targets: Integers) -> Integers:
    """The rows of ``study.citations`` that run from any of these papers to any of those."""
    return np.flatnonzero(study.flags(sources)[study.citations.citing] & study.flags(targets)[study.citations.cited])
