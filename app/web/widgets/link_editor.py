"""A person's word on what one paper cites."""

import streamlit as st

from ....analysis.views.papers import paper_profile
from ....corpus.edits.papers import correct_link, forget_correction
from ....corpus.model import Paper
from ....kg.citations import Citation
from .. import markup, shell
from . import changing, choosing

_RELATIONS = ("compares-with", "evaluates-on")


def section(paper: Paper) -> None:
    corpus = shell.corpus()
    citations = {each.cited.id: each for each in paper_profile(shell.study(), paper.id).cites}
    st.caption("Correct what this paper cites. Your word wins over its reference list.")
    other = choosing.paper("The paper that it does, or does not, cite", "other", other_than=paper)
    with changing.slot("link"):
        if other:
            _form(paper, other, citations.get(other.id))
    denied = [corpus.paper(each.cited) for each in paper.corrections if not each.cites]
    corrected = {each.cited for each in paper.corrections}
    markup.show("papers.links", citations=list(citations.values()), denied=denied, corrected=corrected, other=other)


def _form(paper: Paper, other: Paper, citation: Citation | None) -> None:
    key = shell.key(f"link-{paper.id}-{other.id}")
    said = next((each for each in reversed(paper.corrections) if each.cited == other.id), None)
    relation = said.relation if said else None
    relations = list(dict.fromkeys(filter(None, (*_RELATIONS, relation))))
    with st.form(key):
        markup.show("papers.link", paper=paper, other=other, citation=citation, said=said)
        left, right = st.columns(2)
        st.session_state.setdefault(
            f"{key}-relation", relation
        )  # a menu that is given a first choice cannot be cleared
        label, hint = "Relation, if it is more than a mention", "Choose or type"
        relation = left.selectbox(
            label, relations, None, key=f"{key}-relation", placeholder=hint, accept_new_options=True
        )
        where = right.text_input("Where to see that", (said and said.where) or "", key=f"{key}-where")
        with st.container(horizontal=True):
            cites = st.form_submit_button("Save the relation" if citation else "Add the link", type="primary")
            wrong = bool(citation) and st.form_submit_button("This link is wrong")
            forget = bool(said) and st.form_submit_button("Forget my correction")
    link, saved = f"the link from {paper.label} to {other.label}", False
    if forget:
        summary = f"Whether {paper.label} cites {other.label} is left to its reference list again."
        saved = changing.save(
            lambda corpus: forget_correction(corpus, paper.id, other.id), f"forget the correction of {link}", summary
        )
    elif cites or wrong:
        relation, where = (relation or "", where) if cites else ("", "")
        saved = changing.save(
            lambda corpus: correct_link(corpus, paper.id, other.id, cites=cites, relation=relation, where=where),
            f"correct {link}",
            f"Stored: {paper.label} {'cites' if cites else 'does not cite'} {other.label}.",
        )
    if saved:
        st.rerun()
