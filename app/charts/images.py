"""Charts as SVG and PNG, drawn in this process and without the network."""

import sys
from dataclasses import replace

from ...corpus.errors import LitgapError
from .chart import Chart, Row, layer
from .lettering import shortened, wrapped

_PIXELS_PER_INCH = 300
_SCREEN_PIXELS_PER_INCH = 96
_MARGIN, _HEAD = 14, 32
_ADDRESS_SPACE = 72 * 2**30  # vl-convert's JavaScript engine reserves 64 GiB as it starts, and aborts if it cannot


class CannotDrawError(LitgapError):
    """This process is not allowed what drawing a chart takes."""


def check_drawing() -> None:
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_AS)[0]
        if limit != resource.RLIM_INFINITY and limit < _ADDRESS_SPACE:
            problem = (
                f"No chart can be drawn: that takes {_ADDRESS_SPACE >> 30} GiB of address space, though little memory, "
                f"and this process is limited to {limit / 2**30:.1f} GiB"
            )
            raise CannotDrawError("", problem, "Lift the limit (`ulimit -v unlimited`), or use another machine.")


def svg_of(chart: Chart) -> str:
    import vl_convert

    check_drawing()
    return vl_convert.vegalite_to_svg(chart.spec, allowed_base_urls=[])


def png_of(chart: Chart) -> bytes:
    """At 300 pixels an inch, for a print of the size that the chart has on a screen."""
    import vl_convert

    from .fonts import register_for_charts

    svg = svg_of(chart)
    register_for_charts()
    # vl-convert takes a chart's pixel for a point, 1/72 of an inch.
    return vl_convert.svg_to_png(svg, scale=72 / _SCREEN_PIXELS_PER_INCH, ppi=_PIXELS_PER_INCH)


def captioned(chart: Chart, basis: str = "") -> Chart:
    """With the title above, and below it the caption and what it rests on, for a file that will travel alone."""
    title = {"text": shortened(chart.title, 15, 0.88 * chart.width), "y": -16, "size": 15, "weight": "bold"}
    return _framed(chart, [title | {"fill": chart.style.palette.ink}], (chart.caption, 11.5), (basis, 9.5))


def footnoted(chart: Chart, basis: str) -> Chart:
    """With only what it rests on, for a file whose caption stands in a report."""
    return _framed(chart, [], (basis, 9.5))


def _framed(chart: Chart, head: list[Row], *paragraphs: tuple[str, float]) -> Chart:
    rows, foot, plain = list(head), 0.0, {"weight": "normal", "fill": chart.style.palette.muted}
    for text, size in paragraphs:
        foot += 4
        for line in wrapped(text, size, chart.width - 16):
            foot += 1.4 * size
            rows.append({"text": line, "y": chart.height + foot - size / 2, "size": size, **plain})
    style = {"fontSize": "=datum.size", "fontWeight": "=datum.weight", "fill": "=datum.fill", "align": "left"}
    spec = chart.spec | {
        "padding": {"left": _MARGIN, "right": _MARGIN, "top": _MARGIN + _HEAD * len(head), "bottom": _MARGIN + foot},
        "datasets": chart.spec["datasets"] | {"caption": rows},
        "layer": [*chart.spec["layer"], layer("caption", "text", x=8, y="=datum.y", text="=datum.text", **style)],
    }
    return replace(chart, spec=spec)
