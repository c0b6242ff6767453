"""The charts that can be exported, by name."""

from collections.abc import Callable
from dataclasses import dataclass

from ...analysis.gaps.pairs import find_gaps
from ...analysis.study import Study
from ...analysis.views.matrix import default_axes
from ...analysis.views.prisma import has_review
from ...corpus.errors import BadValueError
from .bars import growth_chart, stage_chart
from .chart import PRINT, Chart, Style
from .heatmap import heatmap
from .maps import field_map, paper_map, root_cause_map
from .matrix import default_matrix_chart
from .prisma import prisma_chart
from .ranks import rank_chart


@dataclass(frozen=True)
class NamedChart:
    """``applies`` says, without drawing, whether a study has what the chart ``needs``."""

    name: str
    title: str
    draw: Callable[[Study, Style], Chart]
    applies: Callable[[Study], object]
    needs: str


def _filled(study: Study) -> int:
    return len(set(study.membership.indices.tolist()))


def _has_root_causes(study: Study) -> bool:
    return bool(_filled(study) and study.corpus.field.root_causes)


def _has_stages(study: Study) -> bool:
    return bool(_filled(study) and study.corpus.field.stages)


def _has_dates(study: Study) -> bool:
    return any(paper.first_date for paper in study.corpus.papers)


CHARTS = {
    each.name: each
    for each in (
        NamedChart("map", "Field map", field_map, _filled, "papers in categories, which `litgap categorise` makes"),
        NamedChart("papers", "Paper map", paper_map, lambda study: study.corpus.papers, "papers"),
        NamedChart("root-causes", "Root-cause map", root_cause_map, _has_root_causes, "categories and root causes"),
        NamedChart("heatmap", "Heatmap", heatmap, lambda study: _filled(study) > 1, "two categories with papers"),
        NamedChart("stages", "Coverage by stage", stage_chart, _has_stages, "categories and stages"),
        NamedChart("growth", "Field over time", growth_chart, _has_dates, "papers with dates"),
        NamedChart("ranks", "Rank ranges", rank_chart, find_gaps, "a gap"),
        NamedChart("matrix", "Evidence matrix", default_matrix_chart, default_axes, "two facets"),
        NamedChart("prisma", "PRISMA flow", prisma_chart, lambda study: has_review(study.corpus), "a search on record"),
    )
}


def charts_for(study: Study) -> tuple[NamedChart, ...]:
    return tuple(each for each in CHARTS.values() if each.applies(study))


def chart_named(study: Study, name: str, style: Style = PRINT) -> Chart:
    """The chart, or an error that says what it needs."""
    named = CHARTS[name]
    if not named.applies(study):
        others = ", ".join(each.name for each in charts_for(study))
        remedy = f"With --chart, this corpus can give: {others}." if others else "Add papers with `litgap add`."
        raise BadValueError("", f"The chart '{name}' needs {named.needs}", remedy)
    return named.draw(study, style)
