"""Categories that may be one topic under two names, each merged with one click."""

from functools import partial

import streamlit as st

from ....analysis.categories.merges import Merge, propose_merges
from ....corpus.edits.categories import merge_categories
from ....corpus.edits.category_mentions import losses, mentioned
from ....corpus.text import cut
from .. import markup, shell
from ..escape import escape

_SHOWN = 20


def section() -> None:
    with st.spinner("Comparing the categories…"):
        merges = propose_merges(shell.study())
    if not merges:
        markup.show(
            "parts.nothing",
            text="No two categories look like one topic under two names.",
            page="map",
            action="See the map",
        )
        return
    more = f" These are the likeliest {_SHOWN} of {len(merges)}." * (len(merges) > _SHOWN)
    st.caption(f"Two names for one topic make false gaps. Merge a pair only if it is one topic to you.{more}")
    for merge in merges[:_SHOWN]:
        _offer(merge)


def _offer(merge: Merge) -> None:
    corpus, ids = shell.corpus(), (merge.a, merge.b)
    (a, b), change = map(corpus.category, ids), partial(merge_categories, categories=ids)
    lost = () if mentioned(corpus.field).isdisjoint(ids) else losses(corpus, change(corpus))
    with st.container(border=True):
        left, right = st.columns([65, 35], vertical_alignment="center")
        with left:
            markup.show("categories.merge", a=a, b=b, why=merge.why, losses=lost)
        clicked = right.button(escape(f"Merge into “{cut(a.label, 40)}”"), shell.key(f"merge {ids}"), width="stretch")
        if clicked and shell.save(change, f"merge {b.title} into {a.title}"):
            st.rerun()
