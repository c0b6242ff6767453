"""The boxes into which a person drops files and pastes text. They keep what they hold until it has been added."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.typing import UploadedFile

from ....corpus.edits.gathering import PASTED, Upload
from ....corpus.text import listed
from .. import address
from ..escape import escape
from ..forms import Form
from . import changing

PAPERS = "add-papers"


@dataclass(frozen=True)
class HandedOver:
    form: Form
    uploads: tuple[Upload, ...]
    mark: int  # differs for anything else
    offline: bool


def hand_over(name: str, places: Sequence[DeltaGenerator], *, one_list: bool = False) -> HandedOver | None:
    """The file and text boxes, in two places."""
    form = Form(name)
    with places[0]:
        files = _files(form, one_list)
    with places[1]:
        label = "Or paste its bibliography" if one_list else "Or paste arXiv ids, DOIs, links, BibTeX or a bibliography"
        text = st.text_area(label, key=form.key("text"), height=96)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Preview", on_click=look_again)
            offline = one_list or not st.checkbox("Look identifiers up online", key=Form("online").key("on", True))
    uploads = [Upload(each.name, each.getvalue()) for each in files]
    uploads += [Upload(PASTED, text.encode())] if text.strip() else []
    mark = hash((*(each.file_id for each in files), text, offline))
    return HandedOver(form, tuple(uploads), mark, offline) if uploads else None


def _files(form: Form, one_list: bool) -> list[UploadedFile]:
    """A file box comes back empty from a visit to another page, so the form holds what was in it."""
    key = form.held.setdefault("box", f"files-{uuid4()}")
    earlier: list[UploadedFile] = form.held.setdefault("earlier", [])
    if key not in st.session_state:
        earlier += form.held.get("files", [])
    label = "Its PDF, text or .bbl" if one_list else "Files, in any format"
    chosen = st.file_uploader(label, accept_multiple_files=not one_list, key=key)
    files = form.held["files"] = chosen if isinstance(chosen, list) else [chosen] if chosen else []
    earlier[:] = [each for each in earlier if not any(one_list or each.name == new.name for new in files)]
    if earlier:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(escape(f"Still here: {listed([each.name for each in earlier])}."), width="content")
            st.button("Take away", type="tertiary", on_click=earlier.clear)
    return [*earlier, *files]


def paste(text: str) -> None:
    """Add to the text box for papers. Call it before that is drawn."""
    form = Form(PAPERS)
    form.fill("text", "\n".join(filter(None, (form.typed("text"), text))))


def look_again() -> None:
    changing.forget_previews()
    changing.dismiss()


def empty(form: Form) -> None:
    form.clear()
    changing.forget_previews()
    address.put(to=None, whose=None)
