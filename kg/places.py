"""Finding a paper by its first author, year and place in print, which is all that some references give."""

from collections.abc import Sequence

from ..corpus.identity.resemblance import (
    abbreviates,
    first_page,
    is_distinctive,
    name_words,
    numerals_differ,
    sources_differ,
    volume_key,
)
from ..corpus.identity.versions import publisher_dois
from ..corpus.model import Entry, Paper
from ..corpus.text import words
from . import fit
from .titles import CROWD, by_first_author

VolumeAndPage = tuple[str | int | None, str | None]  # a volume or a year, and a first page


class PlaceIndex:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._by_page: dict[VolumeAndPage, list[int]] = {}
        self._crowds: dict[VolumeAndPage, dict[str, list[int]]] = {}
        by_year: dict[int | None, list[int]] = {}
        for position, paper in enumerate(papers):
            if page := first_page(paper.pages):
                for place in {volume_key(paper.volume), paper.year} - {None}:
                    self._by_page.setdefault((place, page), []).append(position)
            by_year.setdefault(paper.year, []).append(position)
        self._by_author = {year: by_first_author(papers, positions) for year, positions in by_year.items()}
        self._unpaged = {position for position, paper in enumerate(papers) if not _has_page_range(paper)}

    def by_page(self, entry: Entry) -> list[int]:
        """The papers that begin on the entry's page of its volume, or of its year where a volume is not given."""
        page = first_page(entry.page)
        for place in ((volume_key(entry.volume), page), (entry.year, page)):
            candidates = self._at(place, entry) if place in self._by_page else ()
            if found := [each for each in candidates if _is_on_page(entry, self._papers[each])]:
                return found
        return []

    def _at(self, place: VolumeAndPage, entry: Entry) -> Sequence[int]:
        """Thousands of papers begin on a page 1, so those are sorted by first author."""
        if len(self._by_page[place]) <= CROWD:
            return self._by_page[place]
        if place not in self._crowds:
            self._crowds[place] = by_first_author(self._papers, self._by_page[place])
        names = name_words(entry.authors[0]) if entry.authors else ()
        groups = (self._crowds[place].get(name, ()) for name in names)
        return sorted({each for group in groups if len(group) <= 3 * CROWD for each in group})

    def by_source(self, entry: Entry) -> list[int]:
        """The first author's papers of that year in that source, for an entry or a paper that has no page."""
        by_name = self._by_author.get(entry.year)
        if not by_name or not entry.authors or not entry.venue or entry.year is None:
            return []
        candidates = {each for name in name_words(entry.authors[0]) for each in by_name.get(name, ())}
        if entry.page or entry.volume:
            candidates &= self._unpaged
        return [each for each in sorted(candidates) if _is_in_source(entry, self._papers[each])]


def _has_page_range(paper: Paper) -> bool:
    return bool(paper.pages and "-" in paper.pages and not paper.pages.startswith("1-"))


def _is_on_page(entry: Entry, paper: Paper) -> bool:
    volume = fit.volume_fits(entry, paper)
    if volume is False or not fit.year_fits(entry, paper, slack=1 if volume else 0):
        return False
    in_source = fit.source_fits(entry, paper)
    if entry.authors and paper.authors:
        if not fit.first_author_fits(entry, paper) and not (volume and in_source and fit.author_fits(entry, paper)):
            return False
    elif not (volume and in_source and entry.year == paper.year and not entry.authors and not paper.authors):
        return False
    if entry.title and numerals_differ(entry.title, paper.title):
        return False
    # Every article of an online journal begins on page 1, and meeting abstracts share pages.
    if entry.title and is_distinctive(entry.title) and fit.title_overlap(entry, paper) < 0.6:
        return abbreviates(entry.title, paper.venue or "")
    if first_page(entry.page) == "1" and (not in_source or _has_other_doi(entry, paper)):
        return bool(entry.title) and not _has_other_doi(entry, paper) and fit.title_overlap(entry, paper) >= 0.6
    if _has_other_doi(entry, paper):
        return bool(volume and in_source) and not _same_registrant(entry, paper)
    # A volume of proceedings goes by its own name, and by that of its series.
    in_a_series = volume and entry.year == paper.year and paper.kind in ("paper-conference", "chapter")
    return bool(in_a_series) or not sources_differ(entry.venue, paper.venue)


def _is_in_source(entry: Entry, paper: Paper) -> bool:
    if fit.volume_fits(entry, paper) is False or fit.page_fits(entry, paper) is False:
        return False
    if not fit.first_author_fits(entry, paper) or _has_other_doi(entry, paper) or entry.arxiv:
        return False
    if entry.volume and paper.volume:
        return fit.source_fits(entry, paper)
    if entry.volume or entry.page:
        return not paper.pages and fit.source_fits(entry, paper)
    # Web of Science gives a book's title, cut down, where a journal's would be.
    return fit.source_fits(entry, paper) or _begins_title(entry.venue or "", paper)


def _begins_title(venue: str, paper: Paper) -> bool:
    parts = words(venue)
    return len(parts) > 1 and "".join(words(paper.title)).startswith(parts[0]) and abbreviates(venue, paper.title)


def _has_other_doi(entry: Entry, paper: Paper) -> bool:
    return bool(entry.doi and publisher_dois(paper))


def _same_registrant(entry: Entry, paper: Paper) -> bool:
    """An archive may give a paper a second DOI. Its own publisher does not."""
    return any(doi.partition("/")[0] == (entry.doi or "").partition("/")[0] for doi in publisher_dois(paper))
