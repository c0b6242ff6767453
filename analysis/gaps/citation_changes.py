"""The citations that a change to the corpus made or lost. This needs no categories, and so no sparse matrices."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...corpus.text import counted, counted_list
from ...kg.citations import Citations

BULK = 50  # papers; beyond this, changes are counted and not listed
SHOWN = 6
NOTHING_CHANGED = "No citation, gap or verdict changed."


@dataclass(frozen=True)
class CitationChanges:
    new: int
    lost: int
    examples: tuple[tuple[str, str], ...]  # the labels of the citing and the cited paper, for the first few new ones
    is_bulk: bool

    @property
    def sentences(self) -> tuple[str, ...]:
        links = [f"{citing} cites {cited}" for citing, cited in self.examples]
        new = [counted_list(counted(self.new, "new citation"), links, self.new)] if self.new else []
        return (*new, *([f"{counted(self.lost, 'citation')} fewer."] if self.lost else []))


def citation_changes(before: Citations, after: Citations) -> CitationChanges:
    rows = _new_rows(before, after)
    is_bulk = abs(len(after.corpus.papers) - len(before.corpus.papers)) > BULK
    lost = len(before) - (len(after) - len(rows))
    label = after.corpus.label_of
    examples = tuple((label(after[row].citing), label(after[row].cited)) for row in ([] if is_bulk else rows[:SHOWN]))
    return CitationChanges(len(rows), lost, examples, is_bulk)


def _new_rows(before: Citations, after: Citations) -> NDArray[np.intp]:
    if not len(before):
        return np.arange(len(after))
    positions, gone = after.corpus.positions, len(after.corpus.papers)
    moved = np.array([positions.get(paper.id, gone) for paper in before.corpus.papers], dtype=np.int64)
    known = np.sort(moved[before.citing] * (gone + 1) + moved[before.cited])
    pairs = after.citing.astype(np.int64) * (gone + 1) + after.cited
    return np.flatnonzero(known[np.searchsorted(known, pairs).clip(max=len(known) - 1)] != pairs)
