"""RIS, in the dialects of Zotero, EndNote, Scopus and Web of Science.

rispy is not used: it gives no line numbers, keeps one value of a repeated tag, and drops a record that lacks its ER.
"""

import re
from collections.abc import Iterator

from ..model import Author, Paper, ReferenceList
from ..records import Reading
from . import carried, facts
from .contents import Contents
from .facts import distinct, terms_of, without_markup
from .intake import SCOPUS, WEB_OF_SCIENCE, Intake
from .lists import count_of, list_of
from .names import authors_named, authors_of
from .references import ReferenceFields, entry_of
from .spelled_dates import date_of, earliest, finer_than_year, year_of
from .tagged import Tags, pairs_in

CARRIED_TAG = "U5"
_TYPE = re.compile(r"\n[ \t]{0,8}TY[ \t\xa0]{1,3}[-–—]", re.IGNORECASE)
_TAG = re.compile(r"\n[ \t]{0,8}([A-Z][A-Z0-9]|[a-z][a-z0-9](?=  -))[ \t\xa0]{1,3}[-–—](?=\s|$|(?<=  -))")
_END = re.compile(r"\n[ \t]{0,8}ER[ \t\xa0]{0,3}[-–—]?[ \t\xa0]*+(?=\n|TY  ?-)", re.IGNORECASE)
_TYPE_OR_END = re.compile(f"{_TYPE.pattern}|{_END.pattern}", re.IGNORECASE)
_IN_PSYCINFO = re.compile(r" [0-9]{4}-[0-9]{5}-[0-9]{3}\b\.?")  # a cited work's accession number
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
    for line, text, cut in _records(contents):
        tags = Tags(pairs_in(text, _TAG))
        if len(set(tags.all("TI", "T1"))) > 1 and max(len(set(tags.all("DO"))), len(tags.all("PY"))) > 1:
            intake.run_together(line)
        elif "TY" in tags or tags.all("TI", "T1", "DO"):
            if cut:
                intake.unended(line)
            source = _source_of(tags)
            _add(tags, line, source, references, intake, cut=cut)
    references.finish()
    return intake.reading("RIS", source)


def _records(contents: Contents) -> Iterator[tuple[int, str, bool]]:
    """Each record's line and text, and whether it lacks its ER. TY need not come first, but a second begins another."""
    start, text = 1, ""
    for line, block in contents.blocks(_TYPE_OR_END):
        end = _END.match(block := f"\n{block}")
        if end or (_TYPE.match(block) and _TYPE.search(text)):
            yield start, text, not end
            text, block = "", f"\n{block[end.end() :]}" if end else block
        if not text and (first := _TAG.search(block)):
            start, block = line + block.count("\n", 0, first.start()), block[first.start() :]
        text += block[:-1] if text or first else ""
    yield start, text, True


def paper_of_text(text: str) -> Paper:
    """The paper that one record's ordinary tags describe."""
    tags = Tags(pairs_in(text, _TAG))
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


def _cited_in_m1(tags: Tags) -> list[str]:
    """M1 is a number, except from Ovid, which puts a cited reference under each."""
    values = tags.all("M1")
    cited = sum(
        len(value.split()) > 5 and bool(re.search(r"\b(?:1[89]|20)[0-9]{2}[a-z]?[).;,]", value)) for value in values
    )
    return values if 2 * cited > len(values) and (len(values) > 1 or "psyc" in tags.first("DB").lower()) else []


def _list_of(tags: Tags, line: int, source: str, references: ReferenceFields, *, cut: bool) -> ReferenceList | None:
    if in_m1 := _cited_in_m1(tags):
        entries = [entry_of(_IN_PSYCINFO.sub("", without_markup(each))) for each in in_m1]
        return list_of(entries, "PsycInfo", cut=cut)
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
    labelled += [value for value in tags.all("M1") if len(value.split()) < 4]
    doi, arxiv = facts.identifiers_of(doi_text, *tags.all("UR", "L2", "LK", "T2", "JO", "AN"), *labelled)
    year = (
        year_of(tags.first("PY")) or year_of(tags.first("Y1")) or year_of(tags.first("DA")) or year_of(tags.first("C6"))
    )
    title = tags.first("TI", "T1", "CT") or (tags.first("BT") if tags.first("TY") in ("BOOK", "UNPB") else "")
    venue, keywords = tags.first("T2", "JF", "JO", "BT", "JA", "J2", "J1"), tags.all("KW")
    notes = [without_markup(note) for note in tags.all("N1", "RN") if not _EXPORTERS_NOTE.match(note)]
    return Paper(
        id="",
        title=title or tags.first("ST"),
        other_titles=distinct(map(without_markup, tags.all("TT"))),
        authors=_authors_of(tags),
        year=year,
        date=finer_than_year(_date_of(tags, year), year),
        kind=facts.kind_of(tags.first("TY")),
        venue=venue if venue and (venue != title or tags.first("TY") != "BOOK") else None,
        volume=tags.first("VL") or None,
        issue=tags.first("IS", "CP") or None,
        pages=facts.pages_of(tags.first("SP"), tags.first("EP")) or tags.first("C7") or None,
        doi=doi,
        arxiv=arxiv,
        pmid=_pmid_of(tags, source),
        other_ids=facts.wos_ids(tags.first("AN")) if source == WEB_OF_SCIENCE else facts.scopus_ids(tags.first("UR")),
        url=facts.url_of(" ".join(tags.all("UR"))),
        abstract=without_markup(" ".join(tags.all("AB") or tags.all("N2"))) or None,
        keywords=distinct(term.lstrip("*") for value in keywords for term in terms_of(value, commas=False)),
        notes="\n".join(filter(None, notes)) or None,
    )


def _pmid_of(tags: Tags, source: str) -> str | None:
    database = " ".join(tags.all("DB", "DP"))
    own = tags.first("C2" if source == SCOPUS else "C5" if "embase" in database.lower() else "PM")
    named = (
        value for value in tags.all("C3", "AN", "UR", "N1") if not value[0].isdigit()
    )  # as PUBMED 123, or in a link
    accession = tags.first("AN", "ID" if database.startswith("Ovid") else "")
    return next(filter(None, map(facts.pmid_of, (own, *named))), None) or facts.pmid_of_accession(accession, database)


def _authors_of(tags: Tags) -> tuple[Author, ...]:
    """AU and A1 are one list, unless each repeats the other. Beside references, Ovid's A2 names the cited authors."""
    values = [name for _, name in tags.in_order("AU", "A1" if tags.all("A1") != tags.all("AU") else "")]
    values = values or tags.all("ED") or ([] if _cited_in_m1(tags) else tags.all("A2"))
    if len(values) == 1 and (";" in values[0] or values[0].count(",") > 2):
        return authors_of(values[0])
    return authors_named(name for value in values for name in value.split("\n"))


def _date_of(tags: Tags, year: int | None) -> str | None:
    """Web of Science gives early access under C6, and it and EndNote give a month with no year under DA."""
    issued = tags.first("DA")
    if year and issued[:1].isalpha() and not year_of(issued):
        issued = f"{year} {issued}"
    return earliest(map(date_of, (tags.first("C6"), issued, tags.first("Y1"), tags.first("PY"))))
