"""What a person hands over, what adding it would do, and their yes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ....analysis.categories.suggest import Suggested, suggest_categories
from ....analysis.study import Study
from ....analysis.wording.census import list_in_words
from ....corpus.corpus import Corpus
from ....corpus.edits.adding import Addition, add_readings
from ....corpus.edits.gathering import Gathered, Upload, gather
from ....corpus.errors import LitgapError, Notice
from ....corpus.text import counted
from .. import address, markup, shell
from . import changing, choosing

_CARDS = 12  # records; more are shown as a table
_ROWS_A_PAGE = 100
_SHEETS = {"CSV", "XLSX"}
_UNANSWERED = ("service", "not-looked-up")


@dataclass(frozen=True)
class HandedOver:
    uploads: tuple[Upload, ...]
    mark: int  # differs for anything else
    offline: bool


def hand_over(name: str, places: Sequence[DeltaGenerator], *, one_list: bool = False) -> HandedOver | None:
    """The file and text boxes, in two places. They keep what they hold until it has been added."""
    key = _key(name)
    with places[0]:
        label = "Its PDF, text or .bbl" if one_list else "Files, in any format"
        chosen = st.file_uploader(label, accept_multiple_files=not one_list, key=f"{key}-files")
    with places[1]:
        label = "Or paste its bibliography" if one_list else "Or paste arXiv ids, DOIs, links, BibTeX or a bibliography"
        text = st.text_area(label, key=f"{key}-text", height=96)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Preview", on_click=_look_again)
            offline = one_list or not st.checkbox("Look identifiers up online", True, f"{name}-online")
    files = chosen if isinstance(chosen, list) else [chosen] if chosen else []
    uploads = [Upload(each.name, each.getvalue()) for each in files]
    uploads += [Upload("pasted text", text.encode())] if text.strip() else []
    mark = hash((*(each.file_id for each in files), text, offline))
    return HandedOver(tuple(uploads), mark, offline) if uploads else None


def paste(text: str) -> None:
    """Fill the text box of the first tab. Call it before that is drawn."""
    st.session_state[f"{_key('papers')}-text"] = text


def _key(name: str) -> str:
    return f"{name}-{st.session_state.get('additions', 0)}"


def _look_again() -> None:
    changing.forget_previews()
    changing.dismiss()


def preview(handed: HandedOver, to: str | None = None) -> None:
    corpus, column_key = shell.corpus(), f"column-{handed.mark}"
    column = st.session_state.get(column_key) or None
    markup.show("parts.section", title="Preview")
    with changing.slot("reading"):
        gathered = changing.cached(
            "gathered", (handed.mark, column, corpus.fingerprint), lambda: _gather(handed, corpus, column)
        )
    with changing.slot("questions"):
        if column or any(_SHEETS.intersection(each.format.split()) for each in gathered.readings):
            about = "A column headed Category, Topic, Theme or the like is found without asking."
            label = "Column that holds the categories"
            st.text_input(label, key=column_key, placeholder="Optional: its heading", help=about, width=320)
        if to is None and _is_bare_bibliography(gathered) and corpus.papers:
            if not (paper := choosing.paper("This is a reference list. Whose is it?", "whose")):
                return
            to = paper.id
    key = shell.key(f"preview-{hash((handed.mark, column, to))}")
    try:
        with changing.slot("comparing"), st.spinner("Comparing with the corpus…"):
            addition = changing.cached("addition", key, lambda: add_readings(corpus, gathered.readings, to=to))
    except LitgapError as error:
        shell.tell([*gathered.findings, error])
        return
    with changing.slot("notices"):
        confirm = _tell([*gathered.findings, *addition.findings], gathered)
    if addition.outcomes:
        _confirm(gathered, addition, key, confirm)


def _gather(handed: HandedOver, corpus: Corpus, column: str | None) -> Gathered:
    with st.spinner("Reading…", show_time=True), shell.progress() as progress:
        return gather(handed.uploads, corpus, offline=handed.offline, category_column=column, progress=progress)


def _is_bare_bibliography(gathered: Gathered) -> bool:
    records = [record for reading in gathered.readings for record in reading.records]
    return len(records) == 1 and not (records[0].paper.title or records[0].paper.id or gathered.has_bare_identifiers)


def _tell(notices: Sequence[Notice], gathered: Gathered) -> str | None:
    """Show the notices. Where a look-up failed, give the words with which to confirm all the same."""
    unanswered = gathered.has_bare_identifiers and any(each.check in _UNANSWERED for each in notices)
    shell.tell(replace(each, severity="error") if unanswered and each.check == "service" else each for each in notices)
    if unanswered:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Try again", on_click=_look_again)
            st.caption("Or add the papers' PDFs or BibTeX, which need no network; or add the bare identifiers now.")
        return "Add without looking up"
    return "Add anyway" if any(each.check == "unknown-id" for each in notices) else None


def _confirm(gathered: Gathered, addition: Addition, key: str, label: str | None) -> None:
    codings = choosing.Codings()
    common: list[str] = []
    ids = {each.paper_id for each in addition.outcomes}
    lists = changing.cached("lists", key, lambda: Counter(map(addition.corpus.reference_status, ids)))
    markup.show("add.totals", addition=addition, readings=gathered.readings, lists=lists)
    if len(addition.outcomes) <= _CARDS:
        codings = _cards(addition, key)
    else:
        _table(addition, key)
        if shell.corpus().field.categories:
            common = choosing.categories("Put all these papers in (optional)", f"{key}-common")

    def added(corpus: Corpus) -> Corpus:
        corpus = add_readings(corpus, gathered.readings, categories=common).corpus if common else addition.corpus
        return codings.applied(corpus)

    new = len(addition.ids("new"))
    is_idle = all(each.action == "unchanged" for each in addition.outcomes) and not (codings or common)
    label = label or (f"Add {counted(new, 'paper')}" if new else "Save the changes")
    with st.container(horizontal=True, vertical_alignment="center", key="confirming"):
        # The key names what was previewed, so a click cannot confirm anything that the person has not seen.
        confirmed = st.button(label, f"{key}-confirm", type="primary", disabled=is_idle)
        st.button("Cancel", on_click=_empty_the_boxes)
        st.caption("The corpus already holds all of this." if is_idle else "Nothing is stored until you confirm.")
        shown = dict.fromkeys(each.paper_id for each in addition.outcomes if len(addition.outcomes) <= _CARDS)
        if confirmed and changing.save(added, addition.description, addition.summary, list(shown)):
            _empty_the_boxes()
            st.rerun()


def _empty_the_boxes() -> None:
    st.session_state["additions"] = st.session_state.get("additions", 0) + 1
    changing.forget_previews()
    address.put(to=None, whose=None)


def _cards(addition: Addition, key: str) -> choosing.Codings:
    corpus, codings = addition.corpus, choosing.Codings()
    outcomes = {each.paper_id: each for each in reversed(addition.outcomes)}
    ids = list(dict.fromkeys(each.paper_id for each in addition.outcomes))
    wanting = [id for id in ids if not corpus.paper(id).categories] if shell.corpus().field.categories else []
    with changing.slot("suggesting"), st.spinner("Looking for categories that fit…"):
        suggested: dict[str, Suggested] = changing.cached(
            "suggested", key, lambda: {each.id: each for each in suggest_categories(Study.of(corpus), wanting)}
        )
    for id in ids:
        with st.container(border=True):
            left, right = st.columns([45, 55], gap="medium") if id in suggested else (st.container(), None)
            with left:
                markup.show(
                    "add.record", corpus=corpus, outcome=outcomes[id], lists=map(list_in_words, corpus.lists_of(id))
                )
            if right:
                with right:
                    st.caption("Its categories. A suggestion counts only if you tick it.")
                    codings.ask(suggested[id], key)
    return codings


def _table(addition: Addition, key: str) -> None:
    """Merges come first, as they are what a person should check."""
    outcomes = sorted(addition.outcomes, key=lambda each: each.action not in ("merged", "edited"))
    table, pages = st.container(), -(-len(outcomes) // _ROWS_A_PAGE)
    start = ((st.pagination(pages, key=f"{key}-page") if pages > 1 else 1) - 1) * _ROWS_A_PAGE
    with table:
        markup.show("add.record_table", corpus=addition.corpus, outcomes=outcomes[start : start + _ROWS_A_PAGE])
