"""Giving a paper of the corpus its reference list, from a file or from the online sources."""

from collections.abc import Sequence

import streamlit as st

from ....analysis.evidence.unread import unread_lists
from ....corpus.errors import LitgapError
from ....corpus.model import Paper
from ....corpus.storage.cache import cache_folder
from ....corpus.text import counted
from .. import address, markup, shell
from . import add_boxes, add_preview, changing, choosing, list_editor

_SHOWN = 20


def section(can_edit: bool) -> None:
    left, right = st.columns([45, 55], gap="medium")
    with left, st.spinner("Finding the lists that matter most…"):
        unread = unread_lists(shell.study())
        markup.show("add.reference_lists", lists=unread, most=_SHOWN, chosen=address.get("to"))
    if not can_edit:
        return
    with right, shell.opened(address.get("to")):
        paper = choosing.paper("The paper whose list you have", "to")
        with changing.slot("stored-lists"):
            if paper:
                list_editor.stored_lists(paper)
        if paper and (handed := add_boxes.hand_over(f"add-list-{paper.id}", [st.container()] * 2, one_list=True)):
            add_preview.preview(handed, paper.id)
        else:
            _online([paper] if paper else None)


def _online(papers: Sequence[Paper] | None) -> None:
    from ....corpus.sources.fetch import fetch, incomplete
    from ....corpus.sources.filling import fill

    corpus = shell.corpus()
    if not (wanted := papers or changing.cached("incomplete", corpus.fingerprint, lambda: incomplete(corpus))):
        return
    which = "this paper" if papers else f"the {counted(len(wanted), 'paper')} with a list or a fact missing"
    text = (
        f"Ask arXiv, Semantic Scholar, OpenAlex and Crossref about {which}. "
        "What they add is saved at once, and can be undone. No stored fact is overwritten."
    )
    markup.show("parts.section", title="Or ask the online sources", text=text)
    if not st.button("Look up online"):
        return
    try:
        with shell.progress() as progress:
            fetched = fetch(corpus, wanted, cache=cache_folder(corpus.origin), progress=progress)
    except LitgapError as error:
        shell.tell([error])
        return
    filling = fill(corpus, fetched)
    notices = (*fetched.findings, *filling.findings)
    if not (filling.described or filling.listed):
        st.info(filling.summary)
        shell.tell(notices)
        return
    summary = " ".join((filling.summary, *fetched.credits))
    if changing.save(lambda _: filling.corpus, "fetch from online sources", summary, notices=notices):
        st.rerun()
