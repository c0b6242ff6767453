"""Changing one paper where it is shown."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from ....analysis.categories.suggest import accept, suggest_categories
from ....analysis.views.papers import paper_profile
from ....corpus.corpus import Corpus
from ....corpus.edits import papers as edits
from ....corpus.model import Author, Paper
from ....corpus.text import counted
from .. import address, markup, shell
from ..forms import Form
from . import changing, choosing, link_editor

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
    titles = {"coding": "Categories and notes", "facts": "Facts", "links": "Citations", "remove": "Remove"}
    part = choosing.tab("part", titles)
    with st.container(key=f"edit-{part}"):
        {"coding": _coding, "facts": _facts, "links": link_editor.section, "remove": _removal}[part](paper)


def _coding(paper: Paper) -> None:
    study, key = shell.study(), shell.key(f"coding-{paper.id}")
    ticked: list[str] = []
    chosen = list(paper.categories)
    with st.form(key, border=False):
        if study.categories and not paper.categories:
            with st.spinner("Looking for categories that fit…"):
                [suggested] = changing.cached("suggested", key, lambda: suggest_categories(study, [paper.id]))
            st.caption("It has no category. A suggestion counts only if you tick it and save.")
            ticked = choosing.suggestions(suggested, key)
        if study.categories:
            chosen = choosing.categories("Categories", Form(key).key("categories", paper.categories))
        else:
            text = "This field has no categories yet."
            markup.show("parts.nothing", text=text, page="categories", action="Make categories")
        notes = st.text_area("Notes", paper.notes or "", key=f"{key}-notes")
        submitted = st.form_submit_button("Save", type="primary")
    if submitted:
        _save(paper, {"categories": chosen, "notes": notes}, ticked)


def _facts(paper: Paper) -> None:
    key, typed = shell.key(f"facts-{paper.id}"), dict[str, str]()
    with st.form(key, border=False):
        typed["title"] = st.text_area("Title", paper.title, "content", key=f"{key}-title")
        for row in _ROWS:
            for (name, label), column in zip(
                row.items(), st.columns(len(row), vertical_alignment="bottom"), strict=True
            ):
                typed[name] = column.text_input(label, _written(paper, name), key=f"{key}-{name}")
        columns = [*st.columns(2), *[st.container()] * (len(_BOXES) - 2)]
        for (name, label), column in zip(_BOXES.items(), columns, strict=True):
            typed[name] = column.text_area(label, _written(paper, name), "content", key=f"{key}-{name}")
        retracted = st.checkbox("It has been retracted", paper.retracted, f"{key}-retracted")
        submitted = st.container(key="confirming").form_submit_button("Save", type="primary")
    if submitted:
        # What was not touched is not read again, so it cannot be misread.
        values = {name: _read(paper, name, text) for name, text in typed.items() if text != _written(paper, name)}
        _save(paper, {**values, "retracted": retracted}, [])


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


def _save(paper: Paper, values: Mapping[str, Any], accepted: list[str]) -> None:
    def change(corpus: Corpus) -> Corpus:
        return accept(edits.edit_paper(corpus, paper.id, **values), {paper.id: accepted})

    if changing.save(change, f"edit {paper.label}", f"Saved {paper.label}."):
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
