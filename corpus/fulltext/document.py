"""The text of a paper, or a bibliography alone, as one record."""

from ..encoding import plain_lines
from ..errors import Notice, Remedy, UnreadableFileError
from ..model import Paper, ReferenceList, pack
from ..records import Reading, Record
from .bbl import is_bbl, read_bbl
from .bibliography import Bibliography, find_bibliography, heading_position
from .front import Front, Hints, read_front
from .noise import Spelling, clean
from .pages import PAGE_BREAK, without_furniture

LONGEST_TEXT = 10_000_000  # characters; a long book has a fifth of that
_FIRST_PAGE = 12_000  # characters, where nothing marks the end of the page
_NOBODY = Front(Paper(id=""))


def read_text(text: str, name: str) -> Reading:
    """The paper in plain text or Markdown, or the list in a ``.bbl`` file or a pasted bibliography.

    A bibliography alone gives a paper with no title and no identifiers.
    """
    check_length(len(text), name)
    text = plain_lines(text)
    if is_bbl(text):
        return _reading(name, "bbl", _NOBODY, read_bbl(text), ())
    return read_pages(text, name, "text", Hints(), ())


def check_length(length: int, name: str) -> None:
    if length > LONGEST_TEXT:
        message = f"The text is longer than the limit of {LONGEST_TEXT:,} characters"
        raise UnreadableFileError(name, message, "Add one paper at a time, or only its reference list.")


def read_pages(text: str, name: str, kind: str, hints: Hints, doubts: tuple[str, ...]) -> Reading:
    """Text in which form feeds may part the pages. ``doubts`` are known reasons why some of it may be lost."""
    pages = clean(text.expandtabs(4))
    text = without_furniture(pages)
    spelling = Spelling(text)
    bibliography = find_bibliography(text, spelling)
    if bibliography and len(text[: bibliography.start].split()) < 2:
        return _reading(name, kind, _NOBODY, bibliography, doubts)
    front = read_front(_first_page(pages, text, bibliography), text, hints, spelling)
    return _reading(name, kind, front, bibliography, doubts)


def _first_page(pages: str, text: str, bibliography: Bibliography | None) -> str:
    page = next((page for page in pages.split(PAGE_BREAK, 3) if page.strip()), "")[:_FIRST_PAGE]
    if bibliography and bibliography.start < len(page):
        return text[: bibliography.start]
    heading = None if bibliography else heading_position(page)
    return page[:heading]


def _reading(name: str, kind: str, front: Front, bibliography: Bibliography | None, doubts: tuple[str, ...]) -> Reading:
    paper = front.paper
    if not bibliography or not bibliography.entries:
        if not (paper.arxiv or paper.doi or (paper.title and paper.abstract)):
            message = "This does not look like a paper or a bibliography: no references, abstract, DOI or arXiv id"
            raise UnreadableFileError(name, message, "Add the paper by its DOI or arXiv id, or as BibTeX or RIS.")
        message = "No reference list was found, so what the paper cites stays unknown"
        remedy = Remedy("Paste the list, and add it to this paper.", "add --to")
        return Reading(name, kind, (Record(paper, (), name),), (Notice("no-references", name, message, remedy),))
    doubts += bibliography.doubts
    references = ReferenceList(
        paper="",
        source="full text" if paper.title else "bibliography",
        version=front.version,
        date=front.date,
        method="extracted",
        status="partial" if doubts else "complete",
        packed=pack(bibliography.entries),
    )
    message = f"The reference list is marked partial, because {'; and '.join(doubts)}"
    notices = (Notice("partial-list", name, message, "Add a whole copy to settle what the paper cites."),)
    return Reading(name, kind, (Record(paper, (references,), name),), notices if doubts else ())
