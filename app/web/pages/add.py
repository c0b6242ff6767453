"""Adding papers: hand them over, look at the preview, confirm, and see what changed on the map."""

import streamlit as st

from ....analysis.evidence.unread import unread_lists
from ....analysis.study import Study
from ....analysis.views.overview import census
from ....corpus.edits.category_sources import is_derived
from ....corpus.readers.formats import FORMAT_NAMES
from .. import markup, shell
from ..widgets import add_boxes, add_lists, add_missing, add_preview, changing, choosing

_LEAD = "Hand over files or identifiers, check the preview, and see what they change on the map."


def page() -> None:
    corpus = shell.corpus()
    if not corpus.field.categories:
        markup.show("parts.step_list", step=2)
    shell.heading("Add papers", _LEAD)
    can_edit = shell.editable()
    with changing.slot("news"):
        just_saved = changing.show()
        if can_edit and corpus.papers:
            derived = just_saved and any(map(is_derived, corpus.papers))
            markup.show("add.next_step", census=census(shell.study()), just_saved=just_saved, is_derived=derived)
    titles = {"papers": "Papers", "lists": "Reference lists", "cited": "Much-cited works"}
    chosen = choosing.tab("tab", titles) if corpus.papers else "papers"
    with st.container(key=f"add-{chosen}"):
        {"papers": _papers, "lists": add_lists.section, "cited": add_missing.section}[chosen](can_edit)


def warm(study: Study) -> None:
    unread_lists(study)
    add_missing.most_specific(study)


def _papers(can_edit: bool) -> None:
    if can_edit and (handed := add_boxes.hand_over(add_boxes.PAPERS, st.columns(2, gap="medium"))):
        add_preview.preview(handed)
    else:
        markup.show("add.formats", names=FORMAT_NAMES)
