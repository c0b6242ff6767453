"""A chart: one Vega-Lite specification for the screen and for export.

Specifications are plain dictionaries, which cost nothing to build; the tests check them against the schema. A
person's text goes only into rows of data, never into a field name or an expression. What a click changes is data
too, so the browser keeps the compiled chart, and its zoom, between clicks.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from ...corpus.readers.facts import clean
from .palette import DARK, LIGHT, Palette

Spec: TypeAlias = dict[str, Any]
Row: TypeAlias = dict[str, Any]

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
PICK = "pick"
_SCHEMA = "https://vega.github.io/schema/vega-lite/v6.json"
_SCREEN_WIDTHS = (360, 440, 540, 700, 840, 1040)


@dataclass(frozen=True)
class Style:
    """An interactive chart has tooltips and clicks, and follows the width of its container."""

    width: int = 900
    dark: bool = False
    interactive: bool = False
    height: int | None = None  # of a map without its legend, where the usual one is too tall

    @property
    def palette(self) -> Palette:
        return DARK if self.dark else LIGHT

    @property
    def widths(self) -> tuple[int, ...]:
        """The server never learns a container's width. So text is placed for several, and the browser takes the
        widest that fits: rows carry its number as ``fit``."""
        return _SCREEN_WIDTHS if self.interactive else (self.width,)

    def by_width(self, values: Iterable[float]) -> str:
        """An expression for the one of these values, one for each of ``widths``, that holds."""
        return f"[{', '.join(f'{value:g}' for value in values)}][fit]"


PRINT = Style()


@dataclass(frozen=True)
class Pick:
    """What was clicked: a ``category``, ``paper`` or ``root-cause`` with the id ``a``, or the ``pair`` a and b."""

    kind: str
    a: str
    b: str = ""


@dataclass(frozen=True)
class Chart:
    """The caption says what the chart leaves out, so it goes wherever the chart does."""

    title: str
    caption: str
    spec: Spec = field(repr=False)
    style: Style = PRINT
    empty: bool = False

    @property
    def width(self) -> int:
        return int(self.spec["width"])

    @property
    def height(self) -> int:
        return int(self.spec["height"])

    @property
    def text(self) -> str:
        """Every letter that it may draw."""
        rows = (row for rows in self.spec["datasets"].values() for row in rows)
        return "".join(value for row in rows for value in row.values() if isinstance(value, str))

    @property
    def targets(self) -> dict[Pick, Row]:
        """What can be clicked, with the row that gives its ``name`` and ``facts``."""
        rows = (row for rows in self.spec["datasets"].values() for row in rows)
        return {Pick(row["kind"], row["a"], row["b"]): row for row in rows if row.get("kind") and row.get("a")}

    def on_screen(self) -> dict[str, Any]:
        """The arguments of ``st.vega_lite_chart``."""
        datasets = {name: _arrow(rows) for name, rows in self.spec["datasets"].items()}
        arguments = {"spec": self.spec | {"datasets": datasets}, "theme": None, "alt": self.title}
        return arguments | {"width": "stretch" if self.style.interactive else "content", "selection_mode": PICK}


def picked(selection: Mapping[str, Any] | None) -> Pick | None:
    """What a Streamlit chart's ``selection`` names. None after a click on nothing."""
    for point in (selection or {}).get(PICK) or ():
        if isinstance(point, Mapping) and point.get("kind") and point.get("a"):
            return Pick(point["kind"], point["a"], point.get("b") or "")
    return None


def chart_of(
    title: str,
    caption: str,
    style: Style,
    height: float,
    layers: Iterable[Spec],
    datasets: Mapping[str, list[Row]],
    **signals: str,
) -> Chart:
    """Layers on a bare sheet. ``signals`` are named expressions for the layers to use."""
    fit = " + ".join(f"(width >= {width} ? 1 : 0)" for width in style.widths[1:]) or "0"
    spec = {
        "$schema": _SCHEMA,
        "width": style.width,
        "height": round(height),
        "padding": 0,
        "autosize": {"type": "none"},
        "background": "transparent" if style.interactive else style.palette.paper,
        "config": {"font": FONT, "view": {"stroke": None}},
        "params": [{"name": name, "expr": value} for name, value in {"fit": fit, **signals}.items()],
        "datasets": dict(datasets),
        "layer": list(layers),
    }
    return Chart(clean(title), clean(caption), spec, style)


def nothing(title: str, caption: str, style: Style) -> Chart:
    """A blank chart, whose caption says why."""
    blank = clickable(layer("blank", "point"), style, first=True)
    return replace(chart_of(title, caption, style, 1, [blank], {"blank": []}), empty=True)


def layer(data: str, mark: str, where: str = "", /, **properties: Any) -> Spec:
    """A mark for each row that passes ``where``. A property that starts with ``=`` is an expression."""
    drawn = {
        name: {"expr": value[1:]} if isinstance(value, str) and value.startswith("=") else value
        for name, value in properties.items()
    }
    filters = {"transform": [{"filter": where}]} if where else {}
    # Vega-Lite draws no rule unless its encoding places it.
    ends = {name: {"value": drawn.pop(name)} for name in ("x", "y", "x2", "y2") if mark == "rule" and name in drawn}
    marks = {"type": mark, "opacity": 1, "aria": False, **drawn}
    return {"data": {"name": data}, **filters, "mark": marks, "encoding": ends}


def clickable(marks: Spec, style: Style, *, first: bool = False) -> Spec:
    """Give a layer tooltips, spoken descriptions and clicks. Its rows come from ``target``.

    The selection is declared once, on the ``first`` such layer, and hears the clicks on all of them.
    """
    if not style.interactive:
        return marks
    tooltip = [{"field": "name", "title": "title"}, {"field": "facts", "title": "\u200b"}]
    mark = marks["mark"] | {
        "aria": True,
        "cursor": "pointer",
        "description": {"expr": "datum.name + ': ' + datum.facts"},
    }
    select = {"type": "point", "fields": ["kind", "a", "b"], "toggle": False, "clear": False}
    params = {"params": [{"name": PICK, "select": select}]} if first else {}
    return marks | params | {"mark": mark, "encoding": marks["encoding"] | {"tooltip": tooltip}}


def target(style: Style, pick: Pick, name: str, facts: str) -> Row:
    """The part of a row that ``clickable`` needs."""
    row = {"kind": pick.kind, "a": pick.a, "b": pick.b, "name": clean(name), "facts": clean(facts)}
    return row if style.interactive else {}


def _arrow(rows: list[Row]) -> bytes:
    """Streamlit would get here by way of pandas, in ten times the time."""
    import pyarrow

    table = pyarrow.Table.from_pylist(rows)
    sink = pyarrow.BufferOutputStream()
    with pyarrow.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())
