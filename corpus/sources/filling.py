"""Putting what was fetched into a corpus. Blanks are filled and lists are added; nothing stored is overwritten."""

from dataclasses import dataclass

from msgspec.structs import replace

from ..corpus import Corpus
from ..edits.adding import fill_in
from ..errors import Notice, Remedy
from ..model import Paper
from ..records import Record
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
    owners = {(name, getattr(paper, name)): paper.id for paper in corpus.papers for name in IDENTIFIERS}
    present = [paper for paper in fetched.asked if paper.id in corpus.positions]
    records, notices = {}, list[Notice]()
    for paper in present:
        if paper.id in fetched.records and _identity(paper) == _identity(corpus.paper(paper.id)):
            records[paper.id] = _without_taken_ids(paper, fetched.records[paper.id], owners, notices)
    after = fill_in(corpus, records.items())
    return Filling(
        after,
        described=tuple(name for name in records if after.paper(name) != corpus.paper(name)),
        listed=tuple(name for name in records if after.lists_of(name) != corpus.lists_of(name)),
        wanting=tuple(paper.id for paper in present if after.reference_status(paper.id) != "complete"),
        findings=tuple(notices),
    )


def _identity(paper: Paper) -> tuple[object, ...]:
    return (paper.title, *(getattr(paper, name) for name in IDENTIFIERS))


def _without_taken_ids(
    paper: Paper, record: Record, owners: dict[tuple[str, str], str], notices: list[Notice]
) -> Record:
    """Two papers with one identifier would leave the resolver to guess which of them is cited."""
    found = {name: value for name in IDENTIFIERS if (value := getattr(record.paper, name)) and not getattr(paper, name)}
    taken = {
        name: owner
        for name, value in found.items()
        if (owner := owners.setdefault((name, value), paper.id)) != paper.id
    }
    if not taken:
        return record
    name, owner = next(iter(taken.items()))
    message = f"The sources give it the identifier {found[name]}, which {owner} has already"
    notices.append(
        Notice("same-paper", paper.id, message, Remedy("If they are one paper, remove one of them.", "remove"))
    )
    return replace(record, paper=replace(record.paper, **dict.fromkeys(taken)))
