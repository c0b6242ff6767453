"""The ``.bbl`` files that BibTeX and biblatex write for LaTeX."""

import re

from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi
from ..model import Entry
from ..readers.latex import plain_text
from .bibliography import Bibliography
from .entries import LONGEST, parse_entry
from .links import find_links

_BIBITEM = re.compile(r"\\(?:bib|harvard)item(?![a-zA-Z])")
_ENTRY = re.compile(r"\\entry\{([^{}\n]*)\}\{\w+\}")
_COMMENT = re.compile(r"(?m)(?:^[ \t]*|(?<=[{}\s\]])|(?<=\\[a-z]))%(?![0-9A-F]{2}).*\n?[ \t]*|(?<!\\)%\n")
_ADDRESS = re.compile(r"\\(url|path|doi|showDOI|href|Eprint)\s*\{([^{}]{1,1000})\}")
_EPRINT = re.compile(r"\\(?:showeprint\s*\[arxiv\]|eprint)\s*\{", re.IGNORECASE)
_SILENT = re.compile(
    r"\\(?:bibinfo|bibfield|BibitemShut|selectlanguage|natexlab|showISBNx?\w{0,3}|showISSN|showCODEN|showLCCN)\s*\{[^{}]{0,60}\}"
    r"|\\href@noop\s*\{\}|\\penalty-?\d+ ?|\\hskip[^\\]{0,60}\\relax|\\def\\tempurl|\\urldef\\tempurl"
    r"|\\(?:BibitemOpen|BIBentry\w+|showURL|tempurl|urlprefix|unskip|bgroup|egroup|EOS|doibase|newline)\b"
    r"|\\(?:APACinsertmetastar|PrintBackRefs|begin|end)\s*\{[^{}]{0,200}\}|\\mcite(?s:.*)"
    r"|\\(?:BB[OC]Q|BCB[LT]|EndOfBibitem|endbibitem)\b"
)
# What the macros of the packages apacite and harvard print.
_ARGUMENT = r"\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_PRINTED = (
    (rf"\\APACrefYear(?:MonthDay)?{_ARGUMENT}(?:{_ARGUMENT * 2})?", r"(\1)"),
    (rf"\\APACref[ab]e?title{_ARGUMENT * 2}", r"\2"),
    (rf"\\APACjournalVolNumPages{_ARGUMENT * 4}", r"\1, \2, \4"),
    (r"\\BPBI\b", "."),
    (r"\\BHBI\b ?", ".-"),
    (r"\\(?:BBA|harvardand)\b", "&"),
    (r"\\harvardyearleft\s*(\w+)\s*\\harvardyearright\s*", r"(\1)"),
)
_FIELD = re.compile(r"\\(?:field|strng)\{(\w+)\}(?=\{)")
_VERBATIM = re.compile(r"\\verb\{(\w+)\}\s*((?:\\verb [^\n]*\n\s*){1,20})")
_NAME_PART = re.compile(r"\b(family|given|prefix)=(?=\{)")
_INITIALS = re.compile(r"\\bib(?:namedelim[a-di]|initdelim)\b ?")


def is_bbl(text: str) -> bool:
    return bool(_BIBITEM.search(text) or (_ENTRY.search(text) and "\\endentry" in text))


def read_bbl(text: str) -> Bibliography:
    if _BIBITEM.search(text):
        items = _BIBITEM.split(_COMMENT.sub("", text))[1:]
        entries = [_bibtex_entry(item.partition("\\end{thebibliography}")[0][:LONGEST]) for item in items]
        closed = bool(items) and bool(re.search(r"\\end\{\w*thebibliography\}", items[-1]))
    else:
        # biblatex repeats its entries for each way of sorting them.
        parts = _ENTRY.split(text)
        bodies = dict(reversed(list(zip(parts[1::2], parts[2::2], strict=True))))
        entries = [_biblatex_entry(bodies[key]) for key in dict.fromkeys(parts[1::2])]
        closed = bool(re.search(r"\\end(?:refsection|input|datalist|sortlist)", parts[-1]))
    doubts = () if closed else ("the file stops before the list is closed",)
    return Bibliography(tuple(entry for entry in entries if entry.text), 0, doubts)


