"""Changing one paper where it is shown."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ....analysis.categories.suggest import accept, suggest_categories
from ....analysis.views.papers import paper_profile
from ....corpus.corpus import Corpus
from ....corpus.edits import papers as edits
from ....corpus.edits.joining import merge_papers, merge_preview
from ....corpus.errors import LitgapError
from ....corpus.model import Author, Paper
from ....corpus.text import counted
from .. import address, markup, shell
from ..forms import Form
from . import changing, choosing, facet_editor, link_editor, list_editor

_ROWS: tuple[Mapping[str, str], ...] = (
    {"short_name": "Short name, for maps", "year": "Year", "date": "First public (year-month-day)"},
    {"venue": "Venue", "doi": "DOI", "arxiv": "arXiv id"},
    {"url": "Web address"},
)
_BOXES = {
    "authors": "Authors, one a line, as Family, Given",
    "keywords": "Keywords, one a line",
    "other_titles": "Other titles that it is cited by, one a line",
    "abstract": "Abstract",
    "summary": "Summary",
}


def edit_paper(paper: Paper) -> None:
    part = choosing.tab("part", {name: title for name, (title, _) in _PARTS.items()})
    with st.container(key=f"edit-{part}"):
        _PARTS[part][1](paper)


def _coding(paper: Paper) -> None:
    study, form = shell.study(), Form(f"coding-{paper.id}")
    ticked: list[str] = []
    values: dict[str, Any] = {}
    if study.categories and not paper.categories:
        with changing.slot("suggesting"), st.spinner("Looking for categories that fit…"):
            [suggested] = changing.cached(
                "suggested", shell.key(paper.id), lambda: suggest_categories(study, [paper.id])
            )
        st.caption("It has no category. A suggestion counts only if you tick it and save.")
        ticked = choosing.suggestions(suggested, form.name)
    if study.categories:
        values["categories"] = choosing.categories("Categories", form.key("categories", paper.categories))
    else:
        text = "This field has no categories yet."
        markup.show("parts.nothing", text=text, page="categories", action="Make categories")
    with_facets = facet_editor.fields(form, paper)
    values["notes"] = st.text_area("Notes", key=form.key("notes", paper.notes or ""))
    touched = {name: value for name, value in values.items() if name in form.touched}

    def change(corpus: Corpus) -> Corpus:
        return with_facets(accept(edits.edit_paper(corpus, paper.id, **touched), {paper.id: ticked}))

    _save_button(form, paper, change)


def _facts(paper: Paper) -> None:
    form = Form(f"facts-{paper.id}")
    keys = {name: form.key(name, _written(paper, name)) for names in (["title"], *_ROWS, _BOXES) for name in names}
    typed = {"title": st.text_area("Title", height="content", key=keys["title"])}
    for row in _ROWS:
        for (name, label), column in zip(row.items(), st.columns(len(row), vertical_alignment="bottom"), strict=True):
            typed[name] = column.text_input(label, key=keys[name])
    columns = [*st.columns(2), *[st.container()] * (len(_BOXES) - 2)]
    for (name, label), column in zip(_BOXES.items(), columns, strict=True):
        typed[name] = column.text_area(label, height="content", key=keys[name])
    retracted = st.checkbox("It has been retracted", key=form.key("retracted", paper.retracted))
    # What was not touched is not read again, so it cannot be misread.
    values: dict[str, Any] = {name: _read(paper, name, text) for name, text in typed.items() if name in form.touched}
    values |= {"retracted": retracted} if "retracted" in form.touched else {}
    _save_button(form, paper, lambda corpus: edits.edit_paper(corpus, paper.id, **values))


def _save_button(form: Form, paper: Paper, change: Callable[[Corpus], Corpus]) -> None:
    with form.bar():
        pressed = st.button("Save", type="primary")
        st.button("Discard", type="tertiary", on_click=form.clear)
        if pressed and changing.save(change, f"edit {paper.label}", f"Edited {paper.label}.", form=form):
            st.rerun()


def _written(paper: Paper, name: str) -> str:
    if name == "authors":
        return "\n".join(map(_line, paper.authors))
    value = getattr(paper, name)
    return "\n".join(value) if isinstance(value, tuple) else str(value or "")


def _line(author: Author) -> str:
    return f"{author.family}, {author.given}" if author.given else author.family


def _read(paper: Paper, name: str, text: str) -> object:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if name == "authors":
        known = {_line(author): author for author in paper.authors}
        return [known.get(line, line) for line in lines]
    return lines if name in ("keywords", "other_titles") else text


def _merging(paper: Paper) -> None:
    st.caption("Where one work is here twice. This paper stays, and takes the other's lists, categories and citations.")
    if not (other := choosing.paper("The same work as", "other", other_than=paper)):
        return
    try:
        merged = merge_papers(shell.corpus(), paper.id, other.id)
    except LitgapError as error:
        shell.problem(error)
        return
    changes = merge_preview(shell.corpus(), merged, paper.id, other.id)
    markup.show("papers.merging", paper=paper, other=other, changes=changes)
    description, summary = f"merge {other.label} into {paper.label}", "They are now one paper:"
    if st.button("Merge the two", shell.key(f"merge-{paper.id}-{other.id}"), type="primary") and changing.save(
        lambda _: merged, description, summary, [paper.id]
    ):
        address.put(edit=None, part=None, other=None)
        st.rerun()


def _removal(paper: Paper) -> None:
    profile = paper_profile(shell.study(), paper.id)
    citations = counted(len(profile.cites) + len(profile.cited_by), "citation")
    st.markdown(f"This takes the paper off the map, with its reference list and {citations}. You can undo it.")
    if st.button("Remove this paper", shell.key(f"remove-{paper.id}"), type="primary") and changing.save(
        lambda corpus: edits.remove_papers(corpus, [paper.id]), f"remove {paper.label}", f"Removed {paper.label}."
    ):
        address.put(paper=None, edit=None, part=None, other=None)
        st.rerun()


_PARTS: dict[str, tuple[str, Callable[[Paper], None]]] = {
    "coding": ("Categories and notes", _coding),
    "facts": ("Facts", _facts),
    "links": ("Citations", link_editor.section),
    "lists": ("Reference list", list_editor.section),
    "merge": ("Merge", _merging),
    "remove": ("Remove", _removal),
}
