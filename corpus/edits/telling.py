"""The last step of adding: what became of each record, and what the person should know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..errors import Notice, Remedy
from ..identity.resemblance import overlap
from ..identity.same_paper import Match, are_different_works
from ..identity.versions import has_title, identifiers, is_preprint, standing, values_of
from ..model import Paper
from ..records import Record
from ..text import counted, listed
from .applying import Step
from .deciding import Action
from .draft import Draft

_UNDO = Remedy("If they are two papers, take the addition back.", "undo")


@dataclass(frozen=True, slots=True)
class RecordResult:
    """What became of one record. ``why`` is what it shares with the paper that it joined."""

    place: str
    paper_id: str
    title: str
    action: Action
    why: str = ""


def tell(
    steps: Sequence[Step], left_out: Sequence[tuple[Record, str]], draft: Draft
) -> tuple[tuple[RecordResult, ...], tuple[Notice, ...]]:
    results = tuple(_result(step, draft) for step in steps if step.plan.way != "refuse")
    notices = [notice for step in steps for notice in _of_step(step, draft)]
    for record, cited in left_out:
        message = f"A correction names '{cited}', which is not in this corpus, and was left out"
        notices.append(Notice("correction", record.place, message, "Add that paper, then this file again."))
    notices += _of_new(
        [draft.papers[draft.positions[each.paper_id]] for each in results if each.action == "new"], draft
    )
    return results, tuple(notices)


def _result(step: Step, draft: Draft) -> RecordResult:
    plan, paper = step.plan, draft.paper_at(step.position)
    action: Action = "unchanged" if not step.changed else "edited" if plan.way == "edit" else "merged"
    why = "named as its owner" if plan.way == "attach" else plan.match.why if plan.match else "another record of it"
    if plan.way == "new" and draft.final(step.position) == step.position:
        action, why = "new", ""
    return RecordResult(plan.incoming.record.place, paper.id, paper.title, action, why)


def _of_step(step: Step, draft: Draft) -> Iterator[Notice]:
    (record, paper, _, _), way, match, rival = step.plan
    place, known = record.place, step.before
    if way == "refuse" and paper.id:
        message = f"There is no paper '{paper.id}' in this corpus"
        yield Notice("unknown-paper", place, message, "Correct the id, or give the row a title.", "error")
    elif way == "refuse":
        remedy = Remedy("Say which paper it belongs to.", "add FILE --to PAPER")
        yield Notice("whose-list", place, "This reference list does not say whose it is", remedy, "error")
    elif known and way == "attach" and are_different_works(known, paper):
        message = f"Its list went to {known.id}, although its own title seems to be “{paper.title}”"
        yield Notice("other-title", place, message, Remedy("If it is another paper, take that back.", "undo"))
    elif known and way == "edit" and known.title and "title" in record.edits and not paper.title:
        yield Notice("blank-title", place, f"The title of {known.id} is blank here, and was kept", "Fill it in.")
    elif known and rival:
        message = f"This record fits both {known.id} and {draft.papers[rival.position].id}, and was taken for the first"
        yield Notice("ambiguous", place, message, "If it is not, undo this, and give it a title and its own DOI.")
    elif rival:
        yield _of_namesake(record, draft.papers[rival.position], rival)
    if known and match and way == "merge" and step.changed and (doubt := _of_merge(record.paper, known, match)):
        yield Notice("merged", place, doubt, _UNDO)
    for first, gone in step.fused:
        message = f"This record shows that {first.id} and {gone.id} are one paper, which keeps the first id"
        yield Notice("merged", place, message, _UNDO)


def _of_merge(paper: Paper, known: Paper, match: Match) -> str | None:
    """Nothing where the two plainly agree: the same identifiers, or the same title and no rival identifier."""
    ours, theirs = set(identifiers(known)), set(identifiers(paper))
    rivals = any(values_of(known, each.partition(":")[0]) for each in theirs - ours)
    both_titled = bool(known.title and paper.title)
    two_versions = (is_preprint(known) and standing(paper)) or (is_preprint(paper) and standing(known))
    if both_titled and two_versions and (theirs - ours or not theirs):
        what = "a preprint" if is_preprint(paper) else "the published version"
        return f"“{paper.title}” is {what} of {known.id}, so the two were merged into one paper"
    if rivals or (ours and theirs and ours.isdisjoint(theirs)):
        gained = ", ".join(sorted(theirs - ours))
        return f"“{paper.title or known.title}” ({gained}) was merged with {known.id}, which has {match.why}"
    titles = (known.title, *known.other_titles)
    is_reworded = match.by_title or all(overlap(paper.title, each) < 0.95 for each in titles)
    if both_titled and is_reworded and not has_title(known, paper.title):
        return f"“{paper.title}” was merged with {known.id}, “{known.title}”, which has {match.why}"
    return None


def _of_namesake(record: Record, known: Paper, match: Match) -> Notice:
    message = f"“{record.paper.title}” has {match.why} as {known.id}, but their {match.differs} differ: both are kept"
    if match.by_title:
        return Notice("same-title", record.place, message, "If they are one paper, remove one of them.")
    remedy = Remedy(f"One of the two may have {match.shared} by mistake: correct it.", "edit")
    return Notice("same-identifier", record.place, message, remedy)


def _of_new(papers: Sequence[Paper], draft: Draft) -> Iterator[Notice]:
    if untitled := [paper.id for paper in papers if not paper.title]:
        message = f"{counted(len(untitled), 'paper')} went in with only an identifier: {listed(untitled)}"
        yield Notice("only-identifier", "", message, Remedy("Look the rest up, or type it in.", "fetch", "edit"))
    if undated := [paper.id for paper in papers if paper.title and not paper.first_date]:
        message = f"{counted(len(undated), 'paper')} went in with no year: {listed(undated)}"
        remedy = Remedy("Until it is looked up or typed in, any paper counts as able to cite it.", "fetch", "edit")
        yield Notice("no-year", "", message, remedy, "note")
    if names := [each.title for each in draft.categories.created]:
        message = f"The field has {counted(len(names), 'new category', 'new categories')}: {listed(names)}"
        remedy = Remedy("If one is a misspelling, take the addition back and correct it.", "undo")
        # A field's first categories are expected. A later one may be a slip.
        yield Notice("new-categories", "", message, remedy, "warning" if draft.corpus.field.categories else "note")
