"""The identifiers and addresses in a reference, put together again where a line break left spaces in them."""

import re
from dataclasses import dataclass

from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi

MARK = "\x00"  # stands in the prose where a link was

_START = re.compile(
    r"(?:\b(?:URL|url|Available(?: online)?(?: at| from)?)\s?:?\s?)?"
    r"(?:(?P<url>\bhttps? ?: ?/ ?/ ?|\bwww\.)|"
    r"(?:\b(?i:doi)(?:\.org/|\s?:?\s?))?(?<![\d.])(?P<doi>10 ?\. ?\d{4,9} ?/ ?))"
)
_PIECE = re.compile(r"[^\s\"“”]*")
_NEXT = re.compile(r" (?:([./]) (?=[a-z\d]))?([^\s\"“”]+)")
_NOT_A_PIECE = re.compile(
    r"https?\b|www\.|[(\[]|<(?:10\.|http)|"
    r"(?i:arxiv:|doi\b|url\b|is[bs]n\b|pmid|pmcid|accessed|retrieved|visited|last\b|pp?\.)"
    r"|(?:19|20)\d\d[a-z]?[.,;)]*$|[.,;]+(?:$|[A-Z]|(?:19|20)\d\d)"
)
_ADDRESS_LIKE = re.compile(r"[/_=%#]|\w-\w+-|\w\.[a-z\d]")
_ARXIV = re.compile(r"(?:arxiv[a-z.:/,()\[\]-]{0,25}|abs/)(\d\d(?:0[1-9]|1[0-2]))\.(\d{4,5})(?![–-]\d)")
_BARE_ARXIV = re.compile(
    r"\[(\d{4}\.\d{4,5})(?:v\d+)?\]|\b((?:astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|nucl-(?:ex|th)|"
    r"quant-ph|q-bio|nlin|physics|math|cs|cmp-lg)(?:\.[A-Z]{2})?/ ?\d{7})\b"
)
_ARXIV_PROSE = re.compile(
    r"\b(?:(?i:arxiv)(?: e-?prints?| preprint)?|CoRR)\b[ ,:.]{0,3}(?:(?i:arxiv) ?: ?|(?:vol\. )?abs/ ?)?"
    r"\d{4} ?\. ?\d{4,5}(?:v\d+)?|\babs/ ?\d{4}\. ?\d{4,5}"
)
_PMID = re.compile(r"(?:\bPMID ?:? ?|pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/)(\d{1,9})\b")
_LOST_UNDERSCORES = re.compile(r"(?<=[a-z]) ([a-z]) (?=\d{5})")  # old TeX fonts draw an underscore as a rule
_PLACEHOLDER = re.compile(r"nnnn|xxxx|1122445\.1122456")  # left in from publishers' templates


@dataclass(frozen=True)
class Links:
    prose: str
    dois: tuple[str, ...]
    arxiv: str | None
    pmid: str | None
    url: str | None


def find_links(text: str) -> Links:
    """The links in one line of text, and the prose around them."""
    prose, addresses = _cut_addresses(_LOST_UNDERSCORES.sub(r"_\1_", text) if "10.1162/" in text else text)
    dois = dict.fromkeys(doi for address in addresses if (doi := _doi(address)))
    urls = (address for address in addresses if not address.startswith("10.") and "doi.org/" not in address)
    pmid = _PMID.search(text)
    return Links(
        prose=_ARXIV_PROSE.sub(MARK, prose),
        dois=tuple(doi for doi in dois if not arxiv_of_doi(doi)),
        arxiv=_arxiv(text),
        pmid=pmid[1] if pmid else None,
        url=next((url for url in urls if "." in url and "arxiv.org/" not in url), None),
    )


def _cut_addresses(text: str) -> tuple[str, list[str]]:
    prose, addresses, position = [], [], 0
    while ("/" in text or "www." in text) and (start := _START.search(text, position)):
        prose.append(text[position : start.start()])
        address, position = _address(text, start)
        addresses.append(address)
    return MARK.join([*prose, text[position:]]), addresses


def _address(text: str, start: re.Match[str]) -> tuple[str, int]:
    first = _PIECE.match(text, start.end())
    assert first
    address, end = (start["url"] or start["doi"]).replace(" ", "") + first[0], first.end()
    while len(address) < 1000 and (following := _NEXT.match(text, end)):
        joint, piece = following[1] or "", following[2]
        if not _continues(address + joint, piece):
            break
        address, end = address + joint + piece, following.end()
    bare = address.rstrip(".,;:>]")
    if bare.endswith(")") and bare.count(")") > bare.count("("):
        bare = bare[:-1].rstrip(".,;")
    return bare, end - (len(address) - len(bare))


def _continues(address: str, piece: str) -> bool:
    """Whether what follows a space is more of the address."""
    if address[-1] in ",;" or _NOT_A_PIECE.match(piece):
        return False
    word = piece.rstrip(".,;")
    if "//" in address and not re.search(r"//(?:www\.|(?!www\.))[^/]+\.[a-z]{2}|//\d", address):
        return True
    if address[-1] == ".":
        if word.isdigit():  # a short number after a full stop is more often the number of the page
            return len(word) >= 4 or bool(re.search(r"(?:\.(?:19|20)\d\d|10\.\d{4,9}/\S*[A-Za-z])\.$", address))
        if piece[0].isupper():
            return "/" in word or bool(re.fullmatch(r"[A-Z\d-]+\.[\d.]+", word))
        return bool(_ADDRESS_LIKE.search(word)) or word in ("com", "org", "net", "io", "ai", "html", "pdf", "md")
    if address[-1] in "-_=?&#%":
        return True
    if _ADDRESS_LIKE.search(word) or piece[0] in ".-":
        return True
    if word.isdigit():
        return len(word) >= 4 or piece != word
    return (word[:1].islower() and ("-" in word or piece != word or address[-1] == "/")) or (
        address[-1] == "/" and "-" in word
    )


def _doi(address: str) -> str | None:
    if not address.startswith("10.") and not re.search(
        r"doi\.org/|/doi/(?:\w+/)?10\.|/(?:article|chapter)/10\.", address
    ):
        return None
    doi = normalise_doi(address if address.startswith("10.") else re.split(r"[?#]", address)[0])
    return None if not doi or _PLACEHOLDER.search(doi) else doi


def _arxiv(text: str) -> str | None:
    # The number has four digits until 2014 and five since, so it can be read with every space removed.
    for match in _ARXIV.finditer(text.lower().replace(" ", "")):
        month, number = match.groups()
        length = 5 if month >= "1501" else 4
        if month >= "0704" and len(number) >= length:
            return f"{month}.{number[:length]}"
    bare = _BARE_ARXIV.search(text) if "[" in text or "/" in text else None
    return normalise_arxiv((bare[1] or bare[2]).replace(" ", "")) if bare else None
