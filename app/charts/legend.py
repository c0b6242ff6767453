"""A legend that wraps, along the bottom of a chart. Vega-Lite's own cannot wrap, and would be cut off."""

from collections.abc import Sequence
from dataclasses import dataclass

from .chart import Row, Spec, Style, layer
from .lettering import shortened, width_of

_SIZE, _ROW, _MARGIN, _BETWEEN = 11.5, 19, 8, 14


@dataclass(frozen=True)
class Key:
    """A text, after a sample: a line where ``dash`` is given, else a shape, else nothing."""

    text: str
    fill: str = "transparent"
    stroke: str = "transparent"
    shape: str = ""
    dash: str | None = None
    weight: float = 1.5
    size: float = 110

    @property
    def room(self) -> int:
        return 33 if self.dash is not None else 17 if self.shape else 0


@dataclass(frozen=True)
class Legend:
    rows: list[Row]
    layers: list[Spec]
    heights: tuple[int, ...]  # one for each of the style's widths


def legend_of(style: Style, *sections: Sequence[Key], top: str = "") -> Legend:
    """Each section starts a new line. The legend sits at the foot of the chart unless ``top`` says where."""
    rows, heights = [], []
    for fit, width in enumerate(style.widths):
        placed = _flowed([section for section in sections if section], width)
        heights.append(_ROW * (placed[-1][3] + 1) + 12 if placed else 0)
        rows += [_row(key, text, x, 16 + _ROW * line, fit) for key, text, x, line in placed]
    y, shown = f"={top or f'height - {style.by_width(heights)}'} + datum.y", "datum.fit == fit"
    sample = {"y": y, "stroke": "=datum.stroke", "strokeWidth": "=datum.weight"}
    symbol = {"shape": "=datum.shape", "size": "=datum.size", "fill": "=datum.fill"}
    words = {"text": "=datum.text", "align": "left", "fontSize": _SIZE, "fill": style.palette.muted}
    dashes = "=split(datum.dash, ',')"
    layers = [
        layer(
            "keys",
            "rule",
            f"{shown} && datum.dash",
            x="=datum.x",
            x2="=datum.x + 27",
            y2=y,
            strokeDash=dashes,
            **sample,
        ),
        layer("keys", "point", f"{shown} && datum.shape", x="=datum.x + 6", **symbol, **sample),
        layer("keys", "text", shown, x="=datum.x + datum.room", y=y, **words),
    ]
    return Legend(rows, layers, tuple(heights))


def _flowed(sections: Sequence[Sequence[Key]], width: int) -> list[tuple[Key, str, float, int]]:
    placed, line = [], -1
    for section in sections:
        x = float(width)
        for key in section:
            text = shortened(key.text, _SIZE, min(width - 2 * _MARGIN - key.room, 300))
            length = key.room + width_of(text, _SIZE)
            if x + length > width - _MARGIN:
                x, line = _MARGIN, line + 1
            placed.append((key, text, x, line))
            x += length + (_BETWEEN if text else -5)
    return placed


def _row(key: Key, text: str, x: float, y: float, fit: int) -> Row:
    sample = {"fill": key.fill, "stroke": key.stroke, "shape": key.shape, "weight": key.weight, "size": key.size}
    return {"fit": fit, "text": text, "x": round(x), "y": y, "room": key.room, "dash": key.dash or "", **sample}
