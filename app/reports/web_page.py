"""A report as one HTML file that needs no other, and runs nothing."""

from markupsafe import Markup

from ..saving import Output
from .draft import Draft, printable
from .figures import inline_svg

_FIGURE = Markup("<figure>{}<figcaption><strong>{}</strong> {}</figcaption></figure>")


def write(draft: Draft) -> Output:
    body = draft.html
    for name, chart in draft.charts.items():
        figure = _FIGURE.format(Markup(inline_svg(chart, name)), *draft.caption(name))
        body = body.replace(f'<figure data-chart="{name}"></figure>', figure)
    page = draft.templates.render("page.html", body=Markup(body), **draft.frame(str))
    return Output(printable(page).encode())
