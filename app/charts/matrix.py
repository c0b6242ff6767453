"""The evidence matrix: a bubble for the papers of each cell, and a tint where papers are expected and absent."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt, tau

from ...analysis.categories.facets import Value
from ...analysis.study import Study
from ...analysis.views.matrix import (
    ENOUGH,
    UNCODED,
    EvidenceMatrix,
    MatrixCell,
    Side,
    colour_shares,
    default_axes,
    evidence_matrix,
)
from ...analysis.wording.matrix import cell_facts, cell_name, matrix_notes, matrix_summary, matrix_title
from .chart import PRINT, Chart, Pick, Row, Spec, Style, chart_of, clickable, layer, nothing, target
from .legend import Key, legend_of
from .lettering import shortened, two_lines, width_of
from .palette import mixed

MOST_SHOWN = 64  # values of one side
_NARROWEST, _WIDEST = 14, 130  # pixels of a column
_SLANT, _RISE, _RUN = -60, 0.87, 0.5  # a column's name in degrees, with that angle's sine and cosine
_BRACKETED = re.compile(r"(.+?)( \([^()]{1,14}\))")
_DASHES = {"firm": "1,0", "suggestive": "3,2"}


@dataclass(frozen=True)
class _Slot:
    """A row or a column: a value with its count of papers, or the heading of a group."""

    label: str
    value: Value | None = None
    count: str = ""

    def text(self, size: float, room: float) -> str:
        """Long names often differ only in a closing abbreviation, so that is kept."""
        head, tail = match.groups() if (match := _BRACKETED.fullmatch(self.label)) else (self.label, "")
        return shortened(head, size, max(room - width_of(tail + self.count, size), 24)) + tail + self.count


@dataclass(frozen=True)
class _Grid:
    rows: Sequence[_Slot]
    columns: Sequence[_Slot]

    @cached_property
    def step(self) -> int:
        """The height of a row."""
        return max(16, min(44, 620 // len(self.rows), 1100 // len(self.columns)))

    @cached_property
    def size(self) -> int:
        return 12 if self.step > 22 else 11

    def row_names(self, width: int) -> list[str]:
        return [slot.text(self.size, min(0.27 * width, 250)) for slot in self.rows]

    def left(self, width: int) -> int:
        return round(max(width_of(text, self.size) for text in self.row_names(width)) * 1.08 + 12)

    def upright(self, width: int) -> list[tuple[str, ...]] | None:
        """The columns' names on up to two lines, unless one would be cut."""
        room = min(_WIDEST, (width - self.left(width)) / len(self.columns)) / 1.08 - 4
        names = [(*two_lines(slot.label, self.size, room), slot.count.strip()) for slot in self.columns]
        return None if any(line.endswith("…") for lines in names for line in lines) else names

    @cached_property
    def slanted(self) -> list[str]:
        return [slot.text(self.size, 190) for slot in self.columns]

    def right(self, width: int) -> int:
        """Room for the slanted names of the last columns."""
        reaches = (width_of(text, self.size) * _RUN - _NARROWEST * at for at, text in enumerate(self.slanted[::-1]))
        return 2 if self.upright(width) else round(max(reaches)) + 4

    def top(self, width: int) -> int:
        if names := self.upright(width):
            return 14 * max(map(len, names)) + 8
        return round(max(width_of(text, self.size) for text in self.slanted) * 1.08 * _RISE) + 16

    @cached_property
    def least_width(self) -> int:
        need = _NARROWEST * len(self.columns)
        likely = (width for width in range(340, 2000, 20) if width > need and width - self.left(width) > need)
        return next((width for width in likely if width - self.left(width) - self.right(width) >= need), 2000)


def default_matrix_chart(study: Study, style: Style = PRINT) -> Chart:
    if axes := default_axes(study):
        return matrix_chart(study, evidence_matrix(study, *axes), style)
    return nothing("Evidence matrix", "A matrix needs two facets.", style)


def least_width(matrix: EvidenceMatrix, most: int = MOST_SHOWN) -> int:
    """The pixels below which the columns would run into each other."""
    return _grid(matrix, most).least_width if matrix.cells else 0


