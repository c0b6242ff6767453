"""The evidence matrix: the papers by two facets, and the cells where papers are missing."""

from functools import lru_cache, partial
from typing import Any

import streamlit as st

from ....analysis.categories.facets import axis_of, facet_titles
from ....analysis.study import Study
from ....analysis.views.matrix import EvidenceMatrix, MatrixCell, default_axes, evidence_matrix
from ....analysis.wording import matrix as wording
from ....corpus.errors import LitgapError
from ....corpus.text import sentences, slug
from ...charts.chart import Pick
from ...charts.matrix import least_width, matrix_chart
from ...matrix_files import MATRIX_FILES, matrix_file
from .. import address, markup, shell
from ..escape import escape
from ..widgets import choosing, downloads, drawing, facet_values, settings

_NOTHING_SELECTED = dict.fromkeys(("row", "column", "page"))
_BESIDE = 720  # pixels: the widest chart that leaves room for a list at its side
_CELLS_LISTED, _PAPERS_A_PAGE = 8, 25
Filters = tuple[tuple[str, tuple[str, ...]], ...]


def warm(study: Study) -> None:
    if axes := default_axes(study):
        _matrix(study, *axes, None, (), False)


@lru_cache(maxsize=4)
def _matrix(study: Study, rows: str, columns: str, colour: str | None, only: Filters, grouped: bool) -> EvidenceMatrix:
    return evidence_matrix(study, rows, columns, colour=colour, only=dict(only), grouped=grouped)


def page() -> None:
    shell.heading(
        "Evidence matrix", "Which combinations the papers cover, and which they leave out. It needs no citations."
    )
    if choosing.tab("tab", {"matrix": "Matrix", "facets": "Facets and their values"}) == "facets":
        facet_values.section()
        return
    study = settings.studied()
    settings.notice()
    if not (defaults := default_axes(study)):
        markup.show("matrix.no_facets")
        return
    try:
        matrix = _matrix(study, *_toolbar(study, defaults))
    except LitgapError as error:
        shell.problem(error)
        return
    cell, least = matrix.cell(address.get("row") or "", address.get("column") or ""), least_width(matrix)
    markup.show("matrix.summary", text=wording.matrix_summary(matrix), has_facets=bool(study.corpus.field.facets))
    if not matrix.coded:
        return
    left, right = st.columns([66, 34], gap="medium") if least <= _BESIDE else (st.container(), st.container())
    with left:
        chart = matrix_chart(study, matrix, drawing.style(), selected=cell)
        with shell.scrolling(least):
            drawing.draw(chart, "matrix", _select, hint="Click a cell for its papers.")
    with right:
        _panel(study, matrix, cell)
        with st.container(horizontal=True):
            for suffix, (label, mime) in MATRIX_FILES.items():
                ending = f"{slug(wording.matrix_title(matrix))[:60] or 'matrix'}{suffix}"
                downloads.button(label, partial(matrix_file, study, matrix, ending), ending, mime)


def _select(pick: Pick) -> None:
    address.put(row=pick.a, column=pick.b, page=None)


def _toolbar(study: Study, defaults: tuple[str, str]) -> tuple[str, str, str | None, Filters, bool]:
    titles = facet_titles(study)
    ids = list(titles)
    rows = address.choice("rows", ids, next(id for id in defaults if id != address.get("columns")))
    columns = address.choice(
        "columns", [id for id in ids if id != rows], next(id for id in defaults[::-1] if id != rows)
    )
    colour, grouped, only = address.choice("colour", ids, None), address.get("grouped") == "1", _filters(study)

    def sides(down: str, across: str) -> dict[str, str | None]:
        """Choosing the other side's facet swaps the two."""
        down, across = (columns, rows) if down == across else (down, across)
        return {**_NOTHING_SELECTED, "rows": down, "columns": across}

    with st.container(horizontal=True, vertical_alignment="bottom"):
        # With no default of its own, a box that the browser draws before it is told its value changes nothing.
        shown: dict[str, Any] = {"index": None, "format_func": titles.get, "width": 170}
        st.selectbox("Rows", ids, **shown, **address.bound("rows", rows, lambda id: sides(id or rows, columns)))
        st.selectbox(
            "Columns", ids, **shown, **address.bound("columns", columns, lambda id: sides(rows, id or columns))
        )
        st.selectbox("Colour by", ids, placeholder="Nothing", **shown, **address.bound("colour", colour))
        address.popover("Filter", "matrix-filter", lambda: _filter_boxes(study, only))
        if any(value.group for id in (rows, columns, colour) if id for value in axis_of(study, id).values):
            bound = address.bound("grouped", grouped, lambda on: {**_NOTHING_SELECTED, "grouped": "1" if on else None})
            st.toggle("Count by group", **bound)
    return rows, columns, colour, only, grouped


def _filters(study: Study) -> Filters:
    """The address holds each as ``only=facet=value``. One that names nothing here is passed over."""
    asked, filters = address.get_all("only"), []
    for id in facet_titles(study):
        if any(each.startswith(f"{id}=") for each in asked):
            filters.append((id, tuple(each.id for each in axis_of(study, id).values if f"{id}={each.id}" in asked)))
    return tuple(filters)


def _filter_boxes(study: Study, only: Filters) -> None:
    def written(id: str, values: list[str]) -> dict[str, list[str] | None]:
        chosen = [f"{facet}={value}" for facet, each in (dict(only) | {id: tuple(values)}).items() for value in each]
        return {"only": chosen, "page": None}

    for id, title in facet_titles(study).items():
        labels = {value.id: value.label for value in axis_of(study, id).values}
        bound = address.bound(f"only-{id}", list(dict(only).get(id, ())), partial(written, id))
        st.multiselect(escape(title), list(labels), format_func=labels.__getitem__, placeholder="All", **bound)


def _panel(study: Study, matrix: EvidenceMatrix, cell: MatrixCell | None) -> None:
    with shell.opened(f"{cell.row.id} {cell.column.id}" if cell else None):
        if not cell:
            cells = [
                (each, wording.cell_name(each), wording.cell_figures(each)) for each in matrix.sparse[:_CELLS_LISTED]
            ]
            meanings = wording.grade_meanings(each for each, _, _ in cells)
            method = sentences(meanings, wording.matrix_method(matrix))
            markup.show("matrix.sparse", cells=cells, total=len(matrix.sparse), method=method)
            return
        pages = max(1, -(-len(cell.papers) // _PAPERS_A_PAGE))
        number = address.whole_number("page", 1, pages)
        first = (number - 1) * _PAPERS_A_PAGE
        shown = cell.papers[first : first + _PAPERS_A_PAGE]
        markup.show(
            "matrix.cell",
            name=wording.cell_name(cell),
            sentence=wording.cell_sentence(matrix, cell),
            papers=[(study.corpus.paper(id), wording.colour_of(study, matrix, id)) for id in shown],
            pager=(first + 1, first + len(shown), len(cell.papers), number, pages),
            close=address.here(**_NOTHING_SELECTED),
        )
