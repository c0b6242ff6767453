"""The papers: a list to search, and one paper in full beside it."""

from collections.abc import Sequence
from typing import get_args

import streamlit as st

from ....analysis.study import Study
from ....analysis.views.papers import find_papers, paper_profile, times_cited
from ....corpus.errors import UnknownNameError
from ....corpus.model import Paper, ReferenceStatus
from .. import address, markup, shell
from ..widgets import changing
from ..widgets.paper_editor import edit_paper

_PAPERS_A_PAGE = 40
_CITATIONS_SHOWN = 10
_STATUSES = get_args(ReferenceStatus)
_ORDERS = {"cited": "Most cited here", "newest": "Newest", "oldest": "Oldest", "title": "Title"}
_AFRESH = dict.fromkeys(("paper", "page", "edit", "citations"))


def page() -> None:
    study = shell.study()
    lead = "Every paper is here, whatever date is set on the map." if address.get("as-of") else None
    shell.heading("Papers", lead, rests_on=study)
    if not study.corpus.papers:
        changing.show()
        markup.show("parts.nothing", text="This field has no papers yet.", page="add", action="Add papers")
        return
    found = _search(study)
    left, right = st.columns([40, 60], gap="medium")
    with right:
        changing.show()
        with shell.opened(address.get("paper")):
            if chosen := _chosen(study, found):
                _paper(study, chosen)
    with left:
        _list(study, found, chosen)


def warm(study: Study) -> None:
    times_cited(study)
    find_papers(study, "any word")


def _search(study: Study) -> list[Paper]:
    text, categories = address.get("find") or "", address.choices("category", list(study.columns))
    status, order = address.choice("list", _STATUSES, None), address.choice("order", list(_ORDERS), "cited")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Search",
            placeholder="Title, author, keyword, year or identifier",
            icon=":material/search:",
            **address.bound("find", text, lambda new: {**_AFRESH, "find": new.strip()}),
        )
        if study.categories:
            st.multiselect(
                "Category",
                list(study.columns),
                format_func=lambda name: study.categories[study.columns[name]].label,
                placeholder="Any",
                width=270,
                **address.bound("category", categories, lambda new: {**_AFRESH, "category": new}),
            )
        bound = address.bound("list", status, lambda new: {**_AFRESH, "list": new})
        st.selectbox("Reference list", _STATUSES, None, str.capitalize, placeholder="Any", width=160, **bound)
        bound = address.bound("order", order, lambda new: {**_AFRESH, "order": new})
        st.selectbox("Order", list(_ORDERS), format_func=_ORDERS.__getitem__, width=165, **bound)
    return _in_order(study, find_papers(study, text, categories, [status] if status else []), order)


def _in_order(study: Study, papers: Sequence[Paper], order: str) -> list[Paper]:
    if order == "title":
        return sorted(papers, key=lambda paper: paper.title.casefold())
    if order == "cited":
        cited, positions = times_cited(study).tolist(), study.corpus.positions
        return sorted(papers, key=lambda paper: -cited[positions[paper.id]])
    undated = "" if order == "newest" else "9999"
    return sorted(papers, key=lambda paper: paper.first_date or undated, reverse=order == "newest")


def _chosen(study: Study, found: Sequence[Paper]) -> Paper | None:
    if not (name := address.get("paper")):
        return found[0] if found else None
    try:
        return study.corpus.paper(name)
    except UnknownNameError as error:
        markup.show("parts.nothing", text=f"{error.message}. Choose one from the list.")
        return None


def _list(study: Study, found: Sequence[Paper], chosen: Paper | None) -> None:
    pages = max(1, -(-len(found) // _PAPERS_A_PAGE))
    place = next((place for place, paper in enumerate(found) if paper is chosen), 0)
    number = address.whole_number("page", 1, pages) if address.get("page") else place // _PAPERS_A_PAGE + 1
    start = (number - 1) * _PAPERS_A_PAGE
    shown = found[start : start + _PAPERS_A_PAGE]
    markup.show("parts.pager", first=start + 1, last=start + len(shown), total=len(found), number=number, pages=pages)
    with st.container(height=340 if shell.is_narrow() else 620, border=False):
        markup.show("papers.listing", papers=shown, chosen=chosen, study=study, cited=times_cited(study))


def _paper(study: Study, paper: Paper) -> None:
    profile, editing = paper_profile(study, paper.id), address.get("edit") == "1"
    most = None if address.get("citations") == "all" else _CITATIONS_SHOWN
    markup.show("papers.detail", profile=profile, field=study.corpus.field, editing=editing, most=most)
    if editing and shell.editable():
        edit_paper(paper)
