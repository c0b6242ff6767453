"""Whether a record describes a paper that is already known.

A shared identifier says so unless the titles plainly differ, or the authors and pages do. A shared title says so
unless any other fact differs. A paper also answers to the facts that it had before a person corrected them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from ..model import Paper
from ..text import title_key
from .resemblance import (
    initials_differ,
    is_distinctive,
    is_one_page,
    is_one_person,
    is_part_of,
    is_respelling,
    lacks_subtitle,
    name_words,
    numerals_differ,
    overlap,
    shared_authors,
    sources_differ,
    volume_key,
    without_gloss,
)
from .versions import has_title, identifiers, is_preprint, publisher_dois, values_of, years_of

SCHEMES = {
    "doi": "DOI",
    "arxiv": "arXiv id",
    "openalex": "OpenAlex id",
    "pmid": "PMID",
    "wos": "Web of Science number",
    "scopus": "Scopus number",
}
_YEARS_TO_PRINT = 6
_TITLE, _NEAR = "the same title", "nearly the same title"
_END = 12  # letters at each end of a title, by which a near one is found
_CROWD = 12  # papers with one title, beyond which they are indexed by year and author too


@dataclass(frozen=True)
class Match:
    """A known paper that shares an identifier or the title. ``differs`` says why it is another paper, if it is."""

    position: int
    shared: str  # an identifier as scheme:value, or a few words on the title
    differs: str | None = None

    @property
    def by_title(self) -> bool:
        return self.shared in (_TITLE, _NEAR)

    @property
    def why(self) -> str:
        return self.shared if self.by_title else f"the same {SCHEMES.get(self.shared.partition(':')[0], 'id')}"


class PaperIndex:
    """Papers by identifier and title. It grows with each paper put in it."""

    def __init__(self, papers: Iterable[Paper] = ()) -> None:
        self.papers: list[Paper] = []
        self._positions: dict[str, tuple[int, ...]] = {}
        self._dropped: set[int] = set()
        for paper in papers:
            self.append(paper)

    def append(self, paper: Paper) -> int:
        self.papers.append(paper)
        self._enter(position := len(self.papers) - 1)
        return position

    def replace(self, position: int, paper: Paper) -> None:
        self.papers[position] = paper
        self._enter(position)

    def drop(self, position: int) -> None:
        """Stop finding a paper. The others keep their positions."""
        self._dropped.add(position)

    def find(self, paper: Paper) -> Match | None:
        """The known paper that this one is."""
        return next((match for match in self.compare(paper) if not match.differs), None)

    def compare(self, paper: Paper) -> list[Match]:
        """Every known paper that might be this one: first those with its identifiers, then those with its title."""
        found: dict[int, Match] = {}
        for shared, key, positions in self._candidates(paper):
            for position in positions:
                if position in found or position in self._dropped:
                    continue
                if match := _compared_as_ever_known(self.papers[position], paper, position, (shared, key)):
                    found[position] = match
        return sorted(found.values(), key=lambda m: (m.by_title, not has_title(self.papers[m.position], paper.title)))

    def _candidates(self, paper: Paper) -> Iterator[tuple[str, str, tuple[int, ...]]]:
        known = self._positions
        for shared, key in _keys(paper):
            positions = known.get(key, ())
            if len(positions) < _CROWD:
                yield shared, key, positions
            elif shared != _NEAR:  # in a long series by one author, a near title says nothing
                yield shared, key, positions + known.get(_narrowed(key, paper), ())

    def _enter(self, position: int) -> None:
        known, stored = self._positions, self.papers[position]
        for paper in _forms(stored) if stored.earlier_records else (stored,):
            for shared, key in _keys(paper):
                if key not in known:
                    known[key] = (position,)
                elif position not in known[key] and (len(known[key]) < _CROWD or shared != _NEAR):
                    place = key if len(known[key]) < _CROWD else _narrowed(key, paper)
                    if position not in known.get(place, ()):
                        known[place] = (*known.get(place, ()), position)


def _forms(paper: Paper) -> list[Paper]:
    """A paper as it is, and as it was before each correction or merge."""
    return [paper, *(replace(old, other_titles=paper.other_titles) for old in paper.earlier_records)]


def _keys(paper: Paper) -> list[tuple[str, str]]:
    """What a paper may share with another, and the key under which that is indexed."""
    keys = [(each, each) for each in identifiers(paper)]
    title = title_key(paper.title)
    keys += [(_TITLE, key) for key in (title, *map(title_key, paper.other_titles)) if key]
    if "[" in paper.title and (plain := title_key(without_gloss(paper.title))):
        keys.append((_TITLE, plain))
    if paper.authors and len(title) > 2 * _END:  # a slip spoils only one end of a title
        family = "".join(name_words(paper.authors[0].family))
        keys += [(_NEAR, f"{family} {title[:_END]}"), (_NEAR, f"{title[-_END:]} {family} ")]
    return keys


def _narrowed(key: str, paper: Paper) -> str:
    """Thousands of papers are called "Editorial", and a whole book's chapters may carry one DOI."""
    if ":" in key:
        return f"{key} {title_key(paper.title)}"
    who = title_key(paper.authors[0].family) if paper.authors else paper.doi or (paper.volume, paper.pages)
    return f"{key} {paper.year} {who}"


