"""PubMed's own format, saved as .nbib or .txt. It holds no references."""

import re

from ..model import Author, Paper
from ..records import Reading
from .contents import Contents
from .facts import clean, distinct, identifiers_of, pages_of, pmid_of
from .intake import Intake
from .names import author_of
from .spelled_dates import date_of, earliest, finer_than_year, year_of
from .tagged import Tags, pairs_in

PUBMED = "PubMed"
_RECORD_START = re.compile(r"\nPMID[ \xa0]?[-–—]")
_TAG = re.compile(r"\n([A-Z]{2,4})[ \t\xa0]{0,2}[-–—](?=\s)")


def read_pubmed(contents: Contents) -> Reading:
    intake = Intake(contents.name)
    for line, block in contents.blocks(_RECORD_START):
        tags = Tags(pairs_in(block, _TAG), clean)
        if len(tags.all("TI")) > 1:
            intake.run_together(line)
        elif "PMID" in tags or "TI" in tags:
            intake.add(line, paper_of_tags(tags))
    return intake.reading(PUBMED, PUBMED)


def paper_of_tags(tags: Tags) -> Paper:
    located = [clean(value) for value in tags.all("LID", "AID")]
    doi, arxiv = identifiers_of(next((value for value in located if value.endswith("[doi]")), ""), *located)
    year = year_of(tags.first("DP")) or year_of(tags.first("DEP"))
    byline = tags.in_order("FAU" if "FAU" in tags else "AU", "CN")
    return Paper(
        id="",
        title=tags.first("TI", "BTI", "TT"),
        other_titles=distinct(tags.all("TT")),
        authors=tuple(
            filter(None, (Author(family=clean(name)) if tag == "CN" else author_of(name) for tag, name in byline))
        ),
        year=year,
        date=finer_than_year(earliest([date_of(tags.first("DEP")), date_of(tags.first("DP"))]), year),
        kind="article-journal" if "BTI" not in tags else "chapter" if "TI" in tags else "book",
        venue=tags.first("JT", "TA") or (tags.first("BTI") if "TI" in tags else "") or None,
        volume=tags.first("VI") or None,
        issue=tags.first("IP") or None,
        pages=pages_of(tags.first("PG")),
        doi=doi,
        arxiv=arxiv,
        pmid=pmid_of(tags.first("PMID")),
        abstract=tags.first("AB", "OAB") or None,
        keywords=distinct(term.lstrip("*") for term in tags.all("OT")),
        index_terms=distinct(heading.partition("/")[0].lstrip("*") for heading in tags.all("MH")),
        retracted="Retracted Publication" in tags.all("PT"),
    )
