"""One pair of categories: what was found, how sure it is, what was tried against it, and what to read."""

import streamlit as st

from ....analysis.evidence.directions import CitingPaper, Direction
from ....analysis.evidence.dossier import Dossier, dossier
from ....analysis.gaps.findings import find_findings
from ....analysis.study import Study
from ....analysis.wording.findings import CHECK_OUTCOMES
from ....corpus.edits.gap_notes import annotate
from ....corpus.errors import BadValueError, UnknownNameError
from ...reports.formats import FORMATS
from .. import address, markup, shell
from ..forms import Form
from ..widgets import downloads, outside_test, settings

_PAPERS_SHOWN, _PAIRS_WARMED = 12, 5


def warm(study: Study) -> None:
    for each in find_findings(study).pairs[:_PAIRS_WARMED]:
        found = dossier(study, each.a, each.b)
        _ = found.scrutiny, found.bridges


def page() -> None:
    study = settings.studied()
    if not (found := _asked_for(study)):
        return
    markup.show("pair.heading", found=found)
    settings.notice()
    settings.findings(study)
    markup.show("pair.summary", found=found)
    with st.container(key="pair-actions"):
        _actions(found)
    markup.show("pair.how_sure", found=found)
    markup.show("pair.tried", found=found, outcomes=CHECK_OUTCOMES)
    if found.finding:
        outside_test.draw(found.pair.a, found.pair.b)
    markup.show("pair.reading", found=found, bridges=found.bridges)
    most = None if address.get("papers") == "all" else _PAPERS_SHOWN
    markup.show("pair.directions", found=found, most=most, citing_first=_citing_first)
    markup.show("pair.bridge_lists", found=found, bridges=found.bridges)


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


def _note_form(found: Dossier) -> None:
    pair = found.pair
    form = Form(f"note-{pair.a}-{pair.b}")
    note = st.text_area("Your note, or your reason for dismissing it", key=form.key("note", pair.note or ""))
    dismissed = bool(pair.gap or pair.dismissed or found.finding) and st.checkbox(
        "Dismiss this pair: take it off the list. Reports give it with the reason.",
        key=form.key("dismissed", pair.dismissed),
    )
    with form.bar():
        _save_note(found, form, note, dismissed)


def _save_note(found: Dossier, form: Form, note: str, dismissed: bool) -> None:
    pair = found.pair
    saved, removed = st.button("Save", type="primary"), bool(pair.note) and st.button("Remove the note")
    if saved or removed:
        note, dismissed = ("", False) if removed else (note, dismissed)
        doing = "dismiss" if dismissed else "annotate" if note.strip() else "remove the note on"
        description = f"{doing} {found.a.label} and {found.b.label}"
        if form.save(lambda corpus: annotate(corpus, pair.a, pair.b, note, dismissed=dismissed), description):
            address.put(edit=None)
            st.rerun()
