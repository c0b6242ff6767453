"""The maps of categories: joined by citations and gaps, and around their root causes."""

from collections.abc import Collection, Mapping
from typing import TypeAlias

import numpy as np

from ...corpus.field import Field
from ...corpus.text import counted, sentences
from ...kg.layout import lay_out, nearest
from ..affinity.root_causes import root_cause_weights
from ..affinity.scores import affinities
from ..arrays import Flags, Floats, Integers
from ..gaps.pairs import Pair, find_gaps
from ..study import Study, per_corpus
from ..wording.maps import (
    categories_left_out,
    category_facts,
    dated,
    gaps_left_out,
    links_left_out,
    pair_facts,
    pair_name,
    unread_papers,
)
from .drawing import LANDMARKS, MOST_GROUPS, NO_GROUP, Colouring, Line, Map, Node, Shares, as_stored, shares_of
from .ordering import grouped
from .paper_map import MOST_PAPERS

MOST_CATEGORIES = 200
MOST_GAPS = 30
_FEW_LINKS = 60  # up to here, every link is drawn
_LINKS_EACH = 2
_HEAVIEST_LINKS = 40
_LINKS_OF_SELECTED = 16
_NO_CATEGORIES = "There is no category with a paper to show."
_Nodes: TypeAlias = Mapping[int, Node]  # by the category's column


def is_large(study: Study) -> bool:
    """Whether there are too many papers for one map."""
    return len(study.corpus.papers) > MOST_PAPERS


def map_of_field(
    study: Study,
    whole: Study | None = None,
    *,
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
    thin: bool = False,
) -> Map:
    """Categories, with their citations and gaps. Places and sizes are set by ``whole``, the study with no date."""
    whole, title = whole or study, "Field map"
    wanted = _wanted(study, only)
    if not wanted.any():
        return Map(title, _NO_CATEGORIES)
    among = [pair for pair in find_gaps(study) if wanted[study.columns[pair.a]] & wanted[study.columns[pair.b]]]
    listed = [pair for pair in among if thin or not pair.thin]
    drawn = _gaps_to_draw(listed, selected)
    columns = _capped(study, wanted, {*selected, *(each for pair in drawn for each in (pair.a, pair.b))})
    colouring, shares = _colours(whole)
    nodes = _category_nodes(study, whole, columns, _field_places(whole), shares, selected)
    links, linked = _link_lines(study, whole, nodes)
    caption = sentences(
        dated(study),
        categories_left_out(study, len(nodes), int(wanted.sum())),
        links_left_out(len(links), linked),
        gaps_left_out(len(drawn), len(listed), len(among) - len(listed)),
        unread_papers(study),
    )
    lines = (*links, *(_gap_line(study, pair, nodes) for pair in drawn))
    return Map(title, caption, tuple(nodes.values()), lines, colouring, min(len(study.categories), MOST_CATEGORIES))


def map_of_root_causes(
    study: Study,
    whole: Study | None = None,
    *,
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
    cause: str | None = None,
) -> Map:
    """Each category joined to its root causes."""
    whole, title, field = whole or study, "Categories around their root causes", study.corpus.field
    wanted = _wanted(study, only)
    if not field.root_causes or not wanted.any():
        return Map(title, _NO_CATEGORIES if field.root_causes else "This field has no root causes.")
    places, weights = _root_cause_places(whole), _weights(field)
    colouring, shares = _by_root_cause(field)
    nodes = _category_nodes(study, whole, _capped(study, wanted, selected), places, shares, selected)
    hubs = [_hub(study, number, places[len(weights) + number], cause) for number in range(len(field.root_causes))]
    lines = tuple(
        Line("addresses", node, hub, weight / weights.max(), f"{node.label} and {hub.label}", f"Weight {weight:g}")
        for column, node in nodes.items()
        for hub, weight in zip(hubs, weights[column].tolist(), strict=True)
        if weight
    )
    alone = sum(not weights[column].any() for column in nodes)
    caption = sentences(
        dated(study),
        "A line joins each category to the root causes that it addresses.",
        f"Not scored by root cause, for want of one: {counted(alone, 'category', 'categories')}." if alone else None,
        categories_left_out(study, len(nodes), int(wanted.sum())),
    )
    return Map(title, caption, (*hubs, *nodes.values()), lines, colouring, min(len(places), MOST_CATEGORIES))


