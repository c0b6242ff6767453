"""Saving a change to papers and saying what it did to the map; keeping a preview while a person thinks it over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ....analysis.gaps.changes import what_changed
from ....analysis.study import Study
from ....corpus.corpus import Corpus
from ....corpus.errors import Notice
from .. import address, markup, shell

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
) -> bool:
    """``shell.save``, after which ``show`` gives the summary and links to these papers."""
    before = shell.study()
    if not shell.save(change, description):
        return False
    forget_previews()
    st.session_state["saved"] = _Saved(
        address.page_name(), before, shell.corpus().fingerprint, summary, tuple(papers), tuple(notices)
    )
    return True


def show() -> bool:
    """What this tab's last change did, with its undo, for as long as the corpus stays as that left it."""
    saved: _Saved | None = st.session_state.get("saved")
    study = shell.study()
    if not saved or (saved.page, saved.fingerprint) != (address.page_name(), study.corpus.fingerprint):
        dismiss()
        return False
    with st.container(border=True, key="saved-change"):
        given = (saved.before.corpus.fingerprint, saved.fingerprint)
        summary = saved.summary if given[0] != given[1] else "That was so already."
        markup.show("add.confirmation", summary=summary, papers=[study.corpus.paper(id) for id in saved.papers])
        with slot("changes"), st.spinner("Comparing the map with what it was…"):
            changes = cached("changes", given, lambda: what_changed(saved.before, study))
        markup.show("add.what_changed", changes=changes, has_map=bool(study.categories))
        shell.tell(saved.notices)
        with st.container(horizontal=True):
            if given[0] != given[1]:
                shell.undo_button()
            st.button("Close", type="tertiary", on_click=dismiss)
    return True


def is_showing() -> bool:
    return "saved" in st.session_state


def dismiss() -> None:
    st.session_state.pop("saved", None)
