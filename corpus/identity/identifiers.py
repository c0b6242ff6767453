"""DOIs, arXiv ids and OpenAlex ids, in the one spelling that the corpus stores."""

import re
from urllib.parse import unquote

ARXIV_DOI_PREFIX = "10.48550/arxiv."
DELETED_WORK = "W4285719527"  # OpenAlex's one id for all the works that it has deleted

_DOI = re.compile(r"10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+")
_ARXIV_ID = r"[0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/[0-9]{7}"
_ARXIV = re.compile(
    r"(?:(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/|arxiv\s*:?\s*|"
    r"(?:doi:\s*|(?:https?://)?(?:dx\.)?doi\.org/)?10\.48550/arxiv\.)?"
    rf"({_ARXIV_ID})(?:v[0-9]+)?(?:\.pdf)?/?(?:[?#]\S*)?(?:\s*\[[\w.-]+\])?",
    re.IGNORECASE,
)
_OPENALEX = re.compile(r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?)?(w[0-9]{2,})", re.IGNORECASE)
_TYPESET = str.maketrans("\u2010\u2011\u2013\u2212", "----", "\xad\u200b\u2060\ufeff")
_AFTER_LINK = re.compile(r"(/10\.[0-9]{4,9}[^\s?#]{1,300}+)[?#]\w\S*|\]\((?=http)")  # a query, or Markdown's target
# What a publisher's site puts after the DOI in the address of a paper's page.
_PAGE_OF = re.compile(
    r"(?:/(?:abstract|full|e?pdf|meta)|\.pdf|(?<=[0-9]{6})v[0-9]{1,2}(?:\.full|\.abstract)?(?:\.pdf)?)$"
)
_OPENERS = {")": "(", "]": "[", ">": "<", "}": "{"}


def normalise_doi(text: str) -> str | None:
    """The first DOI in a text, bare and lower-case."""
    if not text.isascii():
        text = text.translate(_TYPESET)
    if "?" in text or "#" in text or "](" in text:
        text = _AFTER_LINK.sub(lambda link: link[1] or " ", text)
    match = _DOI.search(unquote(text) if "%" in text else text)
    if not match:
        return None
    doi = match.group().lower()
    if match.string.endswith("/", 0, match.start()) and not match.string.endswith("doi.org/", 0, match.start()):
        doi = _PAGE_OF.sub("", doi)
    # Brackets are part of many DOIs, so only one that closes nothing belongs to the sentence around it.
    while doi[-1] in ".,;:/\"'" or (doi[-1] in _OPENERS and doi.count(doi[-1]) > doi.count(_OPENERS[doi[-1]])):
        doi = doi[:-1]
    return doi if "/" in doi else None


def normalise_arxiv(text: str) -> str | None:
    """The arXiv id, without its version, that the whole of a text is: an id, a link or arXiv's DOI."""
    match = _ARXIV.fullmatch(text.strip())
    return re.sub(r"\.[a-z]{2}/", "/", match.group(1).lower()) if match else None


def normalise_openalex(text: str) -> str | None:
    match = _OPENALEX.fullmatch(text.strip())
    return match.group(1).upper() if match else None


def arxiv_of_doi(doi: str | None) -> str | None:
    return normalise_arxiv(doi) if doi and doi.startswith(ARXIV_DOI_PREFIX) else None


def arxiv_month(arxiv: str) -> str:
    """The month in which a paper was first posted, which its arXiv id spells out."""
    digits = arxiv.rpartition("/")[2]
    return f"{'19' if digits[0] == '9' else '20'}{digits[:2]}-{digits[2:4]}"