def _sizes(study: Study) -> Integers:
    return study.counts.shared.diagonal()


def _wanted(study: Study, only: Collection[str] | None) -> Flags:
    return (_sizes(study) > 0) & np.array([only is None or each.id in only for each in study.categories], np.bool_)


def _capped(study: Study, wanted: Flags, needed: Collection[str]) -> list[int]:
    """The largest of the wanted categories, and any that is needed."""
    by_size: list[int] = [column for column in np.argsort(-_sizes(study), kind="stable").tolist() if wanted[column]]
    return [
        column
        for place, column in enumerate(by_size)
        if place < MOST_CATEGORIES or study.categories[column].id in needed
    ]


def _gaps_to_draw(listed: list[Pair], selected: Collection[str]) -> list[Pair]:
    own = [pair for pair in listed[MOST_GAPS:] if pair.a in selected or pair.b in selected]
    return [*listed[:MOST_GAPS], *own[:MOST_GAPS]]


def _category_nodes(
    study: Study, whole: Study, columns: list[int], places: Floats, shares: list[Shares], selected: Collection[str]
) -> _Nodes:
    sizes, full, spots = _sizes(study).tolist(), _sizes(whole).tolist(), places.tolist()
    unread, largest = _without_complete_list(study).tolist(), max(full)
    nodes = {}
    for column in columns:
        category, papers = study.categories[column], sizes[column]
        facts = category_facts(study.corpus.field, category, papers, unread[column])
        x, y = spots[column]
        scaled = papers / largest, full[column] / largest
        naming = category.id, category.label, category.title
        nodes[column] = Node(
            "category", *naming, facts, x, y, papers, *scaled, shares[column], selected=category.id in selected
        )
    return nodes


def _hub(study: Study, number: int, place: Floats, chosen: str | None) -> Node:
    cause = study.corpus.field.root_causes[number]
    ids = [each.id for each in study.categories if each.root_causes.get(cause.id)]
    papers = len(study.members(*ids))
    facts = f"{counted(len(ids), 'category', 'categories')} · {counted(papers, 'paper')}"
    x, y = place.tolist()
    shares = ((number if number < MOST_GROUPS else NO_GROUP, 1.0),)
    return Node(
        "root-cause", cause.id, cause.title, cause.title, facts, x, y, papers, 1, 1, shares, selected=cause.id == chosen
    )


def _gap_line(study: Study, pair: Pair, nodes: _Nodes) -> Line:
    a, b = (nodes[study.columns[each]] for each in (pair.a, pair.b))
    kind = "citations" if pair.status == "linked" else pair.status
    return Line(kind, a, b, pair.affinity, pair_name(study, pair), pair_facts(pair), pair.thin)


def _link_lines(study: Study, whole: Study, nodes: _Nodes) -> tuple[list[Line], int]:
    """The links to draw, and how many there are between these nodes."""
    columns = list(nodes)
    block, shown = np.ix_(columns, columns), list(nodes.values())
    counts, strength = _citations(study)[block], _link_strength(study)[block]
    chosen = _strongest(strength, counts)
    for row in [row for row, node in enumerate(shown) if node.selected][:3]:
        own = np.argsort(-strength[row], kind="stable")[:_LINKS_OF_SELECTED]
        chosen[row, own] = chosen[own, row] = True
    one_way, most = study.counts.citations.one_way[block], max(int(_citations(whole).max()), 4)
    lines = []
    for row, column in np.argwhere(np.triu(chosen & (counts > 0), 1)).tolist():
        i, j = (row, column) if shown[row].id < shown[column].id else (column, row)
        a, b, count = shown[i], shown[j], int(counts[i, j])
        facts = f"{counted(count, 'citation')} · {one_way[i, j]:,} by the first, {one_way[j, i]:,} by the second"
        lines.append(Line("citations", a, b, count / most, f"{a.label} and {b.label}", facts))
    return lines, int(np.count_nonzero(counts)) // 2


