"""Much-cited works that are not in the corpus, ready to add."""

from collections.abc import Sequence

import streamlit as st

from ....analysis.evidence.missing import ASKED_ONLINE, Work, missing_works, with_world_counts
from ....analysis.study import Study, per_corpus
from ....corpus.errors import LitgapError
from ....corpus.text import counted
from .. import address, markup, shell
from ..escape import escape
from . import add_boxes, changing

_ORDERS = ("Most specific", "Most cited", "Most specific, asking OpenAlex")


def section(can_edit: bool) -> None:
    study = shell.study()
    try:
        works = _works(
            study, st.segmented_control("Order", _ORDERS, default=_ORDERS[0], key="missing-order", required=True)
        )
    except LitgapError as error:
        shell.problem(error)
        return
    if not works:
        text = "No outside work is cited by two of these papers. Add more reference lists, and look again."
        markup.show("parts.nothing", text=text, page=None)
        return
    st.caption("Works that these papers cite, and that are not in the corpus. Tick the ones that belong.")
    action = st.container()
    columns, ticked = st.columns(2, gap="medium"), []
    for number, work in enumerate(works):
        with columns[2 * number >= len(works)]:
            ticked += [work] if _tick_box(work, number, can_edit) else []
    label = f"Preview {counted(len(ticked), 'work')}" if ticked else "Preview the ticked works"
    action.button(label, "preview-works", type="primary", disabled=not ticked, on_click=_hand_over, args=(ticked,))


@per_corpus
def most_specific(study: Study) -> Sequence[Work]:
    return missing_works(study)


def _works(study: Study, order: str | None) -> Sequence[Work]:
    def work() -> Sequence[Work]:
        if order == _ORDERS[2]:
            return with_world_counts(study, missing_works(study, ASKED_ONLINE, by="count"))[:20]
        return missing_works(study, by="count") if order == _ORDERS[1] else most_specific(study)

    with st.spinner("Counting the works that the reference lists cite…"):
        return changing.cached("missing", (study.corpus.fingerprint, order), work)


def _tick_box(work: Work, number: int, can_edit: bool) -> bool:
    facts = [
        f"cited by {counted(len(work.cited_by), 'paper')}",
        work.cited_in_all and f"{work.cited_in_all:,} in all",
        work.entry.year,
        work.turned_away and f"{work.turned_away} before",
    ]
    facts.append(work.identifier or "no identifier is known, so add its PDF or BibTeX")
    label = f"{escape(work.name)}  \n:small[:gray[{escape(' · '.join(str(each) for each in facts if each))}]]"
    return st.checkbox(
        label,
        key=shell.key(f"work-{work.identifier or number}"),
        disabled=not (can_edit and work.identifier),
        wrap=True,
    )


def _hand_over(works: Sequence[Work]) -> None:
    add_boxes.paste("\n".join(work.identifier for work in works if work.identifier))
    changing.dismiss()
    address.put(tab=None)
