"""Comparing a corpus with the sources as they are today. It changes nothing, and uses no cache."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..corpus import Corpus
from ..errors import Notice
from ..field import Incident
from ..identity.versions import version_number
from ..model import Paper
from ..progress import Progress, unwatched
from .answers import ARXIV, Answers
from .comparison import NVD, Check, incident_checks, paper_checks
from .inquiry import inquire
from .services import Services, connected

PaperStatus = Literal["retracted", "differs", "not-found", "unchecked", "partly-checked", "agrees"]
VERIFYING = "Verifying"
_CVE = re.compile(r"CVE-[0-9]{4}-[0-9]{4,}", re.IGNORECASE)


@dataclass(frozen=True)
class Verified:
    id: str
    kind: Literal["paper", "incident"]
    verdict: PaperStatus
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Verification:
    results: tuple[Verified, ...]
    findings: tuple[Notice, ...]  # the services that failed
    credits: tuple[str, ...]  # what the services ask us to show


def verify(corpus: Corpus, papers: Sequence[Paper] | None = None, *, progress: Progress = unwatched) -> Verification:
    """Check the given papers, or else every paper and incident. Raises ServiceError if no service answers at all."""
    incidents = corpus.field.incidents if papers is None else ()
    papers = corpus.papers if papers is None else papers
    results: list[Verified] = []
    total = len(papers) + len(incidents)
    progress(VERIFYING, 0, total)
    with connected(None) as services:
        for inquiry in inquire(services, papers):
            checks = (*paper_checks(inquiry.answers), *_newer_version(corpus, inquiry.answers))
            results.append(Verified(inquiry.answers.asked.id, "paper", _verdict(checks), checks))
            progress(VERIFYING, len(results), total)
        for incident in incidents:
            checks = _ask_nvd(services, incident)
            results.append(Verified(incident.id, "incident", _verdict(checks), checks))
            progress(VERIFYING, len(results), total)
    return Verification(tuple(results), services.failures, services.credits)


def _ask_nvd(services: Services, incident: Incident) -> tuple[Check, ...]:
    if not _CVE.fullmatch(incident.id):
        return (Check("id", "unchecked", None, incident.id, "it is not a CVE id"),)
    with services.attempt():
        return tuple(incident_checks(incident, services.nvd.vulnerability(incident.id)))
    return (Check("id", "unchecked", NVD, incident.id, "NVD could not be asked"),)


def _newer_version(corpus: Corpus, answers: Answers) -> Iterator[Check]:
    read = max((version_number(each.version) for each in corpus.lists_of(answers.asked.id)), default=0)
    if answers.preprint and 0 < read < answers.preprint.version:
        found = f"arXiv has v{answers.preprint.version}; the reference list is that of v{read}"
        yield Check("version", "notice", ARXIV, f"v{read}", found)


def _verdict(checks: Sequence[Check]) -> PaperStatus:
    outcomes = {check.outcome for check in checks}
    for verdict in ("retracted", "differs", "not-found"):
        if verdict in outcomes:
            return verdict
    if "agrees" not in outcomes:
        return "unchecked"
    return "partly-checked" if "unchecked" in outcomes else "agrees"
