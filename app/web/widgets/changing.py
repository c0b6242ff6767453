"""Saving a change to papers and saying what it did to the map; keeping a preview while a person thinks it over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ....analysis.gaps.changes import what_changed
from ....analysis.study import Study
from ....corpus.corpus import Corpus
from ....corpus.edits.papers import doubts
from ....corpus.errors import Notice
from .. import address, markup, shell
from ..forms import Form

Result = TypeVar("Result")


@dataclass(frozen=True)
class _Saved:
    page: str
    before: Study
    fingerprint: str  # of the corpus that the change made
    summary: str
    papers: tuple[str, ...]
    notices: tuple[Notice, ...]


def slot(name: str) -> DeltaGenerator:
    """A place for what comes and goes. It takes no room when empty, and what follows it is not rebuilt."""
    return st.container(key=f"slot-{name}")


def cached(name: str, given: object, work: Callable[[], Result]) -> Result:
    """The result of ``work``, done again only when what it was ``given`` differs from the last time."""
    results = st.session_state.setdefault("previews", {})
    if name not in results or results[name][0] != given:
        results[name] = (given, work())
    result: Result = results[name][1]
    return result


def forget_previews() -> None:
    st.session_state.pop("previews", None)


def save(
    change: Callable[[Corpus], Corpus],
    description: str,
    summary: str,
    papers: Sequence[str] = (),
    notices: Sequence[Notice] = (),
    form: Form | None = None,
) -> bool:
    """``shell.save``, after which ``show`` gives the summary and links to these papers."""
    before = shell.study()
    if not (form.save if form else shell.save)(change, description):
        return False
    forget_previews()
    after = shell.corpus()
    if after.fingerprint != before.corpus.fingerprint:
        told = (*notices, *doubts(before.corpus, after))
        st.session_state["saved"] = _Saved(address.page_name(), before, after.fingerprint, summary, tuple(papers), told)
    return True


def show() -> bool:
    """What this tab's last change did, for as long as the corpus stays as that left it."""
    saved: _Saved | None = st.session_state.get("saved")
    study, place = shell.study(), slot("saved")
    if not saved or (saved.page, saved.fingerprint) != (address.page_name(), study.corpus.fingerprint):
        dismiss()
        return False
    with place, st.container(border=True), shell.opened(saved.fingerprint):
        markup.show("add.confirmation", summary=saved.summary, papers=[study.corpus.paper(id) for id in saved.papers])
        shell.tell(saved.notices)
        with slot("changes"), st.spinner("Comparing the map with what it was…"):
            changes = cached("changes", saved.fingerprint, lambda: what_changed(saved.before, study))
        markup.show("add.what_changed", changes=changes, has_map=bool(study.categories))
        st.button("Close", type="tertiary", on_click=dismiss)
    return True


def dismiss() -> None:
    st.session_state.pop("saved", None)
