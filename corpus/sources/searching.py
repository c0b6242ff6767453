"""Carrying out a plan: first the counts and the cost, then the pages. Nothing is changed here: see ``add_found``.

A search caches its pages in a folder of its own until it is complete. So whatever cuts it short, the next run gets
those pages again for nothing, and goes on from there.
"""

import dataclasses
import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import Notice
from ..progress import Progress, unwatched
from ..screening import Found, Run, Search
from ..storage.cache import cache_folder
from . import citation_jobs, jobs
from .answers import ARXIV, OPENALEX, SEMANTIC_SCHOLAR
from .cache import Cache
from .jobs import Job
from .openalex import OpenAlex
from .planning import Plan
from .transport import RefusedError, ServiceError

_JOBS: dict[tuple[str, str], type[Job[Any, Any]]] = {
    ("query", OPENALEX): jobs.OpenAlexQuery,
    ("query", ARXIV): jobs.ArxivQuery,
    ("query", SEMANTIC_SCHOLAR): jobs.SemanticScholarQuery,
    ("citing", OPENALEX): citation_jobs.OpenAlexCiting,
    ("citing", SEMANTIC_SCHOLAR): citation_jobs.SemanticScholarLinks,
    ("cited", OPENALEX): citation_jobs.OpenAlexCited,
    ("cited", SEMANTIC_SCHOLAR): citation_jobs.SemanticScholarLinks,
    ("cites-both", OPENALEX): citation_jobs.OpenAlexCitesBoth,
    ("cites-both", SEMANTIC_SCHOLAR): citation_jobs.SemanticScholarCitesBoth,
    ("matches-both", OPENALEX): jobs.OpenAlexQuery,
}
_INTERRUPTED = "It was interrupted"
_DRIFT = 0.99  # an index changes while it is paged, so its count may end a little above what it sent


def estimate(corpus: Corpus, plan: Plan, *, progress: Progress = unwatched) -> Plan:
    """The plan with each service's count and the cost of fetching. Raises ServiceError if no service answers."""
    searches, costs, credits_left, errors = [], {}, None, dict[str, ServiceError]()
    for done, search in enumerate(plan.searches):
        progress("Counting", done, len(plan.searches))
        with _job(corpus, search) as job:
            try:
                if search.service in errors:
                    raise errors[search.service]
                costs[search.id] = job.count()
                searches.append(replace(search, total=job.total))
            except ServiceError as error:
                errors[search.id if isinstance(error, RefusedError) else search.service] = error
                searches.append(replace(search, stopped=error.message))
            if isinstance(job.client, OpenAlex) and job.client.credits_left is not None:
                credits_left = job.client.credits_left
    if errors and not costs:
        only, *others = errors.values()
        raise ServiceError("", "No service answered", " ".join(map(str, errors.values()))) if others else only
    notices = (*plan.notices, *map(_notice, errors.values()), *_resumed(corpus, searches))
    return dataclasses.replace(plan, searches=tuple(searches), notices=notices, costs=costs, credits_left=credits_left)


def _resumed(corpus: Corpus, searches: Iterable[Search]) -> Iterator[Notice]:
    for search in searches:
        if not search.stopped and (folder := _pages_folder(corpus, search)) and any(folder.rglob("*.answer")):
            message = "It goes on from where it stopped, and the pages that came before cost nothing again"
            yield Notice("resumed", f"Search {search.id} at {search.service}", message, severity="note")


def run_searches(corpus: Corpus, plan: Plan, *, progress: Progress = unwatched) -> Found:
    """Fetch the pages. After a failure or Ctrl-C, give what had come, with the search marked as cut short."""
    runs, notices, credits, interrupted = list[Run](), list[Notice](), list[str](), False
    for search in plan.searches:
        if search.stopped or interrupted:
            runs.append(Run(replace(search, stopped=search.stopped or _INTERRUPTED), ()))
            continue
        with _job(corpus, search) as job:
            stopped, is_spoilt = None, False
            try:
                stopped = _fetch(job, progress)
                job.finish()
            except ServiceError as error:
                stopped, is_spoilt = error.message, isinstance(error, RefusedError)
                notices.append(_notice(error))
            except KeyboardInterrupt:
                stopped, interrupted = _INTERRUPTED, True
            total = max(job.total, len(job.found)) if stopped or job.counts_exactly else len(job.found)
            search = replace(search, total=total, fetched=len(job.found), citers=job.citers)
            search = replace(search, complete=not stopped, stopped=stopped, lacks=job.lack)
            runs.append(Run(search, tuple(job.candidates()) if job.found else ()))
            credits += [job.client.service.credit] if job.client.answered and job.client.service.credit else []
        if (folder := _pages_folder(corpus, search)) and (search.complete or is_spoilt):  # a cursor may have expired
            shutil.rmtree(folder, ignore_errors=True)
    return Found(
        tuple(runs), plan.description, tuple(dict.fromkeys(notices)), tuple(dict.fromkeys(credits)), interrupted
    )


def _fetch(job: Job[Any, Any], progress: Progress) -> str | None:
    """Why it is not complete, if it is not."""
    search, found = job.search, job.found
    limit, doing = search.limit, f"Fetching from {search.service}"
    for page in job.pages():
        found += page
        if limit and len(found) >= limit and max(len(found), job.total) > limit:
            del found[limit:]
            return f"It reached its limit of {limit:,}"
        progress(doing, len(found), max(min(job.total, limit or job.total), len(found)))
    if job.counts_exactly and len(found) < _DRIFT * job.total:
        problem = f"The service sent {len(found):,} of the {job.total:,} records that it counts"
        raise RefusedError(search.service, problem, "Try again later.")
    return None


@contextmanager
def _job(corpus: Corpus, search: Search) -> Iterator[Job[Any, Any]]:
    folder = _pages_folder(corpus, search)
    for other in folder.parent.glob("*") if folder else ():
        Cache(other).prune()
    job = _JOBS[search.kind, search.service](corpus, search, Cache(folder))
    try:
        yield job
    finally:
        job.client.transport.close()


def _pages_folder(corpus: Corpus, search: Search) -> Path | None:
    name = hashlib.sha256(repr((search.question, search.date)).encode()).hexdigest()[:16]
    return folder / "searches" / name if (folder := cache_folder(corpus.origin)) else None


def _notice(error: ServiceError) -> Notice:
    return Notice("service", error.place, error.message, error.remedy)
