"""Reports, tables, charts and files to take away. Each is built only when its button is pressed."""

from functools import partial

import streamlit as st

from ....analysis.gaps.pairs import Pair, find_gaps, pair_of, under_cited
from ....analysis.study import Study
from ....analysis.wording.maps import pair_facts, pair_name
from ....corpus.writers.keys import KEY_STYLES
from ...charts.catalogue import charts_for
from ...exports import EXPORTS, make_export
from ...reports.formats import DOWNLOADS
from ...reports.options import WITHHELD
from .. import address, markup, shell
from ..widgets import downloads, settings


def page() -> None:
    study = settings.studied()
    shell.heading("Export", "A report to publish or send on, and the figures and data behind it.", rests_on=study)
    if not study.corpus.papers:
        markup.show("parts.nothing", text="This field has no papers to export yet.", page="add", action="Add papers")
        return
    settings.notice()
    with st.container(border=True):
        _report(study)
    charts, graph, corpus = st.columns(3, border=True)
    with charts:
        _charts(study)
    with graph:
        markup.show(
            "parts.section",
            title="The graph",
            text="Papers, categories and citations, for Gephi, VOSviewer or networkx.",
        )
        _buttons(study, "graph", "graph")
    with corpus:
        text = "Every paper, for a reference library. A coding sheet can be edited and added back."
        markup.show("parts.section", title="The corpus", text=text)
        names = dict(zip(KEY_STYLES, ("Each paper's id", "Like xiao2025immune"), strict=True))
        bound = address.bound("keys", _keys(), default=KEY_STYLES[0])
        st.selectbox("Keys in BibTeX and LaTeX", KEY_STYLES, format_func=names.__getitem__, **bound)
        _buttons(shell.study(), "corpus", "papers", keys=_keys())


def _report(study: Study) -> None:
    text = (
        "The field, its findings and what is unknown, then the evidence. The HTML is one page that anyone can explore."
    )
    markup.show("parts.section", title="A gap report", text=text)
    chosen = _chosen(study)
    found = settings.findings(study)
    listed = (*(each.pair for each in found.pairs), *find_gaps(study), *under_cited(study), *chosen)
    offered = {(pair.a, pair.b): pair for pair in listed}
    pairs = [(pair.a, pair.b) for pair in chosen]
    st.multiselect(
        "Which gaps",
        list(offered),
        format_func=lambda ids: f"{pair_name(study, offered[ids])}: {pair_facts(offered[ids])}",
        placeholder="The whole field, or choose gaps",
        select_all=False,
        **address.bound("pairs", pairs, lambda new: {"a": [a for a, _ in new], "b": [b for _, b in new]}),
    )
    markup.show("export.chosen_gaps", pairs=chosen, summary=found.summary)
    include = [] if pairs else _included()
    with st.container(horizontal=True):
        for form in DOWNLOADS:
            downloads.report_button(study, form, pairs, include=include, keys=_keys())


def _included() -> list[str]:
    """Not in the address: a link that is passed on must not put a person's notes into a report."""
    label = "Also put in the HTML"
    return st.pills(label, list(WITHHELD), selection_mode="multi", format_func=WITHHELD.__getitem__, key="include")


def _keys() -> str:
    return address.choice("keys", KEY_STYLES, KEY_STYLES[0])


def _chosen(study: Study) -> list[Pair]:
    named = dict.fromkeys(tuple(sorted(ids)) for ids in zip(address.get_all("a"), address.get_all("b"), strict=False))
    known = [pair_of(study, a, b) for a, b in named if a != b and a in study.columns and b in study.columns]
    if len(known) < len(named):
        st.warning("This address names a pair that the field does not have, so it was left out.")
    return known


def _charts(study: Study) -> None:
    markup.show("parts.section", title="A chart", text="Fit for print, with its legend and caption.")
    titles = {each.name: each.title for each in charts_for(study)}
    first = next(iter(titles))
    name = address.choice("chart", list(titles), first)
    bound = address.bound("chart", name, default=first)
    st.selectbox("Chart", list(titles), format_func=titles.__getitem__, label_visibility="collapsed", **bound)
    _buttons(study, "chart", name, chart=name)


def _buttons(study: Study, kind: str, stem: str, **options: str) -> None:
    with st.container(horizontal=True):
        for export in EXPORTS.values():
            if export.kind == kind:
                build = partial(make_export, study, export.name, **options)
                label = export.description[0].upper() + export.description[1:]
                downloads.button(label, build, f"{stem}{export.suffix}", export.mime)
