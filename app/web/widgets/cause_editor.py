"""A field's root causes and stages."""

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits import settings
from ....corpus.field import RootCause, Stage
from .. import markup, shell
from ..escape import escape

_ABOUT: dict[settings.Kind, str] = {
    "root_causes": "The problems that lie under the categories: two that share one are alike. Weigh them in each "
    "category, on the Edit tab. Without them, likeness is judged by the papers' text.",
    "stages": "Where in a process each category acts, in order. By root causes, two categories of one stage are a "
    "little more alike. Give each category its stage on the Edit tab.",
}


def section() -> None:
    for kind, column in zip(_ABOUT, st.columns(2, gap="medium"), strict=True):
        with column:
            _column(kind)


def _column(kind: settings.Kind) -> None:
    parts, noun = getattr(shell.corpus().field, kind), settings.KINDS[kind][0]
    markup.show("parts.section", title=f"{noun.capitalize()}s", text=_ABOUT[kind])
    for place, part in enumerate(parts):
        with st.expander(escape(part.title), key=shell.key(f"open-{noun}-{part.id}")):
            _form(kind, part, [each.id for each in parts[:place]] if kind == "stages" else [])
    key = shell.key(f"add-{noun}")
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(f"A new {noun}", key=f"{key}-name")
        submitted = st.form_submit_button(f"Add the {noun}")
    if submitted and shell.save(lambda corpus: settings.add_part(corpus, kind, name), f"add the {noun} {name}"):
        st.rerun()


def _form(kind: settings.Kind, part: RootCause | Stage, earlier: list[str]) -> None:
    key, noun = shell.key(f"{kind}-{part.id}"), settings.KINDS[kind][0]
    with st.form(key, border=False):
        name = st.text_input("Name", part.title, key=f"{key}-name")
        description = st.text_area("Description", part.description or "", key=f"{key}-description")
        with st.container(horizontal=True):
            edited = st.form_submit_button("Save", key=f"{key}-save", type="primary")
            moved = bool(earlier) and st.form_submit_button("Move earlier", key=f"{key}-move")
            removed = st.form_submit_button("Remove", key=f"{key}-remove")

    def change(corpus: Corpus) -> Corpus:
        if removed:
            return (settings.remove_stage if kind == "stages" else settings.remove_root_cause)(corpus, part.id)
        corpus = settings.edit_part(corpus, kind, part.id, name=name, description=description)
        return settings.order_stages(corpus, [*earlier[:-1], part.id]) if moved else corpus

    doing = "remove" if removed else "move" if moved else "edit"
    if (edited or moved or removed) and shell.save(change, f"{doing} the {noun} {part.title}"):
        st.rerun()
