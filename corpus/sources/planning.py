"""What to ask each service. A plan asks nothing yet: see ``searching``."""

import re
from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import Literal
from urllib.parse import quote_plus

from msgspec.structs import replace

from ..corpus import Corpus
from ..dates import WRITE_A_DATE, is_date
from ..edits.screening_records import free_search_id, today
from ..errors import BadValueError, Notice, Remedy
from ..field import Category
from ..query import And, Or, Query, Term, parse_query
from ..screening import Search, SearchKind
from ..text import did_you_mean, slug, tidy, words
from . import dialects
from .answers import ARXIV, OPENALEX, SEMANTIC_SCHOLAR
from .citation_jobs import is_preprint_only, sides_of
from .jobs import Cost
from .openalex import LONGEST_URL

Way = Literal["citing", "cited", "both"]
DIALECTS = {OPENALEX: dialects.OPENALEX, ARXIV: dialects.ARXIV, SEMANTIC_SCHOLAR: dialects.SEMANTIC_SCHOLAR}
LIMIT, SNOWBALL_LIMIT, MOST_RECORDS = 2000, 10_000, 100_000
TOP = 100
# In days. The services filter by the date of publication, and index a paper some time after it.
OVERLAP = {OPENALEX: 90, ARXIV: 14, SEMANTIC_SCHOLAR: 90}
_WAYS: dict[SearchKind, str] = {"citing": "Works that cite the corpus", "cited": "Works that the corpus cites"}
_new = partial(Search, id="", date="")


@dataclass(frozen=True)
class Plan:
    """Searches that have not run. Once it is estimated, each has its ``total`` and its cost, or is ``stopped``."""

    searches: tuple[Search, ...]
    description: str  # for the list of changes that can be undone
    notices: tuple[Notice, ...] = ()
    costs: Mapping[str, Cost] = field(default_factory=dict)  # by the search's id
    credits_left: int | None = None  # of OpenAlex's budget for today


def plan_search(
    corpus: Corpus,
    query: str,
    *,
    at: Sequence[str] = (),
    since: str | None = None,
    until: str | None = None,
    limit: int = LIMIT,
    include: bool = False,
) -> Plan:
    """A query at OpenAlex, arXiv and Semantic Scholar, or ``at`` some of them.

    With ``include``, all that it finds joins the corpus unscreened. It then asks OpenAlex alone unless told otherwise,
    as only that gives references with its results.
    """
    parsed, searches, skipped = parse_query(query), list[Search](), list[BadValueError]()
    since, until = _days(since, until)
    for service in _services(at, DIALECTS) or ([OPENALEX] if include else DIALECTS):
        try:
            searches.append(
                _new(service=service, query=tidy(query), sent=_sent(parsed, service), since=since, until=until)
            )
        except BadValueError as error:
            skipped.append(error)
    if not searches:
        raise skipped[0]
    searches = [replace(each, unscreened=include) for each in searches]
    notices = [Notice("not-searched", each.place, f"Left out. {each.message}", each.remedy) for each in skipped]
    if any(each.service == OPENALEX and "*" in (each.sent or "") for each in searches):
        message = "With a *, it searches full texts too, and takes the other words exactly as they are spelled"
        notices.append(Notice("wildcard", OPENALEX, message, severity="note"))
    return _plan(corpus, searches, f"search for {tidy(query)[:60]}", limit, notices)


def plan_snowball(
    corpus: Corpus,
    *,
    way: Way = "both",
    at: Sequence[str] = (),
    since: str | None = None,
    limit: int = SNOWBALL_LIMIT,
    top: int = TOP,
) -> Plan:
    """The ``top`` most specific works that cite the corpus, and that it cites. ``since`` concerns the first."""
    if not any(paper.doi or paper.arxiv or paper.openalex for paper in corpus.papers):
        remedy = Remedy("Add some papers, or look their identifiers up.", "add", "fetch")
        raise BadValueError("", "No paper has a DOI, arXiv id or OpenAlex id to start from", remedy)
    has_preprints = any(map(is_preprint_only, corpus.papers))
    usual = [OPENALEX, SEMANTIC_SCHOLAR] if has_preprints else [OPENALEX]
    only = {SEMANTIC_SCHOLAR: " (its preprints)"} if has_preprints else {}
    searches = [
        _new(
            service=service,
            query=title + only.get(service, ""),
            kind=kind,
            since=_days(since, None)[0] if kind == "citing" else None,
            top=top,
        )
        for service in _services(at, (OPENALEX, SEMANTIC_SCHOLAR)) or usual
        for kind, title in _WAYS.items()
        if way in (kind, "both")
    ]
    return _plan(corpus, searches, "search by citation", limit)


