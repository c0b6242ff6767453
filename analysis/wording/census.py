"""What a corpus holds, whose it is, and what is unknown about it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...corpus.field import Credit
from ...corpus.model import ReferenceList
from ...corpus.text import counted, listed
from ..study import Study

if TYPE_CHECKING:
    from ..evidence.directions import Direction


def census_line(study: Study, lists_read: int) -> str:
    read = f"{counted(len(study.corpus.papers), 'paper')}, {counted(lists_read, 'reference list')} read"
    return f"{read}, {counted(len(study.citations), 'citation')}" + (f", as of {study.as_of}" if study.as_of else "")


def unknown_lists(missing: int, partial: int, versions: int, study: Study) -> str | None:
    sentences = []
    if missing:
        who = "1 paper is missing its reference list" if missing == 1 else f"{missing:,} reference lists are missing"
        why = f" or {'has it' if missing == 1 else 'come'} from a later version" if study.as_of else ""
        sentences.append(f"{who}{why}, so what {'it cites' if missing == 1 else 'those papers cite'} is unknown.")
    if partial:
        sentences.append(f"{counted(partial, 'list')} may be cut short.")
    if versions:
        sentences.append(f"{counted(versions, 'paper has', 'papers have')} a newer version that was not read.")
    if study.undated:
        sentences.append(
            f"{counted(study.undated, 'paper has no date and is', 'papers have no date and are')} left out."
        )
    return " ".join(sentences) or None


def credit_line(credit: Credit | None) -> str | None:
    if not credit or not (credit.title or credit.authors):
        return credit.note if credit else None
    work = ", ".join(filter(None, [listed(credit.authors), credit.title and f"“{credit.title}”"]))
    details = ", ".join(filter(None, [credit.date, credit.licence]))
    return f"Based on {work}{f' ({details})' if details else ''}."


def unknowns(directions: "Sequence[Direction]") -> tuple[str, ...]:
    unread = {each.paper.id: each for side in directions for each in side.unread}.values()
    versions = {each.paper.id: each for side in directions for each in side.unread_versions}.values()
    sentences = []
    if missing := [each.paper.label for each in unread if each.reference_status == "missing"]:
        lists = "1 reference list is" if len(missing) == 1 else f"{len(missing):,} reference lists are"
        sentences.append(f"{lists} missing: {listed(missing)}.")
    if partial := [each.paper.label for each in unread if each.reference_status != "missing"]:
        sentences.append(f"{counted(len(partial), 'reference list')} may be cut short: {listed(partial)}.")
    if newer := [f"{each.paper.label} ({each.newer_version})" for each in versions]:
        which = "A newer version was" if len(newer) == 1 else f"{len(newer):,} newer versions were"
        sentences.append(f"{which} not read, and may cite more: {listed(newer)}.")
    unseen = {paper.id: paper for side in directions for paper in side.out_of_reach}.values()
    if titled := [paper.label for paper in unseen if paper.title]:
        sentences.append(
            "Some lists give only identifiers, so may hide a citation of a paper that has none of its own: "
            f"{listed(titled)}."
        )
    if untitled := [paper.label for paper in unseen if not paper.title]:
        sentences.append(f"A citation of a paper that has no title here may go unrecognised: {listed(untitled)}.")
    return tuple(sentences)


def list_in_words(references: ReferenceList) -> str:
    """Where a list came from, and how far to trust it."""
    version = references.version if references.version != "unknown" else "version unknown"
    details = ", ".join(filter(None, [version, references.date, references.method]))
    size = counted(len(references.entries), "entry", "entries")
    state = "Complete" if references.status == "complete" else "May be cut short"
    newer = f" A newer version, {references.newer_version}, is known." if references.newer_version else ""
    return f"{state}: {size} from {references.source}{f' ({details})' if details else ''}.{newer}"
