"""The PRISMA 2020 counts and the search log, from a corpus's searches and decisions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...corpus.corpus import Corpus
from ...corpus.edits.screening_records import last_decisions
from ...corpus.identity.same_paper import PaperIndex
from ...corpus.screening import UNSCREENED, Candidate, Search
from ..wording import review

_BY_CITATION = ("citing", "cited", "cites-both")


@dataclass(frozen=True)
class Flow:
    """``identified`` is the sum of ``duplicates``, ``passed_over``, ``waiting``, ``screened`` and ``unscreened``.

    The last two are the sum of ``excluded``, ``removed`` and ``included``.
    """

    identified: int
    sources: Mapping[str, int]
    duplicates: int  # of a paper of the corpus, or of a candidate
    passed_over: int  # by a search by citation, as too little specific
    waiting: int
    screened: int
    unscreened: int  # taken in with all that a query found
    excluded: int
    reasons: Mapping[str, int]
    removed: int  # after they were included
    included: int


@dataclass(frozen=True)
class Prisma:
    """``papers`` is ``total.included``, less ``merged``, plus ``direct``."""

    total: Flow
    databases: Flow  # queries and files
    citations: Flow
    direct: int  # papers that were added without being candidates
    merged: int  # included candidates that turned out to be one paper
    papers: int
    incomplete: tuple[str, ...]  # the ids of the searches that are not complete

    @property
    def rows(self) -> tuple[tuple[str, int], ...]:
        return review.prisma_rows(self)

    @property
    def summary(self) -> str:
        return review.prisma_summary(self)

    @property
    def sentences(self) -> tuple[str, ...]:
        return review.prisma_notes(self)


@dataclass(frozen=True)
class LogRow:
    id: str
    date: str
    service: str
    asked: str
    sent: str  # in the service's own syntax
    dates: str
    total: int | None
    fetched: int
    new: int
    status: str
    complete: bool


def has_review(corpus: Corpus) -> bool:
    return bool(corpus.searches)


def prisma_counts(corpus: Corpus) -> Prisma | None:
    """None for a corpus with no search on record. A candidate counts under the first search that found it."""
    if not has_review(corpus):
        return None
    decided, ids = last_decisions(corpus), {each.id for each in corpus.searches}
    included = [
        each
        for each in _first_found(corpus, ids)
        if each.paper.id in decided and decided[each.paper.id].decision == "included"
    ]
    total, screened_in = _flow(corpus, corpus.searches), len(_papers_of(corpus, included))
    return Prisma(
        total,
        _flow(corpus, (each for each in corpus.searches if each.kind not in _BY_CITATION)),
        _flow(corpus, (each for each in corpus.searches if each.kind in _BY_CITATION)),
        direct=len(corpus.papers) - screened_in,
        merged=total.included - screened_in,
        papers=len(corpus.papers),
        incomplete=tuple(each.id for each in corpus.searches if not each.complete),
    )


def search_log(corpus: Corpus) -> tuple[LogRow, ...]:
    """Every search and file, the oldest first."""
    new = Counter(each.found_by[0] for each in corpus.candidates if each.found_by)
    return tuple(
        LogRow(
            *(each.id, each.date, each.service, each.query, each.sent or "", review.dates_of(each)),
            *(each.total, each.fetched, new[each.id], review.status_of(each), each.complete),
        )
        for each in corpus.searches
    )


def _first_found(corpus: Corpus, ids: set[str]) -> list[Candidate]:
    return [each for each in corpus.candidates if each.found_by and each.found_by[0] in ids]


def _papers_of(corpus: Corpus, candidates: list[Candidate]) -> set[int]:
    """The positions of the papers that these candidates became."""
    positions = {corpus.positions[each.paper.id] for each in candidates if each.paper.id in corpus.positions}
    others = [each.paper for each in candidates if each.paper.id not in corpus.positions]
    index = PaperIndex(corpus.papers if others else ())
    return positions | {match.position for paper in others if (match := index.find(paper))}


def _flow(corpus: Corpus, searches: Iterable[Search]) -> Flow:
    searches, decided, sources = list(searches), last_decisions(corpus), Counter[str]()
    candidates = _first_found(corpus, {each.id for each in searches})
    first = Counter(each.found_by[0] for each in candidates)
    for search in searches:  # a run that was made again on the same day may have fetched less
        fetched = max(search.fetched, first[search.id] + search.passed_over)
        sources[review.source_of(search)] += fetched
    passed_over = sum(each.passed_over for each in searches)
    decisions = [decided[each.paper.id] for each in candidates if each.paper.id in decided]
    kinds = Counter(each.decision for each in decisions)
    taken_in = {each.candidate for each in corpus.decisions if each.by == UNSCREENED}
    unscreened = sum(each.candidate in taken_in for each in decisions)
    reasons = [each.reason or review.NO_REASON for each in decisions if each.decision == "excluded"]
    spelling = {reason.casefold(): reason for reason in reversed(reasons)}
    return Flow(
        identified=sources.total(),
        sources=dict(sources),
        duplicates=sources.total() - passed_over - len(candidates),
        passed_over=passed_over,
        waiting=len(candidates) - len(decisions),
        screened=len(decisions) - unscreened,
        unscreened=unscreened,
        excluded=kinds["excluded"],
        reasons=dict(Counter(spelling[reason.casefold()] for reason in reasons).most_common()),
        removed=kinds["removed"],
        included=kinds["included"],
    )
