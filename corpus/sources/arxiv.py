"""arXiv: a preprint's facts and newest version, and its PDF. It has no reference lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml.ElementTree import fromstring

from ..dates import is_date
from ..identity.identifiers import normalise_arxiv, normalise_doi
from ..model import Paper
from ..readers.facts import clean
from ..readers.names import authors_named
from .client import BATCH, Client, Page
from .transport import LATER, MEGABYTE, RefusedError, Response, Service, ServiceError

SHORT_ANSWERS = 3
PAGE = 200
LAST_OFFSET = 10_000
_ATOM = "{http://www.w3.org/2005/Atom}"
_ARXIV = "{http://arxiv.org/schemas/atom}"
_TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
_WITHDRAWN = re.compile(r"^withdrawn\b|\b(?:has been|is|was) withdrawn\b", re.IGNORECASE)
_SHORT = "The service keeps sending fewer papers than it says that it has"
_THROTTLED = (406, 429, 503)


@dataclass(frozen=True)
class Preprint:
    paper: Paper
    version: int  # the newest
    updated: str | None  # when that version was posted
    withdrawal: str | None  # arXiv's comment, if it speaks of one


@dataclass(frozen=True)
class _Feed:
    entries: dict[str, Element]
    total: int
    error: str | None

    def __bool__(self) -> bool:
        return bool(self.entries)


class Arxiv(Client):
    service = Service(
        "arXiv",
        "LITGAP_ARXIV_URL",
        "https://export.arxiv.org/api/query",
        pause=3.0,
        back_off=5.0,
        tries=3,
        throttles_with=_THROTTLED,
        credit="Thank you to arXiv for use of its open access interoperability.",
    )

    def preprints(self, ids: Sequence[str]) -> Iterator[tuple[str, Preprint | None]]:
        return self.ask_in_batches(ids, lambda body: _preprint(_xml(body)), self._batch)

    def search(self, title: str) -> list[Paper]:
        """Near misses too. The title's words are sent as they are spelled, without what could be an operator."""
        phrase = " ".join(re.sub(r'["\\():*?^~\[\]{}]', " ", title).split())
        query = {"search_query": f'ti:"{phrase}"', "start": "0", "max_results": "5"}
        return self.ask("", lambda body: [_preprint(each).paper for each in _feed(body).entries.values()], query) or []

    def count(self, query: str, since: str | None, until: str | None) -> int:
        return self._page(_dated(query, since, until), 0, size=1).total

    def pages(self, query: str, since: str | None, until: str | None) -> Iterator[Page[Paper]]:
        """The newest first. Offsets end at 10,000, so a longer search goes on from the last day that it reached."""
        start, total, seen = 0, 0, set[str]()
        while True:
            feed = self._page(_dated(query, since, until), start, size=min(PAGE, LAST_OFFSET - start))
            papers = [_preprint(entry).paper for entry in feed.entries.values()]
            total, start = max(total, feed.total), start + len(papers)
            yield Page([paper for paper in papers if paper.arxiv not in seen], total)
            seen.update(feed.entries)
            if start >= feed.total:
                return
            if start >= LAST_OFFSET:
                if papers[-1].date in (None, until):
                    raise ServiceError(self.service.name, "One day has more papers than it gives", "Narrow the query.")
                start, until = 0, papers[-1].date

    def _page(self, query: str, start: int, size: int) -> _Feed:
        asked = {"search_query": query, "start": str(start), "max_results": str(size)}
        asked |= {"sortBy": "submittedDate", "sortOrder": "descending"}
        for _ in range(SHORT_ANSWERS):
            feed = self.ask_for_page("", _feed, asked, cached=size > 1)
            if feed.error:
                raise RefusedError(self.service.name, "The service did not take the search", "Check the query.")
            if feed or (start == 0 == feed.total):
                return feed
        raise ServiceError(self.service.name, _SHORT, LATER)

    def is_unknown(self, response: Response) -> bool:
        return response.status == 400 and b"/api/errors#" in response.body

    def _batch(self, ids: list[str]) -> Iterator[tuple[str, Preprint | None]]:
        for _ in range(SHORT_ANSWERS):
            feed = self.ask(
                "", _feed, {"id_list": ",".join(ids), "start": "0", "max_results": str(BATCH)}, cached=False
            )
            if feed is None or feed.error:
                yield from self._halves(ids)
                return
            for arxiv_id in ids:
                if (entry := feed.entries.get(arxiv_id)) is not None:
                    self.write_cache(arxiv_id, tostring(entry, encoding="utf-8"))
                    yield arxiv_id, _preprint(entry)
            ids = [arxiv_id for arxiv_id in ids if arxiv_id not in feed.entries]
            if not ids or len(feed.entries) >= feed.total:
                yield from ((arxiv_id, None) for arxiv_id in ids)
                return
        raise ServiceError(self.service.name, _SHORT, LATER)

    def _halves(self, ids: list[str]) -> Iterator[tuple[str, Preprint | None]]:
        """One id that arXiv finds malformed fails a whole list."""
        if len(ids) == 1:
            yield ids[0], None
        else:
            yield from self._batch(ids[: len(ids) // 2])
            yield from self._batch(ids[len(ids) // 2 :])


class ArxivPdfs(Client):
    service = Service(
        "arXiv PDF",
        "LITGAP_ARXIV_PDF_URL",
        "https://arxiv.org/pdf",
        pause=15.0,
        back_off=15.0,
        tries=2,
        timeout=60.0,
        size_limit=100 * MEGABYTE,
        throttles_with=_THROTTLED,
    )

    def pdf(self, name: str) -> bytes | None:
        """``name`` is an arXiv id, with or without its version."""
        return self.ask(f"/{quote(name)}", _pdf)


def _dated(query: str, since: str | None, until: str | None) -> str:
    """Only a closed range is documented."""
    if not (since or until):
        return query
    first, last = (day.replace("-", "") for day in (since or "1991-01-01", until or "2099-12-31"))
    return f"({query}) AND submittedDate:[{first}0000 TO {last}2359]"


def _pdf(body: bytes) -> bytes:
    if b"%PDF-" not in body[:1024]:
        raise ValueError("not a PDF")
    return body


def _xml(body: bytes) -> Element:
    try:
        return fromstring(body)
    except (ParseError, LookupError) as error:
        raise ValueError("not XML") from error


def _feed(body: bytes) -> _Feed:
    root = _xml(body)
    if root.tag != f"{_ATOM}feed":
        raise ValueError("not an Atom feed")
    entries, error = {}, None
    for entry in root.iterfind(f"{_ATOM}entry"):
        link = _text(entry, f"{_ATOM}id")
        if "/api/errors#" in link:
            error = link
        elif arxiv_id := normalise_arxiv(link):
            entries[arxiv_id] = entry
    return _Feed(entries, int(_text(root, _TOTAL) or 0), error)


def _preprint(entry: Element) -> Preprint:
    link, comment = _text(entry, f"{_ATOM}id"), _text(entry, f"{_ARXIV}comment")
    posted = _date(entry, f"{_ATOM}published")
    names = (_text(author, f"{_ATOM}name") for author in entry.iterfind(f"{_ATOM}author"))
    paper = Paper(
        id="",
        title=_text(entry, f"{_ATOM}title"),
        authors=authors_named(names),
        year=int(posted[:4]) if posted else None,
        date=posted,
        doi=normalise_doi(_text(entry, f"{_ARXIV}doi")),
        arxiv=normalise_arxiv(link),
        abstract=_text(entry, f"{_ATOM}summary") or None,
    )
    version = re.search(r"v([0-9]{1,4})$", link)
    withdrawal = comment if _WITHDRAWN.search(comment) else None
    return Preprint(paper, int(version[1]) if version else 1, _date(entry, f"{_ATOM}updated"), withdrawal)


def _text(element: Element, tag: str) -> str:
    return clean(element.findtext(tag) or "")


def _date(entry: Element, tag: str) -> str | None:
    day = _text(entry, tag)[:10]
    return day if is_date(day) else None
