"""The map of papers and their citations."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...corpus.text import counted, listed, sentences
from ...kg.layout import lay_out
from ..arrays import Floats, Integers
from ..study import Study
from ..wording.maps import dated
from .drawing import MOST_GROUPS, NO_GROUP, Colouring, Line, Map, Node, shares_of
from .papers import times_cited
from .places import arranged

MOST_PAPERS = 80
_STATUS = {"complete": "reference list read", "partial": "reference list cut short", "missing": "no reference list"}


@dataclass(frozen=True, eq=False)
class _Sheet:
    """The papers that have a place, as positions in the whole corpus, out of ``total`` that were asked for."""

    papers: Integers
    places: Floats
    total: int
    bridging: bool
    searched: bool


def map_of_papers(
    study: Study,
    whole: Study | None = None,
    *,
    categories: Sequence[str] = (),
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
) -> Map:
    """The papers of some categories, or of the whole corpus, sized by how often the corpus cites them."""
    whole = whole or study
    opened = tuple(dict.fromkeys(study.corpus.category(name).id for name in categories))
    title = f"Papers of {listed([study.corpus.category(each).label for each in opened])}" if opened else "Papers"
    sheet = _sheet_for(whole, opened, {*selected}, only)
    colouring, groups = _colours(whole, sheet, opened)
    nodes = _nodes(study, whole, sheet, groups, selected, only)
    if not nodes:
        return Map(title, sentences(dated(study), "There is no paper to show."))
    lines = tuple(
        Line("cites", node, nodes[cited], 0)
        for position, node in nodes.items()
        for cited in study.citations.cited_by(position).tolist()
        if cited in nodes
    )
    unread = sum(node.references != "complete" for node in nodes.values())
    caption = sentences(
        dated(study),
        f"{counted(len(nodes), 'paper')} and the {counted(len(lines), 'citation')} among them.",
        _left_out(sheet),
        f"{unread:,} of them may cite more than is drawn, for want of a complete reference list." if unread else None,
    )
    return Map(title, caption, tuple(nodes.values()), lines, colouring, len(sheet.papers))


def _sheet_for(study: Study, opened: tuple[str, ...], selected: set[str], only: Collection[str] | None) -> _Sheet:
    """The usual sheet of these categories, unless its cap would hide the papers that were asked for."""
    pool = study.members(*opened) if opened else np.arange(len(study.corpus.papers))
    usual = study.cached(("paper sheet", opened), lambda: _sheet(study, opened, pool, pool[:0]))
    if len(usual.papers) == len(pool):
        return usual
    if only is not None:
        pool = np.intersect1d(pool, _positions(study, only))
    needed = np.intersect1d(pool, _positions(study, selected))
    return usual if only is None and np.isin(needed, usual.papers).all() else _sheet(study, opened, pool, needed)


def _positions(study: Study, ids: Collection[str]) -> Integers:
    known = study.corpus.positions
    return np.array([known[each] for each in ids if each in known], dtype=np.int64)


def _sheet(study: Study, opened: tuple[str, ...], pool: Integers, needed: Integers) -> _Sheet:
    papers = np.sort(_chosen(study, opened, pool, needed) if len(pool) > MOST_PAPERS else pool)
    cites = np.zeros((len(papers), len(papers)))
    for row, position in enumerate(papers.tolist()):
        cites[row] = np.isin(papers, study.citations.cited_by(position))
    joined = np.maximum(cites, cites.T)
    totals = np.maximum(joined.sum(axis=1), 1)
    members = study.membership[papers].toarray()
    shared = members @ members.T / np.maximum(np.sqrt(np.outer(members.sum(1), members.sum(1))), 1)
    closeness = 0.6 * shared + 0.4 * joined / np.outer(totals, totals) ** 0.25
    afresh, ids = partial(lay_out, closeness, 0.3 * joined), [study.corpus.papers[each].id for each in papers]
    places = (
        arranged(study, "papers", ids, closeness, afresh)
        if len(pool) == len(study.corpus.papers) and not len(needed)
        else afresh()
    )
    return _Sheet(papers, places, len(pool), len(opened) > 1, len(needed) > 0)


def _chosen(study: Study, opened: tuple[str, ...], pool: Integers, needed: Integers) -> Integers:
    """The most cited, from each category in turn, after those that are needed and those that join the categories."""
    cited = times_cited(study)
    turns = np.full(len(cited), len(cited))
    for side in [np.intersect1d(study.members(each), pool) for each in opened] or [pool]:
        ordered = side[np.argsort(-cited[side], kind="stable")]
        turns[ordered] = np.minimum(turns[ordered], np.arange(len(side)))
    ends = _citations_across(study, opened, pool)
    bridges = ends[np.argsort(turns[ends].sum(axis=1), kind="stable")[: MOST_PAPERS // 4]]
    queue = (
        *bridges.ravel().tolist(),
        *needed[np.argsort(turns[needed], kind="stable")].tolist(),
        *pool[np.argsort(turns[pool], kind="stable")][:MOST_PAPERS].tolist(),
    )
    return np.array(list(dict.fromkeys(queue))[:MOST_PAPERS], dtype=np.int64)


def _citations_across(study: Study, opened: tuple[str, ...], pool: Integers) -> Integers:
    """The two ends of each citation from one of these categories to another. To hide them all would draw a gap."""
    if len(opened) < 2:
        return np.empty((0, 2), dtype=np.int64)
    ends = np.column_stack([study.citations.citing, study.citations.cited]).astype(np.int64)
    ends = ends[np.isin(ends, pool).all(axis=1)]
    sides = study.membership[:, [study.columns[each] for each in opened]]
    citing, cited = sides[ends[:, 0]], sides[ends[:, 1]]
    across: Integers = ends[citing.sum(axis=1) * cited.sum(axis=1) > citing.multiply(cited).sum(axis=1)]
    return across


def _colours(study: Study, sheet: _Sheet, opened: tuple[str, ...]) -> tuple[Colouring, dict[str, int]]:
    """By the opened categories where there are several, else by those that are most common on the sheet."""
    common = Counter(name for position in sheet.papers for name in study.corpus.papers[position].categories)
    others = sorted(common.keys() - {*opened}, key=lambda name: (-common[name], name))
    ids = (opened if len(opened) > 1 else others or opened)[:MOST_GROUPS]
    also = "Also " if len(opened) == 1 and others else ""
    names = tuple(also + study.categories[study.columns[each]].label for each in ids)
    return Colouring(names, "In none of these" if names else ""), {each: number for number, each in enumerate(ids)}


def _nodes(
    study: Study,
    whole: Study,
    sheet: _Sheet,
    groups: dict[str, int],
    selected: Collection[str],
    only: Collection[str] | None,
) -> dict[int, Node]:
    """By position in ``study``."""
    full = times_cited(whole)[sheet.papers]
    most, nodes = max(int(full.max(initial=0)), 4), {}
    for place, (x, y), ever in zip(sheet.papers.tolist(), sheet.places.tolist(), full.tolist(), strict=True):
        paper = whole.corpus.papers[place]
        position = study.corpus.positions.get(paper.id)
        if position is None or (only is not None and paper.id not in only):
            continue
        cited, status = int(times_cited(study)[position]), study.corpus.reference_status(paper.id)
        labels = ", ".join(study.categories[study.columns[each]].label for each in paper.categories[:4])
        parts = (paper.first_date, labels, f"cited by {cited:,} here", _STATUS[status])
        shares = shares_of((groups[each], 1) for each in paper.categories if each in groups)
        naming = (
            paper.id,
            whole.corpus.label_of(paper),
            paper.title or paper.id,
            " · ".join(part for part in parts if part),
        )
        sizes = cited / most, ever / most
        nodes[position] = Node(
            "paper", *naming, x, y, cited, *sizes, shares if groups else ((NO_GROUP, 1),), status, paper.id in selected
        )
    return nodes


def _left_out(sheet: _Sheet) -> str | None:
    if len(sheet.papers) == sheet.total:
        return None
    first = ["some that join the categories"] * sheet.bridging + ["those asked for"] * sheet.searched
    which = ", then ".join([*first, "the most cited"])
    return f"Of {sheet.total:,} papers the map has room for {len(sheet.papers):,}: {which}."
