"""One search at one service while it runs: what it will cost, its pages, and the candidates that they come to."""

from abc import ABC, abstractmethod
from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Generic, TypeVar

from msgspec.structs import replace

from ..corpus import Corpus
from ..model import Entry, Paper
from ..screening import Candidate, Search
from ..storage.cache import cache_folder
from . import arxiv, openalex, semantic_scholar
from .arxiv import Arxiv
from .cache import Cache
from .client import BATCH, Client
from .matching import entry_of
from .openalex import OpenAlex, Work
from .semantic_scholar import SemanticScholar
from .transport import ServiceError

Asker = TypeVar("Asker", bound=Client)
Item = TypeVar("Item")

_NAMED = 1000  # outside works that a field from a query learns the titles of


@dataclass(frozen=True)
class Cost:
    requests: int
    credits: int = 0  # of OpenAlex's daily budget


class Job(ABC, Generic[Asker, Item]):
    """``found`` grows with each page, so that what has come outlives a failure."""

    client_type: type[Asker]
    counts_exactly = False  # whether a search that ends below the service's count has lost something

    def __init__(self, corpus: Corpus, search: Search, cache: Cache) -> None:
        self.corpus, self.search, self.client = corpus, search, self.client_type(cache)
        self.total = search.total or 0
        self.found: list[Item] = []
        self.citers: tuple[int, ...] = ()
        self.lack: str | None = None  # what it could not cover, although every page came

    @abstractmethod
    def count(self) -> Cost:
        """Set ``total``, and give the cost of fetching."""

    @abstractmethod
    def pages(self) -> Iterator[Iterable[Item]]: ...

    @abstractmethod
    def candidates(self) -> list[Candidate]:
        """What was found, the best first."""

    def finish(self) -> None:
        """Ask for what the records would be better with, and can do without."""

    def _pages_of(self, size: int) -> int:
        return max(1, ceil(min(self.total, self.search.limit or self.total) / size))


class _PlainQuery(Job[Arxiv | SemanticScholar, Paper]):
    page_size: int

    def count(self) -> Cost:
        self.total = self.client.count(self.search.sent or "", self.search.since, self.search.until)
        return Cost(self._pages_of(self.page_size))

    def pages(self) -> Iterator[list[Paper]]:
        for page in self.client.pages(self.search.sent or "", self.search.since, self.search.until):
            self.total = page.total
            yield page.items

    def candidates(self) -> list[Candidate]:
        return [Candidate(paper=paper) for paper in self.found]


class ArxivQuery(_PlainQuery):
    client_type, page_size, counts_exactly = Arxiv, arxiv.PAGE, True


class SemanticScholarQuery(_PlainQuery):
    client_type, page_size = SemanticScholar, semantic_scholar.PAGE


class OpenAlexJob(Job[OpenAlex, Work]):
    client_type = OpenAlex

    def works_of(self, papers: Iterable[Paper]) -> dict[str, Work]:
        """OpenAlex's records of papers of the corpus, by paper id. They are cached like any look-up."""
        papers, client = list(papers), OpenAlex(Cache(cache_folder(self.corpus.origin)))
        try:
            works = client.works_of(papers, openalex.LINK_FIELDS)
        finally:
            client.transport.close()
        found = zip(papers, works, strict=True)
        return {paper.id: work or Work(paper, ()) for paper, work in found if work or paper.openalex}

    @cached_property
    def _unlisted(self) -> list[Paper]:
        return [paper for paper in self.corpus.papers if not paper.openalex and openalex.doi_of(paper)]

    @cached_property
    def entries(self) -> dict[str, Entry] | None:
        """A list of bare OpenAlex ids would not link to the papers that have none, so their facts go in.

        None if OpenAlex could not be asked for their ids.
        """
        try:
            works = self.works_of(self._unlisted)
        except ServiceError:
            return None
        papers = (replace(self.corpus.paper(name), openalex=work.paper.openalex) for name, work in works.items())
        return {paper.openalex or "": entry_of(paper) for paper in papers}

    @cached_property
    def named(self) -> dict[str | None, dict[str, Entry]]:
        """The facts of outside works, by the work whose list is to hold them. One list names a work for all."""
        return {}

    def cost(self, pages: int, credits_a_page: int = 1) -> Cost:
        look_ups = len(openalex.or_lists(filter(None, map(openalex.doi_of, self._unlisted))))
        return Cost(pages + look_ups, pages * credits_a_page + look_ups)

    def candidate(self, work: Work, why: str | None = None, specificity: float | None = None) -> Candidate:
        facts = ChainMap(self.named.get(work.paper.openalex, {}), self.entries or {})
        lists = (openalex.list_of(work, facts, is_whole=self.entries is not None),) if work.cited else ()
        return Candidate(paper=work.paper, lists=lists, why=why, specificity=specificity)

    def filters(self, *filters: str) -> dict[str, str]:
        dates = {"from_publication_date": self.search.since, "to_publication_date": self.search.until}
        joined = ",".join((*filters, *(f"{name}:{day}" for name, day in dates.items() if day)))
        return {"filter": joined} if joined else {}


class OpenAlexQuery(OpenAlexJob):
    counts_exactly = True

    @property
    def _asked(self) -> dict[str, str]:
        sent = self.search.sent or ""
        if "*" in sent:  # its only search that takes a wildcard
            return {"search.exact": sent} | self.filters()
        return self.filters(f"title_and_abstract.search:{sent}")

    def count(self) -> Cost:
        self.total = self.client.count(self._asked)
        pages, naming = self.cost(self._pages_of(BATCH), openalex.SEARCH_CREDITS), ceil(self._most_named / BATCH)
        return Cost(pages.requests + naming, pages.credits + naming)

    @property
    def _most_named(self) -> int:
        return min(_NAMED, 2 * self.total) if self.search.unscreened else 0

    def finish(self) -> None:
        """OpenAlex's lists hold only ids, by which no reader knows the works that both sides of a pair cite."""
        known = {paper.openalex for paper in self.corpus.papers}
        new = [work for work in self.found if work.paper.openalex not in known]
        first_citer = {name: work.paper.openalex for work in reversed(new) for name in work.cited}
        outside = first_citer.keys() - known - {work.paper.openalex for work in new}
        citers = Counter(name for work in self.found for name in work.cited if name in outside)
        with suppress(ServiceError):
            for entry in self.client.entries([name for name, n in citers.most_common(self._most_named) if n > 1]):
                name = entry.openalex or ""
                self.named.setdefault(first_citer.get(name), {})[name] = entry

    def pages(self) -> Iterator[list[Work]]:
        _ = self.entries  # before the pages can spend the budget
        for page in self.client.pages(self._asked):
            self.total = page.total
            yield page.items

    def candidates(self) -> list[Candidate]:
        return [self.candidate(work) for work in self.found]
