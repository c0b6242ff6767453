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
from ..forms import Form
from . import changing

_SOURCES = {"topics": "Topics", "keywords": "Keywords", "clusters": "Clusters of similar text"}
_ABOUT = (
    "A few broad ones, from the text alone. Each paper is in one.",
    "A paper is in a category for each of its keywords.",
    "Many small ones, of about 30 papers.",
    "Apply the queries in field.yaml, and derive nothing.",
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
    form, sources = (
        Form("derive"),
        _SOURCES | ({"query": "Queries only"} if any(c.query for c in corpus.field.categories) else {}),
    )
    usual = changing.cached("source", corpus.fingerprint, lambda: usual_source(corpus))
    key, captions = form.key("from", usual), _ABOUT[: len(sources)]
    source: str = st.radio("Make them from", list(sources), format_func=sources.__getitem__, key=key, captions=captions)
    if source == "query":
        return source, {}
    options: dict[str, Any] = {
        name: st.number_input(label, 1, value=None, key=form.key(name, None), placeholder="As suits the corpus")
        for name, label in (("most", "Most categories"), ("min_papers", "Fewest papers in one"))
    }
    if source == "keywords":
        about = "The database's own terms, such as Keywords Plus or MeSH."
        options["index_terms"] = st.checkbox("Use index terms too", key=form.key("index-terms", False), help=about)
    if corpus.field.categories:
        options["replace"] = st.checkbox("Start afresh", key=form.key("afresh", False))
        st.caption("That drops every category first, and your own codings too. Otherwise your work is kept.")
    return source, options


def _propose(corpus: Corpus, source: str, options: dict[str, Any]) -> tuple[Categorised, Study]:
    result = categorise(corpus, source, **options)
    return result, Study.of(result.corpus)


def _preview(corpus: Corpus, result: Categorised, study: Study, key: str) -> None:
    is_first = not corpus.field.categories
    categories = sorted(result.corpus.field.categories, key=lambda category: -result.sizes[category.id])
    markup.show("categories.preview_summary", result=result, coverage=coverage(study), diagnosis=diagnose(study))
    markup.show("categories.losses", losses=result.losses)
    is_same = (result.corpus.field, result.corpus.papers) == (corpus.field, corpus.papers)
    label = f"Keep {counted(len(categories), 'category', 'categories')}{', and see the map' * is_first}"
    with st.container(horizontal=True, vertical_alignment="center"):
        confirmed = st.button(label, f"{key}-keep", type="primary", disabled=is_same)
        st.caption(
            "The field has these categories already." if is_same else "This is a preview: nothing is stored yet."
        )
    if confirmed and shell.save(lambda _: result.corpus, "categorise the papers", then=Form("derive").clear):
        changing.forget_previews()
        address.go("map" if is_first else "categories")
    added = set() if is_first else {each.id for each in result.added}
    markup.show("categories.preview", result=result, categories=categories, added=added)
