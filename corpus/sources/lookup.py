"""Papers and their reference lists, from identifiers alone."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import Notice, Remedy
from ..model import Entry, Paper
from ..progress import Progress, unwatched
from ..records import Reading
from .inquiry import inquire
from .matching import entry_of
from .openalex import ENTRY_FIELDS
from .services import connected

LOOKING_UP = "Looking up papers"


def look_up(papers: Sequence[Paper], *, cache: Path | None, progress: Progress = unwatched) -> Reading:
    """A record for each paper that a service knows, and a notice that names each of the others.

    Raises ServiceError only if no service answers at all.
    """
    records, notices = [], []
    progress(LOOKING_UP, 0, len(papers))
    with connected(cache) as services:
        for done, inquiry in enumerate(inquire(services, papers), 1):
            inquiry.gather_lists()
            notices += inquiry.answers.notices()
            if record := inquiry.answers.record():
                records.append(record)
                if not record.lists:
                    notices.append(_no_list(record.place, record.paper))
            progress(LOOKING_UP, done, len(papers))
    return Reading("online sources", "online", tuple(records), (*services.failures, *notices))


def _no_list(place: str, paper: Paper) -> Notice:
    remedy = Remedy("Have it read from the arXiv PDF.", "fetch") if paper.arxiv else "Add the paper's PDF."
    return Notice("no-list", place, "No service gave its reference list", remedy, "note")


def cited_works(entries: Sequence[Entry], *, cache: Path | None) -> list[tuple[Entry, int] | None]:
    """For each entry, OpenAlex's facts about the work and how often it is cited in all, or None."""
    papers = [Paper("", doi=entry.doi, arxiv=entry.arxiv, openalex=entry.openalex) for entry in entries]
    with connected(cache) as services:
        works = services.openalex_lists.works_of(papers, ENTRY_FIELDS)
    return [(entry_of(work.paper), work.citation_count) if work else None for work in works]
