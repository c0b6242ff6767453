"""A report worded once, as HTML, with the charts and the papers that its templates asked for."""

import re
from collections.abc import Callable

from markupsafe import Markup

from ...analysis.study import Study
from ...corpus.model import Paper
from ...corpus.text import tidy
from ..charts.catalogue import CHARTS
from ..charts.chart import Chart, Style
from .records import Data, paper_record
from .templating import Templates

_STYLE = Style(width=760)  # a chart's lettering is then 6 to 7 points on a page
# Control characters, lone surrogates, and the marks that would reverse the text after a title.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Draft:
    """``cited`` and ``charts`` are in the order of first use, which numbers them."""

    def __init__(self, study: Study, contents: Data, templates: Templates, name: str, *, with_charts: bool) -> None:
        self.study, self.about, self.templates, self.name = study, contents["about"], templates, name
        self._with_charts = with_charts
        self.cited: dict[str, int] = {}
        self.charts: dict[str, Chart] = {}
        # A template gets functions, not methods: nothing leads from them back to the study.
        body = templates.render(
            "report.html",
            **contents,
            cite=lambda paper: self._cite(paper),
            cited=lambda: [paper_record(paper) for paper in self.papers],
            chart=lambda name: self._chart(name),
        )
        self.html = printable(body)

    @property
    def papers(self) -> list[Paper]:
        return [self.study.corpus.paper(name) for name in self.cited]

    @property
    def chart_text(self) -> str:
        return "".join(chart.text for chart in self.charts.values())

    def frame(self, escaped: Callable[[str], str]) -> dict[str, str]:
        """What a page template gets besides the body, escaped for its format."""
        return {name: escaped(printable(tidy(self.about[name]))) for name in ("field", "version", "fingerprint")}

    def caption(self, name: str) -> tuple[str, str]:
        """A chart's number and title, and what it leaves out."""
        chart = self.charts[name]
        return f"Figure {list(self.charts).index(name) + 1}. {chart.title}.", chart.caption

    def _cite(self, paper: Data | str) -> Markup:
        name = paper if isinstance(paper, str) else paper["id"]
        if name not in self.study.corpus.positions:
            raise ValueError(f"There is no paper with the id '{name}'")
        number = self.cited.setdefault(name, len(self.cited) + 1)
        return Markup('<a class="cite" href="#ref-{0}" data-paper="{0}">[{0}]</a>').format(number)

    def _chart(self, name: str) -> Markup:
        if name not in CHARTS:
            raise ValueError(f"There is no chart '{name}', only {', '.join(CHARTS)}")
        wanted = self._with_charts and CHARTS[name].applies(self.study)
        if not wanted or (chart := CHARTS[name].draw(self.study, _STYLE)).empty:
            return Markup()
        self.charts[name] = chart
        return Markup('<figure data-chart="{}"></figure>').format(name)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)
