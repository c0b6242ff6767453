"""The start page: a new field from a topic or from files, or a folder that holds one already."""

from pathlib import Path

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits.settings import describe_field
from ....corpus.errors import BadValueError, LitgapError
from ....corpus.field import Field
from ....corpus.storage import store
from .. import known_fields, markup, shell
from ..forms import Form
from ..widgets import field_from_query

SCOPE_LABEL = "How the papers were chosen"
SCOPE_HINT = "The database, the search and its date. Reports state this."


def page() -> None:
    shell.heading("Start your own field", f"A field is a folder of plain text. A new one goes in {Path.cwd()}.")
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(border=True):
            markup.show("parts.section", title="From a topic")
            field_from_query.draw()
        with st.container(border=True):
            _existing()
    with right, st.container(border=True):
        _from_files()


def _from_files() -> None:
    form = Form("new-field")
    markup.show("parts.section", title="From your own files")
    name = st.text_input("The field's name", max_chars=120, key=form.key("name"))
    scope = st.text_area(f"{SCOPE_LABEL} (optional)", placeholder=SCOPE_HINT, key=form.key("scope"))
    if st.button("Create it, and add papers", type="primary"):
        try:
            folder = shell.create_field(describe_field(Corpus(Field("unnamed")), name=name, scope=scope))
        except LitgapError as error:
            shell.problem(error)
        else:
            form.clear()
            shell.open_field(folder, "add")
    markup.show("new_field.what_to_bring")


def _existing() -> None:
    form = Form("open-folder")
    own = {key: each for key, each in known_fields.folders().items() if key not in known_fields.BUNDLED}
    markup.show("new_field.own_fields", folders={key: each for key, each in own.items() if store.is_corpus(each)})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input("Its folder", placeholder=str(Path.cwd() / "my-field"), key=form.key("folder"))
        pressed = st.button("Open the folder")
    if pressed or (text and text != form.held.get("tried")):
        form.held["tried"] = text
        try:
            folder = _corpus_folder(text)
        except LitgapError as error:
            shell.problem(error)
        else:
            form.clear()
            shell.open_field(folder)


def _corpus_folder(text: str) -> Path:
    """File managers copy a path in quotes, and people point at the field's file as often as at its folder."""
    if not (text := text.strip().strip("\"'")):
        raise BadValueError("", "No folder is named", "Type or paste its path.")
    try:
        path = Path(text).expanduser().resolve()
        folder = path.parent if path.is_file() else path
        if store.is_corpus(folder):
            return folder
        problem = "This is not a field: it has no field.yaml" if folder.is_dir() else "There is no such folder"
    except (OSError, RuntimeError, ValueError):
        problem = "This path cannot be read"
    raise BadValueError(text, problem, "Check the path.")
