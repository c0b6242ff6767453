"""Stored facts beside the sources' facts, one check a fact. What could not be compared is never said to agree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..dates import is_date, no_later
from ..field import Incident
from ..identity.versions import UNPUBLISHED, standing
from ..model import Paper
from .answers import ARXIV, CROSSREF, MOST_TRUSTED_FIRST, OPENALEX, REGISTRIES, Answers, has_identifier, with_arxiv_id
from .crossref import RETRACTIONS
from .matching import same_author, same_title
from .nvd import Nvd, Vulnerability

CheckStatus = Literal["agrees", "differs", "retracted", "not-found", "unchecked", "notice"]
NVD = Nvd.service.name


@dataclass(frozen=True)
class Check:
    """``found`` is what the source has, or the reason why the fact is unchecked."""

    fact: str
    outcome: CheckStatus
    source: str | None
    stored: str | None
    found: str

    def __str__(self) -> str:
        if self.outcome == "differs":
            return f"{self.fact}: the corpus has {self.stored}; {self.source} has {self.found}"
        return f"{self.fact}: {self.found}" if self.outcome != "agrees" else f"{self.fact} agrees with {self.source}"


def paper_checks(answers: Answers) -> Iterator[Check]:
    stored = with_arxiv_id(answers.asked)
    yield from _identifier_checks(stored, answers)
    yield from _retraction_checks(stored, answers)
    # A stored identifier that leads to another paper is a difference, and its facts show why.
    heard = answers.papers or answers.strangers
    found = {source: heard[source] for source in MOST_TRUSTED_FIRST if source in heard}
    found = {source: found[source] for source in REGISTRIES if source in found} or found
    if not found:
        return
    checks = [
        _compared("title", stored, found, lambda paper: paper.title and f'"{paper.title}"', same_title),
        _compared("authors", stored, found, lambda paper: "; ".join(map(str, paper.authors)), _same_authors),
        _year_check(stored, found, answers),
        _date_check(stored, found),
    ]
    yield from filter(None, checks)


def incident_checks(stored: Incident, found: Vulnerability | None) -> Iterator[Check]:
    if found is None:
        yield Check("id", "not-found", NVD, stored.id, "NVD has no such CVE")
        return
    if found.rejected:
        yield Check("id", "retracted", NVD, stored.id, "NVD lists this CVE as rejected")
        return
    yield Check("id", "agrees", NVD, stored.id, found.id)
    if stored.published and not is_date(stored.published):
        yield Check("published", "unchecked", None, stored.published, "it is not written as YYYY-MM-DD")
    elif stored.published:
        yield _against_nvd("published", stored.published, found.published, _same_day(stored.published, found.published))
    if stored.cvss is not None:
        yield _against_nvd("cvss", str(stored.cvss), " or ".join(map(str, found.scores)), stored.cvss in found.scores)
    if stored.cwe:
        listed = {name.upper() for name in stored.cwe} <= set(found.cwe)
        yield _against_nvd("cwe", ", ".join(stored.cwe), ", ".join(found.cwe), listed)


def _against_nvd(fact: str, stored: str, found: str | None, same: bool) -> Check:
    if not found:
        return Check(fact, "unchecked", NVD, stored, "NVD gives none")
    return Check(fact, "agrees" if same else "differs", NVD, stored, found)


def _identifier_checks(stored: Paper, answers: Answers) -> Iterator[Check]:
    registries = [("doi", CROSSREF), ("arxiv", ARXIV)] if stored.doi or stored.arxiv else [("openalex", OPENALEX)]
    named = [(fact, source, value) for fact, source in registries if (value := getattr(stored, fact))]
    for fact, source, value in named:
        yield _identifier_check(fact, source, value, answers)
    if not named and not answers.papers and not answers.strangers:
        unknown = has_identifier(stored) and not answers.failed
        yield Check("id", "not-found" if unknown else "unchecked", None, None, answers.not_found().message)


def _identifier_check(fact: str, source: str, value: str, answers: Answers) -> Check:
    if source in answers.papers:
        return Check(fact, "agrees", source, value, value)
    if source in answers.strangers:
        return Check(fact, "differs", source, value, f'another paper there, "{answers.strangers[source].title}"')
    if source in answers.failed:
        return Check(fact, "unchecked", source, value, f"{source} could not be asked")
    if source == CROSSREF:  # it is one DOI registry of several
        if others := [name for name, paper in answers.papers.items() if paper.doi == value]:
            return Check(fact, "agrees", others[0], value, value)
        if answers.failed:
            return Check(fact, "unchecked", source, value, f"Crossref lacks {value}, and another service failed")
        return Check(fact, "not-found", source, value, f"no service has {value}")
    return Check(fact, "not-found", source, value, f"{source} does not have {value}")


def _retraction_checks(stored: Paper, answers: Answers) -> Iterator[Check]:
    flagging = [source for source, paper in answers.papers.items() if paper.retracted]
    for source in flagging:
        yield Check("retraction", "retracted", source, None, f"{source} marks the paper as retracted")
    if not flagging and (stored.doi or answers.known.doi) and not {CROSSREF, OPENALEX} & answers.papers.keys():
        yield Check("retraction", "unchecked", None, None, "neither Crossref nor OpenAlex answered for this paper")
    elif not flagging and stored.retracted:
        yield Check("retraction", "unchecked", None, "retracted", "marked retracted here; no source confirms it")
    for update in answers.deposit.updates if answers.deposit else ():
        outcome: CheckStatus = "retracted" if update.kind in RETRACTIONS else "notice"
        yield Check("update", outcome, CROSSREF, None, f"Crossref lists a notice ({update.kind}): {update.doi}")
    if answers.preprint and answers.preprint.withdrawal:
        comment = f'arXiv\'s comment says "{answers.preprint.withdrawal}"'
        yield Check("withdrawal", "retracted", ARXIV, None, comment)


def _compared(
    fact: str,
    stored: Paper,
    found: dict[str, Paper],
    shown: Callable[[Paper], str],
    same: Callable[[Paper, Paper], bool],
) -> Check | None:
    """A preprint and its published version differ, so a fact agrees if it does with either."""
    if not shown(stored):
        return None
    having = {source: paper for source, paper in found.items() if shown(paper)}
    if not having:
        return Check(fact, "unchecked", None, shown(stored), "no source gives one")
    agreeing = [source for source, paper in having.items() if same(stored, paper)]
    source = (agreeing or list(having))[0]
    return Check(fact, "agrees" if agreeing else "differs", source, shown(stored), shown(having[source]))


def _same_authors(stored: Paper, found: Paper) -> bool:
    return len(stored.authors) == len(found.authors) and all(map(same_author, stored.authors, found.authors))


def _year_check(stored: Paper, found: dict[str, Paper], answers: Answers) -> Check | None:
    check = _compared("year", stored, found, lambda paper: str(paper.year or ""), _same_year)
    if not check or check.outcome != "differs" or list(found) != [ARXIV]:
        return check
    if answers.preprint and (answers.preprint.updated or "").startswith(str(stored.year)):
        return Check("year", "agrees", ARXIV, check.stored, f"{stored.year}, for its newest version")
    if standing(stored) > UNPUBLISHED and (stored.year or 0) > (found[ARXIV].year or 0):
        return Check("year", "unchecked", ARXIV, check.stored, "arXiv does not give the year of publication")
    return check


def _same_year(stored: Paper, found: Paper) -> bool:
    """A paper that was online before its issue is cited under either year."""
    return stored.year == found.year or (found.date or "").startswith(str(stored.year))


def _date_check(stored: Paper, found: dict[str, Paper]) -> Check | None:
    """Only arXiv knows when a paper was first public; a publisher's date may be an issue's."""
    if ARXIV not in found:
        return None
    return _compared(
        "date",
        stored,
        {source: found[source] for source in reversed(found)},
        lambda paper: paper.date or "",
        lambda one, other: _same_day(one.date, other.date),
    )


def _same_day(one: str | None, other: str | None) -> bool:
    return no_later(one, other) and no_later(other, one)
