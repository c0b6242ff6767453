"""Whether what a service sent is the paper that was meant. Another paper's reference list would make false gaps."""

from itertools import product

from ..identity.resemblance import (
    is_distinctive,
    is_one_person,
    is_respelling,
    main_title,
    numerals_differ,
    overlap,
    shared_authors,
)
from ..model import Author, Paper
from ..text import title_key, words


def same_title(stored: Paper, found: Paper) -> bool:
    return any(title_key(one) == title_key(other) for one, other in _title_pairs(stored, found))


def same_author(one: Author, other: Author) -> bool:
    """The same family name, and an initial in common where both have any."""
    families = {*words(one.family), *words(other.family)}
    initials = [{word[0] for word in words(author.given or "") if word not in families} for author in (one, other)]
    return is_one_person(one, other) and (not all(initials) or bool(initials[0] & initials[1]))


def is_same_work(stored: Paper, found: Paper, *, may_be_retitled: bool) -> bool:
    """For an answer to an identifier, which may be mistaken. Versions of a preprint often differ in title."""
    titles = _title_pairs(stored, found)
    if not titles or any(is_respelling(one, other) for one, other in titles):
        return True
    shared = shared_authors(stored.authors, found.authors)
    if any(_is_shortened(one, other) or _is_shortened(other, one) for one, other in titles):
        return shared > 0 or not (stored.authors and found.authors)
    # The same people write many papers, so a new title must keep many of the old one's words.
    least = 0.5 if may_be_retitled else 0.9
    return shared > 0.5 and any(overlap(*pair) >= least and not numerals_differ(*pair) for pair in titles)


def is_hit(stored: Paper, found: Paper) -> bool:
    """For a result of a title search, which is often a near miss."""
    if not same_title(stored, found) or (stored.year and found.year and abs(stored.year - found.year) > 1):
        return False
    distinctive, dated = is_distinctive(stored.title), bool(stored.year and found.year)
    if stored.authors and found.authors:
        return shared_authors(stored.authors, found.authors) >= 0.5 and (distinctive or dated)
    return distinctive and dated


def _title_pairs(stored: Paper, found: Paper) -> list[tuple[str, str]]:
    one, other = ([title for title in (each.title, *each.other_titles) if title_key(title)] for each in (stored, found))
    return list(product(one, other))


def _is_shortened(short: str, full: str) -> bool:
    return title_key(short) == title_key(main_title(full))
