"""The services of one run, and what went wrong with them. One that fails does not stop the others."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import Notice
from .arxiv import Arxiv, ArxivPdfs
from .cache import Cache
from .client import Client
from .crossref import Crossref, CrossrefSearch
from .nvd import Nvd
from .openalex import OpenAlex
from .semantic_scholar import SemanticScholar
from .transport import ServiceError

PATIENCE = 6.0  # seconds


class Services:
    def __init__(self, cache: Cache) -> None:
        self.arxiv = Arxiv(cache)
        self.arxiv_pdfs = ArxivPdfs(cache)
        self.semantic_scholar = SemanticScholar(cache)
        self.crossref = Crossref(cache)
        self.crossref_search = CrossrefSearch(cache)
        self.openalex = OpenAlex(cache)
        # Single works are free, so they go on when the day's budget for lists of works is spent.
        self.openalex_lists = OpenAlex(cache)
        self.nvd = Nvd(cache)
        self._failures: dict[Notice, None] = {}
        self._began = time.monotonic()

    @property
    def clients(self) -> list[Client]:
        return [each for each in vars(self).values() if isinstance(each, Client)]

    @property
    def failures(self) -> tuple[Notice, ...]:
        """Each once, however many papers it touched."""
        return tuple(self._failures)

    @property
    def credits(self) -> tuple[str, ...]:
        """What the services that answered ask us to show."""
        return tuple(client.service.credit for client in self.clients if client.answered and client.service.credit)

    @contextmanager
    def attempt(self, failed: set[str] | None = None) -> Iterator[None]:
        """Note a service's failure, and add its name to ``failed``, instead of raising it."""
        try:
            yield
        except ServiceError as error:
            self._failures[Notice("service", error.place, error.message, error.remedy)] = None
            if failed is not None:
                failed.add(error.place)
            # Where packets vanish, each service would take its own timeout to show it.
            if time.monotonic() - self._began > PATIENCE and sum(client.unreachable for client in self.clients) > 1:
                self.require_an_answer()

    def require_an_answer(self) -> None:
        if not self._failures or any(client.answered for client in self.clients):
            return
        unreachable = [client for client in self.clients if client.unreachable]
        if {client.service.name for client in unreachable} >= {failure.place for failure in self._failures}:
            hosts = ", ".join(dict.fromkeys(client.transport.host for client in unreachable))
            problem, remedy = f"No online service can be reached ({hosts})", "Check the network connection."
        else:
            problem, remedy = "No online service answered", " ".join(map(str, self._failures))
        raise ServiceError("", problem, remedy) from None


@contextmanager
def connected(cache: Path | None) -> Iterator[Services]:
    """The services, for a run that fails as a whole only if none of them answers."""
    answers = Cache(cache)
    answers.prune()
    services = Services(answers)
    try:
        yield services
    finally:
        for client in services.clients:
            client.transport.close()
    services.require_an_answer()
