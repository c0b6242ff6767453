"""The first screen: what the citations show, on the map and beside it, and what has been claimed about it."""

import streamlit as st

from ....analysis.evidence.claims import check_claims
from ....analysis.gaps.camps import Camp
from ....analysis.gaps.coverage import coverage
from ....analysis.gaps.findings import Findings, find_findings
from ....analysis.study import Study
from ....analysis.views.maps import is_large
from ....analysis.views.overview import category_profile, census
from ....analysis.views.papers import find_papers, most_cited, paper_profile
from ....analysis.views.root_causes import root_cause_profiles
from ....corpus.field import Category
from ....corpus.model import Paper
from ....corpus.text import words
from ...charts import maps
from ...charts.chart import Chart, Pick, Style
from .. import address, markup, shell
from ..widgets import drawing, settings

_VIEWS = {"categories": "Categories", "papers": "Papers", "root-causes": "Root causes"}
_HINTS = {
    "categories": "Click a category for its papers, or a line for its evidence.",
    "papers": "Click a paper to see what it cites.",
    "root-causes": "Click a root cause or a category.",
}
_NOTHING_SELECTED = dict.fromkeys(("category", "paper", "cause", "camp", "find"))
_PAPERS_SHOWN = 6
_LEADS_SHOWN = 30


def warm(study: Study) -> None:
    maps.field_map(study, Style(interactive=True))


def page() -> None:
    if not shell.corpus().papers:
        markup.show("map.empty", field=shell.corpus().field)
        return
    study = settings.studied()
    origin = shell.corpus().origin
    warnings = [each for each in origin.warnings if each.severity != "note"] if origin else []
    facts = {"field": study.corpus.field, "census": census(study)}
    diagnosis, found = settings.diagnosis(study), settings.findings(study)
    markup.show("map.heading", coverage=coverage(study), diagnosis=diagnosis, found=found, warnings=warnings, **facts)
    settings.notice()
    left, right = st.columns([62, 38], gap="medium")
    with right:
        _panel(study, found)
    with left:
        view = _toolbar(study)
        drawing.draw(_chart(study, view), f"map-{view}", _select, hint=_HINTS[view], dated=True)
    if verdicts := [each for each in check_claims(study) if each.claim.headline]:
        markup.show("map.claims", field=study.corpus.field, verdicts=verdicts)
    markup.show("parts.credit", **facts)


def _toolbar(study: Study) -> str:
    field = study.corpus.field
    present = {"categories": field.categories, "papers": True, "root-causes": field.root_causes and field.categories}
    views = [name for name in _VIEWS if present[name]]
    view = address.choice("view", views, views[0])
    with st.container(horizontal=True, wrap=shell.is_narrow(), vertical_alignment="center"):
        if len(views) > 1:
            bound = address.bound("view", view, default=views[0])
            st.segmented_control(
                "View", views, required=True, format_func=_VIEWS.__getitem__, label_visibility="collapsed", **bound
            )
        st.text_input(
            "Search the map",
            placeholder="Find a topic, paper or author",
            label_visibility="collapsed",
            icon=":material/search:",
            **address.bound(
                "find", address.get("find") or "", lambda text: {**_NOTHING_SELECTED, "find": text.strip()}
            ),
        )
        if field.categories:
            # The count is not in the label, as a popover whose label changes closes.
            address.popover("Filter", "map-filter", lambda: _filters(study, view))
            if only := _only(study):
                st.caption(f"{len(only):,} of {len(study.categories):,} categories", width="content")
    return view


def _filters(study: Study, view: str) -> None:
    st.multiselect(
        "Only these categories",
        list(study.columns),
        format_func=lambda name: study.categories[study.columns[name]].title,
        placeholder="All",
        **address.bound("only", _only(study)),
    )
    if view == "categories":
        usual = find_findings(study).leads_in_view
        bound = address.bound("thin", _thin(study), lambda on: {"thin": None if on == usual else f"{on:d}"})
        st.toggle("Show pairs too thin to tell", **bound)


