"""OpenAlex: facts, retractions, and those of a paper's references that it could match to its own works."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

import msgspec

from ..identity.identifiers import ARXIV_DOI_PREFIX, DELETED_WORK, normalise_openalex
from ..model import Entry, Paper, ReferenceList, pack
from ..readers.openalex import record_of_work
from ..text import counted
from .client import BATCH, Client, Page
from .matching import entry_of
from .transport import LATER, RefusedError, Response, Service

SEARCH_CREDITS = 10  # a page of a search; any other page costs one
LONGEST_URL = 4094
LINK_FIELDS = "id,doi,title,referenced_works,cited_by_count"
ENTRY_FIELDS = "id,doi,ids,title,authorships,publication_year,primary_location,biblio,cited_by_count"
# Not its keywords or topics: they are assigned partly by citations, which are what the analyses test.
PAPER_FIELDS = f"{ENTRY_FIELDS},publication_date,type,locations,abstract_inverted_index,is_retracted,referenced_works"


@dataclass(frozen=True)
class Work:
    paper: Paper
    cited: tuple[str, ...]  # OpenAlex ids
    citation_count: int = 0


class _Links(msgspec.Struct):
    id: str
    referenced_works: list[str] | None = None
    cited_by_count: int | None = None


class _Meta(msgspec.Struct):
    count: int
    next_cursor: str | None = None


class _Page(msgspec.Struct):
    meta: _Meta
    results: list[dict[str, Any]]


class OpenAlex(Client):
    service = Service(
        "OpenAlex",
        "LITGAP_OPENALEX_URL",
        "https://api.openalex.org",
        pause=0.11,
        key_variables=("OPENALEX_API_KEY",),
        key_header="Authorization",
        key_format="Bearer {key}",
    )

    credits_left: int | None = None

    def work(self, paper: Paper) -> Work | None:
        """By each identifier in turn: a stored OpenAlex id dies when two works are merged."""
        for name in names_of(paper):
            if work := self.ask(f"/works/{quote(name, safe=':')}", _single):
                return work
        return None

    def entries(self, ids: Sequence[str]) -> Iterator[Entry]:
        """The facts of cited works, without which their ids link only to papers that have an OpenAlex id."""
        return (entry_of(work.paper) for work in self.works("ids.openalex", ids, ENTRY_FIELDS))

    def works(self, key: str, values: Iterable[str], fields: str) -> Iterator[Work]:
        """Those that it has, of the works with these values of a filter."""
        for some in or_lists(values):
            for page in self.pages({"filter": f"{key}:{some}", "corpus": "all"}, fields, most=some.count("|") + 1):
                yield from page.items

    def works_of(self, papers: Sequence[Paper], fields: str) -> list[Work | None]:
        """By OpenAlex id, and by DOI where there is none or it has died."""
        ids = [paper.openalex for paper in papers if paper.openalex]
        works = {work.paper.openalex: work for work in self.works("ids.openalex", ids, fields)}
        dois = [doi for paper in papers if not (paper.openalex and paper.openalex in works) and (doi := doi_of(paper))]
        works |= {doi_of(work.paper): work for work in self.works("doi", dois, fields)}
        works.pop(None, None)
        return [works.get(paper.openalex) or works.get(doi_of(paper)) for paper in papers]

    def count(self, asked: Mapping[str, str]) -> int:
        self._pace(asked)
        return self.ask_for_page("/works", _page, {**asked, "select": "id", "per_page": "1"}, cached=False).meta.count

    def pages(self, asked: Mapping[str, str], fields: str = PAPER_FIELDS, most: int = 0) -> Iterator[Page[Work]]:
        self._pace(asked)
        cursor, cursors, seen = "*", set[str](), 0
        while cursor not in cursors:
            cursors.add(cursor)
            query = {**asked, "select": fields, "per_page": str(BATCH), "cursor": cursor}
            page, works = self.ask_for_page("/works", _works, query)
            yield Page(works, page.count)
            seen += len(works)
            # The last page has a cursor too, and the empty page behind it would cost as much as a full one.
            is_last = seen >= page.count and len(works) < BATCH
            if is_last or not (works and page.next_cursor) or (most and seen >= min(most, page.count)):
                return
            cursor = page.next_cursor
        raise RefusedError(self.service.name, "The service keeps sending the same page", LATER)

    def _pace(self, asked: Mapping[str, str]) -> None:
        """A search with more than five operators has a slower pace of its own."""
        if self.pause and len(re.findall(" (?:AND|OR|NOT) ", " ".join(asked.values()))) > 5:
            self.pause = 0.21 if self.transport.key_variable else 1.05

    def examine(self, response: Response) -> None:
        left = response.headers.get("X-RateLimit-Remaining", "")
        self.credits_left = int(left[:9]) if left.isdecimal() else self.credits_left
        if response.status == 401 and self.transport.key_variable:
            self.stop_for_key()
        if response.status == 429 and b"Insufficient budget" in response.body:
            larger = "" if self.transport.key_variable else " A free key in OPENALEX_API_KEY has a budget of its own."
            hours = math.ceil(24 - time.time() % 86_400 / 3600)
            wait = response.headers.get("Retry-After", "")
            hours = math.ceil(int(wait[:9]) / 3600) if wait.isdecimal() else hours
            remedy = f"Try again after midnight UTC, which is within {counted(hours, 'hour')}.{larger}"
            self.stop("Today's budget is spent", remedy)
        if response.status == 429 and b"Plan upgrade required" in response.body:
            self.stop("The request needs a paid plan", "Add the papers from an OpenAlex export instead.")


def or_lists(values: Iterable[str]) -> list[str]:
    """Values joined for a filter, in as many lists as the limits on their number and on a URL's length call for."""
    lists, room = list[list[str]](), 0
    for value in values:
        if "," in value or "|" in value:  # a filter cannot hold these
            continue
        size = len(quote(value, safe="")) + 3
        if size > room or len(lists[-1]) == BATCH:
            lists.append([])
            room = LONGEST_URL - 700
        lists[-1].append(value)
        room -= size
    return ["|".join(each) for each in lists]


