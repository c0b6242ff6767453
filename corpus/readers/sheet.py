"""A sheet of papers: a person's own, or one from Scopus, OpenAlex, Zotero or the like."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..errors import Notice
from ..identity.identifiers import normalise_arxiv, normalise_openalex
from ..model import Paper, ReferenceList
from ..records import Reading
from ..text import title_key
from . import facts
from .columns import CODING_SHEET, FACET, SHEET, SPRINGER, Columns
from .facts import clean, clean_lines, is_nothing, terms_of, without_markup
from .intake import OPENALEX, SCOPUS, Intake
from .labels import agreed
from .lists import count_of
from .names import authors_of, unglued
from .references import ReferenceFields
from .spelled_dates import date_of, finer_than_year, is_ambiguous, is_day_first, year_of

Facts = Mapping[str, str]

_NOT_YET = re.compile(
    r"in press|forthcoming|n\.? ?d\.?|unknown|tbd|submitted|accepted|preprint|not? [\w ]+|0|\?+", re.IGNORECASE
)
_ERRORS = {"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_THOUSANDS = re.compile(r"(?<=[0-9])[,. '](?=[0-9]{3}\b)")
_TOTAL = re.compile(r"(?:total|sum|count)\W{0,4}(?:[0-9]{1,6}(?: \w+)?\W?)?", re.IGNORECASE)


def read_sheet(rows: Iterable[tuple[int, Facts, bool]], columns: Columns, intake: Intake, format: str) -> Reading:
    sheet = Sheet(columns, intake)
    for row in rows:
        sheet.add(*row)
    sheet.finish()
    return dataclasses.replace(intake.reading(format, columns.source), columns=tuple(columns.header))


class Sheet:
    """Some things can be told only from a whole column: the order of day and month, and what a comma means."""

    def __init__(self, columns: Columns, intake: Intake) -> None:
        self._source, self._columns, self._intake = columns.source, columns, intake
        self._references = ReferenceFields(intake)
        self._typed_categories: set[str] = set()
        self._orders: set[bool | None] = set()
        self._ambiguous_dates: dict[int, str] = {}

    def add(self, line: int, row: Facts, damaged: bool) -> None:
        intake, position = self._intake, len(self._intake.records)
        if _TOTAL.fullmatch(row.get("title", "")) and not {"authors", "doi"} & row.keys():
            intake.tell("total-row", line, "The row sums up the others, and was left out", "", "note")
            return
        intake.add(line, self.paper_of(line, row), self.list_of(line, row, damaged), **labels_of(row))
        when = row.get("first_date") or row.get("date") or row.get("year", "")
        self._orders.add(is_day_first(when))
        if is_ambiguous(when) and len(intake.records) > position:
            self._ambiguous_dates[position] = when

    def list_of(self, line: int, row: Facts, damaged: bool) -> ReferenceList | None:
        return self._references.list_of(
            row.get("references", ""),
            SHEET if self._source == CODING_SHEET else self._source,
            line,
            stated=count_of(row.get("stated", "")),
            cut=damaged or row.get("reference_status", "complete").lower() != "complete",
        )

    def finish(self) -> None:
        self._references.finish(expected=self._source == "Lens")
        self._settle_dates()
        self._part_categories()

    def paper_of(self, line: int, row: Facts) -> Paper:
        facets = facets_of(row, self._columns)
        row = {name: value for name, value in row.items() if name in ("title", "notes") or not is_nothing(value)}
        paper = replace(_paper_of(row, self._source), facets=facets)
        self._typed_categories.update(paper.categories)
        for name, label, value in (
            ("year", "a year", paper.year),
            ("doi", "a DOI", paper.doi or paper.arxiv),
            ("arxiv", "an arXiv id", paper.arxiv),
            ("pmid", "a PubMed id", paper.pmid or row.get("pmid") == "0.0"),
        ):
            if name in row and not value and not _NOT_YET.fullmatch(row[name]):
                message = f"'{clean(row[name])[:60]}' is not {label}, and was left out"
                self._intake.tell("bad-value", line, message, "Mend the cell, and add the file again.")
        return paper

    def _settle_dates(self) -> None:
        orders, records = self._orders - {None}, self._intake.records
        if len(orders) == 1:
            day_first = orders.pop()
            for position, text in self._ambiguous_dates.items():
                paper = replace(records[position].paper, date=date_of(text, day_first=day_first))
                records[position] = replace(records[position], paper=paper)
        elif self._ambiguous_dates:
            position, text = next(iter(self._ambiguous_dates.items()))
            shown = clean(text)[:40]
            message = f"Dates such as '{shown}' could have the day or the month first, so only their years were kept"
            remedy = "To keep the days, write dates as year-month-day."
            self._intake.notices.append(Notice("ambiguous-date", records[position].place, message, remedy))

    def _part_categories(self) -> None:
        """``A, B`` is two categories if each also stands alone in the column. Otherwise it may be one name."""
        records = self._intake.records
        names = {name for record in records for name in record.paper.categories}
        alone = {title_key(name) for name in names if "," not in name}
        parts = {name: terms_of(name) for name in sorted(self._typed_categories) if "," in name}
        parted = {name: terms for name, terms in parts.items() if all(title_key(term) in alone for term in terms)}
        for position, record in enumerate(records if parted else ()):
            categories = facts.distinct(part for name in record.paper.categories for part in parted.get(name, (name,)))
            records[position] = replace(record, paper=replace(record.paper, categories=categories))
        if doubtful := [name for name in parts if name not in parted]:
            message = f"'{doubtful[0][:80]}' was read as one category, though its commas may part several"
            self._intake.tell("ambiguous-category", None, message, "Part categories with semicolons.")


def facets_of(row: Facts, columns: Columns) -> dict[str, tuple[str, ...]] | None:
    """Values hold commas, and ``None`` may be one of them."""
    cells = {name: facts.distinct(re.split("[;；\n]", row.get(FACET + name, ""))) for name in columns.facets}
    return {
        name: tuple(each for each in values if each.lower() == "none" or not is_nothing(each))
        for name, values in cells.items()
    } or None


def labels_of(row: Facts) -> dict[str, str | None]:
    votes = row.get("votes", "").split(";") if row.get("consensus", "o") == "o" else [row["consensus"]]
    decision = agreed([row["decision"]]) if "decision" in row else agreed(votes, against="-1")
    return {"decision": decision, "reason": clean(row.get("reason", "")) or None if decision == "excluded" else None}


def _paper_of(row: Facts, source: str) -> Paper:
    own = source in (SHEET, CODING_SHEET)

    def text(name: str) -> str:
        return (clean if own else without_markup)(row[name]) if name in row else ""

    year, date = _year_and_date(row, source)
    links = [row[name] for name in ("url", "id", "extra", "venue") if name in row]
    bare_doi = next((link for link in (row.get("id", ""), row.get("url", "")) if link.startswith("10.")), "")
    doi, arxiv = facts.identifiers_of(row.get("doi") or bare_doi, *links)
    arxiv = facts.arxiv_of_cell(text("arxiv")) or arxiv or normalise_arxiv(text("doi")[:300])
    pages = facts.pages_of(_number(text("pages")), _number(text("last_page")))
    abstract, authors, accession = text("abstract"), row.get("authors", ""), text("accession")
    notes = f"{row.get('notes', '')}\n{row.get('more_notes', '')}".strip()
    wos = facts.wos_ids(accession) if accession.startswith(("WOS:", "ISI:")) else ()
    return Paper(
        id="",
        title="" if is_nothing(text("title")) else text("title"),
        other_titles=facts.distinct([text("other_title")]),
        authors=authors_of(unglued(authors) if source == SPRINGER else authors),
        year=year,
        date=date,
        kind=facts.kind_of(row["kind"]) if "kind" in row else None,
        venue=text("venue") or None,
        volume=_number(text("volume")) or None,
        issue=_number(text("issue")) or None,
        pages=pages or _number(text("article_number")) or None,
        doi=doi,
        arxiv=arxiv or normalise_arxiv(text("id")[:60]),
        openalex=normalise_openalex(
            text("openalex") or (text("id") if source == OPENALEX or "openalex" in text("id") else "")
        ),
        pmid=facts.pmid_of(_THOUSANDS.sub("", text("pmid"))) or facts.pmid_of_accession(accession, text("database")),
        other_ids=facts.scopus_ids(text("eid") or text("url")) + wos,
        url=facts.url_of(row.get("url", "")),
        abstract=None if abstract == "[No abstract available]" else abstract.replace("(#br)", " ") or None,
        keywords=terms_of(row.get("keywords", ""), commas=source != SCOPUS),
        index_terms=terms_of(row.get("index_terms", ""), commas=source == "Embase"),
        categories=terms_of(row.get("categories", ""), commas=False),
        notes=None if is_nothing(notes) else (clean_lines if own else without_markup)(notes) or None,
        retracted=row.get("retracted", "").lower() in ("true", "yes", "1", "wahr", "vrai"),
    )


def _year_and_date(row: Facts, source: str) -> tuple[int | None, str | None]:
    year = (
        year_of(row.get("year", ""))
        or year_of(row.get("date", ""))
        or year_of(row.get("first_date") or row.get("month", ""))
    )
    spelled = row.get("first_date") or row.get("date") or row.get("year", "")
    month = row.get("month", "")  # with or without its year
    date = date_of(month if year_of(month) else f"{year} {month}" if year and month[:1].isalpha() else spelled)
    if date and year and abs(int(date[:4]) - year) > 1 and not re.search("[0-9]{4}", spelled):
        date = None  # a spreadsheet has made 16 March into Mar-16
    if source in (OPENALEX, "Lens") and date and date.endswith("-01-01"):  # their way to write a year alone
        date = date[:4]
    return year, finer_than_year(date, year)


def _number(text: str) -> str:
    """In ASCII digits, without the ``.0`` that pandas gives whole numbers, and empty for a spreadsheet's error."""
    if (whole := text.removesuffix(".0")).isdecimal():
        return unicodedata.normalize("NFKC", whole)
    return "" if text in _ERRORS else text
