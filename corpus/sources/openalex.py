"""OpenAlex: facts, retractions, and those of a paper's references that it could match to its own works."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import msgspec

from ..identity.identifiers import ARXIV_DOI_PREFIX, normalise_openalex
from ..model import Entry, Paper, ReferenceList, pack
from ..readers.openalex import record_of_work
from .client import BATCH, Client
from .matching import entry_of
from .transport import Response, Service

_ENTRY_FIELDS = "id,doi,ids,title,authorships,publication_year,primary_location,biblio"


@dataclass(frozen=True)
class Work:
    paper: Paper
    cited: tuple[str, ...]  # OpenAlex ids


class _Links(msgspec.Struct):
    id: str
    referenced_works: list[str] | None = None


class _Meta(msgspec.Struct):
    count: int = BATCH
    next_cursor: str | None = None


class _Page(msgspec.Struct):
    meta: _Meta
    results: list[dict[str, Any]]


class OpenAlex(Client):
    service = Service(
        "OpenAlex",
        "LITGAP_OPENALEX_URL",
        "https://api.openalex.org",
        pause=0.1,
        key_variables=("OPENALEX_API_KEY",),
        key_header="Authorization",
        key_format="Bearer {key}",
    )

    def work(self, paper: Paper) -> Work | None:
        """By each identifier in turn: a stored OpenAlex id dies when two works are merged."""
        for name in names_of(paper):
            if work := self.ask(f"/works/{quote(name, safe=':')}", _work):
                return work
        return None

    def entries(self, ids: Sequence[str]) -> Iterator[Entry]:
        """The facts of cited works, without which their ids link only to papers that have an OpenAlex id."""
        for start in range(0, len(ids), BATCH):
            yield from (entry_of(record_of_work(work, "").paper) for work in self._works(ids[start : start + BATCH]))

    def examine(self, response: Response) -> None:
        if response.status == 401 and self.transport.key_variable:
            self.stop_for_key()
        if response.status == 429 and b"Insufficient budget" in response.body:
            larger = "" if self.transport.key_variable else " A free key in OPENALEX_API_KEY has a budget of its own."
            self.stop("Today's budget is spent", f"Try again after midnight UTC.{larger}")
        if response.status == 429 and b"Plan upgrade required" in response.body:
            self.stop("The request needs a paid plan", "Add the papers from an OpenAlex export instead.")

    def _works(self, ids: Sequence[str]) -> Iterator[dict[str, Any]]:
        query = {"filter": f"ids.openalex:{'|'.join(ids)}", "select": _ENTRY_FIELDS, "per_page": str(BATCH)}
        cursor: str | None = "*"
        seen = 0
        while cursor and (page := self.ask("/works", _page, query | {"corpus": "all", "cursor": cursor})):
            yield from page.results
            seen += len(page.results)
            cursor = page.meta.next_cursor if page.results and seen < min(page.meta.count, len(ids)) else None


def list_of(work: Work, entries: Sequence[Entry]) -> ReferenceList:
    """Always partial: OpenAlex drops the references that it cannot match, and does not say how many."""
    known = {entry.openalex: entry for entry in entries}
    packed = pack(known.get(cited) or Entry(openalex=cited) for cited in work.cited)
    return ReferenceList(paper="", source=OpenAlex.service.name, method="service", status="partial", packed=packed)


_page = msgspec.json.Decoder(_Page).decode


def names_of(paper: Paper) -> list[str]:
    names = (
        paper.openalex,
        paper.doi and f"doi:{paper.doi}",
        paper.arxiv and f"doi:{ARXIV_DOI_PREFIX}{paper.arxiv}",
        paper.pmid and f"pmid:{paper.pmid}",
    )
    return [name for name in names if name]


def _work(body: bytes) -> Work:
    work = msgspec.json.decode(body, type=dict[str, Any])
    cited = filter(None, map(normalise_openalex, msgspec.convert(work, _Links).referenced_works or ()))
    return Work(record_of_work(work, OpenAlex.service.name).paper, tuple(dict.fromkeys(cited)))
