"""A field's large divisions: groups of topics that cite inside the group.

Topics come from text alone. One half of the citing papers groups them, and the other half tests the groups and gives
the counts, so that a camp is not shown by the citations that suggested it.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ...corpus.progress import Progress, unwatched
from ..arrays import Flags, Integers, Membership
from ..categories.phrases import group_names, typical_phrases
from ..categories.topics import NO_TOPIC, groups_of, stored_topics, topic_labels
from ..stats.null_model import clumping_of
from ..stats.rates import fit
from ..stats.sample import halves
from ..study import Study
from ..wording.camps import camp_sentence
from .camps_grouping import Flows, Group, camps_of_topics

_FEWEST_PAPERS, _FEWEST_CITATIONS = 60, 60
_BRIDGES = 5
_DOING = "Looking for camps"


@dataclass(frozen=True)
class Camp:
    """``citations`` join it to the rest of the field, in the half of the lists that did not draw it.

    ``papers`` and ``bridges`` hold ids, ``topics`` names, and ``categories`` the ids of those that lie mostly in it.
    """

    name: str
    papers: tuple[str, ...]
    topics: tuple[str, ...]
    categories: tuple[str, ...]
    citations: int
    expected: float
    bridges: tuple[str, ...]
    sentence: str


def find_camps(study: Study, *, progress: Progress = unwatched) -> tuple[Camp, ...]:
    """The camps, the largest first. Most small fields have none.

    >>> from litgap.corpus import open_corpus
    >>> find_camps(Study.of(open_corpus()))
    ()
    """
    return study.cached(find_camps, lambda: _camps(study, progress))


def _camps(study: Study, progress: Progress) -> tuple[Camp, ...]:
    if len(study.corpus.papers) < _FEWEST_PAPERS or len(study.citations) < _FEWEST_CITATIONS:
        return ()
    progress(_DOING, 0, 3)
    topics = topic_labels(study)
    if topics.max() < 2:
        return ()
    progress(_DOING, 1, 3)
    flows = [topic_flows(study, topics, half) for half in (halves(study), ~halves(study))]
    progress(_DOING, 2, 3)
    sizes = np.bincount(topics[topics != NO_TOPIC])
    for drawing, testing in (flows, flows[::-1]):  # in a small field, either half may be too thin to draw them
        if groups := camps_of_topics(drawing, testing, sizes):
            return _described(study, groups, testing)
    return ()


def _described(study: Study, groups: list[Group], testing: Flows) -> tuple[Camp, ...]:
    topics = topic_labels(study)
    sizes = np.bincount(topics[topics != NO_TOPIC])
    members = [np.flatnonzero(np.isin(topics, group)) for group in groups]
    # The papers of no camp are what the phrases of a lone camp are set against.
    others = np.setdiff1d(np.arange(len(topics)), np.concatenate(members))
    phrases = typical_phrases(study, [rows for rows in (*members, others) if len(rows)], broad=True)
    names, camps = _topic_names(study), []
    for group, rows, typical in zip(groups, members, phrases, strict=False):
        inside, (found, expected) = study.flags(rows), testing.across(group)
        ordered = tuple(names[topic] for topic in sorted(group, key=lambda topic: -sizes[topic]))
        mostly = 2 * (study.membership.T @ inside.astype(np.int64)) > study.membership.sum(axis=0)
        camp = Camp(
            name=", ".join(typical[:3]) if len(group) > 1 else ordered[0],
            papers=tuple(study.corpus.papers[row].id for row in rows),
            topics=ordered,
            categories=tuple(each.id for each, is_in in zip(study.categories, mostly, strict=True) if is_in),
            citations=round(found),
            expected=round(expected, 1),
            bridges=tuple(study.corpus.papers[row].id for row in _bridges(study, inside, topics != NO_TOPIC)),
            sentence="",
        )
        camps.append(replace(camp, sentence=camp_sentence(camp, len(topics))))
    return tuple(camps)


def topic_flows(study: Study, topics: Integers, citing: Flags) -> Flows:
    """The citations between topics, less those between two papers of one category, which show only a liking for it."""
    own = study.membership[:, np.setdiff1d(np.arange(len(study.categories)), stored_topics(study))]
    alone = np.diff(own.indptr) == 0
    apart = sparse.hstack([own, _membership(np.where(alone, alone.cumsum() - 1, NO_TOPIC))], format="csr")
    rates, membership = fit(study, apart, "between", citing=citing), _membership(topics)
    share = (rates.found.sum() + 1) / (np.count_nonzero(citing[study.citations.citing]) + 1)
    return Flows(*rates.between(membership), clumping_of(rates, membership), share)


def _membership(labels: Integers) -> Membership:
    rows = np.flatnonzero(labels != NO_TOPIC)
    return sparse.csr_array((np.ones_like(rows), (rows, labels[rows])), shape=(len(labels), labels.max() + 1))


def _topic_names(study: Study) -> list[str]:
    if columns := stored_topics(study):
        return [study.categories[column].title for column in columns]
    return group_names(typical_phrases(study, groups_of(topic_labels(study))))


def _bridges(study: Study, inside: Flags, placed: Flags) -> Integers:
    """The camp's papers with most citations on both sides: a paper with none at home is merely misplaced."""
    ends = np.append(study.citations.citing, study.citations.cited)
    partners = np.append(study.citations.cited, study.citations.citing)
    home, away = (np.bincount(ends, side[partners], len(inside)) for side in (inside, placed & ~inside))
    both = np.minimum(home, away) * inside
    ranked = study.by_id[np.lexsort((-away[study.by_id], -both[study.by_id]))][:_BRIDGES]
    bridges: Integers = ranked[both[ranked] > 0]
    return bridges
