"""The list of categories, and beside it the one that is being changed."""

from collections import Counter
from collections.abc import Callable

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits import categories as taxonomy
from ....corpus.field import Category
from ....corpus.text import counted
from .. import address, markup, shell
from ..escape import escape
from . import choosing

_PARTS = {"details": "Details", "merge": "Merge", "split": "Split", "remove": "Remove"}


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
    with right:
        if not chosen:
            _new()
            return
        markup.show("categories.heading", chosen=chosen, size=sizes[chosen.id])
        part = choosing.tab("part", _PARTS)
        with st.container(key=f"category-{part}"):
            {"details": _details, "merge": _merge, "split": _split, "remove": _removal}[part](chosen)


def _save(change: Callable[[Corpus], Corpus], description: str, then: str | None) -> None:
    """Afterwards the editor shows the category ``then``."""
    if shell.save(change, description):
        address.put(tab="edit", category=then, part=None)
        st.rerun()


def _new() -> None:
    markup.show(
        "parts.section", title="A new category", text="The papers that you tick join it, and keep their others."
    )
    name = st.text_input("Name", key=shell.key("new-name"))
    description = st.text_input("Description (optional)", key=shell.key("new-description"))
    papers = choosing.papers("new")
    if st.button(f"Add the category, with {counted(len(papers), 'paper')}", shell.key("new-add"), type="primary"):
        _save(
            lambda corpus: taxonomy.add_category(corpus, name, description=description, papers=papers),
            f"add the category {name}",
            taxonomy.new_id(name, shell.study().categories),
        )


def _details(category: Category) -> None:
    field, key = shell.corpus().field, shell.key(f"details-{category.id}")
    stages = {"": "No stage"} | {each.id: each.title for each in field.stages}
    with st.form(key, border=False):
        left, right = st.columns([60, 40])
        name = left.text_input("Name", category.title, key=f"{key}-name")
        short = right.text_input("Short name, for maps", category.short_name or "", key=f"{key}-short")
        description = st.text_area("Description", category.description or "", key=f"{key}-description")
        left, right = st.columns([60, 40])
        stage = None
        if field.stages:
            first = list(stages).index(category.stage or "")
            stage = left.selectbox("Stage", list(stages), first, stages.__getitem__, f"{key}-stage")
        role = None
        if any(each.role for each in field.categories):
            role = right.text_input("Role", category.role or "", key=f"{key}-role")
        weights = _weights(category, key)
        submitted = st.form_submit_button("Save", type="primary")

    def change(corpus: Corpus) -> Corpus:
        renamed = taxonomy.rename_category(corpus, category.id, name) if name != category.title else corpus
        return taxonomy.edit_category(
            renamed, category.id, short_name=short, description=description, stage=stage, role=role, root_causes=weights
        )

    if submitted:
        done = f"edit {category.title}" if name == category.title else f"rename {category.title} to {name}"
        _save(change, done, category.id)


def _weights(category: Category, key: str) -> dict[str, float]:
    field, weights = shell.corpus().field, {}
    markup.show("categories.weight_table", field=field, is_first=not any(each.root_causes for each in field.categories))
    for start in range(0, len(field.root_causes), 2):
        for cause, column in zip(field.root_causes[start:], st.columns(2, vertical_alignment="bottom"), strict=False):
            weight = float(category.root_causes.get(cause.id, 0))
            weights[cause.id] = column.number_input(
                escape(cause.title), 0.0, 1000.0, weight, 0.25, "%g", f"{key}-weight-{cause.id}"
            )
    return weights


def _merge(category: Category) -> None:
    key = shell.key(f"merge-{category.id}")
    with st.form(key, border=False):
        st.caption("The merged category holds all their papers and keywords, and each root cause's largest weight.")
        others = choosing.categories("Merge it with", f"{key}-others", other_than=category.id)
        name = st.text_input("Name of the merged category", category.title, key=f"{key}-name")
        submitted = st.form_submit_button("Merge", type="primary")
    if submitted:
        _save(
            lambda corpus: taxonomy.merge_categories(corpus, [category.id, *others], name=name),
            f"merge {counted(len(others) + 1, 'category', 'categories')} into {name or category.title}",
            category.id,
        )


def _split(category: Category) -> None:
    st.caption("The papers that you tick move to a new category, which starts with the same stage and root causes.")
    papers = choosing.papers(f"split-{category.id}", category.id)
    key = shell.key(f"splitting-{category.id}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the new category", key=f"{key}-name")
        confirmed = st.button(f"Move {counted(len(papers), 'paper')} to it", key, type="primary", disabled=not papers)
    if confirmed:
        _save(
            lambda corpus: taxonomy.split_category(corpus, category.id, name, papers),
            f"split {name} from {category.title}",
            taxonomy.new_id(name, shell.study().categories),
        )


def _removal(category: Category) -> None:
    keywords = " Its keywords will not be made into a category again." if category.terms else ""
    st.markdown(f"Its papers stay in the corpus, and keep their other categories.{keywords} You can undo this.")
    if st.button("Remove this category", shell.key(f"remove-{category.id}"), type="primary"):
        _save(lambda corpus: taxonomy.remove_categories(corpus, [category.id]), f"remove {category.title}", None)
