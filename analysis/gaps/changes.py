"""What a change to the corpus did to its findings, gaps and claims."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from ...corpus.field import MOST_CATEGORIES
from ...corpus.progress import Progress, unwatched
from ..affinity.scores import affinity_of
from ..arrays import Flags, Integers
from ..evidence.claims import ClaimResult, check_claims
from ..study import Study
from ..wording.changes import camps_change, change_sentences, finding_change
from .citation_changes import NOTHING_CHANGED, CitationChanges, citation_changes
from .findings import Findings, Grade, PairFinding, find_findings
from .pair_table import pair_table
from .pairs import Pair, pairs_where

_TEXT_AT_ONCE = 5_000  # papers whose text features and findings can be worked out while a person waits
Kind = Literal["appeared", "firmed", "weakened", "closed"]


@dataclass(frozen=True)
class FindingChange:
    """A pair whose grade changed, by ids; or the camps, with ``a`` and ``b`` empty."""

    kind: Kind
    a: str
    b: str
    sentence: str
    after: PairFinding | None = None


@dataclass(frozen=True)
class PairChange:
    before: Pair | None  # None where a category is new
    after: Pair


@dataclass(frozen=True)
class VerdictChange:
    before: ClaimResult
    after: ClaimResult


@dataclass(frozen=True)
class Changes:
    """``closed`` are gaps no longer, nor findings; ``grown`` have more checked chances than before, ``shrunk`` fewer.

    Where that would keep a person waiting, findings and gaps are not compared, and ``compared`` is false.
    """

    links: CitationChanges
    compared: bool = True
    findings: tuple[FindingChange, ...] = ()
    closed: tuple[PairChange, ...] = ()
    opened: tuple[PairChange, ...] = ()
    grown: tuple[PairChange, ...] = ()
    shrunk: tuple[PairChange, ...] = ()
    verdicts: tuple[VerdictChange, ...] = ()
    sentences: tuple[str, ...] = ()

    @property
    def citations(self) -> int:
        """The number of new ones."""
        return self.links.new


def what_changed(before: Study, after: Study, *, thorough: bool = False, progress: Progress = unwatched) -> Changes:
    """The findings, citations, gaps and verdicts that differ between two states of one corpus.

    If ``thorough``, it compares the findings however long that takes.
    """
    changes = Changes(citation_changes(before.citations, after.citations))
    if len(after.categories) > 1 and max(len(before.categories), len(after.categories)) <= MOST_CATEGORIES:
        coded, is_large = affinity_of(after).coded, len(after.corpus.papers) > _TEXT_AT_ONCE
        changes = replace(changes, compared=thorough or not (is_large or (changes.links.is_bulk and not coded)))
        if changes.compared:
            # The earlier state comes first: its results are still on disk, until those of the later one replace them.
            had = find_findings(before, progress=progress) if before.corpus.papers and before.categories[1:] else None
            now = find_findings(after, progress=progress)
            changes = _with_findings(_with_gaps(changes, before, after), had, now, after)
        if changes.compared or coded:
            changes = replace(changes, verdicts=_verdicts(before, after))
    return replace(changes, sentences=tuple(change_sentences(changes, after)) or (NOTHING_CHANGED,))


def _with_findings(changes: Changes, had: Findings | None, now: Findings, after: Study) -> Changes:
    """A thin pair that comes or goes is told as a gap. One that is still a finding has not closed."""
    found = []
    if len(had.camps if had else ()) != len(now.camps):
        found.append(FindingChange("appeared" if now.camps else "closed", "", "", camps_change(now.camps, after)))
    old = {(each.a, each.b): each for each in had.pairs} if had else {}
    new = {(each.a, each.b): each for each in now.pairs}
    for a, b in new | old:
        was, is_now = old.get((a, b)), new.get((a, b))
        if (kind := _kind(was, is_now)) and a in after.columns and b in after.columns:
            found.append(FindingChange(kind, a, b, finding_change(after, a, b, was, is_now), is_now))
    told = {(each.a, each.b) for each in found}
    short = {pair for pair, each in new.items() if each.grade != "thin"}
    closed = tuple(each for each in changes.closed if (each.after.a, each.after.b) not in short | told)
    opened = tuple(each for each in changes.opened if (each.after.a, each.after.b) not in told)
    return replace(changes, findings=tuple(found), closed=closed, opened=opened)


def _kind(was: PairFinding | None, now: PairFinding | None) -> Kind | None:
    if was and now:
        step = get_args(Grade).index(was.grade) - get_args(Grade).index(now.grade)  # the strongest is first
        return "weakened" if step < 0 else "firmed" if step and now.grade != "thin" else None
    if (either := was or now) and either.grade in ("firm", "suggestive"):
        return "appeared" if now else "closed"
    return None


def _with_gaps(changes: Changes, before: Study, after: Study) -> Changes:
    """Only the pairs that differ are made into objects: 200 categories have 19,900."""
    table, rows = pair_table(after), _rows_before(before, after)
    was_listed, was_checked = np.zeros(len(rows), dtype=np.bool_), np.zeros(len(rows), dtype=np.int64)
    if (known := rows >= 0).any():
        old = pair_table(before)
        was_listed[known] = old.ranking.rank[rows[known]] > 0
        was_checked[known] = before.counts.checked.both[old.a, old.b][rows[known]]
    gap, checked = table.ranking.gap, after.counts.checked.both[table.a, table.b]

    def changed(chosen: Flags) -> tuple[PairChange, ...]:
        earlier: dict[tuple[str, str], Pair] = {}
        if (chosen & known).any():
            flags = np.isin(np.arange(len(old.a)), rows[chosen])
            earlier = {(pair.a, pair.b): pair for pair in pairs_where(before, flags)}
        return tuple(PairChange(earlier.get((pair.a, pair.b)), pair) for pair in pairs_where(after, chosen))

    return replace(
        changes,
        closed=tuple(sorted(changed(was_listed & ~gap), key=lambda each: (each.before and each.before.rank) or 0)),
        opened=changed(~was_listed & (table.ranking.rank > 0)),
        grown=changed(was_listed & gap & (checked > was_checked)),
        shrunk=changed(was_listed & gap & (checked < was_checked)),
    )


def _rows_before(before: Study, after: Study) -> Integers:
    """For each row of the new pair table, that of the same pair in the old one, or -1."""
    size, table = len(before.categories) + 1, pair_table(after)
    rows = np.full((size, size), -1, dtype=np.int64)
    if before.corpus.papers and len(before.categories) > 1:
        old = pair_table(before)
        rows[old.a, old.b] = np.arange(len(old.a))
    columns = np.array([before.columns.get(category.id, size - 1) for category in after.categories])
    found: Integers = rows[columns[table.a], columns[table.b]]
    return found


def _verdicts(before: Study, after: Study) -> tuple[VerdictChange, ...]:
    old = {verdict.id: verdict for verdict in check_claims(before)}
    changed = (each for each in check_claims(after) if each.id in old and each.verdict != old[each.id].verdict)
    return tuple(VerdictChange(old[each.id], each) for each in changed)
