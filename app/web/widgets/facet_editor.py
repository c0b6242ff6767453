"""A paper's facets, as fields of the paper editor."""

from collections.abc import Callable

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits.facets import MODEL, QUERY, coding, set_facet, source_of
from ....corpus.edits.facets_names import NONE
from ....corpus.model import Paper
from .. import shell
from ..escape import escape
from ..forms import Form

_SOURCES = {MODEL: " (model-labelled)", QUERY: " (by query)"}


def fields(form: Form, paper: Paper) -> Callable[[Corpus], Corpus]:
    """Draw one field for each facet, and give the change that stores the ones that were touched."""
    typed: dict[str, list[str]] = {}
    for facet in shell.corpus().field.facets:
        values, name = coding(paper, facet.id), f"facet {facet.id}"
        stored = [] if values is None else list(values) or [NONE]
        chosen = st.multiselect(
            escape(facet.title) + _SOURCES.get(source_of(paper, facet.id) or "", ""),
            list(dict.fromkeys([*(each.name for each in facet.values), *stored, NONE])),
            key=form.key(name, stored),
            accept_new_options=True,
            placeholder=f"Uncoded. Choose, type a new value, or choose {NONE}",
            select_all=False,
        )
        if name in form.touched:
            typed[facet.id] = chosen

    def change(corpus: Corpus) -> Corpus:
        for facet, values in typed.items():
            corpus = set_facet(corpus, paper.id, facet, values or None)
        return corpus

    return change
