"""Which categories, papers and incidents share each root cause; the field by stage, and over time."""

import streamlit as st

from ....analysis.views.root_causes import incidents_without_root_cause, root_cause_profiles
from ...charts.bars import growth_chart, stage_chart
from .. import address, markup, shell
from ..widgets import drawing, settings


def page() -> None:
    study = settings.studied()
    lead = "The problems that papers respond to. Categories are alike when they share them."
    shell.heading("Root causes", lead, rests_on=study)
    if not (profiles := root_cause_profiles(study)):
        text = "This field has no root causes, so its categories are compared by their text."
        markup.show("parts.nothing", text=text, page="categories", action="Add root causes")
        return
    settings.notice()
    chosen = next((each for each in profiles if each.root_cause.id == address.get("cause")), profiles[0])
    unplaced = incidents_without_root_cause(study)
    ids = {category.id for category, _ in chosen.categories}
    findings = [each for each in settings.findings(study).pairs if {each.a, each.b} <= ids]
    markup.show("root_causes.page", profiles=profiles, chosen=chosen, findings=findings, unplaced=unplaced, study=study)
    draw = {"stages": stage_chart, "growth": growth_chart} if study.corpus.field.stages else {"growth": growth_chart}
    for column, (name, chart_of) in zip(st.columns(len(draw), gap="medium"), draw.items(), strict=True):
        with column:
            chart = chart_of(study, drawing.style())
            markup.show("parts.section", title=chart.title, text=None)
            drawing.draw(chart, name)
