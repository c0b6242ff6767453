"""The step of adding that changes papers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import Notice
from ..identity.merging import filled, merged
from ..identity.uniting import list_digest
from ..identity.versions import identifiers
from ..model import Paper, ReferenceList
from ..readers.columns import FACET
from .conflicts import cell_values
from .deciding import Plan, Wishes
from .draft import Draft
from .facets import FacetRow, coding, source_of, with_facets
from .facets_names import NONE, facet_called
from .joining import categorised, clashes, joined
from .papers import sorted_by_queries, with_earlier_record, with_values
from .reference_lists import marked, rejecting
from .screening_records import record_added


class State(NamedTuple):
    paper: Paper
    lists: tuple[ReferenceList, ...]


class Step(NamedTuple):
    """A plan, carried out. ``twins`` are the pairs of known papers that its record showed to be one."""

    plan: Plan
    position: int | None = None
    before: State | None = None
    after: State | None = None
    twins: tuple[tuple[Paper, Paper], ...] = ()
    short: ReferenceList | None = None  # a list that counts as partial for its length alone
    unwanted: bool = False  # it brought a list that the person had removed


def apply(plan: Plan, draft: Draft, wishes: Wishes) -> Step:
    _, record, paper, file, _ = plan.incoming
    if plan.way in ("skip", "removed", "refuse"):
        return Step(plan)
    before = State(draft.papers[plan.match.position], draft.lists_at(plan.match.position)) if plan.match else None
    result = (
        _joined(plan, before.paper)
        if before
        else replace(paper, facets=None, facet_sources=None)
        if paper.facets
        else paper
    )
    if not (before and wishes.only_new):
        result = categorised(result, wishes.categories)
    lists = _offered_lists(plan, result, wishes)
    short = (
        None if wishes.whole else next((each for each in lists if draft.is_short(each, before and before.lists)), None)
    )
    lists = [replace(each, status="partial") if each is short else each for each in lists]
    if plan.match and before:
        step = _change(Step(plan, plan.match.position, before, short=short), result, lists, draft, wishes)
    else:
        position = draft.append(result, lists)
        step = Step(plan, position, None, State(draft.papers[position], draft.lists_at(position)), short=short)
        if plan.chosen and plan.rival:
            draft.apart.add(frozenset((position, plan.rival.position)))
    if paper.id and step.position is not None:
        draft.exported[file, record.paper.id] = step.position
        draft.claimed.add((file, step.position))
    return step


def _joined(plan: Plan, known: Paper) -> Paper:
    _, record, paper, _, is_full_text = plan.incoming
    if plan.way == "attach":
        return filled(known, paper) if (plan.match and plan.match.shared) or not known.title else known
    if plan.taken:
        exported = record.exported if plan.way == "edit" and not plan.chosen else None
        known = with_values(known, cell_values(known, paper, exported, plan.taken))
    if plan.way == "edit":
        return known
    result = (filled if is_full_text else merged)(known, paper)
    if plan.chosen == "merge":
        result = with_earlier_record(result, replace(paper, id=paper.id or known.id))
    return result if "categories" in known.set_by_person else categorised(result, paper.categories, paper)


def _offered_lists(plan: Plan, paper: Paper, wishes: Wishes) -> list[ReferenceList]:
    """The lists that a coding sheet merely carries are as they were exported, and so no change."""
    lists = [each for each in plan.incoming.record.lists if plan.way != "edit" or not each.paper]
    if plan.incoming.is_full_text or plan.way == "attach":
        lists = [_dated(each, paper) for each in lists]
    return [marked(each, whole=True) for each in lists] if wishes.whole else lists


def _dated(references: ReferenceList, paper: Paper) -> ReferenceList:
    """A list with no date, of a paper with none, would seem to cover all later work. Its newest entry dates it."""
    entries = () if paper.first_date or references.date else references.entries
    years = [entry.year for entry in entries if entry.year and 1000 <= entry.year <= date.today().year]
    return replace(references, date=str(max(years))) if years else references


def _change(step: Step, paper: Paper, lists: list[ReferenceList], draft: Draft, wishes: Wishes) -> Step:
    assert step.before and step.position is not None
    (known, own), position = step.before, step.position
    replaced = list(own) if wishes.replace_lists else []
    if wishes.whole:
        replaced += [each for each in own if list_digest(each) in map(list_digest, lists)]
    if step.plan.way == "attach":
        paper = rejecting(paper, replaced, lists)
    unwanted = draft.change(position, paper, lists, replaced)
    twins = tuple(fuse_twins(position, known, draft)) if step.plan.way == "merge" else ()
    position = draft.final(position)
    after = State(draft.papers[position], draft.lists_at(position))
    return step._replace(position=position, after=after, twins=twins, unwanted=unwanted)


def fuse_twins(position: int, before: Paper, draft: Draft) -> Iterator[tuple[Paper, Paper]]:
    """A paper's new title or identifier can show that it and another are one.

    They stay two where a person has set a fact otherwise on each.
    """
    paper = draft.papers[position]
    if (paper.title, paper.other_titles, identifiers(paper)) == (
        before.title,
        before.other_titles,
        identifiers(before),
    ):
        return
    for match in draft.index.compare(paper):
        if match.position != position and not match.differs and draft.have_new_tie(position, match.position):
            earlier, later = sorted((position, match.position))
            first, gone = draft.papers[earlier], draft.papers[later]
            yield first, gone
            if not clashes(first, gone):
                draft.fuse(earlier, later, joined(first, gone, was_stored=later < len(draft.corpus.papers)))
                yield from fuse_twins(earlier, first, draft)
                return


def finish(steps: Sequence[Step], draft: Draft) -> tuple[Corpus, list[Notice]]:
    """What needs all the papers to be in: corrections, facets, queries, and the record of the review."""
    used = [(step, step.position) for step in steps if step.position is not None]
    notices = [notice for step, at in used if step.plan.way != "edit" for notice in _carry_corrections(step, at, draft)]
    corpus = _coded_by_facet([(step, draft.paper_at(at)) for step, at in used], draft.finished(), notices)
    changed = {draft.paper_at(at).id: None for step, at in used if step.before != step.after}
    corpus = sorted_by_queries(corpus, changed) if steps else corpus
    corpus, returned = record_added(corpus, (corpus.paper(id) for id in changed if id not in draft.corpus.positions))
    return corpus, notices + returned


def _carry_corrections(step: Step, position: int, draft: Draft) -> Iterator[Notice]:
    _, record, _, file, _ = step.plan.incoming
    for correction in record.paper.corrections:
        cited = draft.exported.get((file, correction.cited), draft.positions.get(correction.cited))
        if cited is None:
            message = f"A correction names '{correction.cited}', which is not in this corpus, and is left out"
            yield Notice("correction", record.place, message, "Add that paper, then this file again.")
            continue
        paper, cited_id = draft.paper_at(position), draft.paper_at(cited).id
        if cited_id != paper.id and all(each.cited != cited_id for each in paper.corrections):
            corrections = (*paper.corrections, replace(correction, cited=cited_id))
            draft.change(draft.final(position), replace(paper, corrections=corrections))


def _coded_by_facet(steps: Iterable[tuple[Step, Paper]], corpus: Corpus, notices: list[Notice]) -> Corpus:
    """An export codes only what is uncoded, and keeps the credit. A coding sheet's changed cells are a person's."""
    rows, edited, exported = [], [], list[tuple[str, str, Paper]]()
    for step, paper in steps:
        record, offered = step.plan.incoming.record, step.plan.incoming.paper
        cells: dict[str, Sequence[str]] = dict(offered.facets or {})
        if offered.id:  # no cell is blank here: a facet without values is coded as none
            cells = {facet: values or (NONE,) for facet, values in cells.items()}
        if step.plan.way == "edit":
            facets = [name.removeprefix(FACET) for name in step.plan.taken if name.startswith(FACET)]
            edited.append(FacetRow(paper.id, {facet: cells.get(facet, ()) for facet in facets}, record.place))
        elif cells:
            if offered.id:
                cells = {facet: cell for facet, cell in cells.items() if coding(paper, facet) is None}
                exported += ((paper.id, facet, offered) for facet in cells)
            rows.append(FacetRow(paper.id, cells, record.place))
    for some, by_person in ((rows, False), (edited, True)):
        corpus, found = with_facets(corpus, some, edited=by_person)
        notices += found
    papers = list(corpus.papers)
    for paper_id, facet, offered in exported:
        paper = papers[position := corpus.positions[paper_id]]
        sources = {**(paper.facet_sources or {}), facet_called(corpus.field, facet).id: source_of(offered, facet)}
        papers[position] = replace(paper, facet_sources={id: by for id, by in sources.items() if by} or None)
    return corpus.replace(papers=papers) if exported else corpus