def matrix_chart(
    study: Study,
    matrix: EvidenceMatrix,
    style: Style = PRINT,
    *,
    selected: MatrixCell | None = None,
    most: int = MOST_SHOWN,
) -> Chart:
    """Each side shows the ``most`` values that have the most papers. A printed chart is as wide as it needs."""
    title = matrix_title(matrix)
    cut = [
        f"The chart shows the {most} values of {side.facet.title} with the most papers, of {len(side.values):,}."
        for side in (matrix.rows, matrix.columns)
        if len(side.values) > most
    ]
    caption = " ".join((*(() if style.interactive else [matrix_summary(matrix)]), *cut, *matrix_notes(matrix)))
    if not matrix.coded or not matrix.cells:
        return nothing(title, " ".join((matrix_summary(matrix), *matrix_notes(matrix))), style)
    grid = _grid(matrix, most)
    style = replace(style, width=max(style.width, grid.least_width))
    widths = [max(width, grid.least_width) for width in style.widths]
    top = max(map(grid.top, widths))
    placed = [
        (down, across, cell)
        for down, row in enumerate(grid.rows)
        for across, column in enumerate(grid.columns)
        if row.value and column.value and (cell := matrix.cell(row.value.id, column.value.id))
    ]
    largest = max(4, *(len(cell.papers) for _, _, cell in placed if UNCODED not in (cell.row, cell.column)))
    colours = _colours(matrix, style)
    foot = top + len(grid.rows) * grid.step
    legend = legend_of(style, *_keys(matrix, grid, style, largest, colours), top=str(foot))
    datasets = {
        "cells": [
            _cell(cell, style, cell == selected) | {"row": down, "column": across} for down, across, cell in placed
        ],
        "bubbles": [
            row | {"row": down, "column": across, "scale": round(sqrt(min(len(cell.papers) / largest, 1)), 3)}
            for down, across, cell in placed
            for row in _slices(study, matrix, cell, style, colours)
        ],
        "names": [row for fit, width in enumerate(widths) for row in _names(grid, fit, width)],
        "keys": legend.rows,
    }
    room = f"width - left - {style.by_width(map(grid.right, widths))}"
    signals = {
        "left": style.by_width(map(grid.left, widths)),
        "cell": f"min({_WIDEST}, ({room}) / {len(grid.columns)})",
    }
    layers = [*_layers(grid, style, top), *legend.layers]
    return chart_of(title, caption, style, foot + max(legend.heights), layers, datasets, **signals)


def _grid(matrix: EvidenceMatrix, most: int) -> _Grid:
    return _Grid(_slots(matrix.rows, most), _slots(matrix.columns, most))


def _slots(side: Side, most: int) -> list[_Slot]:
    shown = set(sorted(side.values, key=lambda value: -side.sizes[value.id])[:most])
    slots, group = [], None
    for value in filter(shown.__contains__, side.values):
        if value.group != group:
            slots.append(_Slot((group := value.group) or ""))
        slots.append(_Slot(value.label, value, f" ({side.sizes[value.id]:,})"))
    return [*slots, _Slot(UNCODED.label, UNCODED, f" ({len(side.uncoded):,})")] if side.uncoded else slots


def _colours(matrix: EvidenceMatrix, style: Style) -> dict[Value, str]:
    """The third facet's commonest values, in its own order. The rest are grey."""
    values, sizes = (matrix.colour.values, matrix.colour.sizes) if matrix.colour else ((), [])
    commonest = sorted(filter(sizes.__getitem__, range(len(values))), key=lambda at: -sizes[at])
    return {
        values[at]: colour
        for colour, at in zip(style.palette.groups, sorted(commonest[: len(style.palette.groups)]), strict=False)
    }


def _cell(cell: MatrixCell, style: Style, is_selected: bool) -> Row:
    is_apart = UNCODED in (cell.row, cell.column)
    return {
        "fill": "transparent" if is_apart else _tint(style, cell.expected if cell.grade else 0),
        "outline": _DASHES.get(cell.grade or "", ""),
        "chosen": is_selected,
        **target(style, Pick("cell", cell.row.id, cell.column.id), cell_name(cell), cell_facts(cell)),
    }


def _tint(style: Style, expected: float) -> str:
    """Under one expected paper, an empty cell is nothing to point at."""
    return mixed(style.palette.ramp[0], style.palette.gap, 0.3 * min(int(expected), ENOUGH) / ENOUGH)


def _slices(
    study: Study, matrix: EvidenceMatrix, cell: MatrixCell, style: Style, colours: dict[Value, str]
) -> list[Row]:
    palette, papers = style.palette, len(cell.papers)
    shares: dict[str, float] = defaultdict(float)
    if UNCODED in (cell.row, cell.column) or not matrix.colour:
        shares[palette.neutral if UNCODED in (cell.row, cell.column) else palette.accent] = papers
    else:
        for value, share in colour_shares(study, matrix, cell).items():
            fill = colours.get(value, palette.neutral) if value else palette.neutral
            shares[palette.paper if value == UNCODED else fill] += share
    rows: list[Row] = []
    start = 0.0
    for fill in dict.fromkeys((*colours.values(), *shares)):
        if shares[fill]:
            end = start + tau * shares[fill] / papers  # rounds up to a whole turn; a hair less draws nothing
            count = "" if rows else f"{papers:,}"
            rows.append({"fill": fill, "start": round(start, 4), "end": round(end, 4), "count": count})
            start = end
    return rows


