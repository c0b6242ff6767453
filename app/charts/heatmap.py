"""The heatmap of affinity. It is a triangle, so that each pair is there once and no name is turned on its side."""

from collections.abc import Collection
from typing import Any

from ...analysis.gaps.pairs import Pair
from ...analysis.study import Study
from ...analysis.views.heatmap import Cell, Matrix, matrix_of
from ...analysis.wording.findings import GRADES
from ...analysis.wording.maps import pair_facts, pair_name
from .chart import PRINT, Chart, Pick, Row, Spec, Style, chart_of, clickable, layer, nothing, target
from .legend import Key, legend_of
from .lettering import shortened, width_of

_TITLE = "Affinity and citations between categories"
_MARKS = {
    "linked": ("Linked, by citations", "circle"),
    "silent": ("Silent", "M-1,-1L1,1M-1,1L1,-1"),
    "partly-checked": ("Partly checked", "M-1,1L1,-1"),
    "unchecked": ("Unchecked", "M-0.7,-0.5C-0.7,-1.4 0.7,-1.4 0.7,-0.5C0.7,0 0,-0.1 0,0.5M0,0.9V1.25"),
    "shared": ("No citation, but share a paper", "diamond"),
}
_BROKEN = "M-1,-0.4V-1H-0.4M0.4,-1H1V-0.4M1,0.4V1H0.4M-0.4,1H-1V0.4"
_OUTLINES = {"firm": ("1,0", 3.0, "square"), "suggestive": ("1,0", 1.5, "square"), "thin": ("3,2", 1.4, _BROKEN)}
_TOP, _WIDEST = 4, 42
_READABLE, _SHORTEST = 18, 76  # pixels: a cell, and a name on the diagonal


def heatmap(
    study: Study,
    style: Style = PRINT,
    *,
    whole: Study | None = None,
    selected: tuple[str, str] | None = None,
    only: Collection[str] | None = None,
) -> Chart:
    """Affinity as colour, status as a mark, and findings outlined."""
    matrix = matrix_of(study, whole, needed=selected or (), only=only)
    if not matrix.cells:
        return nothing(_TITLE, matrix.caption, style)
    count = len(matrix.categories)
    step = 34 if count <= 10 else 27 if count <= 18 else 23
    foot = _TOP + count * step + 6
    legend = legend_of(style, *_keys(matrix, style), top=str(foot))
    names = [_names(matrix, fit, width, selected or ()) for fit, width in enumerate(style.widths)]
    lefts = [_left(rows) for rows in names]
    datasets = {
        "cells": [_cell(study, matrix, cell, style, selected or ()) for cell in matrix.cells],
        "names": [row for rows in names for row in rows],
        "keys": legend.rows,
    }
    signals = {"left": style.by_width(map(round, lefts)), "cell": _cell_width(names, style)}
    layers = [*_cell_layers(style, step), *_name_layers(style, step, count), *legend.layers]
    return chart_of(_TITLE, matrix.caption, style, foot + max(legend.heights), layers, datasets, **signals)


def _left(names: list[Row]) -> float:
    return max(width_of(row["text"], row["size"]) for row in names[1:]) * 1.08 + 12


def _cell_width(names: list[list[Row]], style: Style) -> str:
    """As wide as lets each name on the diagonal, which starts at its column, end on the sheet."""
    limits = [str(_WIDEST), f"(width - left - 2) / {len(names[0]) - 1}"]
    for column in range(1, len(names[0]) - 1):
        lengths = (round(width_of(rows[column]["short"], rows[column]["size"]) * 1.08 + 6) for rows in names)
        limits.append(f"(width - left - {style.by_width(lengths)}) / {column}")
    return f"max(4, min({', '.join(limits)}))"


def _mark(pair: Pair) -> str:
    return "shared" if pair.shared_papers and not pair.citations else pair.status


def _cell(study: Study, matrix: Matrix, cell: Cell, style: Style, selected: Collection[str]) -> Row:
    pair = cell.pair
    dash, weight, _ = _OUTLINES.get(cell.grade or "", ("", 0.0, ""))
    size = max(18, 150 * pair.citations / max(matrix.most_citations, 6)) if pair.citations else 46 if dash else 30
    return {
        "row": cell.row,
        "column": cell.column,
        "shape": _MARKS[_mark(pair)][1],
        "fill": style.palette.shade(min(max(pair.affinity, 0) / matrix.highest, 1)),
        "linked": bool(pair.citations),
        "size": round(size),
        "opacity": 1.0 if dash else 0.85 if pair.citations else 0.4,
        "outline": dash,
        "weight": weight,
        "chosen": {pair.a, pair.b} == {*selected},
        **target(style, Pick("pair", pair.a, pair.b), pair_name(study, pair), pair_facts(pair, cell.grade)),
    }


