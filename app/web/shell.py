"""What every page stands on: this tab's corpus, and the one way to change it."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...analysis.study import Study
from ...analysis.views.overview import census
from ...corpus.corpus import Corpus
from ...corpus.errors import LitgapError, Notice, StaleCorpusError
from ...corpus.progress import Progress
from ...corpus.storage import store
from . import address, fields, internals, known_fields, markup
from .escape import escape
from .remedies import reworded

_SECONDS_BETWEEN_LOOKS = 2
_ELSEWHERE = "The corpus was changed elsewhere."


@dataclass
class _Tab:
    """A second click starts a second run while the first goes on, so it waits for a save under ``lock``."""

    drawn: str | None = None  # the fingerprint of what was on the screen when the person last acted
    is_editing: bool = False
    created: tuple[Corpus, Path, object] | None = None  # the last field made, its folder and that folder's stamp
    news: list[str] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _tab() -> _Tab:
    tab: _Tab = st.session_state.setdefault("tab", _Tab())
    return tab


def enter(folder: Path) -> None:
    """Begin a run on the newest state of a field."""
    tab, old = _tab(), st.session_state.get("snapshot")
    with tab.lock:
        new = fields.at_hand(folder)
    if not new:
        with st.spinner("Reading the corpus…"):
            new = fields.read(folder)
    st.session_state["snapshot"] = new
    if tab.is_editing and old and old.folder == folder and old.study.corpus.fingerprint != corpus().fingerprint:
        announce(f"{_ELSEWHERE} This page now shows the latest.")
    if tab.drawn != corpus().fingerprint:
        address.resync_widgets()
    tab.drawn, tab.is_editing = corpus().fingerprint, False


def study() -> Study:
    return fields.shown().study


def corpus() -> Corpus:
    return study().corpus


def key(name: str) -> str:
    """A key that changes with the corpus, so that a click cannot confirm what the person has not seen."""
    return f"{name}-{corpus().fingerprint}"


def editable() -> bool:
    """Whether what changes the corpus may be drawn. If not, offer a working copy."""
    _tab().is_editing = not corpus().is_bundled
    if corpus().is_bundled:
        _offer_copy()
    return _tab().is_editing


def save(
    change: Callable[[Corpus], Corpus],
    description: str,
    *,
    then: Callable[[], None] = lambda: None,
    quiet: bool = False,
) -> bool:
    """Store a change to the corpus of this run as one step. Another click can end the run, but not before ``then``."""
    tab, folder, before = _tab(), fields.shown().folder, corpus()
    try:
        with st.spinner("Saving…"), tab.lock:
            with store.editing(folder, expect=before.fingerprint, at_hand=before) as editor:
                saved = fields.note_saved(folder, editor.save(change(editor.corpus), description))
            is_new = saved.study.corpus.fingerprint != before.fingerprint
            if not quiet:
                tab.news.append(f"Saved: {description}." if is_new else "There was nothing new to save.")
            tab.is_editing = False
            then()
            st.session_state["snapshot"] = saved
    except StaleCorpusError:
        st.error(f"{_ELSEWHERE} That was a moment ago, so your change was not saved. Try again.")
        return False
    except LitgapError as error:
        problem(error)
        return False
    return True


def take_step(step: str, shown: fields.Snapshot) -> None:
    """Undo or Redo, unless the corpus is no longer the one that was ``shown``."""
    tab, (take, done) = _tab(), {"Undo": (store.undo, "Undone"), "Redo": (store.redo, "Redone")}[step]
    with tab.lock:
        try:
            tab.news.append(f"{done}: {take(shown.folder, expect=shown.study.corpus.fingerprint)}.")
        except LitgapError as error:
            tab.news.append(_worded(error))
        tab.is_editing = False


def undo() -> NoReturn:
    take_step("Undo", fields.shown())
    st.rerun()


def create_field(source: Corpus, name: str | None = None) -> Path:
    """Store a corpus in a new folder, named after the field. Asked twice, it gives the same folder."""
    tab = _tab()
    with tab.lock:
        if not (tab.created and tab.created[0] == source and tab.created[2] == store.stamp(tab.created[1])):
            folder = known_fields.free_folder(name or source.field.name[:60])
            store.create_corpus(folder, source)
            known_fields.admit(folder)
            tab.created = (source, folder, store.stamp(folder))
            tab.news.append(f"You are now working in {folder}.")
        return tab.created[1]


def open_field(folder: Path, page: str = address.HOME) -> NoReturn:
    """Move this tab to another corpus."""
    address.go(page, field=known_fields.admit(folder), **dict.fromkeys(address.SETTINGS))


def _offer_copy() -> None:
    edition = known_fields.key_of(fields.shown().folder) or ""
    name = "litgap-copy" + edition.removeprefix(known_fields.DEFAULT)
    earlier = Path.cwd() / name
    with st.container(border=True):
        st.markdown("**The bundled corpus is read-only.** Changes go into a working copy of your own.")
        with st.container(horizontal=True, vertical_alignment="center"):
            if store.is_corpus(earlier) and st.button("Open your working copy", type="primary", help=escape(earlier)):
                _move_to(earlier)
            if st.button("Make a working copy", "copy", type="secondary" if store.is_corpus(earlier) else "primary"):
                _move_to(create_field(corpus(), name))
            st.caption(f"It will be the folder {escape(known_fields.free_folder(name))}.")


def _move_to(folder: Path) -> NoReturn:
    address.put(field=known_fields.admit(folder))
    st.rerun()


def watch(folder: Path, stamp: object) -> None:
    """Notice changes made elsewhere, and redraw. Where a person may be in the middle of a word, only say so."""

    @st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
    def look() -> None:
        tell_news()
        if store.stamp(folder) == stamp:
            return
        if not _tab().is_editing:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(f"{_ELSEWHERE} What you have typed is safe, and you can still save it.")
            if st.button("Show the latest"):
                st.rerun()

    look()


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


def opened(name: str | None) -> DeltaGenerator:
    """The place of what a click has opened. It is scrolled into view whenever ``name`` is a new one."""
    place = st.container()
    with place:
        markup.show("frame.opened", name=name)
    return place


def scrolling(least_width: int) -> DeltaGenerator:
    """A place that is never narrower than so many pixels, and scrolls sideways instead."""
    place = st.container()
    with place:
        internals.widen(least_width)
    return place


def is_narrow() -> bool:
    """Whether the window is as narrow as a phone's."""
    return bool(st.session_state.get(internals.NARROW))


def problem(error: LitgapError) -> None:
    st.error(escape(_worded(error)))


def _worded(error: LitgapError) -> str:
    return str(LitgapError(error.place, error.message, reworded(error.remedy)))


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
