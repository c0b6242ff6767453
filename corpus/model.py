"""Papers and their reference lists, as they are stored.

These are msgspec structs: frozen, checked as they are read, and quick enough for millions of entries.
Change one with ``msgspec.structs.replace``. ``extra`` holds the keys that litgap does not know, so that a
rewrite keeps them.
"""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from .text import cut

ReferenceStatus = Literal["complete", "partial", "missing"]
EXTRA = "__extra__"


class Stored(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    extra: dict[str, Any] | None = msgspec.field(default=None, name=EXTRA)


class Author(Stored, frozen=True):
    family: str
    given: str | None = None

    def __str__(self) -> str:
        return f"{self.given} {self.family}" if self.given else self.family

    @property
    def inverted(self) -> str:
        return f"{self.family}, {self.given}" if self.given else self.family


class Correction(Stored, frozen=True):
    """A person's word on one citation by the paper that holds it. It wins over the resolver.

    ``cites`` is false for a link that is wrong. A relation, such as ``compares-with`` or ``evaluates-on``, says
    that the citation is more than a mention, and ``where`` says where to see that.
    """

    cited: str
    cites: bool = True
    relation: str | None = None
    where: str | None = None
    by: str | None = None  # who or what said so, if not the corpus's owner


class Paper(Stored, frozen=True):
    """One work. ``date`` is when it was first public; ``year`` is the year under which it is cited."""

    id: str
    title: str = ""
    short_name: str | None = None
    other_titles: tuple[str, ...] = ()
    authors: tuple[Author, ...] = ()
    year: int | None = None
    date: str | None = None
    kind: str | None = None  # a CSL type, such as article-journal
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    openalex: str | None = None
    pmid: str | None = None
    other_ids: tuple[str, ...] = ()  # scheme:value, such as doi:10.5555/1, openalex:W12, wos:000123 or scopus:2-s2.0-1
    url: str | None = None
    abstract: str | None = None
    summary: str | None = None
    summary_by: str | None = None
    keywords: tuple[str, ...] = ()  # the authors' own
    index_terms: tuple[str, ...] = ()  # a database's
    categories: tuple[str, ...] = ()
    categorised_by: str | None = None
    # How its categories came, as data: person, keywords, clusters, topics, query. ``categorised_by`` is prose.
    category_sources: tuple[str, ...] = ()
    facets: dict[str, tuple[str, ...]] | None = None  # by facet id; an absent facet is uncoded, () is coded as none
    facet_sources: dict[str, str] | None = None  # by facet id: sheet, query or model-labelled; absent is a person's
    notes: str | None = None
    retracted: bool = False
    corrections: tuple[Correction, ...] = ()
    set_by_person: tuple[str, ...] = ()  # the names of the facts that no import or look-up may change
    # What it was called before a person corrected it or merged it, by which its old records are still recognised.
    earlier_records: "tuple[Paper, ...]" = ()
    removed_lists: tuple[str, ...] = ()  # a digest of each list that a person removed, so that no import restores it

    @property
    def first_date(self) -> str | None:
        if self.date and (self.year is None or int(self.date[:4]) <= self.year):
            return self.date
        return None if self.year is None else f"{self.year:04d}"

    @property
    def label(self) -> str:
        """A few words by which to know the paper in a list or on a map."""
        if self.short_name:
            return self.short_name
        if self.authors:
            return f"{self.authors[0].family} {self.year or 'n.d.'}"
        return cut(self.title, 40) or self.id

    @property
    def label_and_id(self) -> str:
        return self.id if self.label == self.id else f"{self.label} ({self.id})"


class Mention(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A place where a paper's text cites a work."""

    section: str
    sentence: str | None = None


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One entry of a reference list: the facts that it gives about the cited work.

    Authors are kept as written. ``text`` is the entry as it stood, where the facts may not have caught all of it.
    """

    authors: tuple[str, ...] = ()
    title: str | None = None
    year: int | None = None
    venue: str | None = None
    volume: str | None = None
    page: str | None = None  # the first page, or the article number
    doi: str | None = None
    arxiv: str | None = None
    openalex: str | None = None
    pmid: str | None = None
    other_dois: tuple[str, ...] = ()
    url: str | None = None
    text: str | None = None
    mentions: tuple[Mention, ...] = ()


_unpack = msgspec.json.Decoder(tuple[Entry, ...]).decode
_NO_ENTRIES = msgspec.Raw(b"[]")


def pack(entries: Iterable[Entry]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(tuple(entries)))


class ReferenceList(Stored, frozen=True, kw_only=True):
    """What one source says that one version of a paper cites.

    ``date`` is when that version was written, never when it was read. Entries stay packed as JSON until asked
    for, which is what lets 100,000 lists fit in memory: build a list with ``packed=pack(entries)``.
    """

    paper: str
    source: str
    version: str | None = None
    date: str | None = None
    method: str | None = None
    newer_version: str | None = None
    status: Literal["complete", "partial"]
    marked_by_person: bool = False  # the status is a person's word
    packed: msgspec.Raw = msgspec.field(default=_NO_ENTRIES, name="entries")

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Unpacked afresh on each use."""
        return _unpack(self.packed)

    @property
    def is_empty(self) -> bool:
        return len(self.packed) < 64 and not self.entries
