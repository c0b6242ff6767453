"""What adding would do with the things that a person has handed over, and their yes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from ....corpus.corpus import Corpus
from ....corpus.edits.adding import Addition, add_readings
from ....corpus.edits.gathering import Gathered, gather
from ....corpus.edits.screening import add_candidates
from ....corpus.encoding import CODE_PAGES
from ....corpus.errors import LitgapError, Notice
from ....corpus.text import counted
from .. import address, markup, shell
from ..forms import Form
from . import add_boxes, add_records, changing, choosing
from .add_boxes import HandedOver

_UNANSWERED = ("service", "not-looked-up")
_SCREENING = "They wait as candidates, and count in no analysis. Labels from ASReview and Rayyan count as decisions."


def preview(handed: HandedOver, to: str | None = None) -> None:
    with shell.opened(str(handed.mark)):
        markup.show("parts.section", title="Preview")
        try:
            _preview(handed, to)
        except LitgapError as error:
            shell.tell([error])
            st.button("Cancel", "cancel-refused", on_click=add_boxes.empty, args=(handed.form,))


def _preview(handed: HandedOver, to: str | None) -> None:
    corpus, form = shell.corpus(), handed.form
    columns = (form.typed("category column"), tuple(form.typed("facet columns") or ()))
    encoding = form.typed("encoding")
    with changing.slot("reading"):
        given = (handed.mark, columns, encoding, corpus.fingerprint)
        gathered = changing.cached("gathered", given, lambda: _gather(handed, *columns, encoding))
    with changing.slot("questions"):
        _ask_for_encoding(form, gathered)
        _ask_for_columns(form, gathered, *columns)
        if to is None and _is_bare_bibliography(gathered) and corpus.papers:
            if not (paper := choosing.paper("This is a reference list. Whose is it?", "whose")):
                return
            to = paper.id
        to_screen = to is None and st.checkbox("Screen them first", key=form.key("to screen", False), help=_SCREENING)
    key = f"preview-{hash((given, to))}"
    if to_screen:
        _as_candidates(form, gathered, key)
    else:
        _as_papers(form, gathered, to, key, hash((handed.mark, columns, encoding)))


def _gather(handed: HandedOver, category: str | None, facets: Sequence[str], encoding: str | None) -> Gathered:
    with st.spinner("Reading…", show_time=True), shell.progress() as progress:
        read = partial(gather, category_column=category, facet_columns=facets, encoding=encoding, progress=progress)
        return read(handed.uploads, shell.corpus(), offline=handed.offline)


def _ask_for_encoding(form: Form, gathered: Gathered) -> None:
    in_doubt = any("add --encoding" in getattr(each.remedy, "actions", ()) for each in gathered.findings)
    if in_doubt or form.typed("encoding"):
        key = form.key("encoding", None)
        st.selectbox("Encoding", list(CODE_PAGES.values()), None, key=key, placeholder="Guessed")


def _ask_for_columns(form: Form, gathered: Gathered, category: str | None, facets: Sequence[str]) -> None:
    found = (column for reading in gathered.readings for column in reading.columns)
    if not (headings := list(dict.fromkeys(filter(None, (*found, category, *facets))))):
        return
    left, right = st.columns(2, gap="medium")
    about = "A column headed Category, Topic, Theme or the like is found without asking."
    key = form.key("category column", None)
    left.selectbox("Column that holds the categories", headings, None, key=key, placeholder="Optional", help=about)
    about = "Other ways to sort the papers, such as method or outcome. Any two make a matrix."
    key = form.key("facet columns", [])
    right.multiselect("Columns that hold facets", headings, key=key, placeholder="Optional", help=about)


def _is_bare_bibliography(gathered: Gathered) -> bool:
    records = [record for reading in gathered.readings for record in reading.records]
    if len(records) != 1 or not records[0].lists:
        return False
    return not (records[0].paper.title or records[0].paper.id or gathered.has_bare_identifiers)


def _tell(gathered: Gathered, more: Sequence[Notice]) -> str | None:
    """Show the notices. Where a look-up failed, give the words with which to confirm all the same."""
    notices = [*gathered.findings, *more]
    unanswered = gathered.has_bare_identifiers and any(each.check in _UNANSWERED for each in notices)
    with changing.slot("notices"):
        shell.tell(
            replace(each, severity="error") if unanswered and each.check == "service" else each for each in notices
        )
        if unanswered:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Try again", on_click=add_boxes.look_again)
                st.caption("Or add the papers' PDFs or BibTeX, which need no network; or add the bare identifiers now.")
            return "Add without looking up"
    return "Add anyway" if any(each.check == "unknown-id" for each in notices) else None


def _as_papers(form: Form, gathered: Gathered, to: str | None, key: str, mark: int) -> None:
    corpus = shell.corpus()
    whole, replacing = bool(form.typed("whole")), bool(to and form.typed("replace"))
    add = partial(add_readings, corpus, gathered.readings, to=to, whole=whole, replace_lists=replacing)
    key = f"{key}-{whole}-{replacing}"
    with changing.slot("comparing"), st.spinner("Comparing with the corpus…"):
        unasked = changing.cached("unasked", key, add)
        choices = add_records.choices(form, unasked)
        add, key = partial(add, choices=choices), f"{key}-{hash(tuple(choices.items()))}"
        addition = changing.cached("addition", key, add) if choices else unasked
    label = _tell(gathered, addition.findings)
    if not addition.outcomes:
        st.button("Cancel", on_click=add_boxes.empty, args=(form,))
        return
    ids = list(dict.fromkeys(each.paper_id for each in addition.outcomes if each.action != "skipped"))
    lists = changing.cached("lists", key, lambda: Counter(map(addition.corpus.reference_status, ids)))
    markup.show("add.totals", summary=addition.summary, readings=gathered.readings, lists=lists if ids[1:] else {})
    with changing.slot("list-questions"):
        _ask_about_lists(form, addition, to)
    codings = add_records.draw(form, unasked, addition, key)
    common, only_new = _ask_for_category(form, addition)

    def added(_: Corpus) -> Corpus:
        return codings.applied((add(categories=common, only_new=only_new) if common else addition).corpus)

    new = len(addition.ids("new"))
    label = label or (f"Add {counted(new, 'paper')}" if new else "Save the changes")
    is_idle = all(each.action in ("unchanged", "skipped") for each in addition.outcomes) and not (codings or common)
    shown = ids if len(ids) <= add_records.CARDS else []
    previewed = changing.cached("previewed", key, lambda: hash((mark, to, whole, replacing, addition.outcomes)))
    if _confirm(form, label, previewed, is_idle, added, addition.description, addition.summary, shown):
        st.rerun()


def _ask_about_lists(form: Form, addition: Addition, to: str | None) -> None:
    if to and shell.corpus().lists_of(to):
        st.checkbox("Replace the list that it has", key=form.key("replace", False))
    if form.typed("whole") or any(each.check == "short-list" for each in addition.findings):
        st.checkbox("This is the whole list, short as it is", key=form.key("whole", False))


def _ask_for_category(form: Form, addition: Addition) -> tuple[list[str], bool]:
    """The categories for all the papers, and whether they go to the new ones only."""
    if len(addition.outcomes) <= add_records.CARDS or not shell.corpus().field.categories:
        return [], False
    common = choosing.categories("Put all these papers in (optional)", form.key("common", []))
    known = {each.paper_id for each in addition.outcomes if each.action != "skipped"} & shell.corpus().positions.keys()
    label = f"Leave the {counted(len(known), 'known paper')} alone"
    return common, bool(common and known) and st.checkbox(label, key=form.key("only new", True))


def _as_candidates(form: Form, gathered: Gathered, key: str) -> None:
    with changing.slot("comparing"), st.spinner("Comparing with the corpus…"):
        found = changing.cached("candidates", key, lambda: add_candidates(shell.corpus(), gathered.readings))
    _tell(gathered, found.notices)
    markup.show("add.totals", summary=found.summary, readings=gathered.readings, lists={})
    is_idle = found.corpus == shell.corpus()
    if _confirm(
        form,
        "Add them to screen",
        hash(key),
        is_idle,
        lambda _: found.corpus,
        found.description,
        found.summary,
    ):
        address.go("screen")


def _confirm(
    form: Form,
    label: str,
    previewed: int,
    is_idle: bool,
    change: Callable[[Corpus], Corpus],
    description: str,
    summary: str,
    papers: Sequence[str] = (),
) -> bool:
    """The button's key names what was previewed, so a click cannot confirm anything that the person has not seen."""
    with form.bar():
        confirmed = st.button(label, f"{previewed}-confirm", type="primary", disabled=is_idle)
        st.button("Cancel", on_click=add_boxes.empty, args=(form,))
        st.caption("This would change nothing." if is_idle else "Nothing is stored until you confirm.")
        if saved := confirmed and changing.save(change, description, summary, papers, form=form):
            add_boxes.empty(form)
    return saved
