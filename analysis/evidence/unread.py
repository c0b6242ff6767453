"""Which unread reference lists are most worth finding."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ...corpus.model import Paper, ReferenceStatus
from ..gaps.pairs import Pair, find_gaps
from ..study import Study, per_settings
from ..wording.coverage import list_at_stake


@dataclass(frozen=True)
class UnreadList:
    """A paper whose list is missing or partial, and the open gaps in which it has unchecked chances."""

    paper: Paper
    reference_status: ReferenceStatus
    settles: tuple[Pair, ...]  # gaps that would be left with no unchecked chance
    gaps: tuple[Pair, ...]  # all that it bears on
    chances: int

    @property
    def sentence(self) -> str:
        return list_at_stake(len(self.gaps), len(self.settles))


@per_settings
def unread_lists(study: Study) -> tuple[UnreadList, ...]:
    """Every unread list: first by the open gaps that it would settle alone, then by those that it bears on."""
    timeline, corpus = study.timeline, study.corpus
    is_unread = timeline.covered < timeline.written
    open_gaps = [pair for pair in find_gaps(study) if pair.checked < pair.possible]
    members = {name: study.members(name) for name in {name for pair in open_gaps for name in (pair.a, pair.b)}}
    public = {name: np.sort(timeline.public[papers]) for name, papers in members.items()}
    unread = {name: papers[is_unread[papers]] for name, papers in members.items()}
    stakes: dict[int, list[tuple[Pair, int]]] = defaultdict(list)
    for pair in open_gaps:
        for citing, cited in ((pair.a, pair.b), (pair.b, pair.a)):
            papers = unread[citing]
            until = np.searchsorted(public[cited], (timeline.written[papers], timeline.covered[papers]), "right")
            for position, chances in zip(papers.tolist(), (until[0] - until[1]).tolist(), strict=True):
                if chances:
                    stakes[position].append((pair, chances))
    found = []
    for position in np.flatnonzero(is_unread).tolist():
        paper, own = corpus.papers[position], stakes[position]
        settles = tuple(pair for pair, chances in own if chances == pair.possible - pair.checked)
        status: ReferenceStatus = "partial" if corpus.lists_of(paper.id) else "missing"
        found.append(UnreadList(paper, status, settles, tuple(pair for pair, _ in own), sum(n for _, n in own)))
    return tuple(sorted(found, key=lambda each: (-len(each.settles), -len(each.gaps), -each.chances, each.paper.id)))