def list_of(work: Work, known: Mapping[str, Entry], *, is_whole: bool = True) -> ReferenceList:
    """OpenAlex drops the references that it cannot match. Its list counts as read all the same, as any database's."""
    packed = pack(known.get(cited) or Entry(openalex=cited) for cited in work.cited)
    status: Literal["complete", "partial"] = "complete" if is_whole else "partial"
    return ReferenceList(paper="", source=OpenAlex.service.name, method="service", status=status, packed=packed)


def doi_of(paper: Paper) -> str | None:
    return paper.doi or (f"{ARXIV_DOI_PREFIX}{paper.arxiv}" if paper.arxiv else None)


def names_of(paper: Paper) -> list[str]:
    names = (
        paper.openalex,
        paper.doi and f"doi:{paper.doi}",
        paper.arxiv and f"doi:{ARXIV_DOI_PREFIX}{paper.arxiv}",
        paper.pmid and f"pmid:{paper.pmid}",
    )
    return [name for name in names if name]


_page = msgspec.json.Decoder(_Page).decode


def _works(body: bytes) -> tuple[_Meta, list[Work]]:
    page = _page(body)
    return page.meta, [_work(each) for each in page.results]


def _single(body: bytes) -> Work:
    return _work(msgspec.json.decode(body, type=dict[str, Any]))


def _work(work: dict[str, Any]) -> Work:
    links = msgspec.convert(work, _Links)
    cited = (name for name in map(normalise_openalex, links.referenced_works or ()) if name and name != DELETED_WORK)
    paper = record_of_work(work | {"referenced_works": None}, OpenAlex.service.name).paper
    return Work(paper, tuple(dict.fromkeys(cited)), links.cited_by_count or 0)
