"""A paper's identifiers, whether it is a preprint or a published version, and which versions have been read."""

import re
from collections.abc import Sequence

from ..model import Paper, ReferenceList
from ..text import title_key
from .resemblance import without_gloss

_PREPRINT_DOI = re.compile(
    r"10\.(?:48550/|1101/[0-9]|64898/|2139/ssrn|21203/rs|20944/preprints|3121[09]/|3123[45]/|35542/|36227/|26434/"
    r"|22541/|5281/zenodo|13140/rg)"
)
_PREPRINT_VENUE = re.compile(r"r[xχ]iv|\bcorr\b|\bssrn\b|preprint|reposit[oó]r|research square", re.IGNORECASE)
UNPUBLISHED, PUBLISHED, IN_A_VOLUME = range(3)


def identifiers(paper: Paper) -> list[str]:
    """Every identifier of a paper, as ``scheme:value``."""
    own = (("arxiv:", paper.arxiv), ("doi:", paper.doi), ("openalex:", paper.openalex), ("pmid:", paper.pmid))
    return [*[scheme + value for scheme, value in own if value], *paper.other_ids]


def values_of(paper: Paper, scheme: str) -> set[str]:
    return {each[len(scheme) + 1 :] for each in identifiers(paper) if each.startswith(f"{scheme}:")}


def has_title(paper: Paper, title: str) -> bool:
    """Whether this is the title of any of its versions."""
    own = (title_key(without_gloss(each)) for each in (paper.title, *paper.other_titles))
    return title == paper.title or title_key(without_gloss(title)) in own


def is_preprint_doi(doi: str) -> bool:
    return bool(_PREPRINT_DOI.match(doi))


def publisher_dois(paper: Paper) -> set[str]:
    return {doi for doi in values_of(paper, "doi") if not is_preprint_doi(doi)}


def standing(paper: Paper) -> int:
    """How far into print a record shows the work to be."""
    has_doi = paper.doi is not None and not is_preprint_doi(paper.doi)
    is_on_a_server = bool(paper.venue and _PREPRINT_VENUE.search(paper.venue))
    if not (has_doi or paper.venue) or (is_on_a_server and not (has_doi and paper.volume)):
        return UNPUBLISHED
    return IN_A_VOLUME if paper.volume else PUBLISHED


def is_preprint(paper: Paper) -> bool:
    """Known to be one: a record that says nothing of where it appeared is not."""
    if standing(paper) != UNPUBLISHED:
        return False
    return bool(paper.arxiv or paper.doi or paper.venue or paper.kind == "manuscript")


def years_of(paper: Paper) -> tuple[int, int] | None:
    """The years in which a paper was first public and under which it is cited."""
    first = paper.first_date
    return (int(first[:4]), paper.year or int(first[:4])) if first else None


def version_number(version: str | None) -> int:
    """3 for arXiv's ``v3``, and 0 for any other name of a version."""
    return int(version[1:]) if version and version[0] == "v" and version[1:].isdecimal() else 0


def unread_version(lists: Sequence[ReferenceList]) -> str | None:
    """A later version that some list names and none has read."""
    newest_read = max((version_number(each.version) for each in lists), default=0)
    unread = [
        each.newer_version
        for each in lists
        if each.newer_version
        and all(each.newer_version != other.version for other in lists)
        and not 0 < version_number(each.newer_version) <= newest_read
    ]
    return max(unread, key=version_number, default=None)