def plan_pair_test(corpus: Corpus, a: str, b: str, *, limit: int = LIMIT, top: int = TOP) -> Plan:
    """Outside works that cite both categories, and that match the words of both."""
    first, second = sorted(map(corpus.category, (a, b)), key=lambda category: category.id)
    pair, names = (first.id, second.id), f"{first.title} and {second.title}"
    sides = sides_of(corpus, pair)
    if first == second or not all(sides):
        raise BadValueError("", f"{names} are not two sides", "Name two categories that each have papers of their own.")
    papers = [*sides[0], *sides[1]]
    services = [OPENALEX, SEMANTIC_SCHOLAR] if 2 * sum(map(is_preprint_only, papers)) >= len(papers) else [OPENALEX]
    searches = [
        _new(service=service, query=f"Works that cite both {names}", kind="cites-both", top=top) for service in services
    ]
    # Two categories' names may be common words, which the field's own queries put in context.
    scope = [parse_query(each.query) for each in corpus.searches if each.kind == "query" and not each.dropped]
    notices = []
    try:
        query = And.of([_query_of(first), _query_of(second), *([Or.of(scope)] if scope else [])])
        searches.append(
            _new(service=OPENALEX, query=str(query), kind="matches-both", sent=_sent(query, OPENALEX), limit=top)
        )
    except BadValueError as error:
        notices.append(Notice("not-searched", names, f"No search by words was made. {error.message}", error.remedy))
    return _plan(corpus, [replace(each, pair=pair) for each in searches], f"test {names}", limit, notices)


def plan_update(corpus: Corpus, *, overlap: int | None = None, limit: int | None = None) -> Plan:
    """Each saved search from ``overlap`` days before its last whole run. One that was cut off goes on instead."""
    runs: dict[tuple[object, ...], list[Search]] = {}
    for each in corpus.searches:
        if each.kind in ("query", *_WAYS) and not each.dropped and each.service in DIALECTS:
            runs.setdefault((each.kind, each.service, each.sent, each.until), []).append(each)
    searches = []
    for earlier in runs.values():
        last = earlier[-1]
        most = limit or max(last.limit or 0, LIMIT)
        if last.was_cut_off:
            searches.append(replace(last, limit=limit or last.limit))
        elif last.kind != "cited":
            whole = [each.date for each in earlier if each.complete] or [earlier[0].date]
            since = max(_overlapping(max(whole), last.service, overlap), min(each.since or "" for each in earlier))
            if not last.until or since <= last.until:
                searches.append(replace(last, since=since, limit=most, unscreened=False))
    return _plan(corpus, searches, "update the saved searches", None)


def _overlapping(day: str, service: str, overlap: int | None) -> str:
    days = timedelta(days=min(OVERLAP[service] if overlap is None else overlap, 36_500))
    since = date.fromisoformat(_days(day, None)[0] or day) - days
    # Semantic Scholar dates a paper with only a year to the first of January.
    return (since.replace(month=1, day=1) if service == SEMANTIC_SCHOLAR and overlap is None else since).isoformat()


def _plan(
    corpus: Corpus, searches: Iterable[Search], description: str, limit: int | None, notices: Iterable[Notice] = ()
) -> Plan:
    """A search takes the place of the same one if that is unfinished, or was made today."""
    if limit is not None and not 1 <= limit <= MOST_RECORDS:
        raise BadValueError("", f"The limit is {limit:,}", f"Give one from 1 to {MOST_RECORDS:,}.")
    last, planned = {each.question: each for each in corpus.searches}, list[Search]()
    for search in searches:
        same = last.get(search.question)
        if same and (same.date == today() or not same.complete):
            search = replace(search, id=same.id, date=same.date)
        else:
            search = replace(search, id=free_search_id((*corpus.searches, *planned)), date=today())
        counts = {"fetched": 0, "known": 0, "passed_over": 0, "total": None, "complete": False, "stopped": None}
        planned.append(replace(search, limit=search.limit or limit, **counts))
    return Plan(tuple(planned), description, tuple(notices))


def _sent(query: Query, service: str) -> str:
    sent = DIALECTS[service].write(query)
    if (size := len(quote_plus(sent))) > (room := LONGEST_URL - 700):
        problem = f"The query takes {size:,} characters in its address, and the limit is {room:,}"
        raise BadValueError(service, problem, "Split it into two searches.")
    return sent


def _services(names: Sequence[str], known: Iterable[str]) -> list[str]:
    services = {slug(service): service for service in known}
    for name in names:
        if slug(name) not in services:
            remedy = f"{did_you_mean(name, services)}Use one of: {', '.join(services)}."
            raise BadValueError("", f"'{name}' is not a service for this search", remedy)
    return list(dict.fromkeys(services[slug(name)] for name in names))


def _days(since: str | None, until: str | None) -> tuple[str | None, str | None]:
    """The first day of one date, and the last of the other."""
    for when in filter(None, (since, until)):
        if not is_date(when):
            raise BadValueError("", f"'{when}' is not a date", WRITE_A_DATE)
    since = f"{since}-01-01"[:10] if since else None
    if until and len(until) < 10:
        month = f"{until}-12"[:7]
        until = f"{month}-{monthrange(int(month[:4]), int(month[5:]))[1]}"
    if since and until and since > until:
        raise BadValueError("", f"The search would begin on {since}, after it ends on {until}", "Swap the dates.")
    return since, until or None


def _query_of(category: Category) -> Query:
    """Its own query, or else any of its keywords, or of the parts of its name."""
    if category.query:
        return parse_query(category.query)
    names = category.terms[:5] or re.split(r"[,;:/&()·]| and ", category.title)
    if not (terms := [Term(tidy(name.replace('"', " "))) for name in names if words(name)]):
        raise BadValueError("", f"'{category.title}' has no words to search for", "Give the category a query.")
    return Or.of(terms)
