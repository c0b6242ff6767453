"""The maps of categories: joined by citations and findings, and around their root causes."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypeAlias

import numpy as np

from ...corpus.corpus import EDITIONS
from ...corpus.field import Field
from ...corpus.storage.store import open_corpus
from ...corpus.text import counted, sentences
from ...kg.layout import lay_out, nearest
from ..affinity.root_causes import root_cause_weights
from ..affinity.scores import affinities
from ..arrays import Flags, Floats, Integers
from ..gaps.camps import Camp
from ..gaps.findings import Grade, PairFinding, find_findings
from ..study import Study, per_corpus
from ..wording.maps import (
    categories_left_out,
    category_facts,
    dated,
    findings_left_out,
    links_left_out,
    pair_facts,
    pair_name,
    unread_papers,
)
from .drawing import LANDMARKS, MOST_GROUPS, NO_GROUP, Colouring, Line, Map, Node, Shares, as_stored, shares_of
from .paper_map import MOST_PAPERS
from .places import Arrangement, arranged

MOST_CATEGORIES = 200
MOST_GAPS = 30
_DRAWN: tuple[Grade, ...] = ("firm", "suggestive", "thin")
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
    thin: bool | None = None,
) -> Map:
    """Categories in their camps, with their citations and the pairs that fall short.

    Places, sizes and camps are set by ``whole``, the study with no date. Pairs too ``thin`` to tell are drawn only
    where ``Findings.leads_in_view``, unless it says otherwise.
    """
    whole, title = whole or study, "Field map"
    wanted = _wanted(study, only)
    if not wanted.any():
        return Map(title, _NO_CATEGORIES)
    found = find_findings(study)
    among = [each for each in found.graded(*_DRAWN) if wanted[study.columns[each.a]] & wanted[study.columns[each.b]]]
    listed = [each for each in among if each.grade != "thin" or (found.leads_in_view if thin is None else thin)]
    drawn = _findings_to_draw(listed, selected)
    columns = _capped(study, wanted, {*selected, *(name for each in drawn for name in (each.a, each.b))})
    colouring, shares = _colours(whole)
    nodes = _category_nodes(study, whole, columns, _field_places(whole), shares, selected)
    links, linked = _link_lines(study, whole, nodes)
    caption = sentences(
        dated(study),
        categories_left_out(study, len(nodes), int(wanted.sum())),
        links_left_out(len(links), linked),
        findings_left_out(len(drawn), len(listed), len(among) - len(listed)),
        unread_papers(study),
    )
    short = {(each.a, each.b) for each in drawn}
    solid = (line for line in links if (line.a.id, line.b.id) not in short)
    lines = (*solid, *(_finding_line(study, each, nodes) for each in drawn))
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


def _findings_to_draw(listed: list[PairFinding], selected: Collection[str]) -> list[PairFinding]:
    own = [each for each in listed[MOST_GAPS:] if each.a in selected or each.b in selected]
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


def _finding_line(study: Study, found: PairFinding, nodes: _Nodes) -> Line:
    a, b = (nodes[study.columns[each]] for each in (found.a, found.b))
    return Line(found.grade, a, b, found.affinity, pair_name(study, found.pair), pair_facts(found.pair, found.grade))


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
    ids, closeness = list(study.columns), _closeness(study)
    return arranged(study, "categories", ids, closeness, lambda: _laid_out(study), _bundled_arrangements(study))


def _bundled_arrangements(study: Study) -> Iterator[Arrangement]:
    """A working copy begins with the map of the edition that it was made from."""
    origin = study.corpus.origin
    for edition in EDITIONS if study.corpus.field.credit and not (origin and origin.is_bundled) else ():
        source = Study.of(open_corpus(edition=edition))
        yield Arrangement.of(len(source.corpus.papers), list(source.columns), _laid_out(source))


def _laid_out(study: Study) -> Floats:
    drawn, sizes = np.where(_strongest(_link_strength(study), _citations(study)), 0.6, 0), _sizes(study)
    named = np.argsort(-sizes, kind="stable")[:LANDMARKS].tolist()
    for each in find_findings(as_stored(study)).graded(*_DRAWN)[:MOST_GAPS]:
        i, j, is_faint = study.columns[each.a], study.columns[each.b], each.grade == "thin" and each.pair.thin
        drawn[i, j] = drawn[j, i] = 0.25 if is_faint else 1.6
        named += [] if is_faint or len(named) >= 4 * LANDMARKS else [i, j]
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


def _colours(study: Study) -> tuple[Colouring, list[Shares]]:
    if camps := find_findings(study).camps:
        return study.cached(_by_camp, lambda: _by_camp(study, camps[:MOST_GROUPS]))
    if _weights(study.corpus.field).any():
        return _by_root_cause(study.corpus.field)
    return Colouring(), [((0, 1.0),)] * len(study.categories)


def _by_camp(study: Study, camps: tuple[Camp, ...]) -> tuple[Colouring, list[Shares]]:
    """Each category by the camps of its papers."""
    groups = np.full(len(study.corpus.papers), NO_GROUP)
    for number, camp in enumerate(camps):
        groups[[study.corpus.positions[name] for name in camp.papers]] = number
    numbers = range(NO_GROUP, len(camps))
    counts = study.membership.T @ (groups[:, None] == np.array(numbers)).astype(np.int64)
    shares = [shares_of(zip(numbers, row, strict=True)) for row in counts.tolist()]
    return Colouring(tuple(f"Camp: {camp.name}" for camp in camps), "In no camp"), shares


def _by_root_cause(field: Field) -> tuple[Colouring, list[Shares]]:
    names = tuple(cause.title for cause in field.root_causes)
    shares = [
        shares_of((number if number < MOST_GROUPS else NO_GROUP, weight) for number, weight in enumerate(row))
        for row in _weights(field).tolist()
    ]
    otherwise = "No root cause" if len(names) <= MOST_GROUPS else "Another root cause, or none"
    return Colouring(names[:MOST_GROUPS], otherwise), shares
