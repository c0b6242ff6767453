"""Finding candidates: by a query, by citation, and by running the saved searches again."""

import streamlit as st

from ....analysis.views.prisma import has_review, search_log
from ....corpus.edits.screening import drop_search
from ....corpus.errors import BadValueError
from ....corpus.query import SYNTAX, parse_query
from ....corpus.sources import planning
from ....corpus.text import cut
from .. import markup, shell
from ..escape import escape
from ..forms import Form
from ..widgets import changing, choosing, searching
from ..widgets.field_from_query import EXAMPLE

_WAYS: dict[str, planning.Way] = {
    "Both": "both",
    "Works that cite the corpus": "citing",
    "Works that it cites": "cited",
}
_LOG_ROWS = 200


def page() -> None:
    corpus = shell.corpus()
    shell.heading("Find papers", "What is found waits to be screened, and counts in no analysis until it is included.")
    can_edit = shell.editable()
    titles = {"query": "By query"} | ({"citations": "By citation"} if corpus.papers else {})
    titles |= {"saved": "Saved searches", "prisma": "PRISMA"} if has_review(corpus) else {}
    chosen = choosing.tab("tab", titles)
    with changing.slot("unfinished"):
        unfinished = [each.id for each in corpus.searches if each.was_cut_off and not (each.dropped or each.pair)]
        if unfinished and chosen != "saved":
            markup.show("find.unfinished", ids=unfinished)
    with st.container(key=f"find-{chosen}"):
        if chosen == "prisma":
            _prisma()
        elif chosen == "saved":
            _saved(can_edit)
        elif can_edit:
            (_query if chosen == "query" else _citations)()


def _query() -> None:
    form = Form("find-query")
    query = st.text_input("Query", placeholder=EXAMPLE, key=form.key("query"))
    st.caption(escape(_read_as(query)))
    at = st.pills(
        "Search at", list(planning.DIALECTS), selection_mode="multi", key=form.key("at", list(planning.DIALECTS))
    )
    with st.container(horizontal=True):
        since = st.text_input("Published since", placeholder="2024 or 2024-06", key=form.key("since"), width=160)
        until = st.text_input("Until", key=form.key("until"), width=160)
        limit = st.number_input(
            "Most from each", 1, planning.MOST_RECORDS, step=500, key=form.key("limit", planning.LIMIT), width=160
        )
    if not at:
        st.info("Choose a service.")
        return
    searching.section(
        form,
        "Count the papers",
        (query, at, since, until, limit),
        lambda corpus: planning.plan_search(
            corpus, query, at=at, since=since.strip(), until=until.strip(), limit=limit
        ),
    )


def _read_as(query: str) -> str:
    try:
        return f"Read as: {parse_query(query)}"
    except BadValueError:
        return SYNTAX


def _citations() -> None:
    form = Form("find-citations")
    st.caption("Works are ranked by how specific they are to the corpus, so those that everyone cites come last.")
    way = _WAYS[st.radio("Look for", list(_WAYS), key=form.key("way", "Both"), horizontal=True)]
    with st.container(horizontal=True):
        since = st.text_input("Citing works since", placeholder="2024 or 2024-06", key=form.key("since"), width=160)
        top = st.number_input("Keep the best", 1, 10_000, step=50, key=form.key("top", planning.TOP), width=160)
        limit = st.number_input(
            "Out of at most",
            1,
            planning.MOST_RECORDS,
            step=1000,
            key=form.key("limit", planning.SNOWBALL_LIMIT),
            width=160,
        )
    searching.section(
        form,
        "Count the works",
        (way, since, top, limit),
        lambda corpus: planning.plan_snowball(corpus, way=way, since=since.strip(), top=top, limit=limit),
    )


def _saved(can_edit: bool) -> None:
    corpus = shell.corpus()
    due = planning.plan_update(corpus).searches if can_edit else ()
    if due:
        st.caption("An update runs each search again from a little before its last date, or goes on where it stopped.")
        searching.section(Form("find-update"), "Update", None, planning.plan_update)
    log = search_log(corpus)
    markup.show("find.log", rows=log[::-1][:_LOG_ROWS], total=len(log))
    live = {(each.kind, each.query) for each in due}
    if names := {each.query: each.id for each in corpus.searches if (each.kind, each.query) in live}:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            query = st.selectbox("Leave a search out of updates", names, None, lambda text: cut(text, 80))
            name, pressed = names.get(query or "", ""), st.button("Leave it out", disabled=not query)
        if pressed and shell.save(lambda corpus: drop_search(corpus, name), f"drop search {name}"):
            st.rerun()


def _prisma() -> None:
    from ...charts.chart import Style
    from ...charts.prisma import prisma_chart

    chart = prisma_chart(shell.study(), Style(340 if shell.is_narrow() else 960, dark=st.context.theme.type == "dark"))
    with st.container(key="chart-prisma"):
        st.vega_lite_chart(
            spec=chart.spec | {"background": "transparent"}, theme=None, width="content", alt=chart.title
        )
    markup.show("parts.caption", text=f"{chart.caption} The report holds this diagram and the search log.")
