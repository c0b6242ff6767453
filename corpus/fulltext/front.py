"""Which paper a text is, from its first page. An identifier counts only where it cannot be a cited work's."""

import re
from dataclasses import dataclass

from ..dates import MONTH_NUMBERS, is_date
from ..identity.identifiers import arxiv_month, arxiv_of_doi, normalise_arxiv
from ..model import Paper
from ..text import tidy, title_key, words
from .authors import find_authors
from .links import find_links
from .noise import Spelling
from .shapes import is_reference
from .title import find_title

STAMP = re.compile(
    r"arXiv:(?P<id>\d{4}\.\d{4,5}|[a-zA-Z.-]{2,15}/\d{7})(?P<version>v\d{1,3}) +(?:\[[\w.-]{2,25}\] +)?"
    r"(?P<day>\d\d?) (?P<month>[A-Z][a-z]{2}) (?P<year>\d{4})"
)
_HEADER = re.compile(r"\A\s*(?:---\n(.{0,5000}?)\n(?:---|\.\.\.)\n|(Title: .{0,2000}?)\nMarkdown Content:)", re.DOTALL)
_KEY = re.compile(r"(?m)^([A-Za-z ]{3,20}): +(.+)$")
_ABSTRACT = re.compile(
    r"(?m)^[ #>]{0,60}(?:A ?(?:bstract|BSTRACT)|a b s t r a c t|A B S T R A C T|Summary(?= *$))\b[\s.:—–-]{0,80}"
)
_AFTER_ABSTRACT = re.compile(
    r"(?m)^ *#|\b(?:Index Terms|CCS C(?:oncepts|ONCEPTS)|K(?:ey ?words|EY ?WORDS)|ACM Reference [Ff]ormat)\b|"
    r"(?:^ *|\b(?:1|I)\.? +)I ?(?:ntroduction|NTRODUCTION)\b|^ *(?:1|I)\.? +[A-Z][a-z]+ *$"
)
_NOT_OWN = re.compile(
    r"(?i)\b(?:see|cf|version of|data"
    r"(?:sets?)?|code|software|artifacts?|correction|corrigendum|erratum|comment(?:ary)?|"
    r"reply|response|refers to|original article|related|companion|supplement\w*|retraction|based on)\b"
)
_OWN = re.compile(r"(?i)cite this|citation:|to link to this|preprint doi|digital object identifier|©|copyright")
_REPOSITORIES = ("10.5281/", "10.6084/", "10.5061/", "10.17605/", "10.7910/", "10.17632/", "10.13039/")


@dataclass(frozen=True)
class Hints:
    """What a PDF's type sizes and properties suggest. Properties are often stale, so the page must bear them out."""

    largest: tuple[str, ...] = ()
    title: str = ""
    authors: str = ""
    subject: str = ""


@dataclass(frozen=True)
class Front:
    paper: Paper
    version: str | None = None
    date: str | None = None  # of this version


def read_front(page: str, text: str, hints: Hints, spelling: Spelling) -> Front:
    """The identity of the paper whose first page this is. The page must stop short of any reference list."""
    header, page = _header(page)
    stamp = STAMP.search(page)
    page = STAMP.sub("", page)
    heading = _ABSTRACT.search(page)
    top = page[: heading.start()] if heading else page[:3000]
    stated = tidy(header.get("title", ""))
    said, shown = set(words(stated)), title_key(top)
    # A service that turns PDFs into text takes the title from their properties, which may be a template's.
    if "url source" in header and 2 * sum(word in shown for word in said) <= len(said):
        stated = ""
    title, below = find_title(top, stated, hints.title, hints.largest, spelling)
    doi = _own_doi(f"doi: {header['doi']}" if "doi" in header else page, title) or _own_doi(hints.subject, title)
    address = header.get("url source") or header.get("arxiv") or ""
    arxiv = normalise_arxiv(stamp["id"] if stamp else address) or arxiv_of_doi(doi)
    linked = re.search(r"\d(v\d{1,3})\b", address) if arxiv else None
    version = stamp["version"] if stamp else linked[1] if linked else None
    date = _stamped_date(stamp) if stamp else None
    posted = (date if version == "v1" and date else arxiv_month(arxiv)) if arxiv else None
    paper = Paper(
        id="",
        title=title,
        authors=find_authors(below, hints.authors, text) if title else (),
        year=int(posted[:4]) if posted else _published_year(page) if doi else None,
        date=posted,
        doi=doi,
        arxiv=arxiv,
        abstract=_abstract(page[heading.end() :], spelling) if heading else None,
    )
    return Front(paper, version, date)


