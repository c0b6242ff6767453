"""An evidence gap map: the papers of a corpus by two facets, and the cells that hold fewer than they should."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isnan
from typing import Literal

import numpy as np

from ...corpus.errors import BadValueError, Remedy
from ..categories.facets import Axis, Value, axis_of, facet_titles
from ..stats.significance import LEVEL
from ..study import Study
from .matrix_significance import independence

CellGrade = Literal["firm", "suggestive", "thin"]
UNCODED = Value("(uncoded)", "(uncoded)", "Uncoded")
MOST_CELLS = 100_000
SPARSE, ENOUGH = 0.5, 3  # the most of its expected papers that a sparse cell has, and the fewest that tell anything


@dataclass(frozen=True, slots=True)
class MatrixCell:
    """``grade`` is None unless the cell is empty or sparse. p and q are None where the cell is too small to test."""

    row: Value
    column: Value
    papers: tuple[str, ...]
    expected: float = 0
    p_value: float | None = None
    q_value: float | None = None
    grade: CellGrade | None = None


@dataclass(frozen=True)
class Side:
    """The rows or the columns. ``sizes`` count the papers that are coded on both sides."""

    facet: Axis
    values: tuple[Value, ...]
    sizes: Mapping[str, int]
    uncoded: tuple[str, ...]  # the papers that are not coded for this facet
    none: int  # papers coded as having no value


@dataclass(frozen=True)
class EvidenceMatrix:
    rows: Side
    columns: Side
    cells: tuple[MatrixCell, ...]  # every cell, row by row
    apart: tuple[MatrixCell, ...]  # the papers that lack a coding, by the value that they do have
    papers: int  # that pass the filters
    coded: int  # of those, coded on both sides
    empty_by_chance: float  # the cells that would be empty if the two facets had nothing to do with each other
    only: Mapping[str, tuple[str, ...]]  # the filters: values' labels, by the title of their facet
    colour: Axis | None = None

    @property
    def is_by_definition(self) -> bool:
        """Whether the categories decide both sides, so that an empty cell says nothing about the papers."""
        return self.rows.facet.by_category and self.columns.facet.by_category

    @cached_property
    def sparse(self) -> tuple[MatrixCell, ...]:
        """The empty and sparse cells, by how many papers their row and column predict."""
        return tuple(sorted((cell for cell in self.cells if cell.grade), key=lambda cell: -cell.expected))

    @cached_property
    def _by_ids(self) -> Mapping[tuple[str, str], MatrixCell]:
        return {(cell.row.id, cell.column.id): cell for cell in (*self.cells, *self.apart)}

    def cell(self, row: str, column: str) -> MatrixCell | None:
        """The cell of the values with these ids."""
        return self._by_ids.get((row, column))


def default_axes(study: Study) -> tuple[str, str] | None:
    """The two facets that are likeliest to be wanted, or None if the corpus has not two."""
    titles = facet_titles(study)
    own = [axis_of(study, facet.id) for facet in study.corpus.field.facets]
    ids = [axis.id for axis in sorted(own, key=lambda axis: -len(axis.values)) if any(axis.codes)]
    ids += [id for id in ("category", "year", "keyword") if id in titles and id not in ids]
    if len(ids) < 2:
        return None
    return (ids[1], ids[0]) if ids[0] == "year" or ids[1] == "category" else (ids[0], ids[1])


def evidence_matrix(
    study: Study,
    rows: str,
    columns: str,
    *,
    colour: str | None = None,
    only: Mapping[str, Iterable[str]] | None = None,
    grouped: bool = False,
) -> EvidenceMatrix:
    """The papers by two facets, named by id or name.

    ``only`` keeps the papers that have, for each facet in it, one of the values given. Where that facet is a side,
    it hides the other values instead, and changes no count. ``grouped`` counts each group of values as one.
    """
    first, second = axis_of(study, rows), axis_of(study, columns)
    if first is second:
        raise BadValueError("", f"Both sides are {first.title}", "Choose two different facets.")
    filters: dict[Axis, set[int]] = defaultdict(set)
    for name, values in (only or {}).items():
        axis = axis_of(study, name)
        filters[axis].update(map(axis.position, [values] if isinstance(values, str) else values))
    filters = {axis: codes for axis, codes in filters.items() if codes}
    others = [(axis.codes, codes) for axis, codes in filters.items() if axis not in (first, second)]
    chosen = [at for at in range(len(first.codes)) if all(codes.intersection(of[at] or ()) for of, codes in others)]
    coded = [at for at in chosen if first.codes[at] is not None and second.codes[at] is not None]
    down, across = (_side(study, axis, filters.get(axis), grouped, chosen, coded) for axis in (first, second))
    if len(down.sizes) * len(across.sizes) > MOST_CELLS:
        message = f"{first.title} by {second.title} has more than the limit of {MOST_CELLS:,} cells"
        raise BadValueError("", message, Remedy("Merge values, or group them and count by group.", "facet"))
    papers = _papers_by_cell(study, down.facet, across.facet, chosen)
    cells, empty_by_chance = _cells(down, across, papers, len(coded))
    margins = (*product(down.values, [UNCODED]), *product([UNCODED], (*across.values, UNCODED)))
    apart = tuple(MatrixCell(*ends, tuple(ids)) for ends in margins if (ids := papers.get((ends[0].id, ends[1].id))))
    labels = {axis.title: tuple(axis.values[code].label for code in sorted(codes)) for axis, codes in filters.items()}
    third = axis_of(study, colour) if colour else None
    third = third.by_group() if third and grouped else third
    return EvidenceMatrix(down, across, cells, apart, len(chosen), len(coded), empty_by_chance, labels, third)


def _side(
    study: Study, axis: Axis, shown: Collection[int] | None, grouped: bool, chosen: Sequence[int], coded: Sequence[int]
) -> Side:
    values = [axis.values[code] for code in sorted(shown)] if shown else axis.values
    if grouped:
        heads = {value.group or value.id for value in values}
        axis = axis.by_group()
        values = [value for value in axis.values if value.id in heads]
    sizes = dict.fromkeys((value.id for value in axis.values), 0)
    for code in (code for at in coded for code in axis.codes[at] or ()):
        sizes[axis.values[code].id] += 1
    uncoded = tuple(study.corpus.papers[at].id for at in chosen if axis.codes[at] is None)
    return Side(axis, tuple(values), sizes, uncoded, sum(not axis.codes[at] for at in coded))


def _papers_by_cell(study: Study, rows: Axis, columns: Axis, chosen: Iterable[int]) -> dict[tuple[str, str], list[str]]:
    def ids(axis: Axis, at: int) -> list[str]:
        return [UNCODED.id] if (codes := axis.codes[at]) is None else [axis.values[code].id for code in codes]

    papers: dict[tuple[str, str], list[str]] = {}
    for at in chosen:
        for key in product(ids(rows, at), ids(columns, at)):
            papers.setdefault(key, []).append(study.corpus.papers[at].id)
    return papers


def _cells(
    rows: Side, columns: Side, papers: Mapping[tuple[str, str], list[str]], coded: int
) -> tuple[tuple[MatrixCell, ...], float]:
    """Hidden values are tested too: a filter must not make a cell significant by lessening the correction."""
    ends = list(product(rows.facet.values, columns.facet.values))
    ids = [tuple(papers.get((row.id, column.id), ())) for row, column in ends]
    down, across = (np.array(list(side.sizes.values()), dtype=np.int64) for side in (rows, columns))
    found = np.array(list(map(len, ids)), dtype=np.int64).reshape(len(down), len(across))
    test = independence(found, down, across, coded)
    figures = np.column_stack([each.ravel() for each in (test.expected, test.empty, test.p_value, test.q_value)])
    shown_rows, shown_columns = set(rows.values), set(columns.values)
    graded = not (rows.facet.by_category and columns.facet.by_category)
    cells, empty_by_chance = [], 0.0
    for (row, column), held, (expected, empty, p, q) in zip(ends, ids, figures.tolist(), strict=True):
        if row in shown_rows and column in shown_columns:
            p_value, q_value = (None, None) if isnan(p) or not graded else (p, q)
            grade = _grade(held, expected, q) if graded else None
            cells.append(MatrixCell(row, column, held, expected, p_value, q_value, grade))
            empty_by_chance += empty
    return tuple(cells), empty_by_chance


def _grade(papers: Sequence[str], expected: float, q_value: float) -> CellGrade | None:
    if not expected or len(papers) > SPARSE * expected:
        return None
    return "firm" if q_value < LEVEL else "suggestive" if expected >= ENOUGH else "thin"


def colour_shares(study: Study, matrix: EvidenceMatrix, cell: MatrixCell) -> dict[Value | None, float]:
    """A cell's papers by the third facet. A paper's weight is split among its values; None is for having none."""
    shares: dict[Value | None, float] = defaultdict(float)
    if axis := matrix.colour:
        for id in cell.papers:
            codes = axis.codes[study.corpus.positions[id]]
            values = [UNCODED] if codes is None else [axis.values[code] for code in codes]
            for value in values:
                shares[value] += 1 / len(values)
            if not values:
                shares[None] += 1
    return dict(shares)
