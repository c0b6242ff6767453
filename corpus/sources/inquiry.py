"""Asking every service about some papers, each in the order that lets one answer lead to the next."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..model import Entry, Paper, ReferenceList
from . import openalex
from .answers import ARXIV, CROSSREF, OPENALEX, SEMANTIC_SCHOLAR, Answers, has_identifier, with_arxiv_id
from .client import BATCH
from .matching import is_hit
from .semantic_scholar import Indexed, names_of
from .services import Services


def inquire(services: Services, papers: Sequence[Paper]) -> Iterator["Inquiry"]:
    """Each paper's inquiry in turn, once its facts are in."""
    for start in range(0, len(papers), BATCH):
        some = papers[start : start + BATCH]
        _ask_ahead(services, [with_arxiv_id(paper) for paper in some])
        yield from (Inquiry(services, paper) for paper in some)


def _ask_ahead(services: Services, papers: Sequence[Paper]) -> None:
    """arXiv and Semantic Scholar are slow to ask, but answer for many papers at once."""
    hinted: list[Paper] = []
    with services.attempt():
        found = services.semantic_scholar.papers([name for paper in papers for name in names_of(paper)])
        hinted += (indexed.paper for _, indexed in found if indexed)
    with services.attempt():
        list(services.arxiv.preprints([paper.arxiv for paper in (*papers, *hinted) if paper.arxiv]))


class Inquiry:
    """One paper's facts, asked for at once, and its reference lists, asked for on demand."""

    def __init__(self, services: Services, paper: Paper) -> None:
        self.answers = Answers(paper)
        self._services = services
        self._indexed: list[Indexed] = []
        self._work: openalex.Work | None = None
        self._asked: set[str] = set()
        if not has_identifier(paper):
            self._search()
        elif not (paper.doi or paper.arxiv):
            self._ask_openalex()
        # The registries go first, and again if the others bring an identifier that they can answer for.
        for _ in range(2):
            self._ask_arxiv()
            self._ask_crossref()
            self._ask_semantic_scholar()
            self._ask_openalex()

    def gather_lists(self) -> None:
        answers = self.answers
        if answers.deposit:
            answers.lists += answers.deposit.record.lists
        with self._services.attempt(answers.failed):
            for indexed in self._indexed:
                if references := self._services.semantic_scholar.references(indexed):
                    answers.lists.append(self._versioned(self._against_publisher(references), indexed.paper))
                    break
        if self._work and self._work.cited:
            entries, is_whole = dict[str, Entry](), False
            with self._services.attempt(answers.failed):
                for entry in self._services.openalex_lists.entries(self._work.cited):
                    entries[entry.openalex or ""] = entry
                is_whole = True  # bare ids would miss every paper that has no OpenAlex id
            references = openalex.list_of(self._work, entries, is_whole=is_whole)
            answers.lists.append(self._versioned(references, self._work.paper))

    def _is_due(self, service: str, question: str | None) -> bool:
        if not question or f"{service} {question}" in self._asked or self.answers.heard_from(service):
            return False
        self._asked.add(f"{service} {question}")
        return True

    def _ask_arxiv(self) -> None:
        if (arxiv_id := self.answers.known.arxiv) and self._is_due(ARXIV, arxiv_id):
            with self._services.attempt(self.answers.failed):
                preprint = dict(self._services.arxiv.preprints([arxiv_id]))[arxiv_id]
                if preprint and self.answers.accept(ARXIV, preprint.paper):
                    self.answers.preprint = preprint

    def _ask_crossref(self) -> None:
        if (doi := self.answers.known.doi) and self._is_due(CROSSREF, doi):
            with self._services.attempt(self.answers.failed):
                deposit = self._services.crossref.work(doi)
                if deposit and self.answers.accept(CROSSREF, deposit.record.paper):
                    self.answers.deposit = deposit

    def _ask_semantic_scholar(self) -> None:
        if self.answers.heard_from(SEMANTIC_SCHOLAR):
            return
        with self._services.attempt(self.answers.failed):
            # It may hold the preprint and the published version apart, and withhold the references of one.
            for _, indexed in self._services.semantic_scholar.papers(names_of(self.answers.known)):
                if indexed and indexed not in self._indexed and self.answers.accept(SEMANTIC_SCHOLAR, indexed.paper):
                    self._indexed.append(indexed)

    def _ask_openalex(self) -> None:
        known = self.answers.known
        if self._is_due(OPENALEX, " ".join(openalex.names_of(known))):
            with self._services.attempt(self.answers.failed):
                work = self._services.openalex.work(known)
                if work and self.answers.accept(OPENALEX, work.paper):
                    self._work = work

    def _search(self) -> None:
        """Take the first service's sure match. Two matches in one service are none: which is meant is not known."""
        answers, services = self.answers, self._services
        title = answers.asked.title[:300]
        if not any(letter.isalnum() for letter in title):
            return
        for search in (services.crossref_search.search, services.arxiv.search):
            with services.attempt(answers.failed):
                hits = [hit for hit in search(title) if is_hit(answers.asked, hit)]
                hits = [hit for hit in hits if hit.year == answers.asked.year] or hits
                if hits:
                    answers.hit = hits[0] if len(hits) == 1 else None
                    return
        with services.attempt(answers.failed):
            for indexed in services.semantic_scholar.search(title):
                if is_hit(answers.asked, indexed.paper) and answers.accept(SEMANTIC_SCHOLAR, indexed.paper):
                    self._indexed.append(indexed)

    def _against_publisher(self, references: ReferenceList) -> ReferenceList:
        """A list that lacks more than a twentieth of the references that the publisher counts is not whole."""
        stated = self.answers.deposit.reference_count if self.answers.deposit else 0
        return replace(references, status="partial") if len(references.entries) < 0.95 * stated else references

    def _versioned(self, references: ReferenceList, found: Paper) -> ReferenceList:
        """These services do not say which version they read, so that is known only where there is but one."""
        preprint = self.answers.preprint
        if preprint is None:
            return references
        if preprint.version > 1:
            return replace(references, newer_version=f"v{preprint.version}")
        if self.answers.known.doi or with_arxiv_id(found).doi:
            return references
        return replace(references, version="v1", date=preprint.updated)
