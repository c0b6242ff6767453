"""A report as one HTML file that needs no other. Its script adds to what can be read without one."""

import base64
import hashlib
import json
import zlib
from functools import cache

from markupsafe import Markup

from ..charts.chart import Chart, Style
from ..saving import Output
from .draft import Draft, printable
from .figures import inline_svg
from .templating import view
from .views import views_of

_FIGURE = Markup(
    '<figure id="{}"><div class="drawing">{}</div><figcaption><strong>{}</strong> {}{}</figcaption></figure>'
)
_HINT = Markup('<span class="live-only" hidden> Click to open, or <a data-view="{}">choose from a list</a>.</span>')
_MODULE = '<script type="module">{}</script>\n'  # which keeps the names of Vega's bundle to itself
_LIVE = {"map": "Map", "heatmap": "Heatmap", "matrix": "Matrix", "papers": "Paper map", "root-causes": "Root causes"}


def write(draft: Draft) -> Output:
    body = draft.html
    for name, chart in draft.charts.items():
        hint = _HINT.format(view("chart", name)) if name in _LIVE else ""
        figure = _FIGURE.format(name, Markup(inline_svg(chart, name)), *draft.caption(name), hint)
        body = body.replace(f'<figure data-chart="{name}"></figure>', figure)
    # A person's own page.html may not ask for the explorer, which is most of the work.
    explorer = (lambda: None) if draft.options.pairs else (lambda: _explorer(draft))
    page = draft.templates.render("page.html", body=Markup(body), explorer=explorer, **draft.frame(str))
    return Output(printable(page).encode())


def _explorer(draft: Draft) -> dict[str, object]:
    """The views that links and charts open, the scripts, and the hashes by which the page allows no other script."""
    charts = {name: draft.draw(name, Style(interactive=True)) for name in draft.charts if name in _LIVE}
    views = views_of(draft.study, draft.contents, charts, draft.options)
    scripts = [_vega()] * bool(charts) + [printable(draft.templates.source_of("explorer.js"))]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    html = draft.templates.render(
        "views.html", **draft.contents, **views, cite=lambda paper: "", pack=lambda html: _packed(html)
    )
    return {
        "figures": {name: _LIVE[name] for name in charts},
        "views": Markup(html),
        "scripts": _specs(charts) + Markup("".join(map(_MODULE.format, scripts))),
        "hashes": Markup(" ".join(f"'sha256-{digest}'" for digest in digests)),
    }


def _packed(html: str) -> str:
    return base64.b64encode(zlib.compress(printable(html).encode())).decode()


def _specs(charts: dict[str, Chart]) -> Markup:
    specs = json.dumps({name: chart.spec for name, chart in charts.items()}, separators=(",", ":"))
    inert = specs.replace("<", "\\u003c")
    return Markup(f'<script type="application/json" id="chart-specs">{inert}</script>\n')


@cache
def _vega() -> str:
    import vl_convert

    credit = "/* Vega, Vega-Lite and Vega-Embed: BSD-3-Clause, University of Washington Interactive Data Lab. */\n"
    return credit + vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