def _compared_as_ever_known(known: Paper, paper: Paper, position: int, key: tuple[str, str]) -> Match | None:
    """An identifier that a person took from a paper no longer names it, unless the title comes with it."""
    if not known.earlier_records:
        return _compared(known, paper, position, key[0])
    forms = _forms(known) if paper.title else [known]
    is_held = key[0] not in (_TITLE, _NEAR) and key in _keys(known)  # it may have come after the title was corrected
    now, *earlier = (
        _compared(form, paper, position, key[0]) if (is_held and form.title) or key in _keys(form) else None
        for form in forms
    )
    return next((match for match in (now, *earlier) if match and not match.differs), now)


def _compared(known: Paper, paper: Paper, position: int, shared: str) -> Match | None:
    if shared == _TITLE:
        return Match(position, shared, _namesakes_differ(known, paper))
    if shared != _NEAR:
        return Match(position, shared, _holders_differ(known, paper))
    if (known.doi and paper.doi and not (is_preprint(known) or is_preprint(paper))) or not is_distinctive(paper.title):
        return None
    respelled = is_respelling(known.title, paper.title)
    if not (respelled or lacks_subtitle(known.title, paper.title)) or _namesakes_differ(known, paper):
        return None
    return Match(position, shared, None if respelled or is_one_page(known.pages, paper.pages) else "subtitles")


def are_different_works(one: Paper, other: Paper) -> bool:
    """For two records that are said to be of one paper."""
    return _holders_differ(one, other) is not None


def _holders_differ(known: Paper, paper: Paper) -> str | None:
    """Why two records with one identifier are two papers."""
    signed = bool(known.authors and paper.authors)
    if signed and not _authors_agree(known, paper, distinctive=True):  # as chapters, or letters on one article
        if _places_differ(known, paper):
            return "authors and pages"
        if any(_disjoint(values_of(known, each), values_of(paper, each)) for each in ("pmid", "wos", "scopus")):
            return "authors and database numbers"
    pairs = list(product(*(filter(title_key, (each.title, *each.other_titles)) for each in (known, paper))))
    if not pairs or any(title_key(a) == title_key(b) or is_respelling(a, b) for a, b in pairs):
        return None
    authors = shared_authors(known.authors, paper.authors) if signed else None
    alike, *closest = max((0.0 if numerals_differ(a, b) else overlap(a, b), a, b) for a, b in pairs)
    if values_of(known, "arxiv") & values_of(paper, "arxiv"):  # versions of a preprint are often retitled
        return None if (authors or 0) >= 0.5 or (alike >= 0.5 and authors is None) or alike == 1 else "titles"
    is_shortened = alike == 1 and is_part_of(*closest)
    if authors == 0 and not is_shortened:
        return "titles and authors"
    if _places_differ(known, paper) and not is_shortened:
        return "titles and pages"
    if alike >= 0.7 or (authors == 1 and (_is_translation(known, paper) or _one_record(known, paper))):
        return None
    return "titles"


