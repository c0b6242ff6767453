"""Settings that a reader tries out: a date, an affinity, a threshold, weights. They live in the address alone."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import streamlit as st

from ....analysis.affinity.scores import AFFINITIES, affinity_kind, affinity_of, threshold
from ....analysis.gaps.coverage import Diagnosis, diagnose
from ....analysis.gaps.findings import Findings, find_findings
from ....analysis.study import Study
from ....analysis.views.root_causes import growth
from ....analysis.wording.coverage import LATER_DATE
from ....corpus.errors import BadValueError
from ....corpus.scoring import typed_number, typed_weights
from .. import address, markup, shell
from ..escape import escape

_NOW = "now"


def studied() -> Study:
    """This tab's field under the settings in the address, or under its own if those cannot be used."""
    try:
        return _asked_for()
    except BadValueError:
        return shell.study()


def _asked_for() -> Study:
    whole = shell.study()
    as_of = address.get("as-of")
    study = _as_of(whole, as_of) if as_of else whole
    scoring: dict[str, Any] = {"weights": typed_weights(whole.corpus.field, address.get_all("weight"))}
    for name, read in (("affinity", str), ("threshold", typed_number), ("stage-bonus", typed_number)):
        if text := address.get(name):
            scoring[name.replace("-", "_")] = read(text)
    asked = whole.rescored(**scoring)
    if affinity_kind(asked) != affinity_kind(whole) and affinity_of(asked).scored(asked).sum() < 2:
        raise BadValueError("", f"Fewer than two categories can be compared by {affinity_of(asked).name}", "")
    return study if asked.scoring == study.scoring else study.rescored(**scoring)


@lru_cache(maxsize=6)
def _as_of(whole: Study, date: str) -> Study:
    return Study.of(whole.corpus, as_of=date)


def notice() -> None:
    """Say when what is shown is not the field as it is stored, and offer the way back."""
    try:
        _asked_for()
        refused = None
    except BadValueError as error:
        refused = error.message
    changed = [f"{name.replace('-', ' ')} {value}" for name in address.SETTINGS for value in address.get_all(name)]
    reset = address.here(**dict.fromkeys(address.SETTINGS))
    # Always one element, so that what follows keeps its place, and a slider is not rebuilt while it is dragged.
    markup.show("frame.settings", changed=changed, refused=refused, reset=reset)


def diagnosis(study: Study) -> Diagnosis | None:
    """Where only the date is in the way, the field needs no mending."""
    found = diagnose(study)
    if found and study.as_of and not diagnose(shell.study()):
        return replace(found, problem="no-papers", remedy=LATER_DATE)
    return found


def findings(study: Study) -> Findings:
    """With a progress bar, as under a new setting a large field takes seconds."""
    with shell.progress() as progress:
        return find_findings(study, progress=progress)


def date_slider() -> None:
    periods = growth(shell.study())
    ends = {_end(period.name): period.name for period in periods[:-1]}
    if as_of := studied().as_of:
        ends.setdefault(as_of, as_of)
    if ends:
        bound = address.bound("as-of", as_of or _NOW, default=_NOW)
        st.select_slider("As of", [*sorted(ends), _NOW], format_func=lambda date: ends.get(date, "today"), **bound)


def _end(period: str) -> str:
    year, _, quarter = period.partition(" Q")
    return f"{year}-{3 * int(quarter):02d}" if quarter else year.zfill(4)


def affinity_choice(study: Study) -> None:
    """Only the affinity that is chosen is worked out: the others would cost seconds, just to fill the list."""
    whole = shell.study()
    own = affinity_kind(whole)
    st.selectbox(
        "Alike by",
        [kind for kind, affinity in AFFINITIES.items() if kind == own or affinity.may_apply(whole)],
        format_func=lambda kind: AFFINITIES[kind].name.capitalize(),
        width=190,
        **address.bound(
            "affinity",
            affinity_kind(study),
            lambda kind: {"affinity": None if kind == own else kind, "threshold": None},
        ),
    )


def threshold_slider(study: Study) -> None:
    own = threshold(shell.study(), affinity_kind(study))
    st.slider(
        "Similar from affinity",
        0.0,
        1.0,
        step=0.01,
        width=220,
        **address.bound("threshold", round(float(threshold(study)), 2), default=round(own, 2)),
    )


def weight_sliders(study: Study) -> None:
    own = shell.study().scoring
    for cause in study.corpus.field.root_causes:
        _weight_slider(cause.id, cause.name, study.scoring.weights.get(cause.id, 1), own.weights.get(cause.id, 1))
    if study.corpus.field.stages:
        bonus = address.bound("stage-bonus", float(study.scoring.stage_bonus), default=own.stage_bonus)
        st.slider("Bonus for the same stage", 0.0, 1.0, step=0.05, **bonus)


def _weight_slider(cause: str, name: str, factor: float, own: float) -> None:
    def write(new: float) -> dict[str, address.Parameter]:
        others = [each for each in address.get_all("weight") if each.rpartition(":")[0] != cause]
        return {"weight": others if new == own else [*others, f"{cause}:{new:g}"]}

    most = max(3.0, float(factor), float(own))
    st.slider(escape(f"{cause} {name}"), 0.0, most, step=0.25, **address.bound(f"weight-{cause}", float(factor), write))
