"""The findings: the pairs that fall short by grade, a heatmap of every pair, and a reviewer's questions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from ....analysis.affinity.scores import affinity_of
from ....analysis.gaps.findings import Findings, PairFinding
from ....analysis.gaps.pairs import Pair, pair_of, rechecked_gaps
from ....analysis.study import Study
from ....analysis.views.overview import census
from ....analysis.wording.findings import GRADE_MEANINGS, GRADES
from ...charts.chart import Style
from ...charts.heatmap import heatmap
from .. import address, markup, shell
from ..widgets import drawing, settings, trust

_PAIRS_A_PAGE = 30
_HEATMAP_WIDTH = 560
_LISTS_ASKED_FOR = {"under-cited": ("firm", "suggestive", "explained")}  # an address that names several


@dataclass(frozen=True)
class _Row:
    listing: str
    pair: Pair
    finding: PairFinding | None = None


_LISTINGS = {grade: (title, GRADE_MEANINGS[grade]) for grade, title in GRADES.items()} | {
    "rechecked": ("Joined on recheck", "Papers with these terms in their titles or keywords join the two."),
    "dismissed": ("Dismissed", "Set aside by a person, with a reason."),
}


def warm(study: Study) -> None:
    heatmap(study, Style(interactive=True))


def page() -> None:
    study = settings.studied()
    found = settings.findings(study)
    diagnosis = settings.diagnosis(study)
    markup.show("gaps.heading", found=found, census=census(study), diagnosis=diagnosis, field=study.corpus.field)
    settings.notice()
    if len(study.categories) < 2:
        return
    only = _controls(study)
    left, right = st.columns([42, 58], gap="medium")
    with left:
        _listed(study, found, only)
    with right:
        # One category alone has no pair, so it narrows the list and leaves the heatmap whole.
        chart = heatmap(study, drawing.style(), whole=shell.study(), only=only if len(only) > 1 else None)
        drawing.draw(chart, "heatmap", hint="Click a cell for its evidence.", dated=True, least_width=_HEATMAP_WIDTH)
    trust.section(study)


def _controls(study: Study) -> list[str]:
    only = address.choices("only", list(study.columns))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        settings.affinity_choice(study)
        settings.threshold_slider(study)
        if affinity_of(study).coded:
            address.popover("Weights", "weights", lambda: settings.weight_sliders(study))
        st.multiselect(
            "Only these categories",
            list(study.columns),
            format_func=lambda name: study.categories[study.columns[name]].label,
            placeholder="All",
            wrap=False,
            **address.bound("only", only, lambda new: {"only": new, "page": None}),
        )
    return only


def _rows(study: Study, found: Findings, only: Sequence[str]) -> list[_Row]:
    graded = {(each.a, each.b) for each in found.pairs}
    dismissed = (note for note in study.corpus.field.gap_notes if note.dismissed)
    rows = (
        *(_Row(each.grade, each.pair, each) for each in found.pairs),
        *(_Row("rechecked", pair) for pair in rechecked_gaps(study) if (pair.a, pair.b) not in graded),
        *(_Row("dismissed", pair_of(study, note.a, note.b)) for note in dismissed),
    )
    return [row for row in rows if (row.pair.a in only) + (row.pair.b in only) >= min(len(only), 2)]


def _listed(study: Study, found: Findings, only: Sequence[str]) -> None:
    rows, asked = _rows(study, found, only), address.choice("list", [*_LISTINGS, *_LISTS_ASKED_FOR], None)
    chosen = [row for row in rows if row.listing in _LISTS_ASKED_FOR.get(asked, (asked,))] if asked else rows
    pages = max(1, -(-len(chosen) // _PAIRS_A_PAGE))
    number = address.whole_number("page", 1, pages)
    markup.show(
        "gaps.lists",
        camps=() if asked or only or number > 1 else found.camps,
        listings=_LISTINGS,
        counts=Counter(row.listing for row in rows),
        asked=asked,
        rows=chosen[(number - 1) * _PAIRS_A_PAGE : number * _PAIRS_A_PAGE],
        number=number,
        pages=pages,
    )
