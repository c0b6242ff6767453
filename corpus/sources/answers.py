"""What the services have said about one paper so far, and the one record that it comes to."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from ..dates import last_day
from ..errors import Notice, Remedy
from ..identity.identifiers import arxiv_month, arxiv_of_doi
from ..identity.versions import UNPUBLISHED, standing
from ..model import Paper, ReferenceList
from ..records import Record
from ..text import title_key
from .arxiv import Arxiv, Preprint
from .crossref import Crossref, Deposit
from .matching import is_same_work
from .openalex import OpenAlex
from .semantic_scholar import SemanticScholar

ARXIV, CROSSREF = Arxiv.service.name, Crossref.service.name
OPENALEX, SEMANTIC_SCHOLAR = OpenAlex.service.name, SemanticScholar.service.name
# These two hold what authors and publishers deposit. The others gather it, and make mistakes.
REGISTRIES = (CROSSREF, ARXIV)
MOST_TRUSTED_FIRST = (*REGISTRIES, OPENALEX, SEMANTIC_SCHOLAR)
IDENTIFIERS = ("doi", "arxiv", "openalex", "pmid")
_OF_THE_WORK = ("title", "authors", "abstract", "keywords")
_OF_A_VERSION = ("year", "kind", "venue", "volume", "issue", "pages", "url")


def has_identifier(paper: Paper) -> bool:
    return any(getattr(paper, name) for name in IDENTIFIERS)


@dataclass
class Answers:
    asked: Paper
    papers: dict[str, Paper] = field(default_factory=dict)  # by service
    strangers: dict[str, Paper] = field(default_factory=dict)  # answers that are some other paper
    failed: set[str] = field(default_factory=set)  # services that could not be asked
    lists: list[ReferenceList] = field(default_factory=list)
    preprint: Preprint | None = None
    deposit: Deposit | None = None
    hit: Paper | None = None  # the sure result of a title search

    @property
    def place(self) -> str:
        paper = self.asked
        return paper.id or paper.doi or paper.arxiv or paper.openalex or f"PMID {paper.pmid}"

    @property
    def known(self) -> Paper:
        """The paper with the identifiers learnt so far, less any that its registry gave to another paper."""
        doubted = {name for name, registry in (("doi", CROSSREF), ("arxiv", ARXIV)) if registry in self.strangers}
        papers = [with_arxiv_id(paper) for paper in (self.asked, self.hit, *self._trusted()) if paper]
        return replace(self.asked, **{name: None if name in doubted else _first(papers, name) for name in IDENTIFIERS})

    def heard_from(self, service: str) -> bool:
        return service in self.papers or service in self.strangers or service in self.failed

    def accept(self, service: str, found: Paper) -> bool:
        """Take an answer, unless it is about another paper than the stored one or than the earlier answers."""
        titled = [paper for paper in (self.asked, *self.papers.values()) if paper.title]
        arxiv = self.known.arxiv or (found.arxiv if self.papers else None)
        if titled and not any(is_same_work(paper, found, arxiv=arxiv) for paper in titled):
            self.strangers[service] = found
            return False
        self.papers.setdefault(service, found)
        return True

    def record(self) -> Record | None:
        if not self.papers:
            return None
        papers, known = self._trusted(), self.known
        # A service that names a real venue speaks of the published version, and goes before one that does not.
        published = [paper for paper in papers if standing(replace(paper, doi=None)) > UNPUBLISHED]
        facts = {name: value for name in _OF_THE_WORK if (value := _first(papers, name))}
        facts |= {name: _first(published or papers, name) for name in _OF_A_VERSION}
        facts["year"] = facts["year"] or _first(papers, "year")
        titles = {title_key(paper.title): paper.title for paper in papers}
        others = (title for key, title in titles.items() if key not in ("", title_key(facts.get("title", ""))))
        paper = Paper(
            id="",
            **facts,
            **{name: getattr(known, name) for name in IDENTIFIERS},
            other_titles=tuple(others),
            date=self._first_public(known),
            retracted=any(paper.retracted for paper in papers),
        )
        return Record(paper, tuple(self.lists), self.place)

    def notices(self) -> list[Notice]:
        found = [self._stranger(*next(iter(self.strangers.items())))] if self.strangers else []
        if flagging := [service for service, paper in self.papers.items() if paper.retracted]:
            message = f"The paper is retracted, according to {' and '.join(flagging)}"
            found.append(Notice("retracted", self.place, message, "Decide whether it belongs in the corpus."))
        if not self.papers and not self.strangers:
            found.append(self.not_found())
        return found

    def _trusted(self) -> list[Paper]:
        return [self.papers[service] for service in MOST_TRUSTED_FIRST if service in self.papers]

    def _first_public(self, known: Paper) -> str | None:
        registered = [self.papers[service].first_date for service in REGISTRIES if service in self.papers]
        if known.arxiv and ARXIV not in self.papers:
            registered.append(arxiv_month(known.arxiv))
        return min(filter(None, registered), key=last_day, default=None) or _first(self._trusted(), "date")

    def _stranger(self, service: str, paper: Paper) -> Notice:
        message = f'{service} answered with what looks like another paper, "{paper.title}", which was left out'
        return Notice("another-paper", self.place, message, "Check the paper's identifiers and title.")

    def not_found(self) -> Notice:
        if self.failed:
            message = f"It was not found, but {' and '.join(sorted(self.failed))} could not be asked"
            return Notice("not-looked-up", self.place, message, "Try again later.")
        if has_identifier(self.asked):
            return Notice("unknown-id", self.place, "No service knows this paper", "Check its identifier.")
        message = "It has no identifier, and a search for its title found no sure match"
        return Notice("no-match", self.place, message, Remedy("Give it a DOI or an arXiv id.", "edit"))


def with_arxiv_id(paper: Paper) -> Paper:
    """arXiv's DOI is its id in another spelling, and one that Crossref does not know."""
    arxiv = arxiv_of_doi(paper.doi)
    return replace(paper, doi=None, arxiv=paper.arxiv or arxiv) if arxiv else paper


def _first(papers: list[Paper], name: str) -> Any:
    return next(filter(None, (getattr(paper, name) for paper in papers)), None)
