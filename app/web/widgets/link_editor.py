"""A person's word on what one paper cites."""

from collections.abc import Callable

import streamlit as st

from ....analysis.views.papers import paper_profile
from ....corpus.corpus import Corpus
from ....corpus.edits.papers import correct_link, forget_correction
from ....corpus.model import Paper
from ....kg.citations import Citation
from .. import markup, shell
from ..forms import Form
from . import changing, choosing

_RELATIONS = ("compares-with", "evaluates-on")


def section(paper: Paper) -> None:
    corpus = shell.corpus()
    citations = {each.cited.id: each for each in paper_profile(shell.study(), paper.id).cites}
    st.caption("Correct what this paper cites. Your word wins over its reference list.")
    other = choosing.paper("The paper that it does, or does not, cite", "other", other_than=paper)
    with changing.slot("link"), shell.opened(other.id if other else None):
        if other:
            _form(paper, other, citations.get(other.id))
    denied = [corpus.paper(each.cited) for each in paper.corrections if not each.cites]
    corrected = {each.cited for each in paper.corrections}
    markup.show("papers.links", citations=list(citations.values()), denied=denied, corrected=corrected, other=other)


def _form(paper: Paper, other: Paper, citation: Citation | None) -> None:
    form = Form(f"link-{paper.id}-{other.id}")
    said = next((each for each in reversed(paper.corrections) if each.cited == other.id), None)
    stored = said.relation if said else None
    markup.show("papers.link", paper=paper, other=other, citation=citation, said=said)
    left, right = st.columns(2)
    relation = left.selectbox(
        "Relation, if it is more than a mention",
        list(dict.fromkeys(filter(None, (*_RELATIONS, stored)))),
        None,
        key=form.key("relation", stored),
        placeholder="Choose or type",
        accept_new_options=True,
    )
    where = right.text_input("Where to see that", key=form.key("where", (said and said.where) or ""))
    link, ids = f"the link from {paper.label} to {other.label}", (paper.id, other.id)

    def save(change: Callable[[Corpus], Corpus], description: str, summary: str) -> None:
        if changing.save(change, description, summary, form=form):
            st.rerun()

    with form.bar():
        cites = st.button("Save the relation" if citation else "Add the link", type="primary")
        wrong = bool(citation) and st.button("This link is wrong")
        if said and st.button("Forget my correction"):
            summary = f"Whether {paper.label} cites {other.label} is left to its reference list again."
            save(lambda corpus: forget_correction(corpus, *ids), f"forget the correction of {link}", summary)
        elif cites or wrong:
            relation, where = (relation or "", where) if cites else ("", "")
            save(
                lambda corpus: correct_link(corpus, *ids, cites=cites, relation=relation, where=where),
                f"correct {link}",
                f"Stored: {paper.label} {'cites' if cites else 'does not cite'} {other.label}.",
            )
