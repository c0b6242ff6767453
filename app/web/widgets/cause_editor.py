"""A field's root causes and stages."""

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits import settings
from ....corpus.field import RootCause, Stage
from .. import markup, shell
from ..escape import escape
from ..forms import Form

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
        with st.expander(escape(part.title), key=f"open-{kind}-{part.id}"):
            _form(kind, part, [each.id for each in parts[:place]] if kind == "stages" else [])
    form = Form(f"add-{kind}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(f"A new {noun}", key=form.key("name"))
        submitted = st.button(f"Add the {noun}")
    if submitted and form.save(lambda corpus: settings.add_part(corpus, kind, name), f"add the {noun} {name}"):
        st.rerun()


def _form(kind: settings.Kind, part: RootCause | Stage, earlier: list[str]) -> None:
    form, noun = Form(f"{kind}-{part.id}"), settings.KINDS[kind][0]
    name = st.text_input("Name", key=form.key("name", part.title))
    description = st.text_area("Description", key=form.key("description", part.description or ""))
    with st.container(horizontal=True):
        edited = st.button("Save", f"{form.name}-save", type="primary")
        moved = bool(earlier) and st.button("Move earlier", f"{form.name}-move")
        removed = st.button("Remove", f"{form.name}-remove")

    def change(corpus: Corpus) -> Corpus:
        if removed:
            return (settings.remove_stage if kind == "stages" else settings.remove_root_cause)(corpus, part.id)
        corpus = settings.edit_part(corpus, kind, part.id, name=name, description=description)
        return settings.order_stages(corpus, [*earlier[:-1], part.id]) if moved else corpus

    doing = "remove" if removed else "move" if moved else "edit"
    if (edited or moved or removed) and form.save(change, f"{doing} the {noun} {part.title}"):
        st.rerun()
