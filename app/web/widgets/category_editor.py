"""The list of categories, and beside it the one that is being changed."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import streamlit as st

from ....analysis.categories.queries import preview_query
from ....corpus.corpus import Corpus
from ....corpus.edits import categories as taxonomy
from ....corpus.edits.category_mentions import losses
from ....corpus.edits.category_queries import set_query
from ....corpus.errors import LitgapError
from ....corpus.field import Category
from ....corpus.query import SYNTAX
from ....corpus.text import counted
from .. import address, markup, shell
from ..escape import escape
from ..forms import Form
from . import changing, choosing

_PARTS = {"details": "Details", "query": "Query", "merge": "Merge", "split": "Split", "remove": "Remove"}
_EXAMPLE = '"hidden markov" OR multi-event'
_UNNAMED = "The new category"
_PAPERS_SHOWN = 12


def section() -> None:
    study = shell.study()
    if not study.categories:
        _new()
        return
    sizes = Counter(id for paper in study.corpus.papers for id in paper.categories)
    left, right = st.columns([36, 64], gap="medium")
    with left:
        text = st.text_input("Find a category", icon=":material/search:", key="find-category").strip().casefold()
        found = [each for each in study.categories if text in f"{each.title} {each.label}".casefold()]
        found.sort(key=lambda each: -sizes[each.id])
        id = address.choice("category", list(study.columns), (found or study.categories)[0].id)
        chosen = None if address.get("part") == "new" else study.categories[study.columns[id]]
        markup.show("categories.listing", categories=found, sizes=sizes, chosen=chosen)
    with right, shell.opened(address.get("category") or address.get("part")):
        if not chosen:
            _new()
            return
        markup.show("categories.heading", chosen=chosen, size=sizes[chosen.id])
        part = choosing.tab("part", _PARTS)
        with st.container(key=f"category-{part}"):
            {"details": _details, "query": _query, "merge": _merge, "split": _split, "remove": _removal}[part](chosen)


def _save(form: Form, change: Callable[[Corpus], Corpus], description: str, then: str | None) -> None:
    """Afterwards the editor shows the category ``then``."""
    if form.save(change, description):
        address.put(tab="edit", category=then, part=None)
        st.rerun()


def _new() -> None:
    form = Form("new-category")
    text = "Give a query, and the papers that match join it, now and as you add more. Or tick papers."
    markup.show("parts.section", title="A new category", text=f"{text} They keep their other categories.")
    name = st.text_input("Name", key=form.key("name"))
    description = st.text_input("Description (optional)", key=form.key("description"))
    query = st.text_input("Query (optional)", key=form.key("query"), placeholder=_EXAMPLE, live=True, help=SYNTAX)
    id, ticked = taxonomy.new_id(name, shell.study().categories), [] if query.strip() else choosing.papers(form.name)
    size = _preview(_UNNAMED, query) if query.strip() else len(ticked)

    def change(corpus: Corpus) -> Corpus:
        return set_query(taxonomy.add_category(corpus, name, description=description, papers=ticked), id, query)

    with form.bar():
        if st.button(f"Add the category, with {counted(size, 'paper')}", "new-category-add", type="primary"):
            _save(form, change, f"add the category {name}", id)


def _query(category: Category) -> None:
    form = Form(f"query-{category.id}")
    st.caption(f"Papers whose title, abstract or keywords match join by themselves. Your own coding wins. {SYNTAX}")
    query = st.text_input("Query", key=form.key("query", category.query or ""), placeholder=_EXAMPLE, live=True)
    if query.strip() or category.query:
        _preview(category.id, query)
    with form.bar():
        if st.button("Save the query", type="primary"):
            _save(
                form,
                lambda corpus: set_query(corpus, category.id, query),
                f"set the query of {category.title}",
                category.id,
            )


def _preview(category: str, query: str) -> int:
    """Show what a query would do, and give the number of papers that the category would hold."""
    corpus = shell.corpus()
    with changing.slot("query"):
        try:
            preview = changing.cached(
                "query", (corpus.fingerprint, category, query), lambda: preview_query(corpus, category, query)
            )
        except LitgapError as error:
            shell.problem(error)
            return 0
        markup.show(
            "categories.matches", preview=preview, papers=list(map(corpus.paper, preview.papers[:_PAPERS_SHOWN]))
        )
    return len(preview.papers)


def _details(category: Category) -> None:
    field, form = shell.corpus().field, Form(f"details-{category.id}")
    stages = {"": "No stage"} | {each.id: each.title for each in field.stages}
    left, right = st.columns([60, 40])
    name = left.text_input("Name", key=form.key("name", category.title))
    # The short name of the old name goes with it, unless the person has typed another.
    old_short = (category.short_name or "") if name == category.title else ""
    changes: dict[str, Any] = {
        "short_name": right.text_input("Short name, for maps", key=form.key("short", old_short)),
        "description": st.text_area("Description", key=form.key("description", category.description or "")),
    }
    left, right = st.columns([60, 40])
    if field.stages:
        key = form.key("stage", category.stage or "")
        changes["stage"] = left.selectbox("Stage", list(stages), format_func=stages.__getitem__, key=key)
    if any(each.role for each in field.categories):
        changes["role"] = right.text_input("Role", key=form.key("role", category.role or ""))
    changes["root_causes"] = _weights(category, form)

    def change(corpus: Corpus) -> Corpus:
        renamed = taxonomy.rename_category(corpus, category.id, name) if name != category.title else corpus
        return taxonomy.edit_category(renamed, category.id, **changes)

    with form.bar():
        if st.button("Save", type="primary"):
            done = f"edit {category.title}" if name == category.title else f"rename {category.title} to {name}"
            _save(form, change, done, category.id)


def _weights(category: Category, form: Form) -> dict[str, float]:
    field, weights = shell.corpus().field, {}
    markup.show("categories.weight_table", field=field, is_first=not any(each.root_causes for each in field.categories))
    for start in range(0, len(field.root_causes), 2):
        for cause, column in zip(field.root_causes[start:], st.columns(2, vertical_alignment="bottom"), strict=False):
            key = form.key(f"weight {cause.id}", float(category.root_causes.get(cause.id, 0)))
            weights[cause.id] = column.number_input(escape(cause.title), 0.0, 1000.0, step=0.25, format="%g", key=key)
    return weights


def _merge(category: Category) -> None:
    form, corpus = Form(f"merge-{category.id}"), shell.corpus()
    st.caption("The merged category holds all their papers and keywords, and each root cause's largest weight.")
    others = choosing.categories("Merge it with", form.key("others", []), other_than=category.id)
    name = st.text_input("Name of the merged category", key=form.key("name", category.title))
    ids = [category.id, *others]
    markup.show("categories.losses", losses=losses(corpus, taxonomy.merge_categories(corpus, ids)) if others else ())
    with form.bar():
        if st.button("Merge", shell.key(form.name), type="primary"):
            done = f"merge {counted(len(ids), 'category', 'categories')} into {name or category.title}"
            _save(form, lambda corpus: taxonomy.merge_categories(corpus, ids, name=name), done, category.id)


def _split(category: Category) -> None:
    form = Form(f"split-{category.id}")
    st.caption("The papers that you tick move to a new category, which starts with the same stage and root causes.")
    papers = choosing.papers(form.name, category.id)
    name = st.text_input("Name of the new category", key=form.key("name"))
    with form.bar():
        if st.button(f"Move {counted(len(papers), 'paper')} to it", form.name, type="primary", disabled=not papers):
            done, new = f"split {name} from {category.title}", taxonomy.new_id(name, shell.study().categories)
            _save(form, lambda corpus: taxonomy.split_category(corpus, category.id, name, papers), done, new)


def _removal(category: Category) -> None:
    form, keywords = Form(f"remove-{category.id}"), " Its keywords will not be made into a category again."
    st.markdown(
        f"Its papers stay, and keep their other categories.{keywords * bool(category.terms)} You can undo this."
    )
    after = taxonomy.remove_categories(shell.corpus(), [category.id])
    markup.show("categories.losses", losses=losses(shell.corpus(), after))
    if st.button("Remove this category", shell.key(form.name), type="primary"):
        _save(form, lambda _: after, f"remove {category.title}", None)
