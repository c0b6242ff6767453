"""BibTeX and BibLaTeX, with the fields that Web of Science and Scopus add."""

import re

from msgspec.structs import replace

from ..errors import Notice
from ..identity.identifiers import normalise_arxiv
from ..model import Author, Entry, Paper, ReferenceList
from ..records import Reading
from . import carried, wos_references
from .bibtex_entries import BibEntry, entries_of
from .contents import Contents
from .facts import (
    clean,
    identifiers_of,
    kind_of,
    pages_of,
    pmid_of,
    scopus_ids,
    terms_of,
    url_of,
    without_markup,
    wos_ids,
)
from .intake import SCOPUS, WEB_OF_SCIENCE, Intake
from .labels import has_label
from .latex import is_plain, plain_text
from .lists import count_of, list_of
from .names import author_of, authors_named, authors_of
from .references import ReferenceFields
from .spelled_dates import date_of, finer_than_year
from .wos import year_and_date

_CONTAINERS = {"set", "xdata"}
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution")
_HINTS = ("url", "journal", "journaltitle", "volume", "note", "howpublished", "number", "ee", "pages", "eid")
_ESCAPE = re.compile(r"\\(?=[_&%#$])|[{}]")
_AND = re.compile(r"[{}]| and ", re.IGNORECASE)


