"""Getting the facts and reference lists that a corpus lacks. Nothing is changed here: see ``filling``."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import Notice, UnreadableFileError
from ..identity.versions import version_number
from ..model import Paper, ReferenceList
from ..progress import Progress, unwatched
from ..records import Record
from .answers import ARXIV, OPENALEX, Answers, has_identifier
from .arxiv import ArxivPdfs
from .inquiry import inquire
from .services import Services, connected

FETCHING = "Fetching papers"
PDF = ArxivPdfs.service.name


@dataclass(frozen=True)
class Fetched:
    asked: tuple[Paper, ...]
    records: dict[str, Record]  # by paper id
    findings: tuple[Notice, ...]
    credits: tuple[str, ...]  # what the services ask us to show
    interrupted: bool = False

    notices = property(lambda self: self.credits)


def incomplete(corpus: Corpus) -> list[Paper]:
    """The papers that lack something that the sources may have, those without a whole list first."""
    papers = [paper for paper in corpus.papers if _lacks_list(paper, corpus.lists_of(paper.id)) or _lacks_facts(paper)]
    return sorted(papers, key=lambda paper: corpus.reference_status(paper.id) == "complete")


def fetch(
    corpus: Corpus, papers: Sequence[Paper] | None = None, *, cache: Path | None, progress: Progress = unwatched
) -> Fetched:
    """Ask about the given papers, or else the incomplete ones. After Ctrl-C, give what had come by then.

    Raises ServiceError only if no service answers at all.
    """
    wanted = incomplete(corpus) if papers is None else papers
    records, notices, interrupted = {}, [], False
    progress(FETCHING, 0, len(wanted))
    with connected(cache) as services:
        try:
            for done, inquiry in enumerate(inquire(services, wanted), 1):
                answers, stored = inquiry.answers, corpus.lists_of(inquiry.answers.asked.id)
                if papers is not None or _lacks_list(answers.asked, stored):
                    inquiry.gather_lists()
                    notices += _fall_back_to_pdf(services, answers, stored)
                notices += answers.notices()
                if record := answers.record():
                    records[answers.asked.id] = record
                progress(FETCHING, done, len(wanted))
        except KeyboardInterrupt:
            interrupted = True
    return Fetched(tuple(wanted), records, (*services.failures, *notices), services.credits, interrupted)


def _lacks_facts(paper: Paper) -> bool:
    described = paper.title and paper.authors and paper.year and (paper.abstract or paper.summary)
    return not (described and has_identifier(paper)) or bool(paper.arxiv and not paper.date)


def _lacks_list(paper: Paper, lists: Sequence[ReferenceList]) -> bool:
    """No list is whole, or one is of a known version that a newer, unread one has followed.

    OpenAlex's list does not count for a paper on arXiv, whose PDF also has the entries that OpenAlex dropped.
    """
    lists = [each for each in lists if not (paper.arxiv and each.source == OPENALEX)]
    newest_read = max((version_number(each.version) for each in lists), default=0)
    outdated = any(each.version and version_number(each.newer_version) > newest_read for each in lists)
    return outdated or all(each.status != "complete" for each in lists)


def _fall_back_to_pdf(services: Services, answers: Answers, stored: Sequence[ReferenceList]) -> list[Notice]:
    arxiv_id, preprint = answers.known.arxiv, answers.preprint
    version = f"v{preprint.version}" if preprint else None
    if not arxiv_id or not _lacks_list(answers.known, [*stored, *answers.lists]):
        return []
    if not preprint and ARXIV not in answers.failed:
        return []
    if any(each.source == PDF and (each.version == version or not version) for each in stored):
        return []
    with services.attempt(answers.failed):
        name = f"{arxiv_id}{version or ''}"
        if data := services.arxiv_pdfs.pdf(name):
            return _read_pdf(data, f"{answers.place} (arXiv PDF {name})", answers)
        return [Notice("no-pdf", answers.place, f"arXiv has no PDF of {name}", "Add the paper's PDF from elsewhere.")]
    return []


def _read_pdf(data: bytes, place: str, answers: Answers) -> list[Notice]:
    from ..fulltext.pdf import read_pdf

    try:
        reading = read_pdf(data, place)
    except UnreadableFileError as error:
        return [Notice("no-pdf", error.place, error.message, error.remedy)]
    record = reading.records[0]
    # If arXiv could not be asked, only the PDF itself can show that the stored id is this paper's.
    if not answers.preprint and not answers.accept(PDF, record.paper):
        return []
    known = {"version": f"v{answers.preprint.version}", "date": answers.preprint.updated} if answers.preprint else {}
    answers.lists += [replace(each, source=PDF, **known) for each in record.lists]
    return list(reading.findings)
