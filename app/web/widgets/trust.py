"""A reviewer's questions about the findings. Each is worked out only when it is asked."""

from collections.abc import Callable

import streamlit as st

from ....analysis.affinity.agreement import check_agreement
from ....analysis.affinity.scores import AFFINITY_NAMES
from ....analysis.backtest.forecast import MEASURES, Backtest, latest_cut_off, run_backtest
from ....analysis.evidence.unread import unread_lists
from ....analysis.stats.fragmentation import check_fragmentation
from ....analysis.stats.robustness import check_robustness
from ....analysis.study import Study
from ....analysis.wording.method import method_text, methods_paragraph
from ...charts.ranks import rank_chart
from .. import address, markup, shell
from ..forms import Form
from . import drawing

_ROWS = 15


def section(study: Study) -> None:
    titles = {name: title for name, (title, _) in _QUESTIONS.items() if name != "backtest" or _latest_cut_off()}
    asked = "robust" if address.get("ask") == "agree" else address.choice("ask", list(titles), None)
    markup.show("gaps.question_list", questions=titles, asked=asked)
    with shell.opened(asked):
        if asked:
            _QUESTIONS[asked][1](study)


def _fragmentation(study: Study) -> None:
    with st.spinner("Comparing the citations with chance…"):
        found = check_fragmentation(study)
    markup.show("gaps.field_tests", found=found)


def _robustness(study: Study) -> None:
    with st.spinner("Varying the weights, and leaving papers out…"):
        found = check_robustness(study)
    left, right = st.columns([58, 42], gap="medium")
    with left:
        drawing.draw(rank_chart(study, drawing.style()), "ranks")
    with right:
        markup.show("gaps.robustness_check", found=found, most=_ROWS)
    with st.spinner("Comparing the papers' text and references…"):
        agreement = check_agreement(study)
    markup.show("gaps.agreement_check", found=agreement, names=AFFINITY_NAMES, most=2 * _ROWS)


def _unread(study: Study) -> None:
    markup.show("gaps.unread_lists", lists=unread_lists(study), most=_ROWS)


def _latest_cut_off() -> int:
    """0 for a field too young for a backtest."""
    return shell.study().cached(latest_cut_off, lambda: latest_cut_off(shell.corpus()) or 0)


def _backtest(study: Study) -> None:
    whole, latest = shell.study(), _latest_cut_off()
    until = address.whole_number("until", 0, latest)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = Form("backtest").key("until", until or latest)

        def run(again: bool = False) -> None:
            """A new year replaces a result that is showing, so that the two never disagree."""
            if not again or address.get("until"):
                address.put(until=st.session_state[key])

        st.number_input(
            "Hide everything after", max_value=latest, step=1, key=key, width=170, on_change=run, args=(True,)
        )
        st.button("Run the backtest", type="primary", on_click=run)
        st.caption("It ranks the pairs that were unlinked then, and scores the ranking against the links that came.")
    if until:
        markup.show("gaps.backtest_result", found=_tested(whole, until), measures=MEASURES)


def _tested(whole: Study, until: int) -> Backtest:
    with shell.progress() as progress:
        return whole.cached(("backtest", until), lambda: run_backtest(whole.corpus, until, progress=progress))


def _method(study: Study) -> None:
    markup.show("gaps.method", sections=method_text(study), paragraph=methods_paragraph(study))


_QUESTIONS: dict[str, tuple[str, Callable[[Study], None]]] = {
    "fragmented": ("Is the field fragmented?", _fragmentation),
    "robust": ("Do the uncited pairs depend on the settings?", _robustness),
    "unread": ("What is unread?", _unread),
    "backtest": ("Does it predict?", _backtest),
    "method": ("Method", _method),
}
