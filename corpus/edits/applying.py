"""The step of adding that changes papers."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from ..identity.merging import filled, merged
from ..identity.versions import identifiers
from ..model import Paper, ReferenceList
from ..records import Record
from .category_sources import BY_PERSON, coded, coded_by_person, placed, sources_of
from .deciding import Plan
from .draft import Draft
from .papers import with_values


class Step(NamedTuple):
    """A plan, carried out. ``fused`` are the pairs of known papers that its record showed to be one."""

    plan: Plan
    position: int = -1
    before: Paper | None = None
    changed: bool = True
    fused: tuple[tuple[Paper, Paper], ...] = ()


def apply(plan: Plan, draft: Draft, categories: tuple[str, ...]) -> Step:
    record, paper, file, is_full_text = plan.incoming
    if plan.way == "refuse":
        return Step(plan)
    known = plan.match and draft.papers[plan.match.position]
    result = _categorised(_joined(plan, known) if known else paper, categories)
    lists = _dated(record.lists, result) if is_full_text or plan.way == "attach" else record.lists
    if plan.match and known:
        changed = draft.change(plan.match.position, result, lists)
        has_new_names = changed and (identifiers(result), result.other_titles) != (
            identifiers(known),
            known.other_titles,
        )
        fused = tuple(_fuse_twins(plan.match.position, draft)) if has_new_names and plan.way == "merge" else ()
        step = Step(plan, draft.final(plan.match.position), known, changed, fused)
    else:
        step = Step(plan, draft.append(result, lists))
    if paper.id:
        draft.exported[file, paper.id] = step.position
        draft.claimed.add((file, step.position))
    return step


def _joined(plan: Plan, known: Paper) -> Paper:
    record, paper, _, is_full_text = plan.incoming
    if plan.way == "edit":
        return with_values(
            known, {name: getattr(paper, name) for name in record.edits if name != "title" or paper.title}
        )
    if plan.way == "attach":
        return filled(known, paper) if (plan.match and plan.match.shared) or not known.title else known
    return _categorised((filled if is_full_text else merged)(known, paper), paper.categories, paper)


def _fuse_twins(position: int, draft: Draft) -> Iterator[tuple[Paper, Paper]]:
    """A record with both an arXiv id and a DOI can show that two known papers are one."""
    for match in draft.index.compare(draft.papers[position]):
        if match.position != position and not match.differs and draft.have_new_tie(position, match.position):
            position, later = sorted((position, match.position))
            first, gone = draft.papers[position], draft.papers[later]
            draft.fuse(position, later, _categorised(merged(first, gone), gone.categories, gone))
            yield first, gone
            yield from _fuse_twins(position, draft)
            return


def _categorised(paper: Paper, more: tuple[str, ...], coder: Paper | None = None) -> Paper:
    """The paper in more categories: those of another record of it, or else those that the person asked for."""
    if set(more) <= set(paper.categories):
        return paper
    if coder and not coded_by_person(coder):
        return placed(paper, (*paper.categories, *more), (*sources_of(paper), *sources_of(coder)))
    return coded(paper, (*paper.categories, *more), (coder and coder.categorised_by) or BY_PERSON, beside=True)


def _dated(lists: Iterable[ReferenceList], paper: Paper) -> Iterator[ReferenceList]:
    """A list with no date, of a paper with none, would seem to cover all later work. Its newest entry dates it."""
    for each in lists:
        entries = () if paper.first_date or each.date else each.entries
        years = [entry.year for entry in entries if entry.year and 1000 <= entry.year <= date.today().year]
        yield replace(each, date=str(max(years))) if years else each


def carry_corrections(steps: Iterable[Step], draft: Draft) -> list[tuple[Record, str]]:
    """Bring an export's corrections along, once all its papers are in. Gives those whose cited paper is absent."""
    left_out = []
    for step in steps:
        record, _, file, _ = step.plan.incoming
        for correction in record.paper.corrections if (file, record.paper.id) in draft.exported else ():
            cited = draft.exported.get((file, correction.cited), draft.positions.get(correction.cited))
            if cited is None:
                left_out.append((record, correction.cited))
                continue
            paper, cited_id = draft.paper_at(step.position), draft.paper_at(cited).id
            if cited_id != paper.id and all(each.cited != cited_id for each in paper.corrections):
                corrections = (*paper.corrections, replace(correction, cited=cited_id))
                draft.change(draft.final(step.position), replace(paper, corrections=corrections))
    return left_out
