"""Categories from the papers' keywords or text, with a preview."""

from typing import Any

import streamlit as st

from ....analysis.categories.deriving import Categorised
from ....analysis.categories.sources import categorise, usual_source
from ....analysis.gaps.coverage import coverage, diagnose
from ....analysis.study import Study
from ....corpus.corpus import Corpus
from ....corpus.errors import LitgapError
from ....corpus.text import counted
from .. import address, markup, shell
from . import changing

_SOURCES = {"topics": "Topics", "keywords": "Keywords", "clusters": "Clusters of similar text"}
_ABOUT = (
    "A few broad ones, from the text alone. Each paper is in one.",
    "A paper is in a category for each of its keywords.",
    "Many small ones, of about 30 papers.",
)


def section() -> None:
    corpus = shell.corpus()
    left, right = st.columns([30, 70], gap="medium")
    with left:
        source, options = _choices(corpus)
    with right:
        key = shell.key(f"derive-{source}-{options}")
        try:
            with changing.slot("deriving"), st.spinner("Sorting the papers…", show_time=True):
                proposal = changing.cached("derived", key, lambda: _propose(corpus, source, options))
        except LitgapError as error:
            shell.problem(error)
            return
        _preview(corpus, *proposal, key)


def _choices(corpus: Corpus) -> tuple[str, dict[str, Any]]:
    usual = list(_SOURCES).index(changing.cached("source", corpus.fingerprint, lambda: usual_source(corpus)))
    source = st.radio("Make them from", list(_SOURCES), usual, _SOURCES.__getitem__, shell.key("from"), captions=_ABOUT)
    options: dict[str, Any] = {
        "most": st.number_input("Most categories", 1, None, None, placeholder="As suits the corpus"),
        "min_papers": st.number_input("Fewest papers in one", 1, None, None, placeholder="As suits the corpus"),
    }
    if source == "keywords":
        about = "The database's own terms, such as Keywords Plus or MeSH."
        options["index_terms"] = st.checkbox("Use index terms too", help=about)
    if corpus.field.categories:
        options["replace"] = st.checkbox("Start afresh", key=shell.key("afresh"))
        st.caption("That drops every category first, and your own codings too. Otherwise your work is kept.")
    return source, options


def _propose(corpus: Corpus, source: str, options: dict[str, Any]) -> tuple[Categorised, Study]:
    result = categorise(corpus, source, **options)
    return result, Study.of(result.corpus)


def _preview(corpus: Corpus, result: Categorised, study: Study, key: str) -> None:
    is_first = not corpus.field.categories
    categories = sorted(result.corpus.field.categories, key=lambda category: -result.sizes[category.id])
    markup.show("categories.preview_summary", result=result, coverage=coverage(study), diagnosis=diagnose(study))
    is_same = (result.corpus.field, result.corpus.papers) == (corpus.field, corpus.papers)
    label = f"Keep {counted(len(categories), 'category', 'categories')}{', and see the map' * is_first}"
    with st.container(horizontal=True, vertical_alignment="center"):
        confirmed = st.button(label, f"{key}-keep", type="primary", disabled=is_same)
        st.caption(
            "The field has these categories already." if is_same else "This is a preview: nothing is stored yet."
        )
    if confirmed and shell.save(lambda _: result.corpus, "categorise the papers"):
        changing.forget_previews()
        address.go("map" if is_first else "categories")
    added = set() if is_first else {each.id for each in result.added}
    markup.show("categories.preview", result=result, categories=categories, added=added)
