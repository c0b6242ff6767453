"""Semantic Scholar: facts and reference lists, preprints' too, unless the publisher withholds them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

import msgspec

from ..dates import is_date
from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi
from ..model import Paper, ReferenceList, pack
from ..readers.facts import clean
from ..readers.names import authors_named
from .client import Client, Page
from .matching import entry_of
from .transport import LATER, RefusedError, Response, Service, TooLargeError

PAGE = 1000
LAST_OFFSET = 9999
_BULK = "/paper/search/bulk"
_ENTRY_FIELDS = "externalIds,title,authors,year,venue"
_FIELDS = f"{_ENTRY_FIELDS},publicationDate,abstract,referenceCount,citationCount"


@dataclass(frozen=True)
class Indexed:
    """A paper as Semantic Scholar has it, with what is needed to ask for its references."""

    paper: Paper
    paper_id: str
    reference_count: int
    citation_count: int = 0


class _Author(msgspec.Struct):
    name: str | None = None


class _Paper(msgspec.Struct, rename="camel"):
    paper_id: str | None = None
    external_ids: dict[str, str | int | None] | None = None
    title: str | None = None
    authors: list[_Author] | None = None
    year: int | None = None
    venue: str | None = None
    publication_date: str | None = None
    abstract: str | None = None
    reference_count: int | None = None
    citation_count: int | None = None


class _Reference(msgspec.Struct, rename="camel"):
    cited_paper: _Paper | None = None
    citing_paper: _Paper | None = None


class _Page(msgspec.Struct):
    data: list[_Reference] | None  # None where the publisher withholds them
    next: int | None = None


class _Matches(msgspec.Struct):
    data: list[_Paper] | None = None


class _Bulk(msgspec.Struct):
    total: int
    data: list[_Paper] | None = None
    token: str | None = None


@dataclass(frozen=True)
class Linked:
    """The papers that one paper cites, or is cited by."""

    papers: list[Indexed]
    is_whole: bool


class SemanticScholar(Client):
    service = Service(
        "Semantic Scholar",
        "LITGAP_SEMANTIC_SCHOLAR_URL",
        "https://api.semanticscholar.org/graph/v1",
        pause=1.1,
        tries=5,
        key_variables=("S2_API_KEY", "SEMANTIC_SCHOLAR_API_KEY"),
        key_header="x-api-key",
        credit="Some data is from Semantic Scholar.",
    )

    def papers(self, ids: Sequence[str]) -> Iterator[tuple[str, Indexed | None]]:
        """Ids are such as ``DOI:10.5555/1``."""
        return self.ask_in_batches(ids, lambda body: _indexed(msgspec.json.decode(body, type=_Paper)), self._batch)

    def references(self, indexed: Indexed) -> ReferenceList | None:
        """None for a list that is withheld or empty. Which version it belongs to, the service does not say."""
        linked = self.linked(indexed, "references", _ENTRY_FIELDS)
        entries = [entry_of(each.paper) for each in linked.papers if each.paper.title or names_of(each.paper)]
        if not entries:
            return None
        whole = linked.is_whole and len(entries) >= max(len(linked.papers), indexed.reference_count)
        return ReferenceList(
            paper="",
            source=self.service.name,
            method="service",
            status="complete" if whole else "partial",
            packed=pack(entries),
        )

    def linked(
        self, indexed: Indexed, way: Literal["references", "citations"], fields: str = _FIELDS, since: str | None = None
    ) -> Linked:
        path, papers, offset, size = f"/paper/{quote(indexed.paper_id, safe='')}/{way}", list[Indexed](), 0, PAGE
        while offset < LAST_OFFSET:
            query = {"fields": fields, "offset": str(offset), "limit": str(min(size, LAST_OFFSET - offset))}
            try:
                page = self.ask(path, _page, query | _dates(since, None))
            except TooLargeError:
                if (size := size // 4) < 10:
                    raise
                continue
            if page is None or page.data is None:
                break
            papers += (_indexed(row.cited_paper or row.citing_paper or _Paper()) for row in page.data)
            if page.next is None:
                return Linked(papers, True)
            if page.next <= offset or not page.data:
                break
            offset = page.next
        return Linked(papers, False)

    def count(self, query: str, since: str | None, until: str | None) -> int:
        """An estimate."""
        asked = {"query": query, "fields": "paperId"} | _dates(since, until)
        return self.ask_for_page(_BULK, _bulk, asked, cached=False).total

    def pages(self, query: str, since: str | None, until: str | None) -> Iterator[Page[Paper]]:
        asked, tokens = {"query": query} | _dates(since, until), set[str]()
        while True:
            try:
                page = self.ask_for_page(_BULK, _bulk, asked | {"fields": _FIELDS})
                papers = [_indexed(each).paper for each in page.data or ()]
            except TooLargeError:  # the size of these pages is fixed, so ask for the ids, and then for their facts
                page = self.ask_for_page(_BULK, _bulk, asked | {"fields": "title"})
                bare = {each.paper_id or "": _indexed(each) for each in page.data or ()}
                papers = [(found or bare[name]).paper for name, found in self.papers(list(bare))]
            yield Page(papers, page.total)
            if not page.token:
                return
            if page.token in tokens:
                raise RefusedError(self.service.name, "The service keeps sending the same page", LATER)
            tokens.add(page.token)
            asked["token"] = page.token

    def search(self, title: str) -> list[Indexed]:
        """The best match, which may be another paper."""
        found = self.ask("/paper/search/match", _matches, {"query": title, "fields": _FIELDS})
        return [_indexed(paper) for paper in found or () if paper.paper_id]

    def is_unknown(self, response: Response) -> bool:
        if response.status == 400:
            return b"No valid paper ids" in response.body
        return response.status == 404 and b'"error"' in response.body

    def is_too_large(self, response: Response) -> bool:
        return response.status == 504 or (response.status == 400 and b"would exceed maximum size" in response.body)

    def examine(self, response: Response) -> None:
        if response.status in (401, 403) and self.transport.key_variable:
            self.stop_for_key()

    def _batch(self, ids: list[str]) -> Iterator[tuple[str, Indexed | None]]:
        def read(body: bytes) -> list[tuple[str, _Paper | None]]:
            return list(zip(ids, msgspec.json.decode(body, type=list[_Paper | None]), strict=True))

        try:
            answers = self.ask("/paper/batch", read, {"fields": _FIELDS}, json={"ids": ids}, cached=False)
        except TooLargeError:
            if len(ids) == 1:
                raise
            yield from self._batch(ids[: len(ids) // 2])
            yield from self._batch(ids[len(ids) // 2 :])
            return
        for name, paper in answers or [(name, None) for name in ids]:
            if paper and paper.paper_id:
                self.write_cache(name, msgspec.json.encode(paper))
                yield name, _indexed(paper)
            else:
                yield name, None


def names_of(paper: Paper) -> list[str]:
    """The ids under which the service may know a paper, the published version's first."""
    ids = {"DOI": paper.doi, "ARXIV": paper.arxiv, "PMID": paper.pmid}
    return [f"{scheme}:{value}" for scheme, value in ids.items() if value]


