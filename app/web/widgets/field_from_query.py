"""A new field from a topic: its papers and their references from OpenAlex, and then its topics."""

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.errors import LitgapError
from ....corpus.field import Field
from ....corpus.query import SYNTAX
from ....corpus.sources.planning import LIMIT, MOST_RECORDS, Plan, plan_search
from ....corpus.storage import store
from ....corpus.text import cut, tidy
from .. import shell
from ..escape import escape
from ..forms import Form
from ..remedies import reworded
from . import searching

EXAMPLE = '"camera trap" AND (occupancy OR density)'


def draw() -> None:
    form = Form("field-from-query")
    st.caption("The papers come from OpenAlex with their references. No key is needed. You see the count first.")
    query = st.text_input("The topic", placeholder=EXAMPLE, help=escape(SYNTAX), key=form.key("query"))
    with st.container(horizontal=True):
        since = st.text_input("Published since (optional)", placeholder="2015", key=form.key("since"))
        limit = st.number_input("Most papers", 1, MOST_RECORDS, step=500, key=form.key("limit", LIMIT))
    empty = Corpus(Field(cut(tidy(query.replace('"', "")), 120) or "unnamed"))
    plan = searching.counted_plan(
        form,
        "Count the papers",
        empty,
        (query, since, limit),
        lambda: plan_search(empty, query, since=since.strip(), limit=limit, include=True),
        "Make the field",
    )
    if plan and not any(each.total for each in plan.searches):
        st.info("No paper matches, so there is nothing to make a field of. Try fewer words, or join them with OR.")
    elif plan:
        try:
            _make(form, empty, plan)
        except LitgapError as error:
            shell.problem(error)


def _make(form: Form, empty: Corpus, plan: Plan) -> None:
    """The folder comes first, since it caches the pages in case this is interrupted."""
    from ....analysis.new_field import take_in

    folder = shell.create_field(empty)
    found = searching.fetch(store.open_corpus(folder), plan)
    with st.spinner("Drawing the topics…"), store.editing(folder) as editor:
        intake = take_in(editor.corpus, found)
        editor.save(intake.corpus, intake.description)
        form.clear()
        shell.announce(intake.summary)
        for notice in intake.notices:
            shell.announce(f"{notice.place or 'Note'}: {notice.message}. {reworded(notice.remedy)}")
    if any(each.was_cut_off for each in intake.searches):
        shell.open_field(folder, "find")
    shell.open_field(folder)
