"""What the heatmap holds: every two of some categories, with similar categories side by side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ...corpus.field import Category
from ...corpus.text import counted, sentences
from ..affinity.scores import affinities, affinity_kind, affinity_of
from ..gaps.findings import Grade, PairFinding, find_findings
from ..gaps.pair_table import pair_table
from ..gaps.pairs import Pair, pairs_where
from ..study import Study
from ..wording.maps import dated
from .drawing import as_stored
from .ordering import seriated

MOST_ROWS = 24


@dataclass(frozen=True)
class Cell:
    row: int
    column: int  # less than row: each pair is there once
    pair: Pair
    grade: Grade | None = None


@dataclass(frozen=True)
class Matrix:
    """``highest`` is the affinity that the strongest colour stands for."""

    caption: str
    categories: tuple[Category, ...] = ()
    sizes: tuple[int, ...] = ()
    unscored: frozenset[str] = frozenset()
    cells: tuple[Cell, ...] = ()
    highest: float = 1
    most_citations: int = 0


def matrix_of(
    study: Study, whole: Study | None = None, *, needed: Collection[str] = (), only: Collection[str] | None = None
) -> Matrix:
    """Where there are too many categories, those of the top findings, and any that is ``needed``."""
    sizes = dict(zip(study.columns, study.counts.shared.diagonal().tolist(), strict=True))
    wanted = [name for name, size in sizes.items() if size and (only is None or name in only)]
    if len(wanted) < 2:
        return Matrix("A heatmap needs two categories with papers.")
    found = find_findings(study)
    standing = found.graded("firm", "suggestive", "thin")
    chosen = wanted if len(wanted) <= MOST_ROWS else _of_top(standing, {name: sizes[name] for name in wanted}, needed)
    ids = _ordered(study, whole or study, chosen)
    rows = {name: row for row, name in enumerate(ids)}
    table, shown = pair_table(study), np.array([name in rows for name in study.columns])
    pairs = pairs_where(study, shown[table.a] & shown[table.b])
    grades = {(each.a, each.b): each.grade for each in found.pairs}
    cells = tuple(
        Cell(max(rows[pair.a], rows[pair.b]), min(rows[pair.a], rows[pair.b]), pair, grades.get((pair.a, pair.b)))
        for pair in pairs
    )
    categories = tuple(study.categories[study.columns[name]] for name in ids)
    by_root_cause = affinity_of(study).coded
    unscored = frozenset(each.id for each in categories if by_root_cause and not any(each.root_causes.values()))
    # Other affinities are mostly near 0, and a few near-synonyms would leave the rest without colour.
    high = np.quantile([pair.affinity for pair in pairs], 0.95)
    highest = 1 if by_root_cause else max(0.1, float(np.ceil(10 * high)) / 10)
    caption = _caption(
        study, len(ids), len(wanted), sum({each.a, each.b} <= rows.keys() for each in standing), len(standing)
    )
    most = max(pair.citations for pair in pairs)
    return Matrix(caption, categories, tuple(sizes[name] for name in ids), unscored, cells, highest, most)


def _of_top(found: Sequence[PairFinding], sizes: dict[str, int], needed: Collection[str]) -> list[str]:
    """Both sides of a finding or neither. Room that is left goes to the largest categories."""
    gaps = ((each.a, each.b) for each in found)
    largest = ((name,) for name in sorted(sizes, key=lambda name: -sizes[name]))
    chosen: set[str] = set()
    for names in chain(gaps, largest):
        if sizes.keys() >= {*names} and len(chosen | {*names}) <= MOST_ROWS:
            chosen.update(names)
        if len(chosen) == MOST_ROWS:
            break
    return [name for name in sizes if name in chosen or name in needed]


def _ordered(study: Study, whole: Study, ids: list[str]) -> list[str]:
    """By the field's own weights and the whole corpus, so that rows stay where they are while a slider moves."""
    kind = affinity_kind(study)
    affinity = whole.cached(("stored affinity", kind), lambda: affinities(as_stored(whole).rescored(affinity=kind)))
    basis = list(study.columns) if len(study.columns) <= 2 * MOST_ROWS else ids
    columns = [study.columns[name] for name in basis]
    return [basis[place] for place in seriated(affinity[np.ix_(columns, columns)]) if basis[place] in ids]


def _caption(study: Study, shown: int, wanted: int, outlined: int, found: int) -> str:
    total = len(study.categories)
    which = ": those of the top findings first, then the largest" if shown < wanted else ""
    some = counted(found, "similar pair") if outlined == found else f"{outlined:,} of {found:,} similar pairs"
    return sentences(
        dated(study),
        "Each cell is a pair of categories, and similar categories sit together. Brackets give their papers.",
        f"{shown:,} of {total:,} categories are shown{which}." if shown < total else None,
        f"Outlined: {some} with few citations or none." if found else "No pair is a finding.",
    )
