"""The gap explorer: every pair in a heatmap, beside the ranked list, and how far to trust the list."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from ....analysis.affinity.scores import affinity_of, affinity_rule
from ....analysis.gaps.pairs import Pair, dismissed_gaps, find_gaps, rechecked_gaps, under_cited
from ....analysis.study import Study
from ....analysis.views.overview import census
from ....analysis.wording.pairs import gaps_summary, thin_rule
from ...charts.heatmap import heatmap
from .. import address, markup, shell
from ..widgets import drawing, settings, trust

_PAIRS_A_PAGE = 30


@dataclass(frozen=True)
class _Listing:
    name: str
    title: str
    meaning: str
    pairs: Sequence[Pair]


def page() -> None:
    study = settings.studied()
    summary = gaps_summary(study) if len(study.categories) > 1 else ""
    markup.show("gaps.heading", summary=summary, census=census(study), diagnosis=settings.diagnosis(study))
    settings.notice()
    if len(study.categories) < 2:
        return
    only = _controls(study)
    left, right = st.columns([58, 42], gap="medium")
    with right:
        _ranked(study, only)
    with left:
        # One category alone has no pair, so it narrows the list and leaves the heatmap whole.
        chart = heatmap(study, drawing.style(), whole=shell.study(), only=only if len(only) > 1 else None)
        drawing.draw(chart, "heatmap", hint="Click a cell for its evidence.", dated=True)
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


def _listings(study: Study, only: Sequence[str]) -> list[_Listing]:
    def narrowed(pairs: Sequence[Pair]) -> list[Pair]:
        sides = min(len(only), 2)
        return [pair for pair in pairs if (pair.a in only) + (pair.b in only) >= sides]

    gaps = narrowed(find_gaps(study))
    return [
        _Listing(
            "gaps",
            "Gaps",
            f"Pairs with a {affinity_rule(study)} that no citation joins, most alike first.",
            [pair for pair in gaps if not pair.thin],
        ),
        _Listing(
            "thin",
            "Too little evidence",
            f"Thin gaps: alike and unlinked, but with {thin_rule(study)}. Their silence may well be chance.",
            [pair for pair in gaps if pair.thin],
        ),
        _Listing(
            "under-cited",
            "Under-cited",
            "Alike and linked, but by far fewer citations than chance predicts.",
            narrowed(under_cited(study)),
        ),
        _Listing(
            "rechecked",
            "Joined on recheck",
            "These are not gaps: they are joined once papers with the terms in their titles or keywords are counted.",
            narrowed(rechecked_gaps(study)),
        ),
        _Listing("dismissed", "Dismissed", "Set aside by a person, with a reason.", narrowed(dismissed_gaps(study))),
    ]


def _ranked(study: Study, only: Sequence[str]) -> None:
    listings = _listings(study, only)
    chosen = next((each for each in listings if each.name == address.get("list")), listings[0])
    pages = max(1, -(-len(chosen.pairs) // _PAIRS_A_PAGE))
    number = address.whole_number("page", 1, pages)
    shown = chosen.pairs[(number - 1) * _PAIRS_A_PAGE : number * _PAIRS_A_PAGE]
    markup.show("gaps.lists", listings=listings, chosen=chosen, pairs=shown, number=number, pages=pages)