def _bibtex_entry(item: str) -> Entry:
    item = item.lstrip()
    if item.startswith("["):
        item = item[_closing(item, 0, "]") :].lstrip()
    key = re.match(rf"{_ARGUMENT * 3}(?=\n)|{_ARGUMENT}", item)  # harvard puts names and a year before the key
    item = item[key.end() if key else 0 :]
    for macro, printed in _PRINTED:
        item = re.sub(macro, printed, item)
    # A link's words may be the title, so its address is moved to the end.
    linked = "".join(_kept_whole(match) for match in _ADDRESS.finditer(item) if match[1] == "href")
    item = _ADDRESS.sub(lambda match: "" if match[1] == "href" else _kept_whole(match), item)
    item = _EPRINT.sub(" arXiv:{", item) + linked
    item = re.sub(r"\\enquote\s*(?=\{)|\\newblock\b", " ", _SILENT.sub("", item).replace("\\bysame", "——"))
    return parse_entry(plain_text(item))


def _kept_whole(address: re.Match[str]) -> str:
    target = re.sub(r"\\(?=[_%#&])|\s", "", address[2]).replace("\\doibase", "").replace("--", "-{}-")
    target = target.replace("~", "\\textasciitilde{}")
    return f" {target} "


def _closing(text: str, start: int, closer: str) -> int:
    """The position after the bracket that closes the one at ``start``. Braces hide what is inside them."""
    depth = 0
    for match in re.compile(r"\\.|[{}\]]").finditer(text, start + 1):
        if match[0] == closer and depth == 0:
            return match.end()
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return len(text)


def _group(text: str, start: int) -> str:
    piece = text[start : start + 5000]
    return plain_text(_INITIALS.sub(" ", piece[1 : _closing(piece, 0, "}") - 1]).replace("\\bibrangedash", "–"))


def _biblatex_entry(body: str) -> Entry:
    body = body[: 20 * LONGEST]
    fields = {match[1]: _group(body, match.end()) for match in list(_FIELD.finditer(body))[:100]}
    fields |= {name: "".join(lines.replace("\\verb ", "").split()) for name, lines in _VERBATIM.findall(body)}
    authors = _biblatex_names(body)
    title = ": ".join(filter(None, (fields.get("title"), fields.get("subtitle"))))
    venue = fields.get("journaltitle") or fields.get("booktitle")
    year = re.match(r"[0-9]{4}\b", fields.get("year", ""))
    page = re.match(r"\w+", fields.get("pages", ""))
    doi = normalise_doi(fields.get("doi", ""))
    others = (fields.get(name) for name in ("year", "doi", "eprint", "url", "howpublished", "note"))
    text = ". ".join(filter(None, (", ".join(authors), title, venue, *others)))
    links = find_links(text)
    return Entry(
        authors=authors,
        title=title or None,
        year=int(year[0]) if year else None,
        venue=venue,
        volume=fields.get("volume"),
        page=page[0] if page else None,
        doi=doi if doi and not arxiv_of_doi(doi) else next(iter(links.dois), None),
        arxiv=normalise_arxiv(fields.get("eprint", "")) or links.arxiv,
        url=links.url,
        text=text or None,
    )


def _biblatex_names(body: str) -> tuple[str, ...]:
    lists = re.split(r"\\name\{(\w+)\}", body)
    by_role = dict(zip(lists[1::2], lists[2::2], strict=True))
    block = re.split(r"\\(?:list|strng|field)\{", by_role.get("author") or by_role.get("editor") or "")[0][:LONGEST]
    names: list[dict[str, str]] = []
    for match in _NAME_PART.finditer(block):
        if match[1] == "family" or not names:
            names.append({})
        names[-1][match[1]] = _group(block, match.end())
    return tuple(" ".join(filter(None, map(name.get, ("given", "prefix", "family")))) for name in names)
