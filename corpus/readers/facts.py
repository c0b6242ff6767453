"""A record's facts, from the ways in which files spell them."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache

from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi
from ..text import tidy, title_key

_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)
_TAG = re.compile(
    r"</?(?:(?:jats:)?(p|br|div|sec|title|h[1-6]|li|ul|ol|list|list-item)|(?:jats|mml):[\w-]+|a|i|b|u|em|strong|sub|sup|"
    r"inf|scp|sc|span|tt|italic|bold|monospace|inline-formula|tex-math)"
    r"(?:\s+[\w:-]+=(?:\"[^\"<>]{0,300}\"|'[^'<>]{0,300}')){0,9}\s*/?>",
    re.I,
)
_ENTITY = re.compile(r"&(?:amp;)?(#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_ARXIV_MENTION = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[\s:.]{0,3})|\babs/)([0-9]{4}\.[0-9]{4,5}|[a-z.-]{2,20}/[0-9]{7})(?![0-9])",
    re.I,
)
_DOI_LINK = re.compile(
    r"(?:doi\.org/|/(?:doi|articles?|chapter|content)/(?:abs/|full/|pdf/|epdf/)?|^doi:\s*)(10\.[^\s?#]+)", re.I | re.M
)
_REGISTER = "10.1002/central/"  # the DOI of an entry in Cochrane's register of trials, not of the paper
_PMID = re.compile(
    r"(?:(?:pmid|pubmed):?\s*|(?:https?://)?[\w.]*ncbi\.nlm\.nih\.gov/(?:pubmed/)?)?([0-9]{1,9})(?:\.0|/| \[.*)?", re.I
)
_LISTED = re.compile(r"""\s*(?:'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)")\s*(?:,|$)""")
_DASH = re.compile(r" ?[-‐‑–—]+ ?")
_NOTHING = {"", "na", "n/a", "#n/a", "nan", "none", "null", "-", "–", "—", "[]", "n.d.", "n.a."}

_KINDS = {
    "article-journal": "article articlejournal journalarticle jour ejour j review letter editorial note "
    "editorialmaterial shortsurvey erratum correction datapaper electronicarticle",
    "paper-conference": "paperconference inproceedings conference conferencepaper proceedingspaper "
    "proceedingsarticle conferenceproceedingsarticle conf cpaper c conferenceproceedings conferenceproceeding",
    "chapter": "chapter inbook incollection bookinbook bookchapter booksection chap echap",
    "book": "bookwhole bookedited book mvbook collection mvcollection proceedings monograph editedbook ebook edbook b",
    "thesis": "dissertationthesis thesis phdthesis mastersthesis dissertation thes",
    "report": "report techreport manual rprt",
    "article": "preprint postedcontent",
    "manuscript": "manuscript unpublished unpb manscpt",
    "webpage": "webpage online electronic www elec web",
    "patent": "patent pat",
    "dataset": "dataset data",
    "software": "software computerprogram comp",
}
_KIND_OF = {spelling: kind for kind, spellings in _KINDS.items() for spelling in spellings.split()}


def clean(text: str) -> str:
    """Composed Unicode on one line, without control characters."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    text = tidy(text)
    return text if text.isprintable() else tidy(_UNPRINTABLE.sub("", text))


def clean_lines(text: str) -> str:
    """The same, for a note, whose line breaks mean something."""
    return "\n".join(map(clean, text.splitlines())).strip()


def without_tags(text: str) -> str:
    """A text without the HTML and JATS that publishers leave in. A parser would also drop ``List<T>`` and ``a<b``."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    return _TAG.sub(lambda tag: " " if tag[1] else "", text) if "<" in text else text


def without_markup(text: str) -> str:
    return clean(without_tags(text))


def is_nothing(text: str) -> bool:
    """Whether a value is one of the ways in which people, R and pandas write an absent one."""
    return len(text) < 6 and text.lower() in _NOTHING


def identifiers_of(doi_text: str, *hints: str) -> tuple[str | None, str | None]:
    """A work's DOI and arXiv id, from its DOI field and from links or other fields that may name them."""
    doi = normalise_doi(doi_text[:1000]) if doi_text else None
    hinted = "\n".join(hints)
    if not doi and "10." in hinted and (link := _DOI_LINK.search(hinted)) and _REGISTER not in link[1]:
        doi = normalise_doi(link[0][:1000])
    return doi, arxiv_of_doi(doi) or arxiv_mentioned(hinted if doi else f"{doi_text}\n{hinted}")


def arxiv_mentioned(text: str) -> str | None:
    lower = text.lower()
    mention = _ARXIV_MENTION.search(lower) if "arxiv" in lower or "abs/" in lower else None
    return normalise_arxiv(mention[1]) if mention else None


def arxiv_of_cell(text: str) -> str | None:
    """An arXiv id, even after a spreadsheet took it for a number and dropped its zeros.

    Ids had four digits after the point until 2015 and have had five since, so the zeros can be put back.
    """
    if not text:
        return None
    if number := re.fullmatch(r"([0-9]{3,4})[.,]([0-9]{1,5})", text):
        month = number[1].zfill(4)
        text = f"{month}.{number[2].ljust(5 if month >= '1501' else 4, '0')}"
    return normalise_arxiv(text[:300])


def pmid_of(text: str) -> str | None:
    match = _PMID.fullmatch(text.strip()) if 0 < len(text) < 200 else None
    return match[1].lstrip("0") or None if match else None  # some tools write 0 for none


def wos_ids(text: str) -> tuple[str, ...]:
    """The accession number. Old exports write ISI: for WOS:, and other collections have prefixes of their own."""
    number = clean(text).upper().removeprefix("WOS:").removeprefix("ISI:")
    return (f"wos:{number}",) if number and "E+" not in number else ()  # a spreadsheet may have rounded it


def pmid_of_accession(number: str, database: str) -> str | None:
    """An accession number is a PMID only where the record says that it came from PubMed."""
    return pmid_of(number) if re.match(r"(?i)(?!.*(?:embase|central)).*(?:pubmed|medline|\bnlm\b)", database) else None


def scopus_ids(text: str) -> tuple[str, ...]:
    """The EID, alone or in a link to Scopus."""
    eid = text and re.search(r"2-s2\.0-[0-9]+", text)
    return (f"scopus:{eid[0]}",) if eid else ()


def url_of(text: str) -> str | None:
    link = text and re.search(r"https?://\S+", text, re.I)
    return clean(link[0]).rstrip(";,") if link else None


@lru_cache(maxsize=256)
def kind_of(text: str) -> str | None:
    """The CSL type for what a database calls a kind of document."""
    return _KIND_OF.get(title_key(text.partition(";")[0]))


def pages_of(first: str, last: str = "") -> str | None:
    if first.isdecimal() and last.isdecimal():
        return first if first == last else f"{first}-{last}"
    first, last = (_DASH.sub("-", clean(page)).strip("-") for page in (first, last))
    if not first or not last or first == last or "-" in first:
        return first or None
    return last if "-" in last else f"{first}-{last}"


def items_of(text: str) -> list[str] | None:
    """The items of a list that Python or JSON wrote into a cell, as in ``['a', 'b']``."""
    if not (text.startswith(("['", '["')) and text.endswith("]")):
        return None
    items, position, inner = [], 0, text[1:-1]
    while item := _LISTED.match(inner, position):
        items.append(re.sub(r"\\(['\"/])", r"\1", item[1] or item[2] or ""))
        position = item.end()
    return items if position == len(inner) else None


def terms_of(text: str, *, commas: bool = True) -> tuple[str, ...]:
    """The keywords in a field. Commas part them only where nothing stronger does."""
    if not text:
        return ()
    terms = items_of(text) or text.replace("|", ";").replace("\n", ";").replace("；", ";").split(";")
    return distinct(text.replace("，", ",").split(",") if commas and terms == [text] else terms)


def distinct(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, terms))))
