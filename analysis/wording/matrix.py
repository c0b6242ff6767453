"""An evidence matrix in words, and as the rows of its JSON and its sheet."""

from collections.abc import Iterable
from typing import Any

from ...corpus.edits.facets_names import find_facet
from ...corpus.text import counted, listed
from ..categories.facets import Axis
from ..study import Study
from ..views.matrix import ENOUGH, UNCODED, EvidenceMatrix, MatrixCell
from .labels import amount, probability

CELL_GRADES = {
    "firm": "at most half the expected papers, and significant after allowing for the cells tested",
    "suggestive": f"at most half of {ENOUGH} or more expected, but chance could explain it",
    "thin": "too few are expected to tell",
}


def matrix_title(matrix: EvidenceMatrix) -> str:
    return f"{matrix.rows.facet.title} by {matrix.columns.facet.title}"


def matrix_summary(matrix: EvidenceMatrix) -> str:
    """How full the matrix is, and whether any cell stands out."""
    if not matrix.coded or not matrix.cells:
        titles = f"{matrix.rows.facet.title} and {matrix.columns.facet.title}"
        return f"No paper{' that passes the filters' * bool(matrix.only)} is coded for both {titles}."
    filled, cells = sum(bool(cell.papers) for cell in matrix.cells), len(matrix.cells)
    start = f"{counted(matrix.coded, 'paper fills', 'papers fill')} {filled:,} of {counted(cells, 'cell')}"
    if matrix.is_by_definition:
        return f"{start}. The categories decide both sides, so an empty cell is no gap."
    start += f", where chance alone would fill about {cells - matrix.empty_by_chance:,.0f}."
    grades = [cell.grade for cell in matrix.sparse]
    firm, suggestive = grades.count("firm"), grades.count("suggestive")
    could = f"{counted(suggestive, 'cell')} could be sparse by chance"
    if firm:
        found = f"{counted(firm, 'cell holds', 'cells hold')} significantly fewer papers than expected"
        return f"{start} {found}{f', and another {could}' if suggestive else ''}."
    if suggestive:
        return f"{start} No shortfall is significant: the {could.removeprefix('1 ')}."
    if grades:
        return f"{start} Too few papers are expected in any empty cell to tell: take them as leads, not findings."
    return f"{start} No cell holds half its expected papers or fewer."


def matrix_notes(matrix: EvidenceMatrix) -> tuple[str, ...]:
    """What the counts leave out, and where the codes come from."""
    notes = [f"Only {title}: {listed(labels)}." for title, labels in matrix.only.items()]
    for side in (matrix.rows, matrix.columns):
        title = side.facet.title
        if side.uncoded:
            notes.append(
                f"{counted(len(side.uncoded), 'paper is', 'papers are')} uncoded for {title}, and counted apart."
            )
        if side.facet.left_out:
            notes.append(
                f"{title} has its {len(side.facet.values):,} commonest values; {side.facet.left_out:,} are left out."
            )
        elif side.none:
            notes.append(f"No value of {title} applies to {counted(side.none, 'paper')}.")
        if side.facet.by_category and side.facet.id != "category":
            notes.append(f"A paper's value of {title} is that of its categories.")
        sizes = side.facet.sizes
        if unused := [each.label for each, size in zip(side.facet.values, sizes, strict=True) if not size]:
            notes.append(f"No paper at all has the {title} {listed(unused)}.")
    facets = dict.fromkeys(filter(None, (matrix.rows.facet, matrix.columns.facet, matrix.colour)))
    if labelled := list(dict.fromkeys(each.title for each in facets if each.model_labelled)):
        notes.append(f"{listed(labelled)} {'is' if len(labelled) == 1 else 'are'} model-labelled.")
    if sum(len(cell.papers) for cell in matrix.cells) > len({id for cell in matrix.cells for id in cell.papers}):
        notes.append("A paper with several values counts in several cells.")
    return tuple(notes)


def matrix_method(matrix: EvidenceMatrix) -> str:
    tested = sum(cell.q_value is not None for cell in matrix.cells)
    return (
        "Expected is the row's papers times the column's, over the papers coded for both. Of the cells shown, "
        f"{tested:,} {'is' if tested == 1 else 'are'} large enough for Fisher's exact test, whose q allows for their "
        "number. A cell may also be empty because its two values make no sense together."
    )


def cell_name(cell: MatrixCell) -> str:
    return f"{cell.row.label} with {cell.column.label}"


