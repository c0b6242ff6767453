"""Drawing any map: its lines, nodes, labels and legend."""

from collections.abc import Sequence

from ...analysis.views.drawing import NO_GROUP, Map
from ...corpus.text import counted, sentences
from .chart import Chart, Spec, Style, chart_of, clickable, layer, nothing
from .legend import Key, legend_of
from .marks import FOOT, ROOMY, SIDE, TOP, Marks, growth

_HINT = "Ctrl + scroll or pinch to zoom · drag to move · double-click to reset"
_HELD = "[event.ctrlKey || event.metaKey || event.shiftKey]"


def drawn(shown: Map, style: Style, keys: Sequence[Key]) -> Chart:
    """``keys`` explain the lines and shapes; those for the colours are added."""
    if not shown.nodes:
        return nothing(shown.title, shown.caption, style)
    colours = _colour_keys(shown, style)
    legend = legend_of(style, keys, colours) if len(colours) > 1 else legend_of(style, [*keys, *colours])
    height = (style.height or (560 if shown.places <= ROOMY else 640)) + legend.heights[len(legend.heights) // 2]
    marks = Marks(shown, style, [height - each for each in legend.heights])
    datasets = {
        "lines": marks.lines(),
        "slices": marks.slices(),
        "nodes": marks.nodes(),
        "labels": marks.labels(),
        "keys": legend.rows,
        "once": [{"hint": _HINT}],
    }
    layers = [*_line_layers(style), *_node_layers(style), *_label_layers(style), *_frame(style), *legend.layers]
    signals = {
        "floor": f"height - {style.by_width(legend.heights)}",
        # Streamlit empties a zoom's store when data changes, as a click makes it do. The zoom's signals survive.
        **{f"{axis}_span": f"view_{axis} || [0, 1]" if style.interactive else "[0, 1]" for axis in "xy"},
        "grow": style.by_width(map(growth, style.widths)),
        "zoom": f"min(1, width / {style.widths[0]}) / span(domain('y')) + 0.0001",
    }
    caption = sentences(shown.caption, _unnamed(marks))
    return chart_of(shown.title, caption, style, height, layers, datasets, **signals)


def _unnamed(marks: Marks) -> str | None:
    """What there was no room for, at a middling width if the chart follows its container."""
    placings = marks.placings[(len(marks.placings) - 1) // 2].values()
    unnamed, hidden = sum(each.zoom > 1 for each in placings), sum(each.node_zoom > 1 for each in placings)
    if not unnamed:
        return None
    if marks.style.interactive:
        return f"Zoom in for more names{', and for the smaller categories that lie under them' if hidden else ''}."
    under = f", or for {counted(hidden, 'smaller category', 'smaller categories')} under other names" if hidden else ""
    return f"There is no room for {counted(unnamed, 'name')}{under}."


def _colour_keys(shown: Map, style: Style) -> list[Key]:
    used = {group for node in shown.nodes for group, _ in node.shares}
    hubs = any(node.kind == "root-cause" for node in shown.nodes)  # they name the colours themselves
    named = [*enumerate(() if hubs else shown.colouring.groups), (NO_GROUP, shown.colouring.otherwise)]
    return [Key(name, style.palette.group(group), shape="circle") for group, name in named if name and group in used]


def _on_map(marks: Spec) -> Spec:
    """Place a layer by the map's own x and y, which zoom and pan, and draw each row from its least zoom."""
    ranges = {"x": [SIDE, {"expr": f"width - {SIDE}"}], "y": [TOP, {"expr": f"floor - {FOOT}"}]}
    encoding: Spec = {}
    for axis, pixels in ranges.items():
        scale = {"domain": {"expr": f"{axis}_span"}, "range": pixels, "zero": False, "nice": False}
        encoding[axis] = {"field": axis, "type": "quantitative", "axis": None, "scale": scale}
    if marks["mark"]["type"] == "rule":
        encoding |= {"x2": {"field": "x2"}, "y2": {"field": "y2"}}
    due = "datum.fit == fit && datum.zoom" if marks["data"]["name"] == "labels" else "datum['from' + fit]"
    return marks | {"encoding": encoding, "transform": [*marks.get("transform", ()), {"filter": f"{due} <= zoom"}]}


def _line_layers(style: Style) -> list[Spec]:
    stroke = {"stroke": "=datum.colour", "strokeWidth": "=datum.weight", "strokeDash": "=split(datum.dash, ',')"}
    across, down = (f"(scale('{axis}', datum.{axis}2) - scale('{axis}', datum.{axis}))" for axis in "xy")
    back = f"(1 - (datum.arrow * grow + 5) / max(1, hypot({across}, {down})))"
    arrow = {"xOffset": f"={across} * {back}", "yOffset": f"={down} * {back}", "shape": "M3,0L-3,2L-3,-2Z", "size": 7}
    arrow |= {"angle": f"=atan2({down}, {across}) * 180 / PI", "fill": "=datum.colour", "strokeWidth": 0}
    layers = [
        _on_map(layer("lines", "rule", strokeOpacity="=datum.opacity", **stroke)),
        _on_map(layer("lines", "point", "datum.arrow", fillOpacity="=min(1, 1.8 * datum.opacity)", **arrow)),
    ]
    if style.interactive:  # a line is too fine to aim at
        layers.append(
            clickable(_on_map(layer("lines", "rule", "datum.kind", stroke="transparent", strokeWidth=9)), style)
        )
    return layers


def _node_layers(style: Style) -> list[Spec]:
    palette, area = style.palette, "=pow(2 * (datum.r * grow + {}), 2)".format
    body = {"shape": "=datum.shape", "fill": "=datum.fill", "stroke": "=datum.stroke", "strokeWidth": "=datum.weight"}
    ring = {"shape": "=datum.shape", "fill": palette.paper, "stroke": palette.ink, "strokeWidth": 1.8}
    pie = {"radius": "=datum.r * grow - 0.7", "theta": "=datum.start", "theta2": "=datum.end", "fill": "=datum.fill"}
    room = "3 + 2.8 * length(datum.number)"
    hole, fits = f"=pow(2 * max(datum.r * grow * 0.52, {room}), 2)", f"datum.number && {room} + 2.5 <= datum.r * grow"
    number = {"text": "=datum.number", "fill": "=datum.ink", "fontSize": "=datum.r > 14 ? 11.5 : 9.5", "dy": 0.5}
    layers = [
        layer("nodes", "point", "datum.ring", size=area(2), **ring),
        layer("nodes", "point", size=area(0), **body),
        layer("slices", "arc", **pie),
        layer("nodes", "point", fits, size=hole, fill=palette.paper, strokeWidth=0),
        layer("nodes", "text", fits, **number),
    ]
    layers = [_on_map(each) for each in layers]
    if style.interactive:
        aim = _on_map(layer("nodes", "point", size=area(3), fill="transparent", strokeWidth=0))
        layers.append(clickable(aim, style, first=True))
        # A bare wheel keeps scrolling the page.
        view = {"name": "view", "select": {"type": "interval", "zoom": f"wheel!{_HELD}"}, "bind": "scales"}
        layers[-1]["params"].append(view)
    return layers


def _label_layers(style: Style) -> list[Spec]:
    palette = style.palette
    text = {"text": "=datum.text", "dx": "=datum.dx", "dy": "=datum.dy", "fontSize": "=datum.size"}
    text |= {"fontWeight": "=datum.bold ? 'bold' : 'normal'", "lineBreak": "\n", "lineHeight": "=datum.size"}
    # Not `opacity`, for which a browser paints each label on a layer of its own.
    halo = {"fillOpacity": 0, "stroke": palette.paper, "strokeWidth": 4, "strokeJoin": "round", "strokeOpacity": 0.85}
    return [
        _on_map(layer("labels", "text", **text, **halo)),
        _on_map(layer("labels", "text", **text, fill=palette.ink, fillOpacity="=datum.faded ? 0.42 : 1")),
    ]


def _frame(style: Style) -> list[Spec]:
    """The legend's ground, which hides whatever is dragged beneath it, and the hint."""
    palette = style.palette
    rule = layer("once", "rule", x=0, x2="=width", y="=floor", y2="=floor", stroke=palette.rule)
    if not style.interactive:
        return [rule]
    hint = {"text": "=datum.hint", "align": "right", "fontSize": 10, "fill": palette.muted}
    return [
        layer("once", "rect", x=0, x2="=width", y="=floor - 15", y2="=height", fill=palette.page),
        rule,
        layer("once", "text", x="=width - 4", y="=floor - 8", **hint),
    ]
