"""One run of the app: the frame, and the page that the address names."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import streamlit as st

from ...corpus.corpus import Corpus
from ...corpus.errors import LitgapError
from ...corpus.storage import store
from . import address, fields, markup, shell

_ICON = Path(__file__).parent / "static" / "icon.svg"


@dataclass(frozen=True)
class Page:
    """A page. Its module is imported when it is first visited, and the menu offers it where ``offered`` holds."""

    name: str
    title: str
    module: str
    offered: Callable[[Corpus], object] = lambda corpus: True
    changes: bool = False

    def page(self) -> None:
        import_module(f".pages.{self.module}", __package__).page()
        shell.tell_news()  # a toast that belonged to the frame would show again on the next page


PAGES = (
    Page("map", "Map", "field_map"),
    Page("gaps", "Gaps", "gaps", lambda corpus: corpus.papers and len(corpus.field.categories) > 1),
    Page("pair", "Pair", "pair", lambda corpus: False),
    Page("root-causes", "Root causes", "root_causes", lambda corpus: corpus.field.root_causes),
    Page("papers", "Papers", "papers", lambda corpus: corpus.papers),
    Page("claims", "Claims", "claims", lambda corpus: corpus.field.claims),
    Page("advice", "Advice", "advice", lambda corpus: corpus.field.advice),
    Page("add", "Add", "add", changes=True),
    Page("categories", "Categories", "categories", lambda corpus: corpus.papers, changes=True),
    Page("export", "Export", "export", lambda corpus: corpus.papers, changes=True),
    Page("new-field", "Start your own field", "new_field", lambda corpus: False),
)


def main() -> None:
    pages = {
        each.name: st.Page(each.page, title=each.title, url_path=each.name, default=each.name == address.HOME)
        for each in PAGES
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.session_state["pages"] = pages
    st.set_page_config(f"{page.title} · litgap", _ICON.read_text(encoding="utf-8"), layout="wide")
    markup.apply_styles()
    with address.visiting(page.url_path or address.HOME):
        _frame(page.run)


def _frame(draw_page: Callable[[], None]) -> None:
    menu, notices = st.empty(), st.container(key="notices")
    folder = fields.folders().get(address.get("field") or fields.FIRST)
    stamp = store.stamp(folder)  # taken first, so that a file that is mended during the reading is read again
    try:
        with notices:
            shell.enter()
    except LitgapError as error:
        with menu:
            _menu(None)
        markup.show("frame.broken", error=error, watched=folder is not None)
        shell.watch(folder, stamp)
        return
    with menu:
        _menu(shell.corpus())
    try:
        # A key of its own keeps one page's elements from lingering in the next one's places.
        with st.container(key=f"page-{address.page_name()}"):
            draw_page()
    except LitgapError as error:
        shell.problem(error)
    with notices:
        shell.leave()


def _menu(corpus: Corpus | None) -> None:
    offered = [each for each in PAGES if corpus and each.offered(corpus)]
    current = "gaps" if address.page_name() == "pair" else address.page_name()
    key = address.get("field") or fields.FIRST
    markup.show("frame.menu", pages=offered, current=current, folders=fields.folders(), field=key)


def show_fault(error: Exception) -> bool:
    """Stand in for a traceback, which Streamlit writes to the terminal."""
    if isinstance(error, LitgapError):
        shell.problem(error)
    else:
        markup.show("frame.fault", fault=f"{type(error).__name__}: {error}")
    return True
