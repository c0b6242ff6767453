"""The last step of adding: what became of each record, and what the person should know."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import Notice, Remedy
from ..field import Field
from ..identity.resemblance import is_distinctive, overlap
from ..identity.same_paper import Match, are_different_works
from ..identity.versions import has_title, identifiers, is_preprint, standing, values_of
from ..model import Paper
from ..text import counted, listed
from .applying import State, Step
from .deciding import Choice
from .draft import Draft
from .fact_changes import FactChange, compared, fact_changes, list_changes
from .joining import clashes
from .papers import future_year

Action = Literal["new", "merged", "edited", "unchanged", "skipped"]
_MERGE = Remedy("If they are one paper, merge them.", "merge")


@dataclass(frozen=True, slots=True)
class RecordResult:
    """What becomes of one record. ``why`` is what it shares with the paper that it joins, or is ``similar`` to."""

    number: int
    place: str
    paper_id: str  # empty for a skipped record of no known paper
    title: str
    action: Action
    why: str
    similar: str  # the id of a known paper that it stays apart from
    choices: tuple[Choice, ...]  # the default first
    _step: Step = field(repr=False, compare=False)
    _field: Field = field(repr=False, compare=False)

    @property
    def held(self) -> tuple[FactChange, ...]:
        """The facts in which a person's value stays, though the record has another."""
        plan, before = self._step.plan, self._step.before
        return (
            tuple(compared(before.paper, plan.incoming.paper, plan.held, self._field, held=True))
            if before and plan.held
            else ()
        )

    @property
    def changes(self) -> tuple[FactChange, ...]:
        """The old and new value of each fact that it changes in a known paper, and then those that are held."""
        before, after = self._step.before, self._step.after
        if not (before and after):
            return ()
        return (
            *fact_changes(before.paper, after.paper, self._field),
            *list_changes(before.lists, after.lists),
            *self.held,
        )


def tell(steps: Sequence[Step], draft: Draft, corpus: Corpus) -> tuple[tuple[RecordResult, ...], list[Notice]]:
    results, notices = [], list[Notice]()
    for step in sorted(steps, key=lambda each: each.plan.incoming.number):
        if step.plan.way == "refuse":
            notices.append(_of_refusal(step))
        else:
            results.append(_result(step, draft, corpus))
            notices += (*_of_matching(step, draft), *_of_values(step, results[-1]))
    if excluded := [
        each.paper_id
        for each in results
        if each.action == "new" and each._step.plan.incoming.record.decision == "excluded"
    ]:
        message = (
            f"{counted(len(excluded), 'new paper is', 'new papers are')} labelled as excluded, and would shape the gaps"
        )
        remedy = Remedy("To let the labels decide, add the file as candidates instead.", "undo", "add --to-screen")
        notices.append(Notice("labelled-excluded", "", f"{message}: {listed(excluded)}", remedy))
    notices += _of_new([corpus.paper(each.paper_id) for each in results if each.action == "new"], draft)
    return tuple(results), notices


def _result(step: Step, draft: Draft, corpus: Corpus) -> RecordResult:
    plan, (number, record, offered, _, _) = step.plan, step.plan.incoming
    match = plan.match or plan.rival
    why = "named as its owner" if plan.way == "attach" else match.why if match else ""
    similar = draft.paper_at(plan.rival.position).id if plan.rival and not plan.match else ""
    if step.position is None or step.after is None:
        known = draft.paper_at(plan.match.position).id if plan.match else ""
        return RecordResult(
            number, record.place, known, offered.title, "skipped", why, "", plan.choices, step, corpus.field
        )
    paper = corpus.paper(draft.paper_at(step.position).id)
    if step.before and (offered.facets or plan.taken):  # facets are coded after all the steps
        step = step._replace(after=State(replace(step.after.paper, facets=paper.facets), step.after.lists))
    action: Action = (
        "unchanged" if step.before == step.after else "edited" if plan.way == "edit" or record.only_codes else "merged"
    )
    if plan.way == "new":
        action, why = (
            ("new", why) if draft.final(step.position or 0) == step.position else ("merged", "another record of it")
        )
    return RecordResult(
        number, record.place, paper.id, paper.title, action, why, similar, plan.choices, step, corpus.field
    )


