"""An item of CSL-JSON, or one of its near relations: a Crossref work, or a plain object with the same facts."""

from functools import partial
from typing import Any

from ..identity.identifiers import normalise_arxiv
from ..model import Author, Entry, Paper, ReferenceList
from ..records import Record
from . import facts
from .facts import clean, clean_lines, distinct, identifiers_of, terms_of, without_markup
from .limits import LONGEST_REFERENCE
from .lists import count_of, list_of
from .loose_json import dict_in, list_in, text_in
from .names import author_of, authors_of
from .references import entries_in, entry_of, identified, names_a_work
from .spelled_dates import date_of, earliest, finer_than_year, year_of

_FIRST_PUBLIC = ("issued", "published-online", "posted", "available-date", "published", "published-print")
_WITH_HISTORY = ("legal_case", "legislation", "bill", "patent", "regulation", "hearing", "treaty")  # under references


def record_of_item(item: dict[str, Any], place: str) -> Record:
    references = _list_of(_lowered(item))
    return Record(paper_of_item(item), (references,) if references else (), place)


def paper_of_item(item: dict[str, Any]) -> Paper:
    item = _lowered(item)
    text = partial(_first_text, item)
    note = text_in(item.get("note"))
    doi, arxiv = identifiers_of(
        text_in(item.get("doi")), text_in(item.get("url")), text("number"), text("container-title"), note
    )
    dates = [date for key in (*_FIRST_PUBLIC, "date", "publicationdate") if (date := _date_of(item.get(key)))]
    year = year_of(_date_of(item.get("published-print")) or text("year") or next(iter(dates), ""))
    title, subtitle = text("title"), text("subtitle")
    return Paper(
        id="",
        title=f"{title}: {subtitle}" if title and subtitle and subtitle.lower() not in title.lower() else title,
        authors=_authors_of(item.get("author") or item.get("authors") or item.get("editor")),
        year=year,
        date=finer_than_year(earliest(dates), year),
        kind="article" if text("type") == "article" else facts.kind_of(text("type")),
        venue=text("container-title", "venue", "journal", "event-title") or None,
        volume=text("volume") or None,
        issue=text("issue") or None,
        pages=facts.pages_of(text("page", "pages", "article-number")),
        doi=doi,
        arxiv=arxiv or normalise_arxiv(text("arxiv", "arxiv_id")[:300]),
        pmid=facts.pmid_of(text("pmid")),
        url=facts.url_of(text_in(item.get("url"))),
        abstract=text("abstract").removeprefix("Abstract " if "<jats:" in text_in(item.get("abstract")) else "")
        or None,
        keywords=_terms(item.get("keyword") or item.get("keywords"), commas=True),
        index_terms=_terms(item.get("subject")),
        categories=_terms(item.get("categories") or item.get("category")),
        notes=clean_lines(text_in(item.get("annote") or item.get("notes"))) or None,
        retracted=any(dict_in(each).get("type") == "retraction" for each in list_in(item.get("updated-by"))),
    )


def _lowered(item: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in (dict_in(item.get("externalIds")) | item).items()}


def _first_text(item: dict[str, Any], *keys: str) -> str:
    return next((without_markup(found) for key in keys if (found := text_in(item.get(key)))), "")


def _terms(value: object, *, commas: bool = False) -> tuple[str, ...]:
    return distinct(map(text_in, value)) if isinstance(value, list) else terms_of(text_in(value), commas=commas)


def _date_of(value: object) -> str | None:
    if not isinstance(value, dict):
        return date_of(text_in(value))
    parts = list_in(value.get("date-parts"))
    numbers = [text_in(part) for part in (list_in(parts[0]) or parts if parts else ())[:3]]
    return date_of("-".join(filter(None, numbers)) or text_in(value.get("raw") or value.get("literal")))


def _authors_of(value: object) -> tuple[Author, ...]:
    if isinstance(value, str):
        return authors_of(value)
    return tuple(filter(None, map(_author_of, [value] if isinstance(value, dict) else list_in(value))))


def _author_of(name: object) -> Author | None:
    if not isinstance(name, dict):
        return author_of(text_in(name))

    def part(*keys: str) -> str:
        return clean(" ".join(text_in(name.get(key)) for key in keys))

    if family := part("non-dropping-particle", "family"):
        return Author(family=family, given=part("given", "dropping-particle") or None)
    if part("literal") or "sequence" in name:  # Crossref gives only organisations a name in one piece
        return Author(family=whole) if (whole := part("literal", "name", "given")) else None
    return author_of(part("name") or part("given"))


def _list_of(item: dict[str, Any]) -> ReferenceList | None:
    cited = item.get("reference") or item.get("references") or dict_in(item.get("custom")).get("references")
    entries = [_entry_of(each) for each in list_in(cited)]
    if isinstance(cited, str) and not text_in(item.get("type")).startswith(_WITH_HISTORY):
        named, unusable = entries_in(text_in(cited).strip())
        entries = [*named, *[None] * len(unusable)]
    known = [entry for entry in entries if entry]
    stated = count_of(
        text_in(item.get("references-count") or item.get("reference-count") or item.get("referencecount"))
    )
    source = "Crossref" if "reference" in item else "CSL-JSON"
    return list_of(known, source, stated=max(stated, len(entries)))


def _entry_of(cited: object) -> Entry | None:
    """None for a reference that says nothing by which to know the work."""
    if not isinstance(cited, dict):
        text = clean(text_in(cited))
        return entry_of(text) if names_a_work(text) else None
    cited = _lowered(cited)

    def part(*keys: str) -> str | None:
        return _first_text(cited, *keys)[:LONGEST_REFERENCE] or None

    unstructured = part("unstructured")
    parsed = entry_of(unstructured) if unstructured else identified(part("id") or "") or Entry()
    doi, arxiv = identifiers_of(text_in(cited.get("doi")), part("journal-title") or "", part("url") or "")
    authors = cited.get("author") or cited.get("authors")
    entry = Entry(
        authors=parsed.authors
        or ((clean(authors),) if isinstance(authors, str) else tuple(map(str, _authors_of(authors)))),
        title=part("article-title", "title") or parsed.title or part("volume-title"),
        year=year_of(part("year") or _date_of(cited.get("issued")) or "") or parsed.year,
        venue=part("journal-title", "container-title", "series-title") or parsed.venue,
        volume=part("volume") or parsed.volume,
        page=part("first-page") or parsed.page,
        doi=doi or parsed.doi,
        arxiv=arxiv or parsed.arxiv or normalise_arxiv(part("arxiv") or ""),
        openalex=parsed.openalex,
        url=parsed.url,
        text=unstructured,
    )
    return None if entry == Entry() else entry
