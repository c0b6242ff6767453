"""The steps of adding that change no paper: normalising a record, matching it, and deciding what to do with it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..errors import BadValueError, Remedy
from ..identity.identifiers import arxiv_month
from ..identity.merging import merged
from ..identity.same_paper import Match, are_different_works
from ..identity.versions import identifiers
from ..model import Paper
from ..readers.identifier_list import as_one_list
from ..records import Reading, Record
from .category_sources import coded
from .draft import Draft

Action = Literal["new", "merged", "edited", "unchanged"]


class Incoming(NamedTuple):
    """A record as it was read, and its paper in the corpus's terms."""

    record: Record
    paper: Paper
    file: int
    is_full_text: bool  # what is read off a page is less sure than a stored fact


class Plan(NamedTuple):
    """``match`` is the paper to change. ``rival`` is a namesake that stays apart, or one that fits as well."""

    incoming: Incoming
    way: Literal["new", "merge", "edit", "attach", "refuse"]
    match: Match | None = None
    rival: Match | None = None


def normalise(readings: Sequence[Reading], draft: Draft, *, as_lists: bool) -> Iterator[Incoming]:
    for file, reading in enumerate(readings):
        for record in _one_list(reading) if as_lists else reading.records:
            yield Incoming(record, _normalised(record, draft), file, reading.format in ("pdf", "text", "bbl"))


def _one_list(reading: Reading) -> Sequence[Record]:
    records = as_one_list(reading).records
    if len(records) != 1 or not records[0].lists:
        problem = "It holds several papers" if len(records) > 1 else "No reference list was found in it"
        remedy = "Give one paper's PDF, text or bibliography, or a list of the identifiers that it cites."
        raise BadValueError(reading.source, f"{problem}, so it gives no list for one paper", remedy)
    return records


def _normalised(record: Record, draft: Draft) -> Paper:
    paper = record.paper
    if paper.categories:
        ids = draft.categories.ids_of(paper.categories, are_ids=bool(paper.id))
        paper = replace(paper, categories=ids) if paper.id or paper.categorised_by else coded(paper, ids)
    if paper.arxiv and not paper.id:  # the id spells out when the paper was first public
        month = arxiv_month(paper.arxiv)
        if not paper.first_date or month < paper.first_date[:7] or month[:4] == paper.first_date:
            paper = replace(paper, date=month)
    return replace(paper, corrections=()) if paper.corrections else paper


def match(incoming: Incoming, draft: Draft) -> list[Match]:
    """The known papers that a record might be. Two records of one of litgap's own exports are never one paper."""
    record, paper, file, _ = incoming
    named = draft.positions.get(paper.id)
    if named is not None and (record.edits or not are_different_works(draft.papers[named], paper)):
        return [Match(named, f"id:{paper.id}")]
    is_exported = paper.id and (file, paper.id) not in draft.exported
    return [each for each in draft.index.compare(paper) if not (is_exported and (file, each.position) in draft.claimed)]


def decide(incoming: Incoming, matches: list[Match], draft: Draft, owner: int | None) -> Plan:
    paper, same = incoming.paper, [each for each in matches if not each.differs]
    if owner is not None:
        if same and same[0].position != owner and are_different_works(draft.papers[owner], paper):
            message = f"This is {draft.papers[same[0].position].id}, not {draft.papers[owner].id}"
            raise BadValueError(incoming.record.place, message, Remedy("Add it as a paper of its own.", "add"))
        return Plan(incoming, "attach", same[0] if same and same[0].position == owner else Match(owner, ""))
    if same and incoming.record.edits and paper.id in draft.positions:
        return Plan(incoming, "edit", same[0])
    if same:
        return Plan(incoming, "merge", *_best(incoming, same, draft))
    if not (paper.title or identifiers(paper)):
        return Plan(incoming, "refuse")
    if incoming.is_full_text and matches and not matches[0].by_title and matches[0].differs == "titles":
        return Plan(incoming._replace(paper=replace(paper, title="")), "merge", matches[0])  # the title was misread
    return Plan(incoming, "new", None, matches[0] if matches else None)


def _best(incoming: Incoming, same: list[Match], draft: Draft) -> tuple[Match, Match | None]:
    """Of several papers that a record fits, the one that has taken it in before; or else the first, and its rival."""
    rivals = [each for each in same if each.by_title == same[0].by_title]
    if len(rivals) == 1:
        return same[0], None
    for each in rivals:
        known = draft.papers[each.position]
        if merged(known, incoming.paper) == known and draft.holds(each.position, incoming.record.lists):
            return each, None
    return same[0], rivals[1] if len({each.shared for each in rivals}) == 1 else None