def _of_refusal(step: Step) -> Notice:
    record = step.plan.incoming.record
    if record.only_codes:
        message = f"No paper here has {identifiers(record.paper)[0]}, so this row codes none"
        remedy = Remedy("Correct it, or add that paper and then the sheet again.", "add")
        return Notice("unknown-paper", record.place, message, remedy)
    if record.paper.id:
        message = f"There is no paper '{record.paper.id}' in this corpus"
        return Notice("unknown-paper", record.place, message, "Correct the id, or give the row a title.", "error")
    remedy = Remedy("Say which paper it belongs to.", "add --to")
    return Notice("whose-list", record.place, "This reference list does not say whose it is", remedy, "error")


def _of_matching(step: Step, draft: Draft) -> Iterator[Notice]:
    plan, (number, record, paper, _, _) = step.plan, step.plan.incoming
    place, known, rival = (
        record.place,
        step.before and step.before.paper,
        plan.rival and draft.papers[plan.rival.position],
    )
    yield from (of_twins(place, *twins) for twins in step.twins)
    if plan.chosen:
        return
    if plan.way == "removed":
        message = f"{paper.label_and_id} was removed after this sheet was exported, so its row is skipped"
        remedy = "To bring it back, add its DOI, PDF or export."
        yield Notice("removed-since", place, message, remedy, "warning" if record.edits else "note")
    elif known and plan.way == "attach" and are_different_works(known, paper):
        message = f"Its list goes to {known.id}, although its own title seems to be “{paper.title}”"
        yield Notice("other-title", place, message, Remedy("If it is another paper, take that back.", "undo"))
    elif known and rival:
        message = f"This record fits both {known.id} and {rival.id}, and is taken for the first"
        yield Notice(
            "ambiguous", place, message, "If it is not, skip it or undo this, and give it its title and authors."
        )
    elif rival and plan.rival:
        yield _of_namesake(place, paper, rival, plan.rival)
    is_merged = plan.way == "merge" and step.before != step.after
    if known and plan.match and is_merged and (doubt := _of_merge(record.paper, known, plan.match)):
        remedy = Remedy(f"If they are two papers, keep record {number} apart.", "undo", f"add --apart {number}")
        yield Notice("merged", place, doubt, remedy)


def _of_values(step: Step, result: RecordResult) -> Iterator[Notice]:
    record, place, id = step.plan.incoming.record, result.place, result.paper_id
    if step.plan.way == "edit" and result.title and "title" in record.edits and not record.paper.title:
        yield Notice("blank-title", place, f"The title of {id} is blank here, and stays as it is", "Fill it in.")
    for each in result.held if step.plan.way == "edit" else ():
        here, stored = (f"“{text}”" if text else "blank" for text in reversed(each.in_brief(120)))
        since = "has since been set to" if record.exported else "has been set to"
        message = f"{each.fact} of {id} is {here} in the sheet, but {since} {stored} in the corpus, which stays"
        remedy = Remedy("To take the sheet's value, overwrite.", f"add --overwrite {result.number}")
        yield Notice("conflict", place, message, remedy)
    if step.after and step.before != step.after and (year := future_year(step.after.paper)):
        yield Notice("future-year", place, f"{id} is dated {year}", Remedy("Correct its year.", "edit --year"))
    if step.short and step.after and all(each.status == "partial" for each in step.after.lists):
        size = counted(len(step.short.entries), "entry", "entries")
        message = f"With only {size}, the reference list of {id} counts as partial"
        yield Notice("short-list", place, message, Remedy("If it is whole, mark it so.", "references --whole"))
    if step.unwanted:
        remedy = Remedy("To have it after all, give it to the paper by name.", "add --to")
        yield Notice(
            "removed-list", place, f"You removed this reference list from {id}, so it stays out", remedy, "note"
        )


