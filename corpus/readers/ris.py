"""RIS, in the dialects of Zotero, EndNote, Scopus and Web of Science.

rispy is not used: it gives no line numbers, keeps one value of a repeated tag, and drops a record that lacks its ER.
"""

import re

from ..model import Author, Paper, ReferenceList
from ..records import Reading
from . import carried, facts
from .contents import Contents
from .facts import distinct, terms_of, without_markup
from .intake import SCOPUS, WEB_OF_SCIENCE, Intake
from .lists import count_of
from .names import authors_named, authors_of
from .references import ReferenceFields
from .spelled_dates import date_of, earliest, finer_than_year, year_of
from .tagged import Tags
from .wos import wos_ids

CARRIED_TAG = "U5"
_RECORD_START = re.compile(r"\n[ \t]{0,8}TY[ \t\xa0]{1,3}[-–—]", re.IGNORECASE)
_TAG = re.compile(r"\n[ \t]{0,8}([A-Z][A-Z0-9]|[a-z][a-z0-9](?=  -))[ \t\xa0]{1,3}[-–—](?=\s|$|(?<=  -))")
_END = re.compile(r"\n[ \t]{0,8}ER[ \t\xa0]{0,3}[-–—]?[ \t\xa0]*+(?=\n|TY  ?-)", re.IGNORECASE)
_LISTED = re.compile(r"(?:Cited )?References:\s*+(?![0-9]+(?: ref\w*)?\W*$)", re.IGNORECASE)  # but not a count
_EXPORTERS_NOTE = re.compile(
    r"Export Date|Cited By|CODEN|Correspondence Address|Funding |Chemicals/CAS|Tradenames|Manufacturers|Molecular Seq|"
    r"Conference (?:code|name|date)|Times Cited|Total Times|Cited Reference|References:|Sponsors:|arXiv:",
    re.IGNORECASE,
)


def read_ris(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    references = ReferenceFields(intake)
    source = "RIS"
    for line, block in contents.blocks(_RECORD_START):
        texts = _END.split(f"\n{block}")
        for number, text in enumerate(texts, 1):
            tags, cut = Tags(text, _TAG), number == len(texts)
            if len(set(tags.all("TI", "T1"))) > 1 and max(len(set(tags.all("DO"))), len(tags.all("PY"))) > 1:
                intake.run_together(line)
            elif "TY" in tags or tags.all("TI", "T1", "DO"):
                if cut:
                    intake.unended(line)
                source = _source_of(tags)
                _add(tags, line, source, references, intake, cut=cut)
            line += text.count("\n")
    references.finish()
    return intake.reading("RIS", source)


def paper_of_text(text: str) -> Paper:
    """The paper that one record's ordinary tags describe."""
    tags = Tags(text, _TAG)
    return _paper_of(tags, _source_of(tags))


def _add(tags: Tags, line: int, source: str, references: ReferenceFields, intake: Intake, *, cut: bool) -> None:
    data = next((value for value in tags.all(CARRIED_TAG) if value.startswith(f"{carried.NAME}:")), None)
    paper = _paper_of(tags, source)
    if own := data and carried.restored(paper, data.partition(":")[2], intake, line):
        intake.keep(own)
    else:
        intake.add(line, paper, _list_of(tags, line, source, references, cut=cut))


def _source_of(tags: Tags) -> str:
    if tags.first("DB") == SCOPUS or "scopus.com/" in tags.first("UR"):
        return SCOPUS
    return WEB_OF_SCIENCE if tags.first("AN").startswith(("WOS:", "ISI:")) else "RIS"


def _list_of(tags: Tags, line: int, source: str, references: ReferenceFields, *, cut: bool) -> ReferenceList | None:
    notes = tags.all("N1")
    listed = [note[label.end() :] for note in notes if (label := _LISTED.match(note))]
    stated = re.search(r"Cited Reference Count: *([0-9]+)", "\n".join(notes))
    if source == SCOPUS:
        # Scopus also writes all its notes on one line.
        listed = listed or [note.partition("; References: ")[2] for note in notes if "; References: " in note]
    cited = tags.all("CR")
    if len(cited) > 1:  # each has its own tag, so line breaks are only wrapping
        cited = [value.replace("\n", " ") for value in cited]
    field = (";\n" if source == SCOPUS else "\n").join(listed or cited)
    return references.list_of(field, source, line, stated=count_of(stated[1]) if stated else 0, cut=cut)


def _paper_of(tags: Tags, source: str) -> Paper:
    doi_text = next((value for value in tags.all("DO", "DI", "M3", "L3") if "10." in value), "")
    labelled = [note for note in tags.all("N1") if note[:6].lower() == "arxiv:" or note[:4].lower() == "doi:"]
    doi, arxiv = facts.identifiers_of(doi_text, *tags.all("UR", "L2", "LK", "T2", "JO", "M1", "AN"), *labelled)
    year = (
        year_of(tags.first("PY")) or year_of(tags.first("Y1")) or year_of(tags.first("DA")) or year_of(tags.first("C6"))
    )
    title = tags.first("TI", "T1", "CT") or (tags.first("BT") if tags.first("TY") in ("BOOK", "UNPB") else "")
    venue, keywords = tags.first("T2", "JF", "JO", "BT", "JA", "J2", "J1"), tags.all("KW")
    notes = [without_markup(note) for note in tags.all("N1", "RN") if not _EXPORTERS_NOTE.match(note)]
    return Paper(
        id="",
        title=title or tags.first("ST"),
        authors=_authors_of(tags.all("AU", "A1") or tags.all("ED", "A2")),
        year=year,
        date=finer_than_year(_date_of(tags, year), year),
        kind=facts.kind_of(tags.first("TY")),
        venue=venue if venue and (venue != title or tags.first("TY") != "BOOK") else None,
        volume=tags.first("VL") or None,
        issue=tags.first("IS", "CP") or None,
        pages=facts.pages_of(tags.first("SP"), tags.first("EP")) or tags.first("C7") or None,
        doi=doi,
        arxiv=arxiv,
        pmid=facts.pmid_of(tags.first("C2") if source == SCOPUS else tags.first("PM")),
        other_ids=wos_ids(tags.first("AN")) if source == WEB_OF_SCIENCE else facts.scopus_ids(tags.first("UR")),
        url=facts.url_of(" ".join(tags.all("UR"))),
        abstract=without_markup(" ".join(tags.all("AB") or tags.all("N2"))) or None,
        keywords=distinct(term for value in keywords for term in terms_of(value, commas=False)),
        notes="\n".join(filter(None, notes)) or None,
    )


def _authors_of(values: list[str]) -> tuple[Author, ...]:
    if len(values) == 1 and (";" in values[0] or values[0].count(",") > 2):
        return authors_of(values[0])
    return authors_named(name for value in values for name in value.split("\n"))


def _date_of(tags: Tags, year: int | None) -> str | None:
    """Web of Science gives early access under C6, and it and EndNote give a month with no year under DA."""
    issued = tags.first("DA")
    if year and issued[:1].isalpha() and not year_of(issued):
        issued = f"{year} {issued}"
    return earliest(map(date_of, (tags.first("C6"), issued, tags.first("Y1"), tags.first("PY"))))
