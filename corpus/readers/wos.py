"""Web of Science: plain text, and the tab-delimited and spreadsheet forms of the same tags."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..model import Entry, Paper, ReferenceList
from ..records import Reading
from .columns import Columns
from .contents import Contents
from .facts import clean, identifiers_of, kind_of, pages_of, pmid_of, terms_of, wos_ids
from .intake import WEB_OF_SCIENCE, Intake
from .lists import count_of, is_cut, list_of
from .names import authors_named
from .sheet import facets_of, labels_of
from .spelled_dates import date_of, earliest, finer_than_year, year_of
from .wos_references import entries_in_cell, entries_of

_RECORD_START = re.compile(r"\nPT[ \xa0][A-Za-z]")
_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?:[ \t\xa0]|(?=\n))")
_END = re.compile(r"\nER[ \t\xa0]*+(?=\n)")
_OF_A_PAPER = re.compile(r"\n(?:TI|AU|DI|UT|CR) ")


def read_plain(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    for line, block in contents.blocks(_RECORD_START):
        *ended, rest = _END.split(f"\n{block}")
        for text in ended:
            _add_plain(intake, line + _blank_lines(text), text, cut=False)
            line += text.count("\n") + 1
        if _OF_A_PAPER.search(rest):
            line += _blank_lines(rest)
            intake.unended(line)
            _add_plain(intake, line, rest, cut=True)
    return intake.reading("Web of Science plain text", WEB_OF_SCIENCE)


def read_rows(rows: Iterable[tuple[int, Mapping[str, str], bool]], columns: Columns, intake: Intake) -> Reading:
    """Each row comes with its number, and whether it was damaged."""
    for line, tags, damaged in rows:
        cell = tags.get("CR", "")
        paper = replace(_paper_of(tags, ";"), facets=facets_of(tags, columns))
        intake.add(line, paper, _list_of(entries_in_cell(cell), tags, cut=damaged or is_cut(cell)), **labels_of(tags))
    return intake.reading("Web of Science table", WEB_OF_SCIENCE)


def _blank_lines(text: str) -> int:
    return max(len(text) - len(text.lstrip("\n")) - 1, 0)


def _add_plain(intake: Intake, line: int, text: str, *, cut: bool) -> None:
    parts = _TAG.split(f"{text}\n")
    if parts[1::2].count("TI") > 1:
        intake.run_together(line)
        return
    tags: dict[str, str] = {}
    for tag, value in zip(parts[1::2], parts[2::2], strict=True):
        tags[tag] = f"{tags[tag]}\n{value}" if tag in tags else value
    # A count that follows the references shows that the cut, if there was one, came after them.
    cited = _list_of(entries_of(tags.get("CR", "")), tags, cut=cut and "NR" not in tags)
    intake.add(line, _paper_of(tags, "\n"), cited)


def _list_of(cited: list[Entry], tags: Mapping[str, str], *, cut: bool) -> ReferenceList | None:
    return list_of(cited, WEB_OF_SCIENCE, stated=count_of(tags.get("NR", "")), cut=cut)


def _paper_of(tags: Mapping[str, str], parting: str) -> Paper:
    def tag(name: str) -> str:
        return clean(tags[name]) if name in tags else ""

    year, date = year_and_date(tag("PY"), tag("PD"), tag("EA") or tag("EY"))
    doi, arxiv = identifiers_of(tag("DI"), tag("AR"), tag("UT"))
    authors = tags.get("AF") or tags.get("AU") or tags.get("CA") or tags.get("BF") or tags.get("BE") or ""
    return Paper(
        id="",
        title=tag("TI"),
        authors=authors_named(authors.split(parting)),
        year=year,
        date=date,
        kind=kind_of(tag("DT")) or kind_of(tag("PT")),
        venue=tag("SO") or None,
        volume=tag("VL") or None,
        issue=tag("IS") or None,
        pages=pages_of(tag("BP"), tag("EP")) or tag("AR") or None,
        doi=doi,
        arxiv=arxiv,
        pmid=pmid_of(tag("PM")),
        other_ids=wos_ids(tag("UT")),
        abstract=tag("AB") or None,
        keywords=terms_of(tag("DE"), commas=False),
        index_terms=terms_of(tag("ID"), commas=False),
        categories=terms_of(tags.get("categories", ""), commas=False),  # columns that a person added to the table
        notes=tag("notes") or None,
        retracted="retracted publication" in tag("DT").lower(),
    )


def year_and_date(year_text: str, month: str, early_access: str) -> tuple[int | None, str | None]:
    """An early-access record has no year of publication yet, and goes by the year in which it appeared."""
    year, early = year_of(year_text), date_of(early_access)
    issued = date_of(f"{year} {month}") if year and month[:1].isalpha() else None
    year = year or year_of(early_access)
    return year, finer_than_year(earliest((early, issued)), year)
