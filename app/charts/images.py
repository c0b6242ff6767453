"""Charts as SVG and PNG, drawn in this process and without the network."""

from dataclasses import replace

from .chart import Chart, Row, layer
from .fonts import register_for_charts
from .lettering import shortened, wrapped

_PIXELS_PER_INCH = 300
_SCREEN_PIXELS_PER_INCH = 96
_MARGIN, _HEAD, _LINE = 14, 32, 16


def svg_of(chart: Chart) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])


def png_of(chart: Chart) -> bytes:
    """At 300 pixels an inch, for a print of the size that the chart has on a screen."""
    import vl_convert

    register_for_charts()
    # vl-convert takes a chart's pixel for a point, 1/72 of an inch.
    return vl_convert.svg_to_png(svg_of(chart), scale=72 / _SCREEN_PIXELS_PER_INCH, ppi=_PIXELS_PER_INCH)


def captioned(chart: Chart) -> Chart:
    """With the title above and the caption below, for a file that will travel alone."""
    palette, lines = chart.style.palette, wrapped(chart.caption, 11.5, chart.width - 16)
    title = shortened(chart.title, 15, 0.88 * chart.width)
    rows: list[Row] = [{"text": title, "y": -16, "size": 15, "weight": "bold", "fill": palette.ink}]
    rows += [
        {"text": line, "y": chart.height + 12 + _LINE * number, "size": 11.5, "weight": "normal", "fill": palette.muted}
        for number, line in enumerate(lines)
    ]
    style = {"fontSize": "=datum.size", "fontWeight": "=datum.weight", "fill": "=datum.fill", "align": "left"}
    spec = chart.spec | {
        "padding": {"left": _MARGIN, "right": _MARGIN, "top": _MARGIN + _HEAD, "bottom": _MARGIN + _LINE * len(lines)},
        "datasets": chart.spec["datasets"] | {"caption": rows},
        "layer": [*chart.spec["layer"], layer("caption", "text", x=8, y="=datum.y", text="=datum.text", **style)],
    }
    return replace(chart, spec=spec)
