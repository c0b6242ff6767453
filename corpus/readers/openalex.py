"""A work as OpenAlex describes it."""

from typing import Any

from ..identity.identifiers import normalise_openalex
from ..model import Entry, Paper
from ..records import Record
from .facts import clean, distinct, identifiers_of, kind_of, pages_of, pmid_of, url_of, without_markup
from .intake import OPENALEX
from .lists import count_of, list_of
from .loose_json import dict_in, list_in, text_in
from .names import authors_named
from .spelled_dates import date_of, finer_than_year, year_of


def is_work(item: dict[str, Any]) -> bool:
    return "openalex.org/W" in text_in(item.get("id")) or "referenced_works" in item or "authorships" in item


def record_of_work(work: dict[str, Any], place: str) -> Record:
    cited = [normalise_openalex(text_in(each)) for each in list_in(work.get("referenced_works"))]
    entries = [Entry(openalex=openalex) for openalex in cited if openalex]
    stated = count_of(text_in(work.get("referenced_works_count")))
    references = list_of(entries, OPENALEX, stated=stated, cut=None in cited)
    return Record(_paper_of(work), (references,) if references else (), place)


def _paper_of(work: dict[str, Any]) -> Paper:
    ids, biblio, location = (dict_in(work.get(key)) for key in ("ids", "biblio", "primary_location"))
    links = [text_in(dict_in(each).get("landing_page_url")) for each in (location, *list_in(work.get("locations")))]
    doi, arxiv = identifiers_of(
        text_in(work.get("doi") or ids.get("doi")), *(link for link in links if "arxiv" in link.lower())
    )
    date = date_of(text_in(work.get("publication_date")).removesuffix("-01-01"))  # its way to write a year alone
    year = year_of(text_in(work.get("publication_year")) or date or "")
    source = dict_in(location.get("source") or work.get("host_venue"))
    return Paper(
        id="",
        title=without_markup(text_in(work.get("title") or work.get("display_name"))),
        authors=authors_named(_name_of(dict_in(each)) for each in list_in(work.get("authorships"))),
        year=year,
        date=finer_than_year(date, year),
        kind=kind_of(text_in(work.get("type_crossref") or work.get("type"))),
        venue=without_markup(text_in(source.get("display_name") or location.get("raw_source_name"))) or None,
        volume=clean(text_in(biblio.get("volume"))) or None,
        issue=clean(text_in(biblio.get("issue"))) or None,
        pages=pages_of(text_in(biblio.get("first_page")), text_in(biblio.get("last_page"))),
        doi=doi,
        arxiv=arxiv,
        openalex=normalise_openalex(text_in(work.get("id") or ids.get("openalex"))),
        pmid=pmid_of(text_in(ids.get("pmid"))),
        url=url_of(links[0]),
        abstract=without_markup(text_in(work.get("abstract")) or _abstract_of(work)) or None,
        index_terms=distinct([*_terms(work, "keywords", "display_name"), *_terms(work, "mesh", "descriptor_name")]),
        retracted=work.get("is_retracted") is True,
    )


def _name_of(authorship: dict[str, Any]) -> str:
    return text_in(dict_in(authorship.get("author")).get("display_name") or authorship.get("raw_author_name"))


def _terms(work: dict[str, Any], field: str, key: str) -> list[str]:
    return [text_in(dict_in(each).get(key)) for each in list_in(work.get(field))]


def _abstract_of(work: dict[str, Any]) -> str:
    index = dict_in(work.get("abstract_inverted_index"))
    placed = {at: word[:200] for word, places in index.items() for at in list_in(places) if isinstance(at, int)}
    return " ".join(placed[at] for at in sorted(placed))
