"""A report worded once, as HTML, with the charts and the papers that its templates asked for."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from ...analysis.study import Study
from ...corpus.model import Paper
from ...corpus.text import tidy
from ..charts.catalogue import CHARTS
from ..charts.chart import Chart, Style
from ..charts.images import CannotDrawError, check_drawing
from ..charts.matrix import MOST_SHOWN, matrix_chart
from .options import Options
from .records import Data, paper_record
from .sections import matrix_of
from .templating import Templates, view

_WIDE = Style(width=760)  # a chart's lettering is then 6 to 7 points on a page
NARROW = Style(width=480, height=370)  # and likewise in half the page
_FIT_A_PAGE = 30  # values of one side of the matrix
# Control characters, lone surrogates, and the marks that would reverse the text after a title.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass
class Draft:
    """``cited`` and ``charts`` are in the order of first use, which numbers them."""

    study: Study
    contents: Data
    options: Options
    format: str
    cited: dict[str, int] = field(default_factory=dict)
    charts: dict[str, Chart] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.templates = Templates(self.options.templates)
        # A template gets functions, not methods: nothing leads from them back to the study.
        body = self.templates.render(
            "report.html",
            **self.contents,
            cite=lambda paper: self._cite(paper),
            cited=lambda: [paper_record(self.study, paper) for paper in self.papers],
            chart=lambda name, narrow=False: self._chart(name, narrow),
        )
        self.html = printable(body)

    @property
    def papers(self) -> list[Paper]:
        return [self.study.corpus.paper(name) for name in self.cited]

    def frame(self, escaped: Callable[[str], str]) -> Mapping[str, str]:
        """What a page template gets besides the body, escaped for its format."""
        about = self.contents["about"]
        return {name: escaped(printable(tidy(about[name]))) for name in ("field", "version", "fingerprint")}

    def caption(self, name: str) -> tuple[str, str]:
        """A chart's number and title, and what it leaves out."""
        chart = self.charts[name]
        return f"Figure {list(self.charts).index(name) + 1}. {chart.title}.", chart.caption

    def draw(self, name: str, style: Style) -> Chart:
        if name == "matrix" and (matrix := matrix_of(self.study, self.options)):
            return matrix_chart(
                self.study, matrix, style, most=MOST_SHOWN if self.format in ("html", "md") else _FIT_A_PAGE
            )
        return CHARTS[name].draw(self.study, style)

    def _cite(self, paper: Data | str) -> Markup:
        name = paper if isinstance(paper, str) else paper["id"]
        if name not in self.study.corpus.positions:
            raise ValueError(f"There is no paper with the id '{name}'")
        number = self.cited.setdefault(name, len(self.cited) + 1)
        link = Markup('<a class="cite" href="#ref-{0}" data-paper="{0}" data-view="{1}">[{0}]</a>')
        return link.format(number, view("paper", name))

    def _chart(self, name: str, narrow: bool) -> Markup:
        if name not in CHARTS:
            raise ValueError(f"There is no chart '{name}', only {', '.join(CHARTS)}")
        if not CHARTS[name].applies(self.study):
            return Markup()
        try:
            check_drawing()
        except CannotDrawError as error:
            self.warnings = (f"The report has no charts. {error}",)
            return Markup()
        if (chart := self.draw(name, NARROW if narrow and self.format == "pdf" else _WIDE)).empty:
            return Markup()
        self.charts[name] = chart
        return Markup('<figure data-chart="{}"></figure>').format(name)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "", text)
