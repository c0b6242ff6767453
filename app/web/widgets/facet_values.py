"""Making a facet, and tidying its values."""

from collections.abc import Callable

import streamlit as st

from ....analysis.categories.facets import axis_of
from ....analysis.wording.matrix import facet_record
from ....corpus.corpus import Corpus
from ....corpus.edits import facets as coding
from ....corpus.edits import facets_values as edits
from ....corpus.edits.facets_names import facet_called
from ....corpus.errors import LitgapError
from ....corpus.field import Facet
from ....corpus.query import SYNTAX, matching, parse_query
from ....corpus.text import counted
from .. import address, markup, shell
from ..escape import escape
from ..forms import Form
from . import choosing

_PREVIEWED = 5


def section() -> None:
    study = shell.study()
    own = study.corpus.field.facets
    named = next((each for each in own if each.id == address.get("facet")), None)
    chosen = named or (own[0] if own and address.get("facet") != "+" else None)
    if own:
        markup.show("matrix.facets", own=own, chosen=chosen)
    left, right = st.columns(2, gap="large")
    if chosen:
        with left:
            markup.show("matrix.values", facet=facet_record(study, axis_of(study, chosen.id)))
    with right if chosen else left:
        if not shell.editable():
            return
        if not chosen:
            _new()
            return
        part = choosing.tab("part", {name: title for name, (title, _) in _PARTS.items()})
        _PARTS[part][1](chosen, Form(f"facet-{chosen.id}-{part}"))


def _save(form: Form, label: str, change: Callable[[Corpus], Corpus], description: str, ready: object = True) -> None:
    with form.bar():
        if st.button(label, f"{form.name}-{label}", type="primary", disabled=not ready) and form.save(
            change, description
        ):
            st.rerun()


def _values(facet: Facet, form: Form, label: str) -> list[str]:
    names = [each.name for each in facet.values]
    return st.multiselect(label, names, key=form.key("values", []), placeholder="Choose or type", select_all=False)


def _new() -> None:
    form = Form("new-facet")
    text = "Code papers for it in the paper editor or the coding sheet, or give its values queries."
    markup.show("parts.section", title="A new facet", text=text)
    name = st.text_input("Name", key=form.key("name"), placeholder="Study design")
    values = st.text_area("Its values, one a line (optional)", key=form.key("values")).replace(";", "\n").splitlines()
    with form.bar():
        if st.button("Add the facet", type="primary") and form.save(
            lambda corpus: coding.add_facet(corpus, name, filter(str.strip, values)), f"add the facet {name}"
        ):
            address.put(facet=facet_called(shell.corpus().field, name).id)
            st.rerun()


def _add(facet: Facet, form: Form) -> None:
    names = [each.name for each in facet.values]
    value = st.selectbox(
        "Value",
        names,
        None,
        key=form.key("value", None),
        accept_new_options=True,
        placeholder="Choose, or type a new one",
    )
    stored = next((each.query for each in facet.values if each.name == value), None)
    query = st.text_input("Query (optional)", key=form.key(f"query of {value}" if stored else "query", stored or ""))
    st.caption(f"Uncoded papers that match get the value, new ones too. {escape(SYNTAX)}")
    if query.strip():
        _preview(facet, query)
    _save(
        form,
        "Save",
        lambda corpus: coding.set_value_query(corpus, facet.id, value or "", query),
        f"set the {facet.title} {value}",
        value,
    )


def _preview(facet: Facet, text: str) -> None:
    try:
        query = parse_query(text)
    except LitgapError as error:
        shell.problem(error)
        return
    papers = shell.corpus().papers
    found = [papers[position] for position in matching(query, papers)]
    coded = sum(not coding.follows_queries(each, facet.id) for each in found)
    markup.show("matrix.matches", query=str(query), papers=found[:_PREVIEWED], total=len(found), coded=coded)


def _rename(facet: Facet, form: Form) -> None:
    values = _values(facet, form, "One value to rename, or several to merge")
    name = st.text_input("New name", key=form.key("name"), placeholder=values[0] if values else "")
    if len(values) > 1:
        description = f"merge {counted(len(values), 'value')} into {name or values[0]}"
        _save(form, "Merge", lambda corpus: edits.merge_values(corpus, facet.id, values, name=name), description)
    else:
        _save(
            form,
            "Rename",
            lambda corpus: edits.rename_value(corpus, facet.id, values[0], name),
            f"rename a value to {name}",
            values,
        )


def _group(facet: Facet, form: Form) -> None:
    values = _values(facet, form, "Values")
    group = st.text_input("Their group", key=form.key("group"), placeholder="Leave empty to take them out of theirs")
    _save(
        form,
        "Group",
        lambda corpus: edits.group_values(corpus, facet.id, values, group),
        f"group values of {facet.title}",
        values,
    )


def _order(facet: Facet, form: Form) -> None:
    values = _values(facet, form, "Choose values in the order that they should have. The others follow.")
    _save(
        form,
        "Order",
        lambda corpus: edits.order_values(corpus, facet.id, values),
        f"order the values of {facet.title}",
        values,
    )


def _remove(facet: Facet, form: Form) -> None:
    values = _values(facet, form, "Values to remove")
    st.caption("Their papers stay. One that has no other value becomes uncoded. You can undo this.")
    _save(
        form,
        "Remove",
        lambda corpus: edits.remove_values(corpus, facet.id, values),
        f"remove values of {facet.title}",
        values,
    )


def _whole(facet: Facet, form: Form) -> None:
    name = st.text_input("Name of the facet", key=form.key("name", facet.title))
    _save(form, "Rename", lambda corpus: edits.rename_facet(corpus, facet.id, name), f"rename {facet.title} to {name}")
    st.caption("Removing it takes every paper's coding of it. You can undo this.")
    if st.button("Remove this facet", shell.key(f"remove-facet-{facet.id}")) and shell.save(
        lambda corpus: edits.remove_facet(corpus, facet.id), f"remove the facet {facet.title}"
    ):
        st.rerun()


_PARTS = {
    "add": ("Value or query", _add),
    "rename": ("Rename or merge", _rename),
    "group": ("Group", _group),
    "order": ("Order", _order),
    "remove": ("Remove", _remove),
    "facet": ("The facet", _whole),
}
