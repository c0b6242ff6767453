"""What lies between two categories, and what to read to join them."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...corpus.model import Paper
from ..affinity.text import text_of
from ..arrays import Flags, Integers
from ..gaps.pairs import pair_of
from ..study import Study
from ..views.papers import times_cited
from .counter_evidence import CounterEvidence, citers_of_works, counter_evidence
from .missing import Work, work_of

_TO_READ = 3
_PATHS = 5
_LONGEST_PATH = 6


@dataclass(frozen=True)
class SharedReference:
    """A work that both sides cite: a paper of the corpus, or one outside it."""

    name: str
    paper: Paper | None
    work: Work | None
    a_citers: int
    b_citers: int


@dataclass(frozen=True)
class CitationPath:
    """From a paper of one side to a paper of the other. ``cites[i]`` is whether paper i cites the next, or is cited."""

    papers: tuple[Paper, ...]
    cites: tuple[bool, ...]

    @property
    def sentence(self) -> str:
        verbs = ("cites" if forward else "is cited by" for forward in self.cites)
        steps = [f"{verb} {paper.label}" for verb, paper in zip(verbs, self.papers[1:], strict=True)]
        return f"{self.papers[0].label} {', which '.join(steps)}."


@dataclass(frozen=True)
class Bridge:
    """A paper of neither side that cites both."""

    paper: Paper
    a_cited: tuple[Paper, ...]
    b_cited: tuple[Paper, ...]


@dataclass(frozen=True)
class Bridges:
    """Each list holds the strongest few; the ``_count`` beside it says how many there are. ``a < b``, as in a Pair."""

    a: str
    b: str
    counter_evidence: tuple[CounterEvidence, ...]
    counter_evidence_count: int
    a_reading: tuple[Paper, ...]
    b_reading: tuple[Paper, ...]
    shared_references: tuple[SharedReference, ...]
    shared_references_count: int
    paths: tuple[CitationPath, ...]
    cite_both: tuple[Bridge, ...]
    cite_both_count: int


def find_bridges(study: Study, a: str, b: str, most: int = 10) -> Bridges:
    """Counter-evidence, reading lists, shared references, shortest citation paths, and papers that cite both sides."""
    pair = pair_of(study, a, b)

    def work() -> Bridges:
        sides = study.members(pair.a), study.members(pair.b)
        return Bridges(
            pair.a,
            pair.b,
            *counter_evidence(study, pair.a, pair.b, most),
            _to_read(study, *sides),
            _to_read(study, *sides[::-1]),
            *_shared_references(study, sides, most),
            _shortest_paths(study, sides),
            *_cite_both(study, sides, most),
        )

    return study.cached(("bridges", pair.a, pair.b, most), work)


def _to_read(study: Study, side: Integers, readers: Integers) -> tuple[Paper, ...]:
    """The papers of a side that the readers have most to gain from: alike to their own, well cited, and new to them."""
    links, papers, vectors = study.citations, study.corpus.papers, text_of(study).matrix
    alike = np.asarray(vectors[side] @ vectors[readers].sum(axis=0)) / max(len(readers), 1)
    worth = (alike + 0.01) * np.log(2 + times_cited(study)[side])
    known = np.isin(side, np.union1d(readers, links.cited[study.flags(readers)[links.citing]]))
    ranked = (papers[each] for each in side[np.lexsort((-study.timeline.public[side], -worth.round(9), known))])
    return tuple(islice((paper for paper in ranked if not paper.retracted), _TO_READ))


def _apart(sides: tuple[Integers, Integers]) -> tuple[Integers, Integers]:
    """A paper in both categories would make its every reference a shared one."""
    return np.setdiff1d(*sides), np.setdiff1d(*sides[::-1])


def _shared_references(
    study: Study, sides: tuple[Integers, Integers], most: int
) -> tuple[tuple[SharedReference, ...], int]:
    links, papers = study.citations, study.corpus.papers

    def citers(side: Integers) -> Integers:
        inside = np.bincount(links.cited[study.flags(side)[links.citing]], minlength=len(papers))
        return np.concatenate([inside, citers_of_works(study, side)])

    by_a, by_b = map(citers, _apart(sides))
    shared = np.flatnonzero((by_a > 0) & (by_b > 0))
    # Over all its citers, so that a work peculiar to the two comes before a textbook.
    strength = by_a[shared] * by_b[shared] / citers(np.arange(len(papers)))[shared]
    found = []
    for number in shared[np.argsort(-strength, kind="stable")][:most].tolist():
        counts = int(by_a[number]), int(by_b[number])
        if number < len(papers):
            found.append(SharedReference(papers[number].title or papers[number].id, papers[number], None, *counts))
        else:
            work = work_of(study, number - len(papers))
            found.append(SharedReference(work.name, None, work, *counts))
    return tuple(found), len(shared)


def _cite_both(study: Study, sides: tuple[Integers, Integers], most: int) -> tuple[tuple[Bridge, ...], int]:
    links, papers = study.citations, study.corpus.papers
    in_a, in_b = (study.flags(side) for side in _apart(sides))
    to_a, to_b = (np.bincount(links.citing[side[links.cited]], minlength=len(papers)) for side in (in_a, in_b))
    both = np.setdiff1d(np.flatnonzero(to_a * to_b), np.concatenate(sides))
    found = []
    for position in both[np.argsort(-to_a[both] * to_b[both], kind="stable")][:most].tolist():
        cited = links.cited_by(position)
        a_cited, b_cited = (tuple(papers[each] for each in cited[side[cited]]) for side in (in_a, in_b))
        found.append(Bridge(papers[position], a_cited, b_cited))
    return tuple(found), len(both)


def _shortest_paths(study: Study, sides: tuple[Integers, Integers]) -> tuple[CitationPath, ...]:
    """A breadth-first search from all of one side at once, along citations in either direction."""
    links = study.citations
    start, goal = (study.flags(side) for side in _apart(sides))
    reached, rings = start.copy(), [start]
    while not (rings[-1] & goal).any():
        ring = np.zeros_like(start)
        ring[links.cited[rings[-1][links.citing]]] = ring[links.citing[rings[-1][links.cited]]] = True
        ring &= ~reached
        if not ring.any() or len(rings) > _LONGEST_PATH:
            return ()
        reached |= ring
        rings.append(ring)
    paths = [[end] for end in np.flatnonzero(rings.pop() & goal)[:_PATHS].tolist()]
    for ring in reversed(rings):
        steps = [[[step, *path] for step in _neighbours(study, path[0], ring)] for path in paths]
        paths = [each[turn] for turn in range(_PATHS) for each in steps if turn < len(each)][:_PATHS]
    return tuple(
        CitationPath(
            tuple(study.corpus.papers[position] for position in path),
            tuple(path[index + 1] in links.cited_by(path[index]) for index in range(len(path) - 1)),
        )
        for path in paths
    )


def _neighbours(study: Study, position: int, among: Flags) -> list[int]:
    near = np.union1d(study.citations.cited_by(position), study.citations.citers_of(position))
    return [int(each) for each in near[among[near]][:_PATHS]]
