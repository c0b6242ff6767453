"""The steps of adding that change no paper: normalising a record, matching it, and deciding what to do with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..errors import BadValueError, Remedy
from ..identity.identifiers import arxiv_month
from ..identity.merging import merged
from ..identity.resemblance import overlap
from ..identity.same_paper import Match, are_different_works
from ..identity.versions import identifiers, values_of
from ..model import Paper
from ..readers.columns import FACET
from ..readers.identifier_list import as_one_list
from ..records import Reading, Record
from .category_sources import coded
from .conflicts import changed_cells, contested, is_conflict
from .draft import Draft
from .facets_names import find_facet

Choice = Literal["merge", "apart", "skip", "overwrite"]
Way = Literal["new", "merge", "edit", "attach", "skip", "removed", "refuse"]


@dataclass(frozen=True)
class Wishes:
    """What the person asked for. ``owner`` is the position of the paper that is to have the lists."""

    categories: tuple[str, ...] = ()
    owner: int | None = None
    choices: Mapping[int, Choice] = field(default_factory=dict)
    only_new: bool = False
    whole: bool = False
    replace_lists: bool = False


class Incoming(NamedTuple):
    """A record as it was read, and its paper in the corpus's terms."""

    number: int
    record: Record
    paper: Paper
    file: int
    is_full_text: bool  # what is read off a page is less sure than a stored fact


class Plan(NamedTuple):
    """``match`` is the paper to change. ``rival`` is a namesake that stays apart, or one that fits as well."""

    incoming: Incoming
    way: Way
    match: Match | None = None
    rival: Match | None = None
    taken: tuple[str, ...] = ()  # the facts whose values replace the stored ones
    held: tuple[str, ...] = ()  # the facts in which a person's value stays, against the record's
    choices: tuple[Choice, ...] = ()  # what the person could choose, the default first
    chosen: Choice | None = None


def normalise(readings: Sequence[Reading], draft: Draft, wishes: Wishes) -> Iterator[Incoming]:
    """Rows that only code a paper come last, so that they find it whichever file brings it."""
    numbers, last = count(1), []
    for file, reading in enumerate(readings):
        is_full_text = set(reading.format.split(", ")) <= {"pdf", "text", "bbl"}  # a zip may hold several formats
        for record in reading.records if wishes.owner is None else _one_list(reading):
            if record.exported:
                record = replace(record, exported=_in_known_categories(record.exported, draft))
            if record.edits:
                record = _in_known_facets(record, draft)
            paper = _normalised(_without_cited_doi(record) if is_full_text else record, draft)
            incoming = Incoming(next(numbers), record, paper, file, is_full_text)
            if record.only_codes:
                last.append(incoming)
            else:
                yield incoming
    yield from last


def _one_list(reading: Reading) -> Sequence[Record]:
    records = as_one_list(reading).records
    if len(records) != 1 or not records[0].lists:
        problem = "It holds several papers" if len(records) > 1 else "No reference list was found in it"
        remedy = "Give one paper's PDF, text or bibliography, or a list of the identifiers that it cites."
        raise BadValueError(reading.source, f"{problem}, so it gives no list for one paper", remedy)
    return records


def _in_known_categories(paper: Paper, draft: Draft) -> Paper:
    return replace(paper, categories=draft.categories.ids_of(paper.categories, are_ids=True))


def _in_known_facets(record: Record, draft: Draft) -> Record:
    """A coding sheet names a facet by its title, where the paper had no value of it."""
    columns = (name.removeprefix(FACET) for name in record.edits if name.startswith(FACET))
    ids = {name: facet.id for name in columns if (facet := find_facet(draft.corpus.field, name))}
    facets = {ids.get(name, name): values for name, values in (record.paper.facets or {}).items()}
    edits = {FACET + name: FACET + id for name, id in ids.items()}
    return replace(
        record,
        paper=replace(record.paper, facets=facets or None),
        edits=tuple(edits.get(name, name) for name in record.edits),
    )


def _without_cited_doi(record: Record) -> Record:
    """A DOI on a text's first page is not its own, if its list gives that DOI under another title."""
    paper = record.paper
    entries = (entry for each in record.lists for entry in each.entries) if paper.doi and paper.title else ()
    if any(entry.doi == paper.doi and entry.title and overlap(paper.title, entry.title) < 0.5 for entry in entries):
        return replace(record, paper=replace(paper, doi=None))
    return record


def _normalised(record: Record, draft: Draft) -> Paper:
    paper = record.paper
    if paper.categories and paper.id:
        paper = _in_known_categories(paper, draft)
    elif paper.categories:
        ids = draft.categories.ids_of(paper.categories)
        paper = replace(paper, categories=ids) if paper.categorised_by else coded(paper, ids)
    if paper.arxiv and not paper.id:  # the id spells out when the paper was first public
        month = arxiv_month(paper.arxiv)
        if not paper.first_date or month < paper.first_date[:7] or month[:4] == paper.first_date:
            paper = replace(paper, date=month)
    return replace(paper, corrections=()) if paper.corrections else paper


def match(incoming: Incoming, draft: Draft) -> list[Match]:
    """The known papers that a record might be. Two records of one of litgap's own exports are never one paper."""
    _, record, paper, file, _ = incoming
    named = draft.positions.get(paper.id)
    if named is not None and (record.is_sheet_row or not are_different_works(draft.paper_at(named), paper)):
        return [Match(draft.final(named), f"id:{paper.id}")]
    is_exported = paper.id and (file, paper.id) not in draft.exported
    return [each for each in draft.index.compare(paper) if not (is_exported and (file, each.position) in draft.claimed)]


