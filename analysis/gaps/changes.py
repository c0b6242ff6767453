"""What a change to the corpus did to the map."""

from dataclasses import dataclass, replace

import numpy as np

from ..affinity.scores import affinity_of
from ..arrays import Flags, Integers
from ..evidence.claims import ClaimResult, check_claims
from ..study import Study
from ..wording.changes import change_sentences
from .citation_changes import NOTHING_CHANGED, CitationChanges, citation_changes
from .pair_table import pair_table
from .pairs import Pair, pairs_where

_TEXT_AT_ONCE = 5_000  # papers whose text features can be worked out while a person waits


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
    """``closed`` are gaps no longer, ``grown`` have more checked chances than before, and ``shrunk`` fewer.

    Where finding the gaps would need the text features of many papers, they are not compared, and ``compared``
    is false.
    """

    links: CitationChanges
    compared: bool = True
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


def what_changed(before: Study, after: Study) -> Changes:
    """The citations, gaps and verdicts that differ between two states of one corpus."""
    changes = Changes(citation_changes(before.citations, after.citations))
    is_slow = changes.links.is_bulk or len(after.corpus.papers) > _TEXT_AT_ONCE
    if len(after.categories) > 1 and is_slow and not affinity_of(after).coded:
        changes = replace(changes, compared=False)
    elif len(after.categories) > 1:
        changes = replace(_with_gaps(changes, before, after), verdicts=_verdicts(before, after))
    return replace(changes, sentences=tuple(change_sentences(changes, after)) or (NOTHING_CHANGED,))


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
