"""Records meeting a corpus: each becomes a new paper, or joins the one that it describes."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError, Notice
from ..identity.identifiers import arxiv_month
from ..identity.merging import filled, merged
from ..identity.same_paper import Match, are_different_works
from ..identity.versions import identifiers
from ..model import Paper
from ..readers.identifier_list import as_one_list
from ..records import Reading, Record
from ..text import counted
from . import notices
from .categories import BY_CLUSTERS, BY_KEYWORDS, BY_PERSON
from .draft import Draft
from .naming import CategoryNames
from .papers import with_values

Action = Literal["new", "merged", "edited", "unchanged"]
_FULL_TEXT = ("pdf", "text", "bbl")


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one record. ``why`` is what it shares with the paper that it joined."""

    place: str
    paper_id: str
    title: str
    action: Action
    why: str = ""


@dataclass(frozen=True)
class Addition:
    """The corpus with the records in it. A finding of severity ``error`` names a record that could not be used."""

    corpus: Corpus
    outcomes: tuple[Outcome, ...]
    findings: tuple[Notice, ...]
    description: str  # for the list of changes that can be undone

    def ids(self, action: Action) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.paper_id for each in self.outcomes if each.action == action))

    @property
    def summary(self) -> str:
        counts = Counter(each.action for each in self.outcomes)
        parts = {
            "new": counted(counts["new"], "new paper"),
            "merged": f"{counts['merged']:,} merged with a known paper",
            "edited": counted(counts["edited"], "edit"),
            "unchanged": f"{counts['unchanged']:,} already known",
        }
        said = ", ".join(text for action, text in parts.items() if action in counts)
        return f"{counted(len(self.outcomes), 'record')}: {said}." if said else "There was nothing to add."


def add_readings(
    corpus: Corpus, readings: Iterable[Reading], *, categories: Sequence[str] = (), to: str | None = None
) -> Addition:
    """Add what was read, in ``categories``. With ``to``, give the reference lists to that paper instead.

    The readings' own findings are not repeated in the result.
    """
    readings = tuple(readings)
    adding = _Adding(corpus, tuple(corpus.category(name).id for name in categories))
    target = None if to is None else corpus.positions[corpus.paper(to).id]
    for reading in readings:
        if target is None:
            adding.add(reading)
        else:
            adding.attach(reading, target)
    sources = [reading.source for reading in readings]
    return adding.result(f"add {sources[0] if len(sources) == 1 else counted(len(sources), 'source')}")


def fill_in(corpus: Corpus, records: Iterable[tuple[str, Record]]) -> Corpus:
    """Fill the blanks of the papers with these ids, and unite their lists. No stored fact changes."""
    draft = Draft(corpus)
    for paper_id, record in records:
        if (position := draft.positions.get(paper_id)) is not None:
            draft.change(position, filled(draft.papers[position], record.paper), record.lists)
    return draft.finished(corpus.field)