def _strongest(strength: Floats, counts: Integers) -> Flags:
    """Every link if there are few. Else each category's strongest, and those with the most citations."""
    if np.count_nonzero(strength) <= 2 * _FEW_LINKS:
        return strength > 0
    heavy: Flags = counts > np.sort(counts, axis=None)[-2 * _HEAVIEST_LINKS - 1]
    return nearest(strength, _LINKS_EACH) | (heavy & (strength > 0))


@per_corpus
def _citations(study: Study) -> Integers:
    both = study.counts.citations.both
    return both - np.diag(both.diagonal())


@per_corpus
def _link_strength(study: Study) -> Floats:
    """Citations over the geometric mean of both sides' totals, so that a large category does not win every time."""
    counts = _citations(study)
    totals = np.maximum(counts.sum(axis=1), 1)
    strength: Floats = counts / np.sqrt(np.outer(totals, totals))
    return strength


@per_corpus
def _without_complete_list(study: Study) -> Integers:
    counts: Integers = study.membership.T @ (study.timeline.covered < 0).astype(np.int64)
    return counts


@per_corpus
def _closeness(study: Study) -> Floats:
    """Half affinity and half citations, each as a share of its highest."""
    alike, linked = np.maximum(affinities(as_stored(study)), 0), _link_strength(study)
    np.fill_diagonal(alike, 0)
    closeness: Floats = (alike / (alike.max() or 1) + linked / (linked.max() or 1)) / 2
    return closeness


@per_corpus
def _field_places(study: Study) -> Floats:
    drawn, sizes = np.where(_strongest(_link_strength(study), _citations(study)), 0.6, 0), _sizes(study)
    named = np.argsort(-sizes, kind="stable")[:LANDMARKS].tolist()
    for pair in find_gaps(as_stored(study))[:MOST_GAPS]:
        i, j = study.columns[pair.a], study.columns[pair.b]
        drawn[i, j] = drawn[j, i] = 0.25 if pair.thin else 1.6
        named += [] if pair.thin or len(named) >= 4 * LANDMARKS else [i, j]
    rooms = (16 + 40 * np.sqrt(sizes / sizes.max())) * (1 + 1j)
    rooms[named] += 62 + 30j
    return lay_out(_closeness(study), drawn, rooms)


@per_corpus
def _root_cause_places(study: Study) -> Floats:
    """The categories' places, and then the root causes'."""
    weights = _weights(study.corpus.field)
    categories = len(weights)
    joined = np.zeros((sum(weights.shape),) * 2)
    joined[:categories, categories:] = weights / (weights.max() or 1)
    joined += joined.T
    closeness, alone = joined.copy(), np.flatnonzero(~weights.any(axis=1))
    closeness[np.ix_(alone, alone)] = 1
    return lay_out(4 * closeness, np.where(joined > 0, 6.0, 0))


def _weights(field: Field) -> Floats:
    return root_cause_weights(field, type(field.scoring)())


@per_corpus
def _colours(study: Study) -> tuple[Colouring, list[Shares]]:
    if _weights(study.corpus.field).any():
        return _by_root_cause(study.corpus.field)
    sizes = _sizes(study)
    groups = grouped(_closeness(study), min(MOST_GROUPS, max(1, len(sizes) // 4)))
    largest = [int(np.argmax(np.where(groups == group, sizes, -1))) for group in range(groups.max() + 1)]
    names = tuple(f"Near {study.categories[column].label}" for column in largest)
    return Colouring(names if len(names) > 1 else ()), [((group, 1.0),) for group in groups.tolist()]


def _by_root_cause(field: Field) -> tuple[Colouring, list[Shares]]:
    names = tuple(cause.title for cause in field.root_causes)
    shares = [
        shares_of((number if number < MOST_GROUPS else NO_GROUP, weight) for number, weight in enumerate(row))
        for row in _weights(field).tolist()
    ]
    otherwise = "No root cause" if len(names) <= MOST_GROUPS else "Another root cause, or none"
    return Colouring(names[:MOST_GROUPS], otherwise), shares