def read_bibtex(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    references = ReferenceFields(intake)
    lines: dict[str, int] = {}
    papers: dict[str, Paper] = {}
    parents: dict[int, str] = {}
    cited_keys: dict[int, str] = {}
    sources = set()
    for entry in entries_of(contents, intake):
        _check_key(entry, lines, intake)
        sources.add(source := _source_of(entry.fields))
        paper, count = paper_of_entry(entry.type, entry.fields), len(intake.records)
        papers.setdefault(entry.key.lower(), paper)
        if entry.type in _CONTAINERS:
            continue
        data = entry.fields.get(carried.NAME)
        if own := data and carried.restored(paper, data, intake, entry.line):
            intake.keep(own)
        else:
            intake.add(entry.line, paper, _list_of(entry, source, references))
        if len(intake.records) > count:
            if parent := entry.fields.get("crossref") or entry.fields.get("xdata"):
                parents[count] = parent.strip().lower()
            if _cites_keys(entry.fields):
                cited_keys[count] = entry.fields["cites"].lower()
    _inherit(intake, parents, papers)
    _link_keys(intake, cited_keys, papers)
    references.finish()
    source = sources.pop() if len(sources) == 1 else "BibTeX"
    return intake.reading(source if source == "BibTeX" else f"{source} BibTeX", source)


def _check_key(entry: BibEntry, lines: dict[str, int], intake: Intake) -> None:
    if entry.key in lines:
        message = f"The key '{clean(entry.key)[:60]}' was used on line {lines[entry.key]} too"
        remedy = "Both entries were read: they become one paper only if they describe the same work."
        intake.tell("repeated-key", entry.line, message, remedy)
    elif entry.key:
        lines[entry.key] = entry.line


def _inherit(intake: Intake, parents: dict[int, str], papers: dict[str, Paper]) -> None:
    """An entry takes what it lacks from the one that its crossref names, which usually stands after it."""
    for position, key in parents.items():
        if parent := papers.get(key):
            record, paper = intake.records[position], intake.records[position].paper
            paper = replace(
                paper,
                authors=paper.authors or parent.authors,
                year=paper.year or parent.year,
                venue=paper.venue or parent.venue or parent.title or None,
                volume=paper.volume or parent.volume,
            )
            intake.records[position] = replace(record, paper=paper)


def _cites_keys(fields: dict[str, str]) -> bool:
    return "cites" in fields and not re.search(r"10\.[0-9]{4}|[^,;\s] +[^,;\s]", fields["cites"])


def _link_keys(intake: Intake, cited_keys: dict[int, str], papers: dict[str, Paper]) -> None:
    """JabRef lists the keys of the cited entries of the same library, which is only part of what a paper cites."""
    for position, text in cited_keys.items():
        record, keys = intake.records[position], terms_of(text)
        entries = [
            Entry(tuple(map(str, paper.authors)), paper.title or None, paper.year, doi=paper.doi, arxiv=paper.arxiv)
            for paper in filter(None, map(papers.get, keys))
        ]
        if references := list_of(entries, "BibTeX", cut=True):
            intake.records[position] = replace(record, lists=(*record.lists, references))
        if unknown := [key for key in keys if key not in papers]:
            message = f"The entry cites '{unknown[0][:60]}', which is not a key in this file"
            intake.notices.append(Notice("unusable-references", record.place, message, "Give its DOI instead."))


def _source_of(fields: dict[str, str]) -> str:
    if "cited-references" in fields or fields.get("unique-id", "").lstrip("{").startswith(("WOS:", "ISI:")):
        return WEB_OF_SCIENCE
    return SCOPUS if fields.get("source") == SCOPUS or "scopus.com/" in fields.get("url", "") else "BibTeX"


def _list_of(entry: BibEntry, source: str, references: ReferenceFields) -> ReferenceList | None:
    fields = entry.fields
    if source == WEB_OF_SCIENCE:
        lines = f"{_unescaped(fields.get('cited-references', ''))}\n".replace(".\n", "\n")
        stated = count_of(_unescaped(fields.get("number-of-cited-references", "")))
        return list_of(wos_references.entries_of(lines), source, stated=stated, cut=entry.damaged)
    field = (
        fields.get("references") or fields.get("reference") or ("" if _cites_keys(fields) else fields.get("cites", ""))
    )
    if source == SCOPUS or ";" in field:
        field = " ".join(field.split())  # line breaks are then only wrapping
    if "\\" in field or "{" in field:
        field = "\n".join(plain_text(line, ligatures=False) for line in field.split("\n"))
    return references.list_of(field, source, entry.line, cut=entry.damaged)


def _unescaped(value: str) -> str:
    """For identifiers and links, in which ``~`` and ``--`` are not LaTeX."""
    if "\\" not in value and "{" not in value:
        return value
    return _ESCAPE.sub(
        "", value.replace("\\textunderscore", "_").replace("\\textless", "<").replace("\\textgreater", ">")
    )


def paper_of_entry(entry_type: str, fields: dict[str, str]) -> Paper:
    def text(*names: str) -> str:
        for name in names:
            if value := fields.get(name):
                return without_markup(value if is_plain(value) else plain_text(value))
        return ""

    def verbatim(name: str) -> str:
        return _unescaped(fields[name]) if name in fields else ""

    year, date = _year_and_date(text("year"), text("month"), text("date"), text("early access date", "earlyaccessdate"))
    doi, arxiv = identifiers_of(verbatim("doi"), *(verbatim(name) for name in _HINTS if name in fields))
    archive, title = text("archiveprefix", "eprinttype").lower(), text("title")
    source = _source_of(fields)
    indexed = source == SCOPUS
    return Paper(
        id="",
        title=title,
        other_titles=(f"{title}: {text('subtitle')}",) if text("subtitle") else (),
        authors=_authors_of(fields.get("author") or ("" if "crossref" in fields else fields.get("editor")) or ""),
        year=year,
        date=date,
        kind=kind_of(entry_type),
        venue=text(*_VENUES) or ("" if "http" in text("howpublished") else text("howpublished")) or None,
        volume=text("volume") or None,
        issue=text("number", "issue") or None,
        pages=pages_of(text("pages", "article-number", "art_number", "eid")),
        doi=doi,
        arxiv=arxiv or (normalise_arxiv(text("eprint", "arxivid", "arxiv")) if archive in ("", "arxiv") else None),
        pmid=pmid_of(text("eprint") if archive == "pubmed" else text("pmid", "pubmed_id")),
        other_ids=wos_ids(verbatim("unique-id")) if source == WEB_OF_SCIENCE else scopus_ids(verbatim("url")),
        url=url_of(verbatim("url") or verbatim("howpublished")),
        abstract=text("abstract") or None,
        keywords=terms_of(
            text("author_keywords") if indexed else text("author_keywords", "keywords", "keyword"),
            commas=source == "BibTeX",
        ),
        index_terms=terms_of(text("keywords" if indexed else "keywords-plus"), commas=False),
        categories=terms_of(text("categories", "category"), commas=False),
        notes=text("annote", "annotation", "comment", "note" if has_label(fields.get("note", "")) else "") or None,
    )


def _year_and_date(year_text: str, month: str, date_text: str, early_access: str) -> tuple[int | None, str | None]:
    if month.isdecimal() and len(month) < 3:
        date_text = date_text or f"{year_text}-{month}"
    year, date = year_and_date(year_text or date_text, month, early_access)
    return year, date or finer_than_year(date_of(date_text), year)


def _authors_of(value: str) -> tuple[Author, ...]:
    value = " ".join(value.split())
    if " and " in value and is_plain(value):
        return authors_named(value.split(" and "))
    names = _names_in(value)
    if len(names) == 1 and value[:1] != "{" and (";" in value or value.count(",") > 2):
        return authors_of(plain_text(value))  # parted by commas, which BibTeX itself would refuse
    return tuple(filter(None, map(_author_of, names)))


def _names_in(value: str) -> list[str]:
    names, start, depth = [], 0, 0
    for mark in _AND.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth <= 0 and len(mark[0]) > 1:
            names.append(value[start : mark.start()])
            start = mark.end()
    names.append(value[start:])
    # Web of Science once wrapped every value in a second pair of braces, the whole list of authors too.
    if len(names) == 1 and re.fullmatch(r"\{[^{},]+,[^{},]+(?: and [^{},]+,[^{},]+)+\}", value[:20_000]):
        return value[1:-1].split(" and ")
    return names


def _author_of(name: str) -> Author | None:
    if "{" in name:
        if whole := re.fullmatch(r"\{([^{}]*(?:\{[^{}]*\}[^{}]*)*)\}(?:, ?(.*))?", name):  # an organisation
            family = plain_text(whole[1])
            if whole[2] or not re.fullmatch(r"\S+, \S+(?: \S\.)*", family):
                return Author(family=family, given=plain_text(whole[2] or "") or None) if author_of(family) else None
        if braced := re.fullmatch(r"([^{},]+) \{([^{}\\]+)\}", name):
            return Author(family=plain_text(braced[2]), given=plain_text(braced[1]))
    return author_of(plain_text(name))
