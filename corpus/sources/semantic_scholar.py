"""Semantic Scholar: facts and reference lists, preprints' too, unless the publisher withholds them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

import msgspec

from ..dates import is_date
from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi
from ..model import Paper, ReferenceList, pack
from ..readers.facts import clean
from ..readers.names import authors_named
from .client import Client
from .matching import entry_of
from .transport import Response, Service

PAGE = 1000
LAST_OFFSET = 9999
_ENTRY_FIELDS = "externalIds,title,authors,year,venue"
_FIELDS = f"{_ENTRY_FIELDS},publicationDate,abstract,referenceCount"


@dataclass(frozen=True)
class Indexed:
    """A paper as Semantic Scholar has it, with what is needed to ask for its references."""

    paper: Paper
    paper_id: str
    reference_count: int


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


class _Reference(msgspec.Struct, rename="camel"):
    cited_paper: _Paper | None = None


class _Page(msgspec.Struct):
    data: list[_Reference] | None  # None where the publisher withholds them
    next: int | None = None


class _Matches(msgspec.Struct):
    data: list[_Paper] | None = None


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
        rows, ended = self._rows(indexed.paper_id)
        cited = (_indexed(row.cited_paper).paper for row in rows if row.cited_paper)
        entries = [entry_of(paper) for paper in cited if paper.title or names_of(paper)]
        if not entries:
            return None
        whole = ended and len(entries) >= max(len(rows), indexed.reference_count)
        return ReferenceList(
            paper="",
            source=self.service.name,
            method="service",
            status="complete" if whole else "partial",
            packed=pack(entries),
        )

    def search(self, title: str) -> list[Indexed]:
        """The best match, which may be another paper."""
        found = self.ask("/paper/search/match", _matches, {"query": title, "fields": _FIELDS})
        return [_indexed(paper) for paper in found or () if paper.paper_id]

    def is_unknown(self, response: Response) -> bool:
        if response.status == 400:
            return b"No valid paper ids" in response.body
        return response.status == 404 and b'"error"' in response.body

    def examine(self, response: Response) -> None:
        if response.status in (401, 403) and self.transport.key_variable:
            self.stop_for_key()

    def _batch(self, ids: list[str]) -> Iterator[tuple[str, Indexed | None]]:
        def read(body: bytes) -> list[tuple[str, _Paper | None]]:
            return list(zip(ids, msgspec.json.decode(body, type=list[_Paper | None]), strict=True))

        answers = self.ask("/paper/batch", read, {"fields": _FIELDS}, json={"ids": ids}, cached=False)
        for name, paper in answers or [(name, None) for name in ids]:
            if paper and paper.paper_id:
                self.write_cache(name, msgspec.json.encode(paper))
                yield name, _indexed(paper)
            else:
                yield name, None

    def _rows(self, paper_id: str) -> tuple[list[_Reference], bool]:
        """The rows of every page, and whether the last page was reached."""
        rows: list[_Reference] = []
        offset = 0
        while offset < LAST_OFFSET:
            query = {"fields": _ENTRY_FIELDS, "offset": str(offset), "limit": str(min(PAGE, LAST_OFFSET - offset))}
            page = self.ask(f"/paper/{quote(paper_id, safe='')}/references", _page, query)
            if page is None or page.data is None:
                break
            rows += page.data
            if page.next is None:
                return rows, True
            if page.next <= offset or not page.data:
                break
            offset = page.next
        return rows, False


def names_of(paper: Paper) -> list[str]:
    """The ids under which the service may know a paper, the published version's first."""
    ids = {"DOI": paper.doi, "ARXIV": paper.arxiv, "PMID": paper.pmid}
    return [f"{scheme}:{value}" for scheme, value in ids.items() if value]


_page = msgspec.json.Decoder(_Page).decode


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
    return Indexed(paper, found.paper_id or "", found.reference_count or 0)
