"""An evidence matrix as a file: a sheet or a chart."""

from pathlib import Path

from ..analysis.study import Study
from ..analysis.views.matrix import UNCODED, EvidenceMatrix
from ..analysis.wording.matrix import cell_record, matrix_method, matrix_notes, matrix_summary, matrix_title
from ..analysis.wording.outline import basis
from ..corpus.errors import BadValueError
from ..corpus.writers.cells import Cell, Table, csv_bytes, xlsx_bytes
from .exports import XLSX
from .saving import Output

MATRIX_FILES = {
    ".xlsx": ("Excel", XLSX),
    ".csv": ("CSV", "text/csv"),
    ".svg": ("SVG", "image/svg+xml"),
    ".png": ("PNG", "image/png"),
}


def matrix_tables(study: Study, matrix: EvidenceMatrix) -> dict[str, Table]:
    """The grid of counts; each cell with its papers, the sparse ones first; and what they rest on."""
    rows, columns = ([*side.values, *[UNCODED] * bool(side.uncoded)] for side in (matrix.rows, matrix.columns))
    grid: list[list[Cell]] = [
        [row.name, *(len(cell.papers) if (cell := matrix.cell(row.id, each.id)) else 0 for each in columns)]
        for row in rows
    ]
    figures = ("expected", "grade", "p_value", "q_value")
    ordered = (*matrix.sparse, *(cell for cell in matrix.cells if not cell.grade), *matrix.apart)
    cells = [
        [
            cell.row.name,
            cell.column.name,
            len(cell.papers),
            *map(cell_record(cell).get, figures),
            "; ".join(cell.papers),
        ]
        for cell in ordered
    ]
    field, dated = study.corpus.field, study.as_of and f"As of {study.as_of}."
    about = (field.name, field.caveat, dated, matrix_summary(matrix), *matrix_notes(matrix), matrix_method(matrix))
    return {
        "Matrix": ([matrix_title(matrix), *(each.name for each in columns)], grid),
        "Cells": ([matrix.rows.facet.title, matrix.columns.facet.title, "papers", *figures, "ids"], cells),
        "About": (["About this matrix"], [[text] for text in about if text]),
    }


def matrix_file(study: Study, matrix: EvidenceMatrix, name: str | Path) -> Output:
    """The file that this name's extension asks for. A CSV file holds the grid alone."""
    suffix = Path(name).suffix.lower()
    if suffix not in MATRIX_FILES:
        remedy = f"End the name with one of {', '.join(MATRIX_FILES)}."
        raise BadValueError(str(name), "The extension names no format for a matrix", remedy)
    if suffix in (".xlsx", ".csv"):
        tables = matrix_tables(study, matrix)
        return Output(xlsx_bytes(tables) if suffix == ".xlsx" else csv_bytes(*tables["Matrix"]))
    from .charts.images import captioned, png_of, svg_of
    from .charts.matrix import matrix_chart

    drawn = captioned(matrix_chart(study, matrix), basis(study))
    return Output(svg_of(drawn).encode() if suffix == ".svg" else png_of(drawn))
