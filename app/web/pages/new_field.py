"""The first step of a person's own field: an empty corpus with a name."""

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits.settings import describe_field
from ....corpus.field import Field
from .. import known_fields, markup, shell
from ..escape import escape

SCOPE_LABEL = "How the papers were chosen"
SCOPE_HINT = "The database, the search and its date. Reports state this."


def page() -> None:
    markup.show("parts.step_list", step=1)
    shell.heading("Start your own field", "From a database export or a reference library to a map of its gaps.")
    left, right = st.columns(2, gap="medium")
    with right:
        markup.show("new_field.what_to_bring")
    with left:
        with st.form("new-field"):
            name = st.text_input("The field's name", max_chars=120)
            scope = st.text_area(f"{SCOPE_LABEL} (optional)", placeholder=SCOPE_HINT)
            st.caption(f"It becomes a folder of plain text in {escape(known_fields.free_folder('').parent)}.")
            submitted = st.form_submit_button("Create it, and add papers", type="primary")
        if submitted:
            corpus = describe_field(Corpus(Field("unnamed")), name=name, scope=scope)
            folder = shell.create_field(corpus)
            shell.open_field(folder, "add")