def decide(incoming: Incoming, matches: list[Match], draft: Draft, wishes: Wishes) -> Plan:
    """litgap's own plan for a record, changed by the person's choice where that is one of its choices."""
    if wishes.owner is not None:
        return _attaching(incoming, matches, draft, wishes.owner)
    plan = _with_conflicts(_planned(incoming, matches, draft), draft)
    choices, chosen = _choices(plan), wishes.choices.get(incoming.number)
    if chosen not in choices[1:]:
        return plan._replace(choices=choices)
    if chosen == "skip":
        plan = Plan(incoming, "skip", plan.match)
    elif chosen == "apart" and (own := _kept_apart_before(incoming, matches, draft)):
        return Plan(incoming, "merge", own, choices=choices)
    elif chosen == "apart":
        plan = Plan(incoming, "new", None, plan.match)
    elif chosen == "merge":
        plan = _with_conflicts(Plan(incoming, "merge", plan.rival), draft)
    else:
        plan = plan._replace(taken=plan.taken + plan.held, held=())
    return plan._replace(choices=choices, chosen=chosen)


def _planned(incoming: Incoming, matches: list[Match], draft: Draft) -> Plan:
    record, paper, same = incoming.record, incoming.paper, [each for each in matches if not each.differs]
    if same and record.is_sheet_row and paper.id in draft.positions:
        return Plan(incoming, "edit", same[0])
    if same:
        return Plan(incoming, "merge", *_best(incoming, same, draft))
    if record.only_codes or not (paper.title or identifiers(paper)):
        return Plan(incoming, "refuse")
    if record.exported and draft.turned_away.find(record.exported):
        return Plan(incoming, "removed")
    if incoming.is_full_text and matches and not matches[0].by_title and matches[0].differs == "titles":
        return Plan(incoming._replace(paper=replace(paper, title="")), "merge", matches[0])  # the title was misread
    return Plan(incoming, "new", None, matches[0] if matches else None)


def _best(incoming: Incoming, same: list[Match], draft: Draft) -> tuple[Match, Match | None]:
    """Of several papers that a record fits, the one that has taken it in before; or else the first, and its rival."""
    rivals = [each for each in same if each.by_title == same[0].by_title]
    if len(rivals) == 1:
        return same[0], None
    if holders := [each for each in rivals if incoming.paper.title and _has_taken_in(each, incoming, draft)]:
        return min(holders, key=lambda each: any(contested(draft.papers[each.position], incoming.paper))), None
    return same[0], rivals[1] if len({each.shared for each in rivals}) == 1 else None


def _has_taken_in(match: Match, incoming: Incoming, draft: Draft) -> bool:
    known = draft.papers[match.position]
    return merged(known, incoming.paper) == known and draft.holds(match.position, incoming.record.lists)


def _kept_apart_before(incoming: Incoming, matches: list[Match], draft: Draft) -> Match | None:
    """The stored paper that this record became when it was last kept apart: a later namesake that holds all of it."""
    stored = sorted(
        (each for each in matches if each.position < len(draft.corpus.papers)), key=lambda each: each.position
    )
    return next((each for each in stored[1:] if not each.differs and _has_taken_in(each, incoming, draft)), None)


def _with_conflicts(plan: Plan, draft: Draft) -> Plan:
    _, record, paper, _, is_full_text = plan.incoming
    if not plan.match or is_full_text:
        return plan
    known = draft.papers[plan.match.position]
    if plan.way == "merge":
        return plan._replace(held=tuple(contested(known, paper))) if known.set_by_person else plan
    cells = changed_cells(known, record, paper)
    held = tuple(name for name in cells if is_conflict(name, known, record.exported))
    return plan._replace(taken=tuple(name for name in cells if name not in held), held=held)


def _choices(plan: Plan) -> tuple[Choice, ...]:
    if plan.way == "new":
        return ("apart", "merge", "skip") if plan.rival else ("apart", "skip")
    if not plan.match:
        return ()
    choices: tuple[Choice, ...] = (
        ("merge", "apart") if plan.way == "merge" and plan.incoming.paper.title else ("merge",)
    )
    return (*choices, "skip", "overwrite") if plan.held else (*choices, "skip")


def _attaching(incoming: Incoming, matches: list[Match], draft: Draft, owner: int) -> Plan:
    """A text whose own identifier or match shows it to be another paper's is refused."""
    known, paper = draft.papers[owner], incoming.paper
    same = [each for each in matches if not each.differs]
    if own := next((each for each in same if each.position == owner), None):
        return Plan(incoming, "attach", own)
    differs, shared = are_different_works(known, paper), set(identifiers(known)) & set(identifiers(paper))
    has_other_stamp = paper.arxiv and values_of(known, "arxiv") and paper.arxiv not in values_of(known, "arxiv")
    if has_other_stamp or (differs and (same or (identifiers(paper) and not shared))):
        other = draft.papers[same[0].position].id if same else identifiers(paper)[0]
        remedy = Remedy("Add it as a paper of its own. If its list is the right one, paste that alone.", "add")
        raise BadValueError(incoming.record.place, f"This is {other}, not {known.id}", remedy)
    return Plan(incoming, "attach", Match(owner, ""))
