"""A corpus as BibTeX."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from ..corpus import Corpus
from ..dates import MONTHS
from ..model import Author, Paper
from ..readers.carried import NAME, carrying
from ..readers.facts import clean
from .keys import _from_ids as citation_keys  # noqa: F401
from .keys import citation_keys as keys_of

_SPELLED = {
    "\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar",
    "`": "asciigrave", "{": "braceleft", "}": "braceright",  # BibTeX counts a brace even after a backslash
}  # fmt: skip
_SPECIAL = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_"} | {mark: f"\\text{name}{{}}" for mark, name in _SPELLED.items()}
)
_TYPES = {
    "article-journal": ("article", "journal"),
    "paper-conference": ("inproceedings", "booktitle"),
    "chapter": ("incollection", "booktitle"),
    "book": ("book", "series"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
}
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_JSON_ESCAPES = str.maketrans({mark: f"\\u{ord(mark):04x}" for mark in "{}@%$#"})


def latex_of(text: str) -> str:
    """LaTeX that prints the text as it stands."""
    return re.sub(r"([-'])(?=\1)", r"\1{}", clean(text).translate(_SPECIAL))


def bibtex_of(corpus: Corpus, papers: Iterable[Paper] | None = None, *, keys: str = "id") -> str:
    """The whole corpus with all that it knows or, given ``papers``, only what is needed to cite those."""
    key_of = keys_of(corpus, keys)
    entries = []
    for paper in corpus.papers if papers is None else papers:
        entry_type, fields = _citable(paper)
        if papers is None:
            fields = _with_the_rest(paper, entry_type, fields, corpus)
        lines = "".join(f"  {key} = {text if key == 'month' else f'{{{text}}}'},\n" for key, text in fields.items())
        entries.append(f"@{entry_type}{{{key_of[paper.id]},\n{lines}}}\n")
    return "\n".join(entries)


def _citable(paper: Paper) -> tuple[str, dict[str, str]]:
    usual = ("article", "journal") if paper.venue and not paper.kind and paper.volume else ("misc", "howpublished")
    entry_type, venue = _TYPES.get(paper.kind or "", usual)
    dated = paper.date and len(paper.date) > 4 and paper.date[:4] == str(paper.year)
    fields = {
        "title": f"{{{latex_of(paper.title)}}}" if paper.title else "",  # the braces keep its capitals
        "author": " and ".join(map(_name_of, paper.authors)),
        "year": str(paper.year or ""),
        "month": MONTHS[int(paper.date[5:7]) - 1] if paper.date and dated else "",
        venue: latex_of(paper.venue or ""),
        "volume": latex_of(paper.volume or ""),
        "number": latex_of(paper.issue or ""),
        "pages": re.sub(r"(?<=\w)-(?=\w)", "--", latex_of(paper.pages or "")),
        "doi": _verbatim(paper.doi),
        "eprint": _verbatim(paper.arxiv),
        "archiveprefix": "arXiv" if paper.arxiv else "",
        "url": _verbatim(paper.url),
    }
    return entry_type, {name: value for name, value in fields.items() if value}


def _with_the_rest(paper: Paper, entry_type: str, citable: dict[str, str], corpus: Corpus) -> dict[str, str]:
    from ..readers.bibtex import paper_of_entry

    rest = {
        "pmid": paper.pmid,
        "abstract": paper.abstract,
        "keywords": "; ".join(paper.keywords),
        "categories": "; ".join(paper.categories),
        "annote": paper.notes,
    }
    fields = citable | {name: latex_of(value) for name, value in rest.items() if value}
    data = carrying(paper, paper_of_entry(entry_type, fields), corpus.lists_of(paper.id))
    return fields | {NAME: _JSON_STRING.sub(lambda string: string[0].translate(_JSON_ESCAPES), data)}


def _name_of(author: Author) -> str:
    def part(text: str) -> str:
        return f"{{{latex_of(text)}}}" if re.search(r",|\band\b", text, re.IGNORECASE) else latex_of(text)

    return f"{part(author.family)}, {part(author.given)}" if author.given else f"{{{latex_of(author.family)}}}"


def _verbatim(text: str | None) -> str:
    """Styles print identifiers and links as they stand, so only what would end the field is encoded."""
    return re.sub(r"[\\{}\s^]", lambda mark: quote(mark[0]), clean(text or ""))