def _thin(study: Study) -> bool:
    return {"1": True, "0": False}.get(address.get("thin") or "", find_findings(study).leads_in_view)


def _camp(study: Study) -> Camp | None:
    camps = {str(number): camp for number, camp in enumerate(find_findings(study).camps, 1)}
    return camps.get(address.get("camp") or "")


def _only(study: Study) -> list[str]:
    return address.choices("only", list(study.columns))


def _select(pick: Pick) -> None:
    if pick.kind == "pair":
        drawing.open_pick(pick)
    name = "cause" if pick.kind == "root-cause" else pick.kind
    # On a large field the category is what the paper map has open, so choosing a paper keeps it.
    still_open = {"category": address.get("category")} if pick.kind == "paper" else {}
    address.put(**{**_NOTHING_SELECTED, **still_open, name: pick.a})


def _chart(study: Study, view: str) -> Chart:
    style, whole, only = drawing.style(), shell.study(), _only(study)
    categories, papers = _highlighted(study)
    if view == "categories":
        return maps.field_map(study, style, whole=whole, selected=categories, only=only or None, thin=_thin(study))
    if view == "root-causes":
        cause = address.choice("cause", [each.id for each in study.corpus.field.root_causes], None)
        return maps.root_cause_map(study, style, whole=whole, selected=categories, only=only or None, cause=cause)
    if is_large(whole):
        opened = address.choices("category", list(study.columns)) or only
        return maps.paper_map(study, style, whole=whole, categories=opened, selected=papers)
    filtered = [paper.id for paper in study.papers_in(*only)] if only else None
    selected = papers or [paper.id for paper in study.papers_in(*categories)]
    return maps.paper_map(study, style, whole=whole, selected=selected, only=filtered)


def _highlighted(study: Study) -> tuple[list[str], list[str]]:
    """The ids of the categories and of the papers that were clicked or searched for."""
    if (paper := address.get("paper")) and paper in study.corpus.positions:
        return list(study.corpus.paper(paper).categories), [paper]
    if chosen := address.choices("category", list(study.columns)):
        return chosen, []
    if camp := _camp(study):
        return list(camp.categories), []
    named, papers = _found(study)
    categories = [each.id for each in named] or list(dict.fromkeys(name for each in papers for name in each.categories))
    return categories, [each.id for each in papers]


def _found(study: Study) -> tuple[list[Category], tuple[Paper, ...]]:
    if not (text := address.get("find")):
        return [], ()
    wanted = " ".join(words(text)) or text
    named = [each for each in study.categories if wanted in " ".join(words(f"{each.title} {each.label}"))]
    return named, find_papers(study, text)


def _panel(study: Study, found: Findings) -> None:
    close, causes = address.here(**_NOTHING_SELECTED), [each.id for each in study.corpus.field.root_causes]
    selected = next(filter(None, map(address.get, ("paper", "category", "cause", "camp"))), None)
    with shell.opened(selected):
        if (paper := address.get("paper")) and paper in study.corpus.positions:
            markup.show("map.paper_panel", profile=paper_profile(study, paper), close=address.here(paper=None))
        elif name := address.choice("category", list(study.columns), None):
            profile, papers = category_profile(study, name), most_cited(study, name, _PAPERS_SHOWN)
            own = [each for each in found.pairs if name in (each.a, each.b)]
            markup.show("map.category_panel", profile=profile, findings=own, papers=papers, study=study, close=close)
        elif cause := address.choice("cause", causes, None):
            markup.show("map.cause_panel", profile=root_cause_profiles(study)[causes.index(cause)], close=close)
        elif camp := _camp(study):
            markup.show("map.camp_panel", camp=camp, study=study, close=close)
        elif text := address.get("find"):
            categories, matches = _found(study)
            markup.show("map.found", text=text, categories=categories, papers=matches, study=study, close=close)
        else:
            markup.show("map.findings", found=found, most=_LEADS_SHOWN, study=study, lost=selected)
