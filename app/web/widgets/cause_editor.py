"""A field's root causes and stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits import settings
from ....corpus.field import RootCause, Stage
from .. import markup, shell
from ..escape import escape


@dataclass(frozen=True)
class _Kind:
    noun: str
    about: str
    add: Callable[..., Corpus]
    edit: Callable[..., Corpus]
    remove: Callable[[Corpus, str], Corpus]


_CAUSES = _Kind(
    "root cause",
    "The problems that lie under the categories: two that share one are alike. Weigh them in each category, on the "
    "Edit tab. Without them, likeness is judged by the papers' text.",
    settings.add_root_cause,
    settings.edit_root_cause,
    settings.remove_root_cause,
)
_STAGES = _Kind(
    "stage",
    "Where in a process each category acts, in order. By root causes, two categories of one stage are a little more "
    "alike. Give each category its stage on the Edit tab.",
    settings.add_stage,
    settings.edit_stage,
    settings.remove_stage,
)


def section() -> None:
    field = shell.corpus().field
    left, right = st.columns(2, gap="medium")
    with left:
        _column(_CAUSES, field.root_causes)
    with right:
        _column(_STAGES, field.stages)


def _column(kind: _Kind, parts: Sequence[RootCause | Stage]) -> None:
    markup.show("parts.section", title=f"{kind.noun.capitalize()}s", text=kind.about)
    for place, part in enumerate(parts):
        with st.expander(escape(part.title), key=shell.key(f"open-{kind.noun}-{part.id}")):
            _form(kind, part, [each.id for each in parts[:place]] if kind is _STAGES else [])
    key = shell.key(f"add-{kind.noun}")
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(f"A new {kind.noun}", key=f"{key}-name")
        submitted = st.form_submit_button(f"Add the {kind.noun}")
    if submitted and shell.save(lambda corpus: kind.add(corpus, name), f"add the {kind.noun} {name}"):
        st.rerun()


def _form(kind: _Kind, part: RootCause | Stage, earlier: list[str]) -> None:
    key = shell.key(f"{kind.noun}-{part.id}")
    with st.form(key, border=False):
        name = st.text_input("Name", part.title, key=f"{key}-name")
        description = st.text_area("Description", part.description or "", key=f"{key}-description")
        with st.container(horizontal=True):
            edited = st.form_submit_button("Save", key=f"{key}-save", type="primary")
            moved = bool(earlier) and st.form_submit_button("Move earlier", key=f"{key}-move")
            removed = st.form_submit_button("Remove", key=f"{key}-remove")

    def change(corpus: Corpus) -> Corpus:
        if removed:
            return kind.remove(corpus, part.id)
        corpus = kind.edit(corpus, part.id, name=name, description=description)
        return settings.order_stages(corpus, [*earlier[:-1], part.id]) if moved else corpus

    doing = "remove" if removed else "move" if moved else "edit"
    if (edited or moved or removed) and shell.save(change, f"{doing} the {kind.noun} {part.title}"):
        st.rerun()
