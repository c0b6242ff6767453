"""The papers that have no category, a few at a time, with suggestions."""

from collections.abc import Sequence

import streamlit as st

from ....analysis.categories.suggest import Suggested, suggest_categories
from ....analysis.wording.categories import CAUTION
from ....corpus.text import counted
from .. import address, markup, shell
from ..forms import Form
from . import changing, choosing

_PAPERS_A_PAGE = 8


def section() -> None:
    study = shell.study()
    ids = [paper.id for paper in study.corpus.papers if not paper.categories]
    if not ids:
        markup.show("parts.nothing", text="Every paper has a category.", page="map", action="See the map")
        return
    pages = -(-len(ids) // _PAPERS_A_PAGE)
    number = address.whole_number("page", 1, pages)
    start, key = (number - 1) * _PAPERS_A_PAGE, shell.key(f"unsorted-{number}")
    shown = ids[start : start + _PAPERS_A_PAGE]
    st.caption(CAUTION)
    markup.show("parts.pager", first=start + 1, last=start + len(shown), total=len(ids), number=number, pages=pages)
    with changing.slot("suggesting"), st.spinner("Looking for categories that fit…"):
        found = changing.cached("suggested", key, lambda: suggest_categories(study, shown))
    _form(found)
    with st.expander("Accept many at once"):
        st.caption("First suggestions are often wrong, and a wrong category can make a false gap. You can undo this.")
        if st.button(f"Accept the first suggestion for {counted(len(ids), 'paper')}", f"{key}-all"):
            with st.spinner("Looking for categories that fit…", show_time=True):
                firsts = {
                    each.id: [each.suggestions[0].category]
                    for each in suggest_categories(study, top=1)
                    if each.suggestions
                }
            _save(choosing.Codings(accepted=firsts))


def _form(found: Sequence[Suggested]) -> None:
    """Each paper has a form of its own, so that its ticks outlast a turn of the page, and a save of other papers."""
    codings = choosing.Codings()
    for each in found:
        with st.container(border=True):
            left, right = st.columns([45, 55], gap="medium")
            with left:
                markup.show("categories.unsorted", paper=shell.corpus().paper(each.id))
            with right:
                codings.ask(each, _form_name(each.id))
    with Form("unsorted").bar():
        if st.button("Save these choices", type="primary"):
            _save(codings)


def _form_name(paper: str) -> str:
    return f"unsorted-{paper}"


def _save(codings: choosing.Codings) -> None:
    if not codings:
        st.info("No category was chosen, so nothing was changed.")
    elif shell.save(codings.applied, f"give categories to {counted(len(codings), 'paper')}"):
        for paper in {*codings.own, *codings.accepted}:
            Form(_form_name(paper)).clear()
        st.rerun()
