"""A paper's reference lists: marking one as whole or partial, and removing one."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ....analysis.wording.census import list_in_words
from ....corpus.corpus import Corpus
from ....corpus.edits.reference_lists import mark_lists, remove_lists
from ....corpus.model import Paper
from .. import markup, shell
from . import changing


def section(paper: Paper) -> None:
    stored_lists(paper)
    markup.show("papers.another_list", paper=paper, has_one=bool(shell.corpus().lists_of(paper.id)))


def stored_lists(paper: Paper) -> None:
    for number, each in enumerate(shell.corpus().lists_of(paper.id), 1):
        key, whole = shell.key(f"list-{paper.id}-{number}"), each.status != "complete"
        with st.container(border=True):
            markup.show("papers.stored_list", sentence=list_in_words(each), entries=each.entries)
            with st.container(horizontal=True):
                mark = st.button("It is the whole list" if whole else "It is only a part", f"{key}-mark")
                remove = st.button("Remove this list", f"{key}-remove")
            if mark:
                change = partial(mark_lists, paper=paper.id, numbers=[number], whole=whole)
                _save(change, f"mark a list of {paper.label} as {'whole' if whole else 'partial'}", "marked", paper)
            if remove:
                change = partial(remove_lists, paper=paper.id, numbers=[number])
                _save(change, f"remove a list of {paper.label}", "removed", paper)


def _save(change: Callable[[Corpus], Corpus], description: str, done: str, paper: Paper) -> None:
    if changing.save(change, description, f"A reference list of {paper.label} was {done}."):
        st.rerun()
