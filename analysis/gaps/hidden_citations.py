"""Checked chances that could hide a citation, because the cited paper lacks what the list would know it by."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...corpus.dates import END_OF_TIME
from ...corpus.identity.versions import values_of
from ...corpus.model import Paper, ReferenceList
from ...kg.reach import SCHEME_NAMES, only_scheme
from ..arrays import Flags, Integers
from ..study import Study, per_corpus
from .chances import NEVER


@dataclass(frozen=True, eq=False)
class _Unreachable:
    """For one way of naming a work. Paper p's list could hide paper q if ``public[q] <= covered[p]``."""

    covered: Integers  # NEVER unless the paper's lists name works in this way
    public: Integers  # later than any list unless the paper cannot be named in this way


@per_corpus
def may_hide_citations(study: Study) -> Flags:
    """For every two categories, whether a checked chance between them could hide a citation."""
    hidden = np.zeros((len(study.categories), len(study.categories)), dtype=np.bool_)
    for group in _unreachable(study):
        members = [study.members(category.id) for category in study.categories]
        newest = np.array([group.covered[each].max(initial=NEVER) for each in members])
        oldest = np.array([group.public[each].min(initial=END_OF_TIME + 1) for each in members])
        hidden |= oldest <= newest[:, None]
    return hidden | hidden.T


def hidden_chances(study: Study, a: str, b: str) -> int:
    """How many checked chances between two categories could hide a citation."""
    sides = (study.members(a), study.members(b))
    return sum(
        int(np.searchsorted(np.sort(group.public[cited]), group.covered[citing], "right").sum())
        for group in _unreachable(study)
        for citing, cited in (sides, sides[::-1])
    )


def unseen_papers(study: Study, citing: Integers, cited: Integers) -> tuple[Paper, ...]:
    """Those of the ``cited`` papers that a complete list of the ``citing`` ones could cite without our seeing it."""
    unseen = np.zeros(len(cited), dtype=np.bool_)
    for group in _unreachable(study):
        unseen |= group.public[cited] <= group.covered[citing].max(initial=NEVER)
    return tuple(study.corpus.papers[position] for position in cited[unseen])


@per_corpus
def _unreachable(study: Study) -> tuple[_Unreachable, ...]:
    corpus, timeline = study.corpus, study.timeline
    # Lists name works by a database's own ids only where the papers came from that database.
    schemes = [name for name in SCHEME_NAMES if name == "doi" or any(getattr(each, name) for each in corpus.papers)]
    lacking = {name: _lacking(corpus.papers, name) for name in schemes}
    lacking["title"] = [bool(each.categories) and not each.title for each in corpus.papers]
    if not any(map(any, lacking.values())):
        return ()
    naming = np.array([_naming(corpus.lists_of(each.id)) if each.categories else "" for each in corpus.papers])
    return tuple(
        _Unreachable(
            np.where(naming == name, timeline.covered, NEVER), np.where(lacks, timeline.public, END_OF_TIME + 1)
        )
        for name, lacks in lacking.items()
    )


def _lacking(papers: tuple[Paper, ...], scheme: str) -> list[bool]:
    """An identifier that two papers hold names neither."""
    values = [getattr(paper, scheme) for paper in papers]
    holders = Counter(values)
    return [
        bool(paper.categories) and (holders[value] > 1 if value else not values_of(paper, scheme))
        for paper, value in zip(papers, values, strict=True)
    ]


def _naming(lists: tuple[ReferenceList, ...]) -> str:
    """What a paper's lists mostly name works by. Most lists give authors, which shows without unpacking them."""
    packed = (bytes(each.packed) for each in lists)
    if any(2 * each.count(b'"authors"') >= each.count(b"{") for each in packed):
        return "title"
    return only_scheme(lists) or "title"
