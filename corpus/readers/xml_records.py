"""EndNote's and PubMed's XML, read as the tags of their tagged formats.

Each record is parsed alone. A damaged one then costs no other, and no entity can be declared.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, fromstring

from msgspec.structs import replace

from ..model import Entry
from ..records import Reading
from .contents import Contents
from .facts import clean, identifiers_of, pmid_of
from .intake import Intake
from .limits import LONGEST_RECORD, too_long
from .lists import list_of
from .pubmed import PUBMED, paper_of_tags
from .references import entry_of
from .tagged import ENDNOTE, Tags

_ENDNOTE_PATHS = {
    "titles/title": "T", "titles/translated-title": "Q", "contributors/authors/author": "A",
    "contributors/secondary-authors/author": "E", "dates/year": "D", "dates/pub-dates/date": "8",
    "titles/secondary-title": "J", "periodical/full-title": "B", "volume": "V", "number": "N", "issue": "N",
    "pages": "P", "electronic-resource-num": "R", "accession-num": "M", "remote-database-name": "~",
    "remote-database-provider": "W", "urls/related-urls/url": "U", "urls/web-urls/url": "U", "abstract": "X",
    "keywords/keyword": "K", "notes": "Z", "research-notes": "<",
}  # fmt: skip
# A cited work has identifiers too, so those of the paper are asked for by their whole path.
_PUBMED_PATHS = {
    "*/PMID": "PMID", ".//ArticleTitle": "TI", ".//BookTitle": "BTI", ".//VernacularTitle": "TT",
    ".//Journal/Title": "JT", ".//JournalIssue/Volume": "VI", ".//JournalIssue/Issue": "IP", ".//MedlinePgn": "PG",
    ".//Keyword": "OT", ".//MeshHeading/DescriptorName": "MH", ".//PublicationType": "PT",
}  # fmt: skip
_PUBMED_DOIS = ("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|(?<=[<\s/])(?:mml|xlink):")  # only the DTD declares these prefixes
_WITHOUT_TITLE = re.compile(r"([^.]{2,100})\. ([0-9]{4})[^;.]{0,20};(\w*)(?:[^:]{0,30}:(\w+))?")


def read_endnote(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    records = (
        (
            line,
            Tags([*_pairs(record, _ENDNOTE_PATHS), *(("0", each.get("name", "")) for each in record.iter("ref-type"))]),
        )
        for line, record in _records(contents, "record", intake)
    )
    return ENDNOTE.read(records, intake, "EndNote XML")


def read_pubmed(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    for line, record in _records(contents, "Pubmed(?:Book)?Article", intake):
        cited = [_entry_of(each) for each in record.iter("Reference")]
        intake.add(line, paper_of_tags(Tags(_pubmed_pairs(record), clean)), list_of(cited, PUBMED))
    return intake.reading("PubMed XML", "PubMed XML")


def _records(contents: Contents, name: str, intake: Intake) -> Iterator[tuple[int, Element]]:
    text, line, counted = contents.whole(), 1, 0
    starts = [match.start() for match in re.finditer(rf"<{name}[\s>]", text)]
    for start, following in pairwise([*starts, len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        end = re.compile(rf"</{name}\s*>").search(text, start, following)
        if (end.end() if end else following) - start > LONGEST_RECORD:
            raise too_long(intake.place(line))
        try:
            yield line, fromstring(_NOT_XML.sub("", text[start : end.end() if end else following]))
        except ParseError as error:
            message = f"The record is not valid XML ({str(error).partition(':')[0]}), and was left out"
            intake.damaged(line, message, "Export the file again.")


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def _pairs(record: Element, paths: dict[str, str]) -> Iterator[tuple[str, str]]:
    return ((tag, _text(element)) for path, tag in paths.items() for element in record.iterfind(path))


def _pubmed_pairs(record: Element) -> Iterator[tuple[str, str]]:
    yield from _pairs(record, _PUBMED_PATHS)
    yield from (("AID", f"{_text(each)} [doi]") for path in _PUBMED_DOIS for each in record.iterfind(path))
    for tag, path in (("DP", ".//PubDate"), ("DEP", ".//ArticleDate")):
        parts = [_text(part) for part in record.iterfind(f"{path}/*")]
        yield tag, ("-" if all(map(str.isdecimal, parts)) else " ").join(parts)
    lists = record.findall(".//AuthorList")
    for author in next((each for each in lists if each.get("Type") != "editors"), lists[0]) if lists else ():
        family, given = _text(author.find("LastName")), _text(author.find("ForeName")) or _text(author.find("Initials"))
        if author.get("ValidYN") != "N":
            yield ("FAU", f"{family}, {given}") if family else ("CN", _text(author.find("CollectiveName")))
    parts = [
        f"{each.get('Label', '')}: {_text(each)}".removeprefix(": ")
        for each in record.iterfind(".//Abstract/AbstractText")
    ]
    yield "AB", " ".join(parts)


def _entry_of(reference: Element) -> Entry:
    text = clean(_text(reference.find("Citation")))
    if bare := _WITHOUT_TITLE.match(text):  # as in "Lancet. 2001 Feb 3;357(9253):336-40"
        entry = Entry(year=int(bare[2]), venue=bare[1], volume=bare[3] or None, page=bare[4])
    else:
        entry = entry_of(text)
    ids = {each.get("IdType"): _text(each) for each in reference.iter("ArticleId")}
    doi, arxiv = identifiers_of(ids.get("doi", ""))
    return replace(
        entry, doi=doi or entry.doi, arxiv=arxiv or entry.arxiv, pmid=pmid_of(ids.get("pubmed", "")) or entry.pmid
    )