def _header(page: str) -> tuple[dict[str, str], str]:
    """Markdown's front matter, or the lines that a PDF-to-text service puts on top."""
    match = _HEADER.match(page)
    if not match:
        return {}, page
    pairs = _KEY.findall(match[1] or match[2] or "")
    return {key.lower(): re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for key, value in pairs}, page[
        match.end() :
    ]


def _stamped_date(stamp: re.Match[str]) -> str | None:
    date = f"{stamp['year']}-{MONTH_NUMBERS.get(stamp['month'].lower(), 0):02d}-{int(stamp['day']):02d}"
    return date if is_date(date) else None


def _published_year(page: str) -> int | None:
    """Only to be trusted beside a DOI: a preprint often keeps the year of the publisher's template."""
    match = re.search(r"(?:©|\bCopyright) ?(?:The Author\(s\),? )?((?:19|20)\d\d)\b", page)
    return int(match[1]) if match else None


def _abstract(text: str, spelling: Spelling) -> str | None:
    end = _AFTER_ABSTRACT.search(text, 0, 4000)
    abstract = text[: end.start()] if end else text.partition("\n\n")[0]
    abstract = spelling.one_line(abstract[:5000])
    return abstract[: abstract.rfind(".") + 1] or None if 40 <= len(abstract) <= 4000 else None


def _own_doi(page: str, title: str) -> str | None:
    """The one DOI that stands as a publisher prints it: on a line of its own, or in the journal's banner."""
    lines = [line.strip() for line in page.split("\n") if line.strip()]
    found = set()
    for index, line in enumerate(lines):
        links = find_links(line) if "10." in line and len(line) < 250 else None
        if links and len(links.dois) == 1 and _stands_as_own(links.prose, lines[max(0, index - 3) : index], title):
            found.add(links.dois[0])
    # A DOI that wraps is seen once cut short and perhaps once whole.
    whole = [doi for doi in found if not any(other != doi and other.startswith(doi) for other in found)]
    own = [doi for doi in whole if not doi.startswith(_REPOSITORIES)]
    return own[0] if len(own) == 1 and own[0][-1].isalnum() else None


def _stands_as_own(prose: str, above: list[str], title: str) -> bool:
    if _OWN.search(prose):
        return True
    plain_words = re.findall(r"\b[a-z]{2,}\b", prose)
    if _NOT_OWN.search(prose) or len(plain_words) > 3 or re.match(r"[\d*†‡]{1,2} ?\x00", prose):
        return False
    leads = [" ".join([*above[start:], prose]) for start in range(len(above) + 1)]
    if title and title_key(title) in title_key(leads[0]):
        return True
    notes = (re.sub(r"^[\[\d*†‡\]. ]{1,6}", "", lead) for lead in leads if "©" not in lead)
    signed = (note for note in notes if re.search(r"^.{0,150}\b[A-Z]\.|et al", note) and is_reference(note))
    if any(re.search(r"(?:19|20)\d\d", note) for note in signed):
        return False
    previous = above[-1] if above and not prose.strip(" .,;\x00") else ""
    return not (
        previous.endswith((":", " at", " in", " from", ",", "("))
        or (_NOT_OWN.search(previous) and not _OWN.search(previous))
    )
