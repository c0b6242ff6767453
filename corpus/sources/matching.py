"""Whether what a service sent is the paper that was meant.

The corpus's own test decides. Another paper's reference list would make false gaps, and nobody previews a service's
answer, so one that passes on little evidence is left out too.
"""

from itertools import product

from msgspec.structs import replace

from ..identity.resemblance import (
    is_distinctive,
    is_one_person,
    is_respelling,
    numerals_differ,
    overlap,
    shared_authors,
)
from ..identity.same_paper import PaperIndex, are_different_works
from ..model import Author, Entry, Paper
from ..text import title_key, words


def same_title(stored: Paper, found: Paper) -> bool:
    return any(title_key(one) == title_key(other) for one, other in _title_pairs(stored, found))


def same_author(one: Author, other: Author) -> bool:
    """The same family name, and an initial in common where both have any."""
    families = {*words(one.family), *words(other.family)}
    initials = [{word[0] for word in words(author.given or "") if word not in families} for author in (one, other)]
    return is_one_person(one, other) and (not all(initials) or bool(initials[0] & initials[1]))


def is_same_work(stored: Paper, found: Paper, *, arxiv: str | None = None) -> bool:
    """For an answer to an identifier, which may be mistaken. Versions of the preprint ``arxiv`` may be retitled."""
    titles = _title_pairs(stored, found)
    if not titles or any(is_respelling(*pair) for pair in titles):
        return True
    unsigned = not (stored.authors and found.authors)
    alike = max(0.0 if numerals_differ(*pair) else overlap(*pair) for pair in titles)
    sure = alike == 1 if unsigned else shared_authors(stored.authors, found.authors) > 0 and alike >= 0.5
    return sure and not are_different_works(replace(stored, arxiv=arxiv), replace(found, arxiv=arxiv))


def is_hit(stored: Paper, found: Paper) -> bool:
    """For a result of a title search, which is often a near miss. Its year may be the issue's, and so one later."""
    dated = bool(stored.year and found.year and abs(stored.year - found.year) <= 1)
    sure = is_distinctive(stored.title) + dated + bool(stored.authors and found.authors) >= 2
    return (
        sure
        and same_title(stored, found)
        and bool(PaperIndex([stored]).find(replace(found, year=stored.year) if dated else found))
    )


def entry_of(paper: Paper) -> Entry:
    """A cited paper as an entry by which the resolver can match it."""
    return Entry(
        authors=tuple(map(str, paper.authors)),
        title=paper.title or None,
        year=paper.year,
        venue=paper.venue,
        volume=paper.volume,
        page=paper.pages.partition("-")[0] if paper.pages else None,
        doi=paper.doi,
        arxiv=paper.arxiv,
        openalex=paper.openalex,
        pmid=paper.pmid,
    )


def _title_pairs(stored: Paper, found: Paper) -> list[tuple[str, str]]:
    one, other = ([title for title in (each.title, *each.other_titles) if title_key(title)] for each in (stored, found))
    return list(product(one, other))
