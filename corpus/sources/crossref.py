"""Crossref: what publishers deposit with a DOI, such as facts, references and retractions."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

import msgspec

from ..model import Entry, Paper, ReferenceList, pack
from ..readers.csl import record_of_item
from ..readers.facts import clean
from ..records import Record
from .client import Client
from .transport import Response, Service

RETRACTIONS = ("retraction", "withdrawal", "removal")
_RETRACTED = re.compile(r"(?:RETRACTED(?: ARTICLE)?|WITHDRAWN):\s*")


class Update(msgspec.Struct, frozen=True):
    """A notice published about a paper: a retraction, a correction, or a kind that we have not met."""

    kind: str = msgspec.field(default="update", name="type")
    doi: str = msgspec.field(default="", name="DOI")


@dataclass(frozen=True)
class Deposit:
    record: Record
    reference_count: int
    updates: tuple[Update, ...]


class _Extras(msgspec.Struct, rename="kebab"):
    """What a Crossref work holds beyond CSL."""

    doi: str = msgspec.field(name="DOI")
    references_count: int | None = None
    reference_count: int | None = None  # its deprecated name
    reference: list[Any] | None = None
    updated_by: list[Update] | None = None


class _Answer(msgspec.Struct):
    message: dict[str, Any]


class Crossref(Client):
    service = Service(
        "Crossref",
        "LITGAP_CROSSREF_URL",
        "https://api.crossref.org",
        pause=0.25,
        key_variables=("CROSSREF_MAILTO",),
        key_header="User-Agent",
        key_format="litgap/{version} (mailto:{key})",
    )

    def work(self, doi: str) -> Deposit | None:
        return self.ask(f"/works/{quote(doi, safe='')}", _work)

    def examine(self, response: Response) -> None:
        limit = re.fullmatch(r"[1-9][0-9]{0,5}", response.headers.get("x-rate-limit-limit", ""))
        interval = re.fullmatch(r"([0-9]{1,2})s", response.headers.get("x-rate-limit-interval", ""))
        if limit and interval and self.pause:
            self.pause = max(self.service.pause, int(interval[1]) / int(limit[0]))


class CrossrefSearch(Crossref):
    service = replace(Crossref.service, pause=1.1)

    def search(self, title: str) -> list[Paper]:
        """Near misses too, and often first."""
        query = {"query.bibliographic": title, "rows": "10", "select": "DOI,title,subtitle,author,issued,type"}
        return self.ask("/works", _hits, query) or []


def _work(body: bytes) -> Deposit:
    return _deposit(msgspec.json.decode(body, type=_Answer).message)


def _hits(body: bytes) -> list[Paper]:
    items = msgspec.json.decode(body, type=_Answer).message.get("items")
    return [_deposit(item).record.paper for item in msgspec.convert(items, list[dict[str, Any]])]


def _deposit(item: dict[str, Any]) -> Deposit:
    extras = msgspec.convert(item, _Extras)
    record = record_of_item(item, Crossref.service.name)
    updates = tuple(
        dict.fromkeys(Update(clean(each.kind), clean(each.doi).lower()) for each in extras.updated_by or ())
    )
    marked = _RETRACTED.match(record.paper.title)
    paper = msgspec.structs.replace(
        record.paper,
        title=record.paper.title[marked.end() :] if marked else record.paper.title,
        retracted=record.paper.retracted or bool(marked) or any(update.kind in RETRACTIONS for update in updates),
    )
    count = max(extras.references_count or extras.reference_count or 0, len(extras.reference or ()))
    entries = [entry for each in record.lists for entry in each.entries if _names_a_work(entry)]
    references = ReferenceList(
        paper="",
        source=Crossref.service.name,
        version="published",
        date=paper.first_date,
        method="service",
        status="complete" if len(entries) >= count else "partial",
        packed=pack(entries),
    )
    return Deposit(Record(paper, (references,) if entries else ()), count, updates)


def _names_a_work(entry: Entry) -> bool:
    """Of a deposited reference, only a key is required."""
    return bool(entry.doi or entry.arxiv or entry.title or entry.text or entry.authors or entry.venue)
