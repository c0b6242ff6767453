"""A reference as Web of Science writes it: ``Author, year, SOURCE, V8, P41, DOI 10.…``, with any part absent."""

import re

from ..identity.identifiers import arxiv_of_doi, normalise_doi
from ..model import Entry
from .facts import arxiv_mentioned, clean
from .limits import LONGEST_REFERENCE

# Nine references in ten have the usual form. Finding all of a list's at once is quicker than remembering any.
_LINE = re.compile(
    r" *+(?:([^,\n\[*]++), ([0-9]{4}), (?!DOI |[Aa]r[Xx]|ARX|[VP][0-9])([^,\n]++)"
    r"(?:, V([^,\n]++))?(?:, [Pp]([^,\n]++))?"
    r"(?:, DOI (10\.(?!48550)[0-9]{4,9}/[!-$&-+\--~]++(?<=[0-9A-Za-z])))?|(\S.*+))\n"
)
_YEAR = re.compile(r"(?:^|, )([0-9]{4})(?:, |$)")
_DOI_PART = re.compile(r"(?:^|, )DOI ")
_NUMBERS = re.compile(r"(?:, V([0-9(][^,]*|[A-Z]{0,3}[0-9][^,]*|[IVXLivxl]+))?(?:, (?:P|p|ARTN )([^, ]+))?$")


def entries_of(lines: str) -> list[Entry]:
    """The references of a list that has one a line."""
    lines = f"{lines}\n"
    if "DOI\n" in lines:  # old exports wrap a long reference here
        lines = re.sub(r"DOI\n *(?=10\.)", "DOI ", lines)
    if " \n" in lines or "\t" in lines or "\xa0" in lines:
        lines = "".join(f"{clean(line)}\n" for line in lines.split("\n"))
    return [
        Entry((author,), None, int(year), venue, volume or None, page or None, doi.lower() or None)
        if author
        else entry_of(other)
        for author, year, venue, volume, page, doi, other in _LINE.findall(lines)
    ]


def entries_in_cell(cell: str) -> list[Entry]:
    return entries_of(cell.replace("; ", "\n"))


def entry_of(text: str) -> Entry:
    text = clean(text)
    if len(text) > LONGEST_REFERENCE:
        return Entry(text=text)
    head, *tail = _DOI_PART.split(text, maxsplit=1)
    dois = tuple(dict.fromkeys(filter(None, map(normalise_doi, (tail[0] if tail else head).split(", ")))))
    volume = page = None
    if numbers := _NUMBERS.search(head):
        head, (volume, page) = head[: numbers.start()], numbers.groups()
    if year := _YEAR.search(head):
        author, venue = head[: year.start()], head[year.end() :]
    else:
        author, _, venue = head.rpartition(", ")
    author = author.lstrip("*").replace(",", "")
    return Entry(
        authors=(author,) if author and author.lower() != "[anonymous]" else (),
        year=int(year[1]) if year else None,
        venue=venue.strip(", ") or None,
        volume=volume,
        page=page,
        doi=dois[0] if dois else None,
        arxiv=next(filter(None, map(arxiv_of_doi, dois)), None) or arxiv_mentioned(text),
        other_dois=dois[1:],
    )
