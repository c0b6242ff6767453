"""What is only read is drawn as HTML: one element however long the list, in which users' text is always escaped."""

from functools import cache
from importlib.resources import files

import jinja2
import streamlit as st

from ...analysis.views.papers import web_address
from ...analysis.wording.dossier import shortfall
from ...analysis.wording.findings import GRADE_MEANINGS, GRADES
from ...analysis.wording.labels import affinity_figure, amount, probability
from ...corpus import credit
from ...corpus.text import counted
from . import address, fields
from .remedies import reworded


def show(part: str, **values: object) -> None:
    """Draw a macro of a page's template: ``pair.heading`` is ``heading`` in ``pair.html``."""
    page, macro = part.split(".")
    if html := str(getattr(_templates().get_template(f"{page}.html").module, macro)(**values)):
        st.html(html)  # it refuses an empty text


def apply_styles() -> None:
    st.html(f"<style>{_style_sheet()}</style>")


def compile_templates() -> None:
    for name in _templates().list_templates():
        _templates().get_template(name)


@cache
def _style_sheet() -> str:
    return (files(__package__) / "static" / "style.css").read_text(encoding="utf-8")


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(href=address.href, here=address.here, counted=counted, credits=credit)
    templates.globals.update(GRADES=GRADES, GRADE_MEANINGS=GRADE_MEANINGS, shortfall=shortfall, probability=probability)
    templates.globals.update(category=lambda id: fields.shown().study.corpus.category(id))
    templates.globals.update(label_of=lambda paper: fields.shown().study.corpus.label_of(paper))
    templates.filters.update(web_address=web_address, thousands="{:,}".format, affinity=affinity_figure, amount=amount)
    templates.filters.update(reworded=reworded)
    return templates