_page, _bulk = msgspec.json.Decoder(_Page).decode, msgspec.json.Decoder(_Bulk).decode


def _dates(since: str | None, until: str | None) -> dict[str, str]:
    return {"publicationDateOrYear": f"{since or ''}:{until or ''}"} if since or until else {}


def _matches(body: bytes) -> list[_Paper]:
    return msgspec.json.decode(body, type=_Matches).data or []


def _indexed(found: _Paper) -> Indexed:
    ids = {scheme: str(value) for scheme, value in (found.external_ids or {}).items() if value}
    doi, day = normalise_doi(ids.get("DOI", "")), found.publication_date or ""
    paper = Paper(
        id="",
        title=clean(found.title or ""),
        authors=authors_named(author.name or "" for author in found.authors or ()),
        year=found.year if found.year and 1000 <= found.year <= 2999 else None,
        # The first of January stands in for a day that is not known.
        date=day if is_date(day) and not day.endswith("-01-01") else None,
        venue=clean(found.venue or "") or None,
        doi=None if arxiv_of_doi(doi) else doi,
        arxiv=normalise_arxiv(ids.get("ArXiv", "")) or arxiv_of_doi(doi),
        pmid=ids.get("PubMed"),
        abstract=clean(found.abstract or "") or None,
    )
    return Indexed(paper, found.paper_id or "", found.reference_count or 0, found.citation_count or 0)
