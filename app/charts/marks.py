"""A map as rows of data: the size, colour and label of each thing on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...analysis.views.drawing import LANDMARKS, Line, Map, Node
from .chart import Pick, Row, Style, target
from .labels import NEVER, Placing, Spot, placed
from .lettering import two_lines, width_of
from .palette import mixed

DASHES = {"firm": "12,5", "suggestive": "5,4", "thin": "2,3.5"}
WEIGHTS = {"firm": 3.4, "suggestive": 2.0, "thin": 1.3}
SOLID = "1,0"
SHAPES = {"complete": "circle", "partial": "triangle-up", "missing": "diamond"}
SIDE, TOP, FOOT = 52, 44, 50  # around the centres of the outermost nodes
WAITS = tuple(f"from{fit}" for fit in range(9))
ROOMY = 40  # up to this many nodes, each is large enough to hold a number
_HINT = 14  # the height of the line about zooming


def growth(width: int) -> float:
    """Nodes are smaller on a narrow sheet."""
    return round(min(1.0, math.sqrt(width / 780)), 2)


@dataclass(frozen=True)
class Marks:
    shown: Map
    style: Style
    heights: Sequence[int]  # of the sheet, at each of the style's widths

    @cached_property
    def chosen(self) -> set[Node]:
        return {node for node in self.shown.nodes if node.selected}

    @cached_property
    def lit(self) -> set[Node]:
        """The selected nodes and their neighbours; all of them when none is selected."""
        ends = {node for line in self.shown.lines if line.a.selected or line.b.selected for node in (line.a, line.b)}
        return (self.chosen | ends if len(self.chosen) <= 3 else self.chosen) or set(self.shown.nodes)

    @property
    def roomy(self) -> bool:
        return self.shown.places <= ROOMY

    def radius(self, node: Node, size: float) -> float:
        """Area follows size, down to the least that can be seen."""
        if node.kind == "root-cause":
            return 21 if self.roomy else 16
        few = self.roomy and node.kind == "category"
        largest = 28 if few else 16 if node.kind == "paper" else min(26, 260 / math.sqrt(self.shown.places))
        return round(max(11 if few else 6 if self.shown.places <= 80 else 3.5, largest * math.sqrt(size)), 1)

    def colour(self, node: Node, colour: str) -> str:
        """Faded by mixing: a see-through node would show the lines beneath it."""
        return colour if node in self.lit else mixed(colour, self.style.palette.paper, 0.75)

    def lines(self) -> list[Row]:
        rows = [self._line(line) for line in self.shown.lines]
        return sorted(rows, key=lambda row: (row["dash"] != SOLID, row["opacity"], row["weight"]))

    def _stroke(self, line: Line) -> tuple[str, float, float]:
        """A line's colour, opacity and width. Where there are many, each is fainter."""
        palette, many = self.style.palette, len(self.shown.lines) > 120
        if line.kind in DASHES:
            return palette.gap, 0.7 if line.kind == "thin" else 1.0, WEIGHTS[line.kind]
        if line.kind == "cites":
            return palette.link, 0.3 if many else 0.5, 1.0
        if line.kind == "addresses":
            width = 4 * line.strength**1.5 + 0.3
            return palette.group(line.b.shares[0][0]), 0.7 if self.roomy else 0.4, width if self.roomy else width / 3
        return palette.link, (0.26 if many else 0.34) + 0.3 * line.strength**0.7, 0.5 + 5.5 * line.strength**0.85

    def _line(self, line: Line) -> Row:
        colour, opacity, weight = self._stroke(line)
        if self.chosen:
            own = (line.a.selected or line.b.selected) and line.a in self.lit and line.b in self.lit
            opacity = max(opacity, 0.9) if own else opacity * 0.2
        pair = Pick("pair", line.a.id, line.b.id) if line.a.kind == line.b.kind == "category" else Pick("", "")
        return {
            "x": line.a.x,
            "y": line.a.y,
            "x2": line.b.x,
            "y2": line.b.y,
            "colour": colour,
            "opacity": round(opacity, 2),
            "weight": round(weight, 1),
            "dash": DASHES.get(line.kind, SOLID),
            "arrow": self.radius(line.b, line.b.size) if line.kind == "cites" else 0.0,
            **self._shown_from(line.a, line.b),
            **target(self.style, pair, line.name, line.facts),
        }

    def slices(self) -> list[Row]:
        """The nodes that are in several groups, as pies."""
        rows = []
        for node in self.shown.nodes:
            start = 0.0
            for group, share in node.shares if len(node.shares) > 1 and self._shape(node) == "circle" else ():
                end = round(start + share * math.tau, 3)
                fill = self.colour(node, self.style.palette.group(group))
                radius = self.radius(node, node.size)
                wedge = {"x": node.x, "y": node.y, "r": radius, "start": start, "end": end, "fill": fill}
                rows.append(wedge | self._shown_from(node, node))
                start = end
        return rows

    def nodes(self) -> list[Row]:
        return [self._node(node) for node in self.shown.nodes]

    def _node(self, node: Node) -> Row:
        palette = self.style.palette
        colour, hollow = self.colour(node, palette.group(node.shares[0][0])), node.references != "complete"
        numbered = node.kind == "category" and self.roomy and node.count < 1000
        return {
            "x": node.x,
            "y": node.y,
            "r": self.radius(node, node.size),
            "shape": self._shape(node),
            "fill": palette.paper if hollow else colour,
            "stroke": colour if hollow else palette.paper,
            "weight": 2.5 if hollow else 1.5,
            "number": str(node.count) if numbered else "",
            "ink": self.colour(node, palette.ink),
            "ring": node.selected,
            **self._shown_from(node, node),
            **target(self.style, Pick(node.kind, node.id), node.name, node.facts),
        }

    def _shape(self, node: Node) -> str:
        return "square" if node.kind == "root-cause" else SHAPES[node.references]

    def labels(self) -> list[Row]:
        rows: list[Row] = []
        for fit, placings in enumerate(self.placings):
            for node, placing in placings.items():
                text, size = self._text(node, self.style.widths[fit])
                dy = placing.offset.imag - size * (len(text) - 1) / 2
                place = {"fit": fit, "x": node.x, "y": node.y, "dx": placing.offset.real, "dy": dy}
                font = {"size": size, "bold": _boldness(node) > 1, "faded": node not in self.lit}
                rows.append({"text": "\n".join(text), "zoom": placing.zoom, **place, **font})
        return [row for row in rows if row["zoom"] <= (NEVER - 1 if self.style.interactive else 1)]

    @cached_property
    def placings(self) -> list[dict[Node, Placing]]:
        """For each width. The largest nodes and the ends of gaps choose first. A selection goes before them only
        where it would otherwise have no label, so that on a roomy map a click moves nothing."""
        by_size = sorted(self.shown.nodes, key=lambda node: -node.full_size)
        hubs = [node for node in by_size if node.kind == "root-cause"]
        gaps = [node for line in self.shown.lines if line.kind in DASHES for node in (line.a, line.b)]
        usual = list(
            dict.fromkeys([*hubs, *by_size[:3], *gaps[: 2 * LANDMARKS], *by_size[:LANDMARKS], *gaps, *by_size])
        )
        urgent = sorted(usual, key=lambda node: (not node.selected, node not in self.lit))
        ranks = {}
        if not self.roomy and by_size[0].kind != "paper":  # a hidden paper would take its citations with it
            major = [*hubs, *by_size[:LANDMARKS], *gaps, *(self.lit if self.chosen else ())]
            ranks = {node: 2 if node.selected else 1 for node in major}
        found = []
        for width, height in zip(self.style.widths, self.heights, strict=True):
            placings = self._placed(usual, ranks, width, height) if self.roomy or not self.chosen else {}
            if self.chosen and any(node not in placings or placings[node].zoom > 1 for node in self.lit):
                placings = self._placed(urgent, ranks, width, height)
            found.append(placings)
        return found

    def _placed(self, order: list[Node], ranks: dict[Node, int], width: int, height: int) -> dict[Node, Placing]:
        numbers, spots = {node: number for number, node in enumerate(order)}, []
        for node in order:
            text, size = self._text(node, width)
            centre = complex(SIDE + node.x * (width - 2 * SIDE), TOP + node.y * (height - TOP - FOOT))
            label = complex(max(width_of(line, size) for line in text) * _boldness(node), size * len(text))
            radius = self.radius(node, node.full_size) * growth(width) + 1.5
            spots.append(Spot(centre, radius, label, ranks.get(node, 0)))
        lines = tuple((numbers[line.a], numbers[line.b], 3 if line.kind in DASHES else 1) for line in self.shown.lines)
        sheet = complex(width, height - _HINT * self.style.interactive)
        return dict(zip(order, placed(tuple(spots), lines, sheet), strict=True))

    @cached_property
    def _waits(self) -> dict[Node, tuple[float, ...]]:
        return {node: tuple(placings[node].node_zoom for placings in self.placings) for node in self.shown.nodes}

    def _shown_from(self, a: Node, b: Node) -> Row:
        """For each width, the zoom from which both are drawn."""
        return dict(zip(WAITS, map(max, self._waits[a], self._waits[b]), strict=False))

    def _text(self, node: Node, width: int) -> tuple[tuple[str, ...], float]:
        """A label's lines and size."""
        least, more = (12.5, 2) if self.roomy and node.kind != "paper" else (10.5, 3)
        size = round(least + more * math.sqrt(node.full_size) - (width < 600), 1)
        room = min(max(width / 6, 100), 150) if self.roomy else 9.5 * size
        longest_word = max((width_of(word, size) for word in node.label[:80].split()), default=0)
        return two_lines(node.label, size, max(room, min(longest_word + 1, width / 4))), size


def _boldness(node: Node) -> float:
    """How much wider than plain text its label is."""
    return 1.12 if node.kind == "root-cause" else 1
