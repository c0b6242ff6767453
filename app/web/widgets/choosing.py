"""Choosing a part of a page, papers and categories, in a corpus of any size."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from ....analysis.categories.suggest import Suggested, accept
from ....analysis.views.papers import find_papers
from ....corpus.corpus import Corpus
from ....corpus.edits.papers import edit_paper
from ....corpus.model import Paper
from ....corpus.text import counted
from .. import address, markup, shell
from ..escape import escape
from ..forms import Form

_IN_A_MENU = 300  # papers; among more, a person searches first
_TICK_BOXES = 60


def tab(parameter: str, titles: Mapping[str, str], default: str | None = None) -> str:
    """A row of links, of which the address names one. Only that one's part is drawn."""
    chosen = address.choice(parameter, list(titles), default or next(iter(titles)))
    markup.show("parts.tab_bar", parameter=parameter, titles=titles, chosen=chosen)
    return chosen


def paper(label: str, parameter: str, *, other_than: Paper | None = None) -> Paper | None:
    """One paper, whose id is kept in the address."""
    corpus = shell.corpus()
    among, id = corpus.papers, address.get(parameter)
    if len(among) > _IN_A_MENU:
        text = st.text_input(
            "Find the paper", placeholder="Title, author or identifier", key=Form(parameter).key("find")
        )
        among = find_papers(shell.study(), text)[:_IN_A_MENU] if text.strip() else ()
    ids = dict.fromkeys([*([id] if id and id in corpus.positions else []), *(each.id for each in among)])
    ids.pop(other_than.id if other_than else "", None)
    names = _told_apart({each: _named(corpus.paper(each)) for each in ids})
    chosen = st.selectbox(
        label,
        list(names),
        None,
        lambda each: names.get(each, each),
        placeholder="Choose a paper" if names else "No paper to choose: search for one above",
        **address.bound(parameter, id if id in names else None),
    )
    return corpus.paper(chosen) if chosen else None


def papers(name: str, category: str | None = None) -> list[str]:
    """The ids of any number of papers, of one category or of all. A tick outlasts the search that found it."""
    form, key = Form(name), f"tick-{name}"
    ticked: set[str] = form.held.setdefault("ticked", set())
    ticked -= {id for id in ticked if id not in shell.corpus().positions}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(
            "Find papers", placeholder="Words of the title, abstract or keywords", key=form.key("find")
        )
        found = find_papers(shell.study(), text, [category] if category else [])
        st.button(f"Tick all {len(found):,}", on_click=ticked.update, args=([each.id for each in found],))
        st.button("Clear", on_click=ticked.clear, disabled=not ticked)
    with st.container(height=300 if len(found) > 6 else "content", border=True):
        for each in found[:_TICK_BOXES]:
            st.session_state[f"{key}-{each.id}"] = each.id in ticked
            toggle = ticked.symmetric_difference_update
            st.checkbox(escape(_named(each)), key=f"{key}-{each.id}", on_change=toggle, args=([each.id],))
        if not found:
            st.caption("No paper fits. Try fewer words.")
        elif len(found) > _TICK_BOXES:
            st.caption(f"And {counted(len(found) - _TICK_BOXES, 'more paper')}: search to find them.")
    return sorted(ticked)


def categories(label: str, key: str, *, other_than: str | None = None) -> list[str]:
    names = _told_apart({each.id: each.title for each in shell.corpus().field.categories if each.id != other_than})
    ids = sorted(names, key=lambda id: names[id].casefold())
    return st.multiselect(
        label, ids, None, lambda id: names.get(id, id), key, placeholder="Choose or type", select_all=False
    )


def suggestions(suggested: Suggested, form_name: str) -> list[str]:
    """The suggestions that the person ticks. None starts ticked."""
    corpus, ticked = shell.corpus(), []
    titles = {each.id: each.title for each in corpus.field.categories}
    for each in suggested.suggestions:
        why = f":small[:gray[{escape(each.why)}]]"
        label = f"**{escape(titles.get(each.category, each.category))}** :gray-badge[suggestion]  \n{why}"
        if st.checkbox(label, key=Form(form_name).key(f"{suggested.id} in {each.category}", False), wrap=True):
            ticked.append(each.category)
    if not suggested.suggestions:
        st.caption("No suggestion: its text has nothing in common with a paper that has a category.")
    return ticked


@dataclass(frozen=True)
class Codings:
    """By paper, the categories that a person picked and the suggestions that they ticked, which are credited apart."""

    own: dict[str, list[str]] = field(default_factory=dict)
    accepted: dict[str, list[str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.own.keys() | self.accepted.keys())

    def ask(self, suggested: Suggested, form_name: str) -> None:
        if ticked := suggestions(suggested, form_name):
            self.accepted[suggested.id] = ticked
        if picked := categories("Or choose your own", Form(form_name).key(f"categories of {suggested.id}", [])):
            self.own[suggested.id] = picked

    def applied(self, corpus: Corpus) -> Corpus:
        for id, picked in self.own.items():
            corpus = edit_paper(corpus, id, categories=picked)
        return accept(corpus, self.accepted) if self.accepted else corpus


def _named(paper: Paper) -> str:
    label = paper.label if paper.short_name or paper.authors else str(paper.year or "")
    title = paper.title or paper.id
    return title if title.startswith(label) else f"{label}: {title}"


def _told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Streamlit knows an option by its text, so two of one text would both choose the same."""
    first = {name: id for id, name in reversed(list(names.items()))}
    return {id: name if first[name] == id else f"{name} ({id})" for id, name in names.items()}
