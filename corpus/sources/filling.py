"""Putting what was fetched into a corpus. Blanks are filled and lists are added; nothing stored is overwritten."""

from dataclasses import dataclass

from ..corpus import Corpus
from ..edits.adding import fill_in
from ..errors import Notice
from ..model import Paper
from ..text import counted
from .answers import IDENTIFIERS
from .fetch import Fetched


@dataclass(frozen=True)
class Filling:
    """The changed corpus, with paper ids."""

    corpus: Corpus
    described: tuple[str, ...]  # gained facts
    listed: tuple[str, ...]  # gained a reference list
    wanting: tuple[str, ...]  # were asked about, and still have no complete list
    findings: tuple[Notice, ...]

    @property
    def summary(self) -> str:
        parts = {"facts": self.described, "reference lists": self.listed}
        gained = [f"{what} for {counted(len(ids), 'paper')}" for what, ids in parts.items() if ids]
        return f"Fetched {' and '.join(gained)}." if gained else "The sources had nothing new."


def fill(corpus: Corpus, fetched: Fetched) -> Filling:
    """``corpus`` may have changed since the fetch began. A paper that was removed or renamed since is passed over."""
    present = [paper for paper in fetched.asked if paper.id in corpus.positions]
    records = {
        paper.id: fetched.records[paper.id]
        for paper in present
        if paper.id in fetched.records and _identity(paper) == _identity(corpus.paper(paper.id))
    }
    addition = fill_in(corpus, records.items())
    after = addition.corpus
    left = [paper.id for paper in present if paper.id in after.positions]  # two may have proved to be one
    return Filling(
        after,
        described=tuple(name for name in left if after.paper(name) != corpus.paper(name)),
        listed=tuple(name for name in left if after.lists_of(name) != corpus.lists_of(name)),
        wanting=tuple(name for name in left if after.reference_status(name) != "complete"),
        findings=addition.findings,
    )


def _identity(paper: Paper) -> tuple[object, ...]:
    return (paper.title, *(getattr(paper, name) for name in IDENTIFIERS))