def grade_meanings(cells: Iterable[MatrixCell]) -> str:
    used = {cell.grade for cell in cells}
    return " ".join(f"{grade.capitalize()}: {text}." for grade, text in CELL_GRADES.items() if grade in used)


def colour_of(study: Study, matrix: EvidenceMatrix, paper_id: str) -> str:
    """A paper's values of the third facet."""
    if not (axis := matrix.colour):
        return ""
    return ", ".join(axis.values[code].label for code in axis.codes[study.corpus.positions[paper_id]] or ())


def cell_facts(cell: MatrixCell) -> str:
    """A few words, for a tooltip."""
    return cell_figures(cell) + (f" ({cell.grade})" if cell.grade else "")


def cell_figures(cell: MatrixCell) -> str:
    papers = counted(len(cell.papers), "paper") if cell.papers else "No paper"
    if UNCODED in (cell.row, cell.column):
        return f"{papers}, counted apart"
    return f"{papers}; {amount(cell.expected)} expected"


def cell_sentence(matrix: EvidenceMatrix, cell: MatrixCell) -> str:
    """One sentence on a cell, with its scope, fit to paste into a paper."""
    found = len(cell.papers)
    if UNCODED in (cell.row, cell.column):
        lacking = [
            side.facet.title for side, end in ((matrix.rows, cell.row), (matrix.columns, cell.column)) if end == UNCODED
        ]
        return f"{counted(found, 'paper is', 'papers are')} not yet coded for {' or '.join(lacking)}, and in no cell."
    row, column = matrix.rows.sizes[cell.row.id], matrix.columns.sizes[cell.column.id]
    has = "none has" if not found else "1 has" if found == 1 else f"{found:,} have"
    sentence = (
        f"Among {'these ' * (matrix.coded > 1)}{counted(matrix.coded, 'paper')}, {has} both {cell.row.label} "
        f"({counted(row, 'paper')}) and {cell.column.label} ({column:,})"
    )
    if not matrix.is_by_definition:
        sentence += f", where {amount(cell.expected).replace('<', 'under ')} would be expected"
    if cell.grade == "firm":
        sentence += f": fewer than chance predicts ({probability('q', cell.q_value or 0)})"
    elif cell.grade:
        sentence += ": chance could explain the shortfall" if cell.grade == "suggestive" else ": too few to tell"
    ends = ((cell.row.id, UNCODED.id), (UNCODED.id, cell.column.id), (UNCODED.id, UNCODED.id))
    if uncoded := sum(len(apart.papers) for each in ends if (apart := matrix.cell(*each))):
        sentence += f"; {counted(uncoded, 'uncoded paper')} may yet belong here"
    return sentence + "."


def cell_record(cell: MatrixCell) -> dict[str, Any]:
    names = {"row": cell.row.name, "column": cell.column.name, "row_id": cell.row.id, "column_id": cell.column.id}
    return names | {key: getattr(cell, key) for key in ("papers", "expected", "p_value", "q_value", "grade")}


def matrix_record(matrix: EvidenceMatrix) -> dict[str, Any]:
    """``litgap matrix --json``."""
    sides = {
        name: {
            "facet": side.facet.id,
            "title": side.facet.title,
            "values": [
                {"value": each.name, "group": each.group, "papers": side.sizes[each.id]} for each in side.values
            ],
            "uncoded": side.uncoded,
        }
        for name, side in (("rows", matrix.rows), ("columns", matrix.columns))
    }
    return {
        "summary": matrix_summary(matrix),
        "notes": matrix_notes(matrix),
        "papers": matrix.papers,
        "coded": matrix.coded,
        **sides,
        "cells": list(map(cell_record, matrix.cells)),
        "sparse": [cell_record(cell) | {"sentence": cell_sentence(matrix, cell)} for cell in matrix.sparse],
    }


def facet_record(study: Study, axis: Axis) -> dict[str, Any]:
    """``litgap facet --json``."""
    own = find_facet(study.corpus.field, axis.id)
    queries = {each.name: each.query for each in own.values} if own else {}
    return {
        "id": axis.id,
        "title": axis.title,
        "description": own and own.description,
        "coded": len(axis.codes) - axis.uncoded,
        "uncoded": axis.uncoded,
        "model_labelled": axis.model_labelled,
        "values": [
            {"value": each.name, "papers": size, "group": each.group, "query": queries.get(each.name)}
            for each, size in zip(axis.values, axis.sizes, strict=True)
        ],
    }