def of_twins(place: str, first: Paper, other: Paper) -> Notice:
    message = f"This shows that {first.id} and {other.id} are one paper"
    if facts := clashes(first, other):
        return Notice("same-paper", place, f"{message}, but you set their {listed(facts)} otherwise", _MERGE)
    remedy = Remedy("If they are two papers, take that back.", "undo")
    return Notice("merged", place, f"{message}, which keeps the first id", remedy)


def of_looked_up(paper: Paper, other: Paper, match: Match, taken: Collection[str]) -> Iterator[Notice]:
    if taken:
        yield Notice("same-paper", paper.id, f"The sources give it {min(taken)}, which {other.id} has already", _MERGE)
    elif match.differs and is_distinctive(paper.title):
        yield _of_namesake(paper.id, paper, other, match)


def _of_merge(paper: Paper, known: Paper, match: Match) -> str | None:
    """Nothing where the two plainly agree: the same identifiers, or the same title and no rival identifier."""
    ours, theirs = set(identifiers(known)), set(identifiers(paper))
    rivals = any(values_of(known, each.partition(":")[0]) for each in theirs - ours)
    both_titled = bool(known.title and paper.title)
    two_versions = (is_preprint(known) and standing(paper)) or (is_preprint(paper) and standing(known))
    if both_titled and two_versions and (theirs - ours or not theirs):
        what = "a preprint" if is_preprint(paper) else "the published version"
        return f"“{paper.title}” is {what} of {known.id}, so the two are merged into one paper"
    if rivals or (ours and theirs and ours.isdisjoint(theirs)):
        gained = ", ".join(sorted(theirs - ours))
        return f"“{paper.title or known.title}” ({gained}) is merged with {known.id}, which has {match.why}"
    titles = (known.title, *known.other_titles)
    is_reworded = match.by_title or all(overlap(paper.title, each) < 0.95 for each in titles)
    if both_titled and is_reworded and not has_title(known, paper.title):
        return f"“{paper.title}” is merged with {known.id}, “{known.title}”, which has {match.why}"
    return None


def _of_namesake(place: str, paper: Paper, known: Paper, match: Match) -> Notice:
    message = f"“{paper.title}” has {match.why} as {known.id}, but their {match.differs} differ: both are kept"
    if match.by_title:
        return Notice("same-title", place, message, _MERGE)
    remedy = Remedy(f"Chapters and letters may share {match.shared}. If one has it by mistake, correct it.", "edit")
    return Notice("same-identifier", place, message, remedy)


def _of_new(papers: Sequence[Paper], draft: Draft) -> Iterator[Notice]:
    if untitled := [paper.id for paper in papers if not paper.title]:
        message = f"{counted(len(untitled), 'paper has', 'papers have')} only an identifier: {listed(untitled)}"
        yield Notice("only-identifier", "", message, Remedy("Look the rest up, or type it in.", "fetch", "edit"))
    if undated := [paper.id for paper in papers if paper.title and not paper.first_date]:
        message = f"{counted(len(undated), 'paper has', 'papers have')} no year: {listed(undated)}"
        remedy = Remedy("Until it is looked up or typed in, any paper counts as able to cite it.", "fetch", "edit")
        yield Notice("no-year", "", message, remedy, "note")
    if names := [each.title for each in draft.new_categories()]:
        message = f"The field gains {counted(len(names), 'new category', 'new categories')}: {listed(names)}"
        remedy = Remedy("If one is a misspelling, take the addition back and correct it.", "undo")
        # A field's first categories are expected. A later one may be a slip.
        yield Notice("new-categories", "", message, remedy, "warning" if draft.corpus.field.categories else "note")