def _names(grid: _Grid, fit: int, width: int) -> list[Row]:
    def row(side: str, at: int, slot: _Slot, text: str, rise: int = 0) -> Row:
        marks = {"heading": not slot.value, "muted": slot.value == UNCODED}
        return {"fit": fit, "side": side, "at": at, "text": text, "rise": rise, **marks}

    rows = [row("row", at, grid.rows[at], text) for at, text in enumerate(grid.row_names(width))]
    if names := grid.upright(width):
        lines = ((at, rise, text) for at, each in enumerate(names) for rise, text in enumerate(reversed(each)))
        return rows + [row("upright", at, grid.columns[at], text, 14 * rise) for at, rise, text in lines]
    return rows + [row("slanted", at, grid.columns[at], text) for at, text in enumerate(grid.slanted)]


def _keys(
    matrix: EvidenceMatrix, grid: _Grid, style: Style, largest: int, colours: dict[Value, str]
) -> list[list[Key]]:
    palette, grades = style.palette, {cell.grade for cell in matrix.sparse}
    bubbles = [
        Key(
            f"A bubble's area is its papers, from 1 to {largest:,}",
            palette.neutral if colours else palette.accent,
            shape="circle",
        )
    ]
    if matrix.sparse and matrix.sparse[0].expected >= 1:
        bubbles += [Key("Empty or sparse, with expected:")]
        bubbles += [
            Key(f"{each}{'+' * (each == ENOUGH)}", _tint(style, each), shape="square", size=150)
            for each in range(1, ENOUGH + 1)
        ]
    broken = "M-1,-0.4V-1H-0.4M0.4,-1H1V-0.4M1,0.4V1H0.4M-0.4,1H-1V0.4"
    outlines = {"firm": ("Firm: significantly few", "square"), "suggestive": ("Suggestive: may be chance", broken)}
    bubbles += [
        Key(text, stroke=palette.gap, shape=shape) for grade, (text, shape) in outlines.items() if grade in grades
    ]
    if not (third := matrix.colour):
        return [bubbles]
    keys = [Key(f"{third.title}:"), *(Key(value.label, fill, shape="circle") for value, fill in colours.items())]
    if () in third.codes or sum(map(bool, third.sizes)) > len(colours):
        keys.append(Key("Another value, or none", palette.neutral, shape="circle"))
    if third.uncoded:
        keys.append(Key(UNCODED.label, palette.paper, palette.muted, "circle", weight=0.7))
    return [keys, bubbles]


def _layers(grid: _Grid, style: Style, top: int) -> list[Spec]:
    palette, step = style.palette, grid.step

    def box(inset: float) -> dict[str, str]:
        x, y = "=left + datum.column * cell", f"={top} + datum.row * {step}"
        return {
            "x": f"{x} + {inset}",
            "x2": f"{x} + cell - {inset}",
            "y": f"{y} + {inset}",
            "y2": f"{y} + {step - inset}",
        }

    # Where there is room, the count stands to the right of its bubble.
    counted, widest = f"(cell > {step + 22})", f"min(cell, {step}) / 2 - 1"
    x, y = f"=left + (datum.column + 0.5) * cell - {counted} * 9", f"={top} + (datum.row + 0.5) * {step}"
    radius = f"max(1.8, datum.scale * ({widest}))"
    arcs = {"radius": f"={radius}", "theta": "=datum.start", "theta2": "=datum.end", "fill": "=datum.fill"}
    arcs |= {"stroke": f"=datum.fill == '{palette.paper}' ? '{palette.muted}' : null", "strokeWidth": "=0.7"}
    outline = {"filled": False, "stroke": palette.gap, "strokeDash": "=split(datum.outline, ',')", "strokeWidth": 1.5}
    font = {"text": "=datum.text", "fontSize": grid.size, "fontWeight": "=datum.heading ? 'bold' : 'normal'"}
    font |= {"fill": f"=datum.muted ? '{palette.muted}' : '{palette.ink}'"}
    above, shown = "=left + (datum.at + 0.5) * cell", "datum.fit == fit && datum.side == "
    count = {"text": "=datum.count", "align": "left", "fontSize": 11, "fill": palette.ink}
    return [
        clickable(layer("cells", "rect", fill="=datum.fill", cornerRadius=2, **box(0.6)), style, first=True),
        layer("cells", "rect", "datum.outline", cornerRadius=2, **outline, **box(1.3)),
        layer("bubbles", "arc", x=x, y=y, **arcs),
        layer("bubbles", "text", counted, x=f"{x} + {radius} + 3", y=y, **count),
        layer("cells", "rect", "datum.chosen", filled=False, stroke=palette.ink, strokeWidth=2.5, **box(-0.5)),
        layer(
            "names",
            "text",
            f"{shown}'row'",
            x="=left - 7",
            y=f"={top} + (datum.at + 0.5) * {step}",
            align="right",
            **font,
        ),
        layer("names", "text", f"{shown}'upright'", x=above, y=f"={top - 11} - datum.rise", **font),
        layer("names", "text", f"{shown}'slanted'", x=above, y=top - 5, angle=360 + _SLANT, align="left", **font),
    ]