class _Adding:
    def __init__(self, corpus: Corpus, categories: tuple[str, ...]) -> None:
        self.corpus, self.categories = corpus, categories
        self.draft = Draft(corpus)
        self.names = CategoryNames(corpus.field.categories)
        self.outcomes: list[tuple[Record, int, Action, str]] = []
        self.findings: list[Notice] = []

    def add(self, reading: Reading) -> None:
        exported: dict[str, int] = {}  # where the papers of litgap's own export went, by their ids there
        claimed: set[int] = set()
        is_full_text = reading.format in _FULL_TEXT
        for record in reading.records:
            paper = record.paper
            if not (paper.title or paper.id or identifiers(paper)):
                remedy = "Say which paper it belongs to, with --to PAPER."
                self._tell("whose-list", record, "This reference list does not say whose it is", remedy, "error")
                continue
            position = self._add(record, () if paper.id in exported or not paper.id else claimed, is_full_text)
            if paper.id and position is not None:
                exported[paper.id] = position
                claimed.add(position)
        for record in reading.records:
            if record.paper.corrections and record.paper.id in exported:
                self._carry_corrections(record, exported)

    def _add(self, record: Record, claimed: Container[int], is_full_text: bool) -> int | None:
        paper, draft = self._prepared(record), self.draft
        named = draft.positions.get(paper.id)
        if named is not None and record.edits:
            return self._edit(record, paper, named)
        if named is not None and not are_different_works(draft.papers[named], paper):
            return self._merge(record, paper, Match(named, f"id:{paper.id}"), is_full_text)
        if paper.id and not (paper.title or identifiers(paper)):
            remedy = "Correct the id, or give the row a title."
            self._tell("unknown-paper", record, f"There is no paper '{paper.id}' in this corpus", remedy, "error")
            return None
        matches = [each for each in draft.index.compare(paper) if each.position not in claimed]
        if same := [each for each in matches if not each.differs]:
            return self._merge(record, paper, self._best(record, paper, same), is_full_text)
        if is_full_text and matches and not matches[0].by_title and matches[0].differs == "titles":
            return self._merge(record, replace(paper, title=""), matches[0], is_full_text)  # the title was misread
        lists = _dated(record, paper).lists if is_full_text else record.lists
        position = draft.append(self._categorised(paper), lists)
        self.outcomes.append((record, position, "new", ""))
        if matches:
            self.findings.append(notices.of_namesake(record, draft.papers[matches[0].position], matches[0]))
        return position

    def _prepared(self, record: Record) -> Paper:
        paper = record.paper
        if paper.categories:
            ids = self.names.ids_of(paper.categories, are_ids=bool(paper.id))
            by = None if paper.id and not record.edits else BY_PERSON  # an export is taken as it stands
            paper = replace(paper, categories=ids, categorised_by=paper.categorised_by or by)
        if paper.corrections:
            paper = replace(paper, corrections=())
        if paper.arxiv and not paper.id:  # the id spells out when the paper was first public
            month = arxiv_month(paper.arxiv)
            if not paper.first_date or month < paper.first_date[:7] or month[:4] == paper.first_date:
                paper = replace(paper, date=month)
        return paper

    def _best(self, record: Record, paper: Paper, same: list[Match]) -> Match:
        """Of several papers that a record fits, the one that has taken it in before, if any has."""
        rivals = [each for each in same if each.by_title == same[0].by_title]
        if len(rivals) == 1:
            return same[0]
        for match in rivals:
            known = self.draft.papers[match.position]
            if merged(known, paper) == known and self.draft.holds(match.position, record.lists):
                return match
        if len({each.shared for each in rivals}) == 1:
            self.findings.append(
                notices.of_ambiguity(record, *(self.draft.papers[each.position] for each in rivals[:2]))
            )
        return same[0]

    def _merge(self, record: Record, paper: Paper, match: Match, is_full_text: bool) -> int:
        position, known = match.position, self.draft.papers[match.position]
        # What is read off a page is less sure than a stored fact.
        result = filled(known, paper) if is_full_text else merged(known, paper)
        lists = _dated(record, result).lists if is_full_text else record.lists
        changed = self.draft.change(position, self._categorised(result, paper), lists)
        if changed:
            self.findings += notices.of_merge(record, known, match)
            if identifiers(result) != identifiers(known) or result.other_titles != known.other_titles:
                position = self._join_others(record, position)
        self.outcomes.append((record, position, "merged" if changed else "unchanged", match.why))
        return position

    def _join_others(self, record: Record, position: int) -> int:
        """A record with both an arXiv id and a DOI can show that two known papers are one."""
        draft = self.draft
        for match in draft.index.compare(draft.papers[position]):
            if match.position != position and not match.differs and draft.have_new_tie(position, match.position):
                position, later = sorted((position, match.position))
                kept, gone = draft.papers[position], draft.papers[later]
                draft.fuse(position, later, self._categorised(merged(kept, gone), gone))
                self.findings.append(notices.of_fusion(record, kept, gone))
                return self._join_others(record, position)
        return position

    def _edit(self, record: Record, row: Paper, position: int) -> int:
        known = self.draft.papers[position]
        values = {name: getattr(row, name) for name in record.edits}
        if known.title and values.get("title") == "":
            del values["title"]
            self._tell("blank-title", record, f"The title of {known.id} is blank here, and was kept", "Fill it in.")
        result = with_values(known, values)
        changed = self.draft.change(position, self._categorised(result), record.lists)
        self.outcomes.append((record, position, "edited" if changed else "unchanged", "the same id"))
        return position

    def attach(self, reading: Reading, position: int) -> None:
        known = self.draft.papers[position]
        reading = as_one_list(reading)
        with_lists = [record for record in reading.records if record.lists]
        if len(reading.records) > 1 or not with_lists:
            problem = "It holds several papers" if len(reading.records) > 1 else "No reference list was found in it"
            remedy = "--to takes one paper's PDF, text or bibliography, or a list of the identifiers that it cites."
            raise BadValueError(reading.source, f"{problem}, so it gives no list for {known.id}", remedy)
        record = with_lists[0]
        paper = self._prepared(record)
        match = self.draft.index.find(paper)
        if match and match.position != position and are_different_works(known, paper):
            other = self.draft.papers[match.position].id
            raise BadValueError(reading.source, f"This is {other}, not {known.id}", "Add it without --to.")
        if are_different_works(known, paper):
            message = f"Its list went to {known.id}, although its own title seems to be “{paper.title}”"
            self._tell("other-title", record, message, "If it is another paper, run `litgap undo`.")
        result = filled(known, paper) if (match and match.position == position) or not known.title else known
        changed = self.draft.change(position, self._categorised(result), _dated(record, result).lists)
        self.outcomes.append((record, position, "merged" if changed else "unchanged", "named with --to"))

    def _categorised(self, paper: Paper, record: Paper | None = None) -> Paper:
        """The paper in its own categories, another record's and the ones asked for, and who is to be credited."""
        categories = tuple(dict.fromkeys((*paper.categories, *(record.categories if record else ()), *self.categories)))
        if categories == paper.categories:
            return paper
        by = (record.categorised_by if record and not self.categories else None) or BY_PERSON
        if paper.categories and paper.categorised_by not in (None, BY_KEYWORDS, BY_CLUSTERS):
            earlier = paper.categorised_by or ""
            by = earlier if by in (BY_KEYWORDS, BY_CLUSTERS) or by in earlier else f"{earlier}; {by}"
        return replace(paper, categories=categories, categorised_by=by)

    def _carry_corrections(self, record: Record, exported: dict[str, int]) -> None:
        position = self.draft.final(exported[record.paper.id])
        for correction in record.paper.corrections:
            cited = exported.get(correction.cited, self.draft.positions.get(correction.cited))
            if cited is None:
                message = f"A correction names '{correction.cited}', which is not in this corpus, and was left out"
                self._tell("correction", record, message, "Add that paper, then this file again.")
                continue
            paper, cited_id = self.draft.papers[position], self.draft.papers[self.draft.final(cited)].id
            if cited_id != paper.id and all(each.cited != cited_id for each in paper.corrections):
                corrections = (*paper.corrections, replace(correction, cited=cited_id))
                self.draft.change(position, replace(paper, corrections=corrections))

    def _tell(
        self, check: str, record: Record, message: str, remedy: str, severity: Literal["error", "warning"] = "warning"
    ) -> None:
        self.findings.append(Notice(check, record.place, message, remedy, severity))

    def result(self, description: str) -> Addition:
        draft, field, outcomes, new = self.draft, self.corpus.field, [], []
        for record, position, action, why in self.outcomes:
            paper = draft.papers[draft.final(position)]
            if action == "new" and draft.final(position) != position:
                action, why = "merged", "another record of it"
            outcomes.append(Outcome(record.place, paper.id, paper.title, action, why))
            if action == "new":
                new.append(paper)
        self.findings += notices.of_new_papers(new)
        if self.names.created:
            field = replace(field, categories=tuple(self.names.categories))
            names = [each.title for each in self.names.created]
            self.findings.append(notices.of_new_categories(names, are_first=not self.corpus.field.categories))
        return Addition(draft.finished(field), tuple(outcomes), tuple(self.findings), description)


def _dated(record: Record, paper: Paper) -> Record:
    """A list with no date, of a paper with none, would seem to cover all later work. Its newest entry dates it."""
    if paper.first_date or all(each.date for each in record.lists):
        return record
    this_year, lists = date.today().year, []
    for each in record.lists:
        years = [entry.year for entry in each.entries if entry.year and 1000 <= entry.year <= this_year]
        lists.append(replace(each, date=str(max(years))) if years and not each.date else each)
    return replace(record, lists=tuple(lists))
