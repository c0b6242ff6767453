"""One pair of categories: the verdict, a reviewer's questions, then the evidence paper by paper."""

import streamlit as st

from ....analysis.evidence.directions import CitingPaper, Direction
from ....analysis.evidence.dossier import Dossier, dossier
from ....analysis.study import Study
from ....corpus.edits.gap_notes import annotate
from ....corpus.errors import BadValueError, UnknownNameError
from ...reports.formats import FORMATS
from .. import address, markup, shell
from ..widgets import downloads, settings

_PAPERS_SHOWN = 12


def page() -> None:
    study = settings.studied()
    if not (found := _asked_for(study)):
        return
    markup.show("pair.heading", found=found)
    settings.notice()
    markup.show("pair.summary", found=found)
    with st.container(key="pair-actions"):
        _actions(found)
    # The slow answers come last, into places kept for them, so that the verdict never waits.
    questions = st.empty()
    with questions:
        markup.show("pair.answer_list", answers=found.answers, waiting=True)
    most = None if address.get("papers") == "all" else _PAPERS_SHOWN
    markup.show("pair.directions", found=found, most=most, citing_first=_citing_first)
    scrutiny, bridges = found.scrutiny, found.bridges
    with questions:
        markup.show("pair.answer_list", answers=(*found.answers, *scrutiny), waiting=False)
    markup.show("pair.bridge_lists", found=found, bridges=bridges)


def _asked_for(study: Study) -> Dossier | None:
    a, b = address.get("a"), address.get("b")
    try:
        if a and b:
            return dossier(study, a, b)
        text = "This address names no pair of categories."
    except (UnknownNameError, BadValueError) as error:
        text = f"{error.message}."
    shell.heading("Pair")
    markup.show("parts.nothing", text=text, page="gaps", action="Choose a pair")
    return None


def _citing_first(side: Direction) -> list[CitingPaper]:
    """The papers that cite, then those that leave the answer open, then those with most chances."""
    return sorted(side.papers, key=lambda each: (-each.citations, each.checked == each.possible, -each.possible))


def _actions(found: Dossier) -> None:
    editing = address.get("edit") == "1"
    with st.container(horizontal=True):
        downloads.report_button(found.study, FORMATS["html"], [(found.pair.a, found.pair.b)], "Report on this pair")
        if st.button("Other formats"):
            address.go("export", a=found.pair.a, b=found.pair.b)
        label = "Close the note" if editing else "Change the note" if found.pair.note else "Annotate or dismiss"
        st.button(label, on_click=address.put, kwargs={"edit": None if editing else "1"})
    if editing and shell.editable():
        _note_form(found)
        shell.undo_button()


def _note_form(found: Dossier) -> None:
    pair = found.pair
    name = shell.key(f"note-{pair.a}-{pair.b}")
    with st.form(name):
        note = st.text_area("Your note, or your reason for dismissing it", pair.note or "", key=f"{name}-text")
        dismissed = (pair.gap or pair.dismissed) and st.checkbox(
            "Dismiss this gap: take it off the list. Reports give it with the reason.",
            pair.dismissed,
            f"{name}-dismiss",
        )
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save", type="primary")
            removed = bool(pair.note) and st.form_submit_button("Remove the note")
    if saved or removed:
        note, dismissed = ("", False) if removed else (note, dismissed)
        doing = "dismiss" if dismissed else "annotate" if note.strip() else "remove the note on"
        description = f"{doing} {found.a.label} and {found.b.label}"
        if shell.save(lambda corpus: annotate(corpus, pair.a, pair.b, note, dismissed=dismissed), description):
            address.put(edit=None)
            st.rerun()
