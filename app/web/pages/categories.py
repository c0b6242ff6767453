"""The Categories page: making a first set, and changing how the field sorts its papers."""

import streamlit as st

from ....analysis.gaps.coverage import coverage
from ....analysis.views.overview import census
from ....corpus.text import counted
from .. import markup, shell
from ..widgets import category_editor, category_merges, cause_editor, choosing, deriving, field_editor, unsorted_papers

_SECTIONS = {
    "edit": category_editor.section,
    "derive": deriving.section,
    "merges": category_merges.section,
    "unsorted": unsorted_papers.section,
    "causes": cause_editor.section,
    "field": field_editor.section,
}


def page() -> None:
    study = shell.study()
    if not study.corpus.papers:
        shell.heading("Categories")
        markup.show("parts.nothing", text="There are no papers to sort yet.", page="add", action="Add papers")
        return
    if study.categories:
        lead = f"{counted(len(study.categories), 'category', 'categories')}. {coverage(study).sentence}"
    else:
        markup.show("parts.step_list", step=3)
        lead = "A gap lies between two categories. Here is a first set, which you can rename, merge and split later."
    shell.heading("Categories", lead)
    if not shell.editable():
        return
    titles = {
        "edit": "Edit" if study.categories else "Make your own",
        "derive": "From text or keywords",
        **({"merges": "Proposed merges"} if study.categories[1:] else {}),
        **({"unsorted": f"Papers without one ({census(study).uncategorised:,})"} if study.categories else {}),
        "causes": "Root causes and stages",
        "field": "Name and scoring",
    }
    chosen = choosing.tab("tab", titles, "edit" if study.categories else "derive")
    with st.container(key=f"categories-{chosen}"):
        _SECTIONS[chosen]()
