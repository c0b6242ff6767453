"""Which paper a reference entry names. Every rule looks papers up in an index; none visits them all."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ..corpus.identity.identifiers import ARXIV_DOI_PREFIX, arxiv_of_doi
from ..corpus.identity.versions import has_title, identifiers
from ..corpus.model import Entry, Paper
from ..corpus.text import title_key
from . import fit
from .places import PlaceIndex
from .titles import TitleIndex

Link = tuple[int, str]  # a paper's position, and the name of the rule


class Resolver:
    """An identifier decides, unless the entry plainly describes another work. Then the title, then the page."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._holders: dict[str, dict[str, list[int]]] = {"doi": {}, "arxiv": {}, "openalex": {}, "pmid": {}}
        for position, paper in enumerate(papers):
            for scheme, _, value in (each.partition(":") for each in identifiers(paper)):
                if arxiv := arxiv_of_doi(value):
                    scheme, value = "arxiv", arxiv
                if scheme in self._holders and position not in (held := self._holders[scheme].setdefault(value, [])):
                    held.append(position)

    @cached_property
    def _titles(self) -> TitleIndex:
        return TitleIndex(self._papers)

    @cached_property
    def _places(self) -> PlaceIndex:
        return PlaceIndex(self._papers)

    def matches(self, entry: Entry) -> list[Link]:
        """The paper that an entry names, unless it could be either of two. Two references run together name two."""
        links = self._identified(entry) if entry.doi or entry.arxiv or entry.openalex or entry.pmid else []
        if links and (not entry.title or has_title(self._papers[links[0][0]], entry.title)):
            return links
        is_mistaken = entry.title and any(value in self._holders[scheme] for scheme, value in identifiers_in(entry))
        described = self._described(replace(entry, doi=None, arxiv=None) if is_mistaken else entry)
        if not described or any(described[0] == position for position, _ in links):
            return links
        # The title is another paper's. The identifier then counts only if its own paper is described too.
        both = [link for link in links if entry.text and fit.title_overlap(entry, self._papers[link[0]]) == 1]
        return [described, *both] if not links or described[1] == "title" else links

    def _identified(self, entry: Entry) -> list[Link]:
        found: dict[int, str] = {}
        for scheme, value in identifiers_in(entry):
            if holders := self._holders[scheme].get(value):
                position = self._closest(entry, holders)
                if position is not None and not fit.is_contradicted(entry, self._papers[position]):
                    found.setdefault(position, scheme)
        return list(found.items())

    def _described(self, entry: Entry) -> Link | None:
        """The first rule that finds any paper decides, even if it finds two and so links to neither."""
        for rule, positions in self._candidates(entry):
            if positions:
                position = self._closest(entry, positions)
                return None if position is None else (position, rule)
        return None

    def _candidates(self, entry: Entry) -> Iterator[tuple[str, list[int]]]:
        key = title_key(entry.title) if entry.title else ""
        if key:
            yield "title", self._titles.exactly(entry, key)
        if entry.text:
            yield "title in text", self._titles.within(entry)
        if key:
            yield "near title", self._titles.nearly(entry, key)
        if entry.page:
            yield "page", self._places.by_page(entry)
        if entry.venue and not key:
            yield "source", self._places.by_source(entry)

    def _closest(self, entry: Entry, positions: Sequence[int]) -> int | None:
        if len(positions) == 1:
            return positions[0]
        *_, second, best = sorted((fit.closeness(entry, self._papers[each]), each) for each in positions[:50])
        return best[1] if best[0] > second[0] and len(positions) <= 50 else None


def identifiers_in(entry: Entry) -> Iterator[tuple[str, str]]:
    for doi in (entry.doi, *entry.other_dois):
        if doi:
            doi = doi.lower()
            yield ("arxiv", arxiv_of_doi(doi) or "") if doi.startswith(ARXIV_DOI_PREFIX) else ("doi", doi)
    if entry.arxiv:
        yield "arxiv", entry.arxiv
    if entry.openalex:
        yield "openalex", entry.openalex
    if entry.pmid:
        yield "pmid", entry.pmid
