"""A field's name and scope, and the scoring that is stored with it."""

from typing import Any

import streamlit as st

from ....analysis.affinity.scores import AFFINITY_NAMES, affinity_rule, available_affinities
from ....corpus.edits.settings import describe_field, set_scoring
from ....corpus.field import AffinityKind
from .. import markup, shell
from ..escape import escape
from ..forms import Form
from ..pages.new_field import SCOPE_HINT, SCOPE_LABEL


def section() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        _about()
    with right:
        _scoring()


def _about() -> None:
    field, form = shell.corpus().field, Form("about")
    markup.show("parts.section", title="The field", text="What the map and the reports call it, and what it covers.")
    name = st.text_input("Name", key=form.key("name", field.name))
    description = st.text_area("Description", key=form.key("description", field.description or ""))
    scope = st.text_area(
        SCOPE_LABEL, height="content", key=form.key("scope", field.scope or ""), placeholder=SCOPE_HINT
    )
    if st.button("Save the name and scope", type="primary") and form.save(
        lambda corpus: describe_field(corpus, name=name, description=description, scope=scope), "describe the field"
    ):
        st.rerun()


def _scoring() -> None:
    study, form = shell.study(), Form("scoring")
    text = f"Two categories are now alike at a {affinity_rule(study)}. To try settings without storing them, use Gaps."
    markup.show("parts.section", title="Scoring", text=text)
    settings = {**_affinity(form), **_factors(form)}
    submitted = st.button("Save the scoring", type="primary")
    # An untouched threshold is left out, so that another affinity can bring its own.
    changed = {name: value for name, value in settings.items() if value != getattr(study.scoring, name)}
    if submitted and form.save(lambda corpus: set_scoring(corpus, **changed), "change the scoring"):
        st.rerun()


def _affinity(form: Form) -> dict[str, Any]:
    study, (left, right) = shell.study(), st.columns(2)
    own = study.scoring.affinity
    kinds: list[AffinityKind | None] = list(dict.fromkeys([None, *available_affinities(study), own]))
    names = [AFFINITY_NAMES[kind].capitalize() if kind else "Root causes if any, else text" for kind in kinds]
    chosen = left.selectbox("Alike by", names, key=form.key("affinity", names[kinds.index(own)]))
    key = form.key("threshold", study.scoring.threshold)
    threshold = right.number_input("Least affinity of a gap", 0.0, 1.0, None, 0.05, "%g", key, placeholder="The usual")
    return {"affinity": kinds[names.index(chosen)], "threshold": threshold}


def _factors(form: Form) -> dict[str, Any]:
    field, settings = shell.corpus().field, dict[str, Any]()
    scoring, columns = field.scoring, st.columns(2)
    if field.root_causes:
        settings["weights"] = {}
    for place, cause in enumerate(field.root_causes):
        label, factor = f"Factor on {escape(cause.title)}", float(scoring.weights.get(cause.id, 1))
        chosen = columns[place % 2].number_input(
            label, 0.0, 1000.0, step=0.25, format="%g", key=form.key(f"factor {cause.id}", factor)
        )
        settings["weights"][cause.id] = chosen
    if field.stages:
        bonus = float(scoring.stage_bonus)
        settings["stage_bonus"] = columns[len(field.root_causes) % 2].number_input(
            "Bonus for the same stage", 0.0, 1.0, step=0.05, format="%g", key=form.key("stage bonus", bonus)
        )
    return settings
