"""What every page stands on: this tab's corpus, and the one way to change it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import streamlit as st

from ...analysis.study import Study
from ...analysis.views.overview import census
from ...corpus.corpus import Corpus
from ...corpus.errors import LitgapError, Notice, StaleCorpusError
from ...corpus.progress import Progress
from ...corpus.storage import store
from . import address, fields, markup
from .escape import escape
from .remedies import reworded

_SECONDS_BETWEEN_LOOKS = 2
_COPY = "litgap-copy"


@dataclass
class _Tab:
    drawn: str | None = None  # the fingerprint of what was on the screen when the person last acted
    held_at: str | None = None  # the address at which a form is open
    worded: str | None = None  # the fingerprint of the corpus by which the widgets' choices were worded
    news: list[str] = field(default_factory=list)


def _tab() -> _Tab:
    tab: _Tab = st.session_state.setdefault("tab", _Tab())
    return tab


def enter() -> None:
    """Begin a run on the newest state of the field, unless a form is open on an older one."""
    tab = _tab()
    tab.drawn = corpus().fingerprint if "reading" in st.session_state else None
    held, tab.held_at = tab.held_at == address.here(), None
    if not held:
        folder = fields.folder_of(address.get("field") or fields.FIRST)
        st.session_state["reading"] = fields.at_hand(folder) or _read(folder)
    if tab.worded != corpus().fingerprint:
        tab.worded = corpus().fingerprint
        address.resync_widgets()


def _read(folder: Path | None) -> fields.Reading:
    with st.spinner("Reading the corpus…"):
        reading = fields.read(folder)
        _ = reading.study.citations  # the slowest step on a large corpus, and nearly every page needs it
    return reading


def study() -> Study:
    return fields.shown().study


def corpus() -> Corpus:
    return study().corpus


def key(name: str) -> str:
    """A widget key that changes with the corpus, so that a form never keeps values from an older one."""
    return f"{name}-{corpus().fingerprint}"


def editable() -> bool:
    """Whether forms may be drawn. If so, hold this tab on its corpus; if not, offer a working copy."""
    if corpus().is_bundled:
        _offer_copy()
        return False
    _tab().held_at = address.here()
    return True


def save(change: Callable[[Corpus], Corpus], description: str) -> bool:
    """Store a change as one step, unless the corpus is no longer the one that this tab showed."""
    tab, folder = _tab(), fields.shown().folder
    try:
        with st.spinner("Saving…"), store.editing(folder, expect=tab.drawn or corpus().fingerprint) as editor:
            st.session_state["reading"] = fields.note_saved(folder, editor.save(change(editor.corpus), description))
            tab.drawn = corpus().fingerprint
            announce(f"Saved: {description}.")
    except LitgapError as error:
        problem(error)
        return False
    return True


def undo_button() -> None:
    reading = fields.shown()
    last = store.changes(reading.folder)[:1] if reading.folder and not corpus().is_bundled else []
    if not last or not st.button(f"Undo: {escape(last[0])}", icon=":material/undo:", key="undo"):
        return
    try:
        if fields.read(reading.folder).study.corpus.fingerprint != _tab().drawn:
            message = "The corpus has changed since you last saw it, so nothing was undone"
            raise StaleCorpusError(str(reading.folder), message, "Look at it again first.")
        announce(f"Undone: {store.undo(reading.folder)}.")
    except LitgapError as error:
        problem(error)
    else:
        _catch_up()


def open_field(folder: Path, page: str = address.HOME) -> NoReturn:
    """Move this tab to another corpus."""
    address.go(page, field=fields.admit(folder), **dict.fromkeys(address.SETTINGS))


def _offer_copy() -> None:
    earlier = Path.cwd() / _COPY
    with st.container(border=True):
        st.markdown("**The bundled corpus is read-only.** Changes go into a working copy of your own.")
        with st.container(horizontal=True, vertical_alignment="center"):
            if store.is_corpus(earlier) and st.button("Open your working copy", type="primary", help=escape(earlier)):
                _move_to(earlier)
            folder = fields.free_folder(_COPY)
            if st.button("Make a working copy", type="secondary" if store.is_corpus(earlier) else "primary"):
                store.create_corpus(folder, corpus())
                announce(f"You are now working in {folder}.")
                _move_to(folder)
            st.caption(f"It will be the folder {escape(folder)}.")


def _move_to(folder: Path) -> NoReturn:
    address.put(field=fields.admit(folder))
    st.rerun()


def _catch_up() -> NoReturn:
    _tab().held_at = None
    st.rerun()


def watch(folder: Path | None, stamp: object) -> None:
    """Notice changes made elsewhere: redraw, or say so where that would wipe a form."""

    @st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
    def look() -> None:
        tell_news()
        if store.stamp(folder) == stamp:
            return
        if not _tab().held_at:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning("The corpus was changed elsewhere. This page shows it as it was, and cannot save over it.")
            if st.button("Show the latest", type="primary"):
                _catch_up()

    if folder:
        look()


def leave() -> None:
    """End a run, and begin to watch."""
    tab = _tab()
    if tab.held_at:
        tab.held_at = address.here()
    watch(fields.shown().folder, fields.shown().stamp)


def announce(text: str) -> None:
    """Say something briefly, once the page has been drawn."""
    _tab().news.append(text)


def announcer() -> Callable[[str], None]:
    """``announce``, for work that Streamlit runs outside the page."""
    return _tab().news.append


def tell_news() -> None:
    news = _tab().news
    while news:
        st.toast(escape(news.pop(0)), duration="long")


def heading(title: str, lead: str | None = None, *, rests_on: Study | None = None) -> None:
    """A page that ``rests_on`` a study's citations says which of them are unknown."""
    unknown = census(rests_on).unknown if rests_on else None
    markup.show("parts.heading", title=title, lead=" ".join(filter(None, (lead, unknown))))


def problem(error: LitgapError) -> None:
    st.error(escape(LitgapError(error.place, error.message, reworded(error.remedy))))


def tell(troubles: Iterable[Notice | LitgapError]) -> None:
    """Every one, errors first. Many of one kind fold away, so that they do not hide the rest."""
    kinds: dict[tuple[int, str], list[Notice]] = {}
    for each in troubles:
        notice = each if isinstance(each, Notice) else Notice("", each.place, each.message, each.remedy, "error")
        kinds.setdefault((("error", "warning", "note").index(notice.severity), notice.check), []).append(notice)
    markup.show("frame.notices", kinds=[kinds[kind] for kind in sorted(kinds)])


@contextmanager
def progress() -> Iterator[Progress]:
    bar, shown = st.empty(), [("", -1)]

    def show(doing: str, done: int, total: int) -> None:
        percent = min(100, 100 * done // max(total, 1))
        if shown[0] != (doing, percent):
            shown[0] = (doing, percent)
            bar.progress(percent, f"{escape(doing)} ({done:,} of {total:,})")

    try:
        yield show
    finally:
        bar.empty()
