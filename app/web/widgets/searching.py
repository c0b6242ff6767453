"""The two steps of every search: its counts and cost, and then its records."""

from collections.abc import Callable

import streamlit as st

from ....analysis.wording.review import plan_cost, plan_rows
from ....corpus.corpus import Corpus
from ....corpus.edits.screening_records import waiting
from ....corpus.errors import LitgapError
from ....corpus.screening import Found
from ....corpus.sources.planning import Plan
from .. import markup, shell
from ..escape import escape
from ..forms import Form


def counted_plan(
    form: Form, label: str, corpus: Corpus, given: object, plan: Callable[[], Plan], fetch: str
) -> Plan | None:
    """A button that counts. Then, for as long as ``given`` stays the same, the counts and a button that confirms."""
    from ....corpus.sources.searching import estimate

    given = (given, corpus.fingerprint)
    held_for, held = form.held.get("plan", (None, None))
    if st.button(label, f"count-{form.name}", type="secondary" if held_for == given else "primary"):
        form.held.pop("plan", None)
        try:
            with st.spinner("Asking how many there are…"):
                held_for, held = form.held["plan"] = given, estimate(corpus, plan())
        except LitgapError as error:
            shell.problem(error)
            return None
        st.rerun()
    if held_for != given:
        return None
    estimated: Plan = held
    with shell.opened(f"{form.name} {hash(repr(given))}"):
        markup.show("find.plan", rows=plan_rows(estimated), cost=plan_cost(estimated))
        shell.tell(estimated.notices)
        return estimated if st.button(fetch, f"fetch-{form.name}", type="primary") else None


def fetch(corpus: Corpus, plan: Plan) -> Found:
    from ....corpus.sources.searching import run_searches

    with shell.progress() as progress:
        return run_searches(corpus, plan, progress=progress)


def section(form: Form, label: str, given: object, plan: Callable[[Corpus], Plan]) -> None:
    """A search of this tab's corpus, and what the last one brought."""
    from ....analysis.new_field import take_in

    corpus = shell.corpus()
    if found := form.held.get("found"):
        intake = take_in(corpus, found)
        if shell.save(lambda _: intake.corpus, intake.description, then=lambda: form.held.pop("found", None)):
            form.held["result"] = (shell.corpus().fingerprint, intake.summary, intake.notices, found.credits)
            st.rerun()
    if confirmed := counted_plan(form, label, corpus, given, lambda: plan(corpus), "Fetch them"):
        form.held["found"] = fetch(corpus, confirmed)
        form.held.pop("plan", None)
        st.rerun()  # the corpus may have changed meanwhile, and a new run has the latest
    fingerprint, summary, notices, credits = form.held.get("result", (None,) * 4)
    if fingerprint == corpus.fingerprint:
        with shell.opened(fingerprint):
            markup.show("find.result", summary=summary, waiting=len(waiting(corpus)))
            shell.tell(notices)
            st.caption(escape(" ".join(credits)))
