"""One run of the app: the frame, and the page that the address names."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from ...corpus.corpus import Corpus
from ...corpus.errors import LitgapError
from ...corpus.storage import store
from ...corpus.text import cut
from . import address, fields, forms, internals, known_fields, markup, shell, warming
from .escape import escape
from .pages import PAGES, Page

_ICON = Path(__file__).parent / "static" / "icon.svg"


def main() -> None:
    forms.collect()
    pages = {
        each.name: st.Page(
            partial(_draw, each), title=each.title, url_path=each.name, default=each.name == address.HOME
        )
        for each in PAGES
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.session_state["pages"] = pages
    st.set_page_config(f"{page.title} · litgap", _ICON.read_text(encoding="utf-8"), layout="wide")
    markup.apply_styles()
    internals.run_script()
    with warming.paused(), address.visiting(page.url_path or address.HOME):
        _frame(page.run)


def _draw(page: Page) -> None:
    page.load().page()
    shell.tell_news()  # a toast that belonged to the frame would show again on the next page


def _frame(draw_page: Callable[[], None]) -> None:
    menu, steps, notices = st.empty(), st.container(horizontal=True, key="steps"), st.container(key="notices")
    folder, stamp = None, None
    try:
        folder = _folder()
        stamp = store.stamp(folder)  # taken first, so that a file that is mended during the reading is read again
        with notices:
            shell.enter(folder)
    except LitgapError as error:
        with menu:
            _menu(folder, None)
        markup.show("frame.broken", error=error, watched=folder is not None)
        if folder:
            shell.watch(folder, stamp)
        return
    with menu:
        _menu(folder, shell.corpus())
    with steps:
        _undo_and_redo()
    try:
        # A key of its own keeps one page's elements from lingering in the next one's places.
        with st.container(key=f"page-{address.page_name()}"):
            draw_page()
    except LitgapError as error:
        shell.problem(error)
    warming.request(folder, shell.study())
    if not shell.corpus().is_bundled:
        with notices:
            shell.watch(folder, fields.shown().stamp)


def _folder() -> Path:
    """The field that the address names. One that names none is made to, so that it is still good after a restart."""
    key, started_on = address.get("field"), fields.started_on()
    if not key:
        is_front_door = "snapshot" not in st.session_state and address.here() == "/"
        key = known_fields.key_of(started_on) if started_on else known_fields.last() if is_front_door else None
        if key and key != known_fields.DEFAULT:
            address.put(field=key)
    folder = known_fields.folder_of(key) if key else started_on or known_fields.folder_of(known_fields.DEFAULT)
    if st.session_state.get("opened") != folder:
        st.session_state["opened"] = folder
        known_fields.note_opened(key or known_fields.DEFAULT)
    return folder


def _menu(folder: Path | None, corpus: Corpus | None) -> None:
    page = next(each for each in PAGES if each.name == address.page_name())
    jobs: dict[str, list[Page]] = {}
    for each in PAGES:
        if corpus and each.job and not each.part_of and (each is page or each.offered(corpus)):
            jobs.setdefault(each.job, []).append(each)
    folders = {key: each for key, each in known_fields.folders().items() if each == folder or store.is_corpus(each)}
    bundled = known_fields.BUNDLED
    markup.show("frame.menu", jobs=jobs, page=page, folders=folders, folder=folder, bundled=bundled, corpus=corpus)


def _undo_and_redo() -> None:
    """Each takes the step that its label named when it was drawn, or none."""
    for step, description in fields.shown().steps.items():
        label, icon = f"{step}: {escape(cut(description, 60))}", f":material/{step.lower()}:"
        st.button(label, shell.key(step), icon=icon, on_click=shell.take_step, args=(step, fields.shown()))


def show_fault(error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit writes to the terminal."""
    if isinstance(error, LitgapError):
        shell.problem(error)
    else:
        markup.show("frame.fault", fault=f"{type(error).__name__}: {error}")
    return True