def _is_translation(one: Paper, other: Paper) -> bool:
    """PubMed puts a translated title in brackets; elsewhere the letters show it."""
    foreign = [
        each.title.startswith("[") or any(letter.isalpha() and not letter.isascii() for letter in each.title)
        for each in (one, other)
    ]
    return one.year == other.year and any(foreign)


def _one_record(one: Paper, other: Paper) -> bool:
    """A database's own number is not mistyped as a DOI may be."""
    return any(not each.startswith("doi:") for each in set(identifiers(one)) & set(identifiers(other)))


def _namesakes_differ(known: Paper, paper: Paper) -> str | None:
    """Why two records with one title, and no identifier in common, are two papers."""
    if _disjoint(publisher_dois(known), publisher_dois(paper)):
        return "DOIs"
    if _disjoint(values_of(known, "arxiv"), values_of(paper, "arxiv")):
        return "arXiv ids"
    distinctive = is_distinctive(paper.title)
    both_signed = bool(known.authors and paper.authors)
    if both_signed and not _authors_agree(known, paper, distinctive):
        return "authors"
    if is_preprint(known) or is_preprint(paper):
        return _versions_differ(known, paper, sure=both_signed and (distinctive or len(paper.authors) > 1))
    if _places_differ(known, paper):
        return "volumes or pages"
    same_place = bool(is_one_page(known.pages, paper.pages) and (distinctive or (known.volume and paper.volume)))
    if not _years_agree(known, paper, slack=1 if same_place or _is_one_meeting(known, paper) else 0):
        return "years"
    if not same_place and not (distinctive and both_signed) and sources_differ(known.venue, paper.venue):
        return "venues"
    return None if distinctive or (same_place and both_signed) else _short_titles_differ(known, paper)


def _versions_differ(known: Paper, paper: Paper, *, sure: bool) -> str | None:
    """A preprint may reach print years later, but not long before it was posted."""
    preprint, later = (known, paper) if is_preprint(known) else (paper, known)
    posted, printed = years_of(preprint), years_of(later)
    if not sure and not is_distinctive(paper.title) and not (known.authors and paper.authors and posted and printed):
        return _short_titles_differ(known, paper)
    if not posted or not printed:
        return None
    wait = _YEARS_TO_PRINT if sure else 1
    before = wait if is_preprint(later) else 1
    return None if posted[0] - before <= printed[1] and printed[0] <= posted[1] + wait else "years"


def _short_titles_differ(known: Paper, paper: Paper) -> str | None:
    """A title such as "Editorial" proves nothing, so the rest must."""
    if bool(known.authors) != bool(paper.authors):
        return "authors"
    if (known.year is None) != (paper.year is None):
        return "years"
    if known.issue and paper.issue and known.issue != paper.issue:
        return "issues"
    if any(_disjoint(values_of(known, scheme), values_of(paper, scheme)) for scheme in SCHEMES):
        return "identifiers"
    return None


def _authors_agree(one: Paper, other: Paper, distinctive: bool) -> bool:
    shared = shared_authors(one.authors, other.authors)
    if is_one_person(one.authors[0], other.authors[0]):
        if initials_differ(one.authors[0], other.authors[0]):
            return shared > 0.5 and min(len(one.authors), len(other.authors)) > 1
        return distinctive or shared > 0.5
    return distinctive and shared > 0.5


def _is_one_meeting(one: Paper, other: Paper) -> bool:
    """Proceedings are dated by the meeting in one database, and by their printing in another."""
    years = [set(re.findall(r"\b(?:19|20)[0-9]{2}\b", each.venue or "")) for each in (one, other)]
    return bool(years[0] & years[1]) and not sources_differ(one.venue, other.venue)


def _years_agree(one: Paper, other: Paper, slack: int) -> bool:
    first, second = years_of(one), years_of(other)
    return not first or not second or (first[0] - slack <= second[1] and second[0] - slack <= first[1])


def _places_differ(one: Paper, other: Paper) -> bool:
    if is_preprint(one) or is_preprint(other):
        return False
    if one.volume and other.volume and volume_key(one.volume) != volume_key(other.volume):
        return True
    return is_one_page(one.pages, other.pages) is False


def _disjoint(one: set[str], other: set[str]) -> bool:
    return bool(one and other) and one.isdisjoint(other)
