"""The records of a preview: what becomes of each, and a person's say in it."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from ....analysis.categories.suggest import Suggested, suggest_categories
from ....analysis.study import Study
from ....analysis.wording.census import list_in_words
from ....corpus.edits.adding import CHOICES, Addition
from ....corpus.edits.deciding import Choice
from ....corpus.edits.telling import RecordResult
from ....corpus.text import counted
from .. import markup, shell
from ..forms import Form
from . import changing, choosing

CARDS = 12  # records; more are shown as a table, with a card only for those that need a look
_ROWS_A_PAGE = 100


def choices(form: Form, unasked: Addition) -> dict[int, Choice]:
    """What the person has chosen so far, by the number of the record."""
    chosen = {number: form.typed(name) for number, name in _names(unasked).items()}
    return {each.number: chosen[each.number] for each in unasked.outcomes if chosen[each.number] in each.choices}


def _names(addition: Addition) -> dict[int, str]:
    """A record's number shifts when another file is dropped, so a choice is kept under its place and title."""
    seen, names = Counter[str](), {}
    for each in addition.outcomes:
        name = f"choice for {each.place} {each.title}"
        seen[name] += 1
        names[each.number] = f"{name} {seen[name]}"
    return names


def draw(form: Form, unasked: Addition, addition: Addition, key: str) -> choosing.Codings:
    """``unasked`` is the addition as it would be without the person's choices."""
    is_few = len(unasked.outcomes) <= CARDS
    shown = unasked.outcomes if is_few else _table_and_search(form, unasked, addition, key)
    results, names = {each.number: each for each in addition.outcomes}, _names(unasked)
    suggested = _suggested(addition, key) if is_few else {}
    codings = choosing.Codings()
    for each in shown:
        result = results[each.number]
        suggestion = suggested.pop(result.paper_id, None) if result.action != "skipped" else None
        with st.container(border=True):
            left, right = st.columns([45, 55], gap="medium") if suggestion else (st.container(), None)
            with left:
                _card(addition, result)
                if len(each.choices) > 1:
                    st.radio(
                        "What to do with this record",
                        each.choices,
                        format_func=CHOICES.__getitem__,
                        key=form.key(names[each.number], each.choices[0]),
                        horizontal=True,
                        label_visibility="collapsed",
                    )
            if suggestion and right:
                with right:
                    st.caption("Its categories. A suggestion counts only if you tick it.")
                    codings.ask(suggestion, form.name)
    return codings


def _card(addition: Addition, result: RecordResult) -> None:
    corpus = addition.corpus
    paper, similar = (corpus.paper(id) if id in corpus.positions else None for id in (result.paper_id, result.similar))
    lists = [list_in_words(each) for each in corpus.lists_of(result.paper_id)] if paper else []
    markup.show("add.record", corpus=corpus, result=result, paper=paper, similar=similar, lists=lists)


def _suggested(addition: Addition, key: str) -> dict[str, Suggested]:
    corpus = addition.corpus
    ids = dict.fromkeys(each.paper_id for each in addition.outcomes if each.action != "skipped")
    wanting = [id for id in ids if not corpus.paper(id).categories] if shell.corpus().field.categories else []
    with changing.slot("suggesting"), st.spinner("Looking for categories that fit…"):
        found = changing.cached("suggested", key, lambda: suggest_categories(Study.of(corpus), wanting))
    return {each.id: each for each in found}


def _table_and_search(form: Form, unasked: Addition, addition: Addition, key: str) -> Sequence[RecordResult]:
    """Give the records that get a card: those that were searched for, or else those that change a known paper."""
    table, rows = st.container(), sorted(addition.outcomes, key=lambda each: each.action in ("new", "unchanged"))
    rows = _one_page(rows, _ROWS_A_PAGE, f"{key}-rows")
    with table:
        markup.show("add.record_table", corpus=addition.corpus, results=rows)
    hint = "Words of its title"
    words = st.text_input("Find a record, to skip it or to see more", placeholder=hint, key=form.key("find")).casefold()
    if words.split():
        found = [each for each in unasked.outcomes if all(word in each.title.casefold() for word in words.split())]
        title = f"{counted(len(found), 'record')} found"
    else:
        found = sorted((each for each in unasked.outcomes if each.changes or each.similar), key=_most_doubtful_first)
        title = f"{counted(len(found), 'record')} to check" if found else ""
    with changing.slot("to-check"):
        if title:
            markup.show("parts.section", title=title)
        return _one_page(found, CARDS // 2, f"cards-{hash((words, len(found)))}")


def _most_doubtful_first(result: RecordResult) -> tuple[bool, ...]:
    changes = result.changes
    return not any(each.held for each in changes), not result.similar, not any(each.old for each in changes)


def _one_page(results: Sequence[RecordResult], size: int, key: str) -> list[RecordResult]:
    pages = -(-len(results) // size)
    start = ((st.pagination(pages, key=key) if pages > 1 else 1) - 1) * size
    return list(results[start : start + size])