def _names(matrix: Matrix, fit: int, width: int, selected: Collection[str]) -> list[Row]:
    size = 11 if width < 600 else 12
    rows: list[Row] = []
    for row, (category, papers) in enumerate(zip(matrix.categories, matrix.sizes, strict=True)):
        dagger = " †" if category.id in matrix.unscored else ""
        name = shortened(category.label, size, min(0.23 * width, 200)) + dagger
        marks = {"bold": category.id in selected, "unscored": bool(dagger)}
        rows.append({"fit": fit, "row": row, "text": f"{name} ({papers:,})", "short": name, "size": size, **marks})
    # A name on the diagonal repeats its row's, so the last few give way before the cells get too narrow to read.
    room = width - _left(rows)
    cell = min(_READABLE, (room - _SHORTEST) / max(len(rows) - 2, 1))
    for column, (category, each) in enumerate(zip(matrix.categories, rows, strict=True)):
        if width_of(each["short"], size) > (left_over := max(room - column * cell, _SHORTEST) / 1.08 - 6):
            each["short"] = shortened(category.label, size, left_over)
    # The first category has no row, so its size goes with its column.
    rows[0]["short"] = rows[0]["text"]
    return rows


def _keys(matrix: Matrix, style: Style) -> list[list[Key]]:
    palette, used = style.palette, {_mark(cell.pair) for cell in matrix.cells}
    grades = {cell.grade for cell in matrix.cells}
    marks = [
        Key(text, palette.ink if mark == "linked" else "transparent", palette.ink, shape, weight=1.3, size=50)
        for mark, (text, shape) in _MARKS.items()
        if mark in used
    ]
    top = "1" if matrix.highest == 1 else f"≥ {matrix.highest:g}"
    ramp = [Key("" if step < 5 else top, palette.shade(step / 5), shape="square", size=150) for step in range(6)]
    others = [
        Key("Affinity 0" if matrix.highest == 1 else "Affinity ≤ 0"),
        *ramp,
        *(
            Key(GRADES[grade], stroke=palette.gap, shape=shape, weight=weight)
            for grade, (_, weight, shape) in _OUTLINES.items()
            if grade in grades
        ),
        *([Key("† No root cause: not scored by root cause")] if matrix.unscored else []),
    ]
    return [marks, others]


def _box(step: int, inset: float) -> dict[str, Any]:
    x, y = "=left + datum.column * cell", f"={_TOP} + datum.row * {step}"
    return {"x": f"{x} + {inset}", "x2": f"{x} + cell - {inset}", "y": f"{y} + {inset}", "y2": f"{y} + {step - inset}"}


def _cell_layers(style: Style, step: int) -> list[Spec]:
    palette = style.palette
    centre = {"x": "=left + (datum.column + 0.5) * cell", "y": f"={_TOP} + (datum.row + 0.5) * {step}"}
    mark = {"shape": "=datum.shape", "size": "=datum.size * min(1, pow(cell / 19, 2))", "opacity": "=datum.opacity"}
    mark |= {"fill": f"=datum.linked ? '{palette.ink}' : null", "strokeWidth": "=datum.linked ? 0 : 1.3"}
    outline = {"strokeDash": "=split(datum.outline, ',')", "strokeWidth": "=datum.weight"}
    cells = layer("cells", "rect", fill="=datum.fill", cornerRadius=2.5, **_box(step, 0.75))
    return [
        clickable(cells, style, first=True),
        layer("cells", "point", stroke=palette.ink, **centre, **mark),
        layer(
            "cells",
            "rect",
            "datum.outline",
            filled=False,
            stroke=palette.gap,
            cornerRadius=2,
            **outline,
            **_box(step, 1.75),
        ),
        layer(
            "cells",
            "rect",
            "datum.chosen",
            filled=False,
            stroke=palette.ink,
            strokeWidth=2.5,
            cornerRadius=4,
            **_box(step, -0.75),
        ),
    ]


def _name_layers(style: Style, step: int, count: int) -> list[Spec]:
    palette = style.palette
    font = {"fontSize": "=datum.size", "fontWeight": "=datum.bold ? 'bold' : 'normal'"}
    font |= {"fontStyle": "=datum.unscored ? 'italic' : 'normal'"}
    font |= {"fill": f"=datum.unscored ? '{palette.muted}' : '{palette.ink}'"}
    font |= {"y": f"={_TOP} + (datum.row + 0.5) * {step}"}
    rows = {"x": "=left - 7", "text": "=datum.text", "align": "right"}
    columns = {"x": "=left + datum.row * cell + 5", "align": "left"}
    return [
        layer("names", "text", "datum.fit == fit && datum.row > 0", **rows, **font),
        layer("names", "text", f"datum.fit == fit && datum.row < {count - 1}", text="=datum.short", **columns, **font),
    ]
