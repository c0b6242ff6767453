"""One paper from two records of it. Merging a record again changes nothing, and a person's facts never change."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from msgspec.structs import replace

from ..dates import last_day
from ..model import Author, Paper
from ..text import title_key
from .resemblance import is_one_person, overlap
from .versions import UNPUBLISHED, has_title, identifiers, is_preprint, is_preprint_doi, standing

IDENTIFIERS = ("doi", "arxiv", "openalex", "pmid")
ADDING_UP = ("notes", "categories", "keywords", "other_titles")  # two records' values can both be kept
_OF_A_VERSION = ("title", "year", "kind", "venue", "volume", "issue", "pages")
_PLAIN_FACTS = ("short_name", "authors", *IDENTIFIERS, "url", "abstract")


def filled(paper: Paper, other: Paper) -> Paper:
    """The paper with its blanks filled in from another record of it. No stored fact changes."""
    return _with_persons_work(_filled, paper, other)


def merged(paper: Paper, other: Paper) -> Paper:
    """The richer of the two records in each fact, with the first one's id and the person's work on both.

    The version that is further into print gives the title, year and venue. The first date, the other titles and
    all identifiers are kept.
    """
    return _with_persons_work(_merged, paper, other)


def _with_persons_work(join: Callable[[Paper, Paper], Paper], paper: Paper, other: Paper) -> Paper:
    if not any(each.set_by_person or each.earlier_records or each.removed_lists for each in (paper, other)):
        return join(paper, other)
    paper, other = _without_corrected(paper, other), _without_corrected(other, paper)
    facts = {name: getattr(other, name) for name in other.set_by_person if name not in ADDING_UP}
    if "summary" in facts and "summary" not in paper.set_by_person:
        facts["summary_by"] = other.summary_by
    facts |= {name: getattr(paper, name) for name in paper.set_by_person}
    if "summary" in paper.set_by_person:
        facts["summary_by"] = paper.summary_by
    result = _knowing(replace(join(paper, other), **facts), paper, other)
    for name in ("set_by_person", "earlier_records", "removed_lists"):
        facts[name] = getattr(paper, name) + tuple(
            each for each in getattr(other, name) if each not in getattr(paper, name)
        )
    return replace(result, **facts)


def _without_corrected(record: Paper, corrected: Paper) -> Paper:
    """A record without the titles, identifiers and dates that a person has taken from its paper as wrong."""
    wrong = {each for old in corrected.earlier_records for each in identifiers(old)} - set(identifiers(corrected))
    own = {name: getattr(record, name) for name in record.set_by_person}
    facts: dict[str, Any] = {}
    if any(has_title(old, record.title) for old in corrected.earlier_records) and not has_title(
        corrected, record.title
    ):
        facts["title"] = corrected.title
    if "year" in corrected.set_by_person and record.year != corrected.year and not (record.arxiv or "year" in own):
        facts |= {"year": corrected.year, "date": None}
    return replace(without_identifiers(record, wrong), **(facts | own))


def without_identifiers(paper: Paper, wrong: Container[str]) -> Paper:
    gone = {name: None for name in IDENTIFIERS if f"{name}:{getattr(paper, name)}" in wrong}
    return replace(paper, other_ids=tuple(each for each in paper.other_ids if each not in wrong), **gone)


def _filled(paper: Paper, other: Paper) -> Paper:
    # One version's volume does not belong under another's venue.
    are_two = (is_preprint(other) and standing(paper)) or (paper.venue and is_preprint(paper) and standing(other))
    of_version = ("title",) if are_two else _OF_A_VERSION
    facts: dict[str, Any] = {
        name: getattr(other, name)
        for name in (*of_version, *_PLAIN_FACTS, "keywords", "index_terms", "date", "year")
        if getattr(other, name) and not getattr(paper, name)
    }
    if "date" in facts and paper.year and int(facts["date"][:4]) > paper.year:
        del facts["date"]
    if other.summary and not paper.summary:
        facts |= {"summary": other.summary, "summary_by": other.summary_by}
    if other.retracted:
        facts["retracted"] = True
    return _knowing(replace(paper, **facts), paper, other)


def _merged(paper: Paper, other: Paper) -> Paper:
    facts: dict[str, Any] = {
        "authors": _fuller_authors(paper.authors, other.authors),
        "abstract": _fuller_text(paper.abstract, other.abstract),
        "keywords": _terms(paper.keywords, other.keywords),
        "index_terms": _terms(paper.index_terms, other.index_terms),
        "notes": _notes(paper.notes, other.notes),
        "corrections": paper.corrections
        + tuple(each for each in other.corrections if all(each.cited != own.cited for own in paper.corrections)),
        "extra": (other.extra | (paper.extra or {})) if other.extra else paper.extra,
    }
    leads = standing(other) > standing(paper) and bool(other.title)
    if leads:
        keeps_blanks = standing(paper) > UNPUBLISHED
        names = [name for name in _OF_A_VERSION if getattr(other, name) or not (keeps_blanks or name == "year")]
        facts |= {name: getattr(other, name) for name in names}
    if other.doi and not is_preprint_doi(other.doi) and is_preprint_doi(paper.doi or ""):
        facts["doi"] = other.doi
    if _is_better_spelled(paper.title, other.title):
        facts["title"] = other.title
    elif _is_better_spelled(other.title, paper.title):
        facts["title"] = paper.title
    result = _knowing(_filled(replace(paper, **facts), other), paper)
    return replace(result, date=_first_date(result, paper, other, as_versions=leads or is_preprint(other)))


def _knowing(paper: Paper, *records: Paper) -> Paper:
    """The paper with every title and identifier of the records."""
    titles = {title_key(title): title for title in (paper.title, *paper.other_titles)}
    known = dict.fromkeys(identifiers(replace(paper, other_ids=())))
    other_ids = [each for record in (paper, *records) for each in identifiers(record) if each not in known]
    new_titles = []
    for title in (title for record in records for title in (record.title, *record.other_titles)):
        if (key := title_key(title)) and key not in titles:
            titles[key] = title
            new_titles.append(title)
    others = (title for title in paper.other_titles if title != paper.title)
    return replace(paper, other_titles=(*others, *new_titles), other_ids=tuple(dict.fromkeys(other_ids)))


def _first_date(result: Paper, paper: Paper, other: Paper, *, as_versions: bool) -> str | None:
    """The earliest date, at its finest. A mere year counts only if it is another version's, and not a slip."""
    dates = [paper.first_date, other.first_date if as_versions else other.date]
    first = min(filter(None, dates), key=last_day, default=None)
    if first is None or first == paper.first_date == result.first_date:
        return result.date
    return result.date if first == str(result.year) and not result.date else first


def _is_better_spelled(title: str, other: str) -> bool:
    """Older databases give titles in capitals."""
    return title.isupper() and not other.isupper() and title_key(title) == title_key(other)


def _fuller_authors(authors: tuple[Author, ...], others: tuple[Author, ...]) -> tuple[Author, ...]:
    """More of the same people, or the same people with their given names spelled out."""
    if authors == others or not authors or len(others) < len(authors):
        return authors
    if not all(map(is_one_person, authors, others)):
        return authors
    spelled = [sum(letter.islower() for author in each for letter in str(author)) for each in (authors, others)]
    return others if len(others) > len(authors) or spelled[1] > spelled[0] else authors


def _fuller_text(text: str | None, other: str | None) -> str | None:
    """The other text, if this one is only its beginning."""
    return other if text and other and len(other) > 1.25 * len(text) and overlap(text, other) > 0.9 else text


def _terms(terms: tuple[str, ...], others: Iterable[str]) -> tuple[str, ...]:
    if terms == others:
        return terms
    known = {term.casefold() for term in terms}
    return terms + tuple({term.casefold(): term for term in others if term.casefold() not in known}.values())


def _notes(notes: str | None, other: str | None) -> str | None:
    return notes if not other or other in (notes or "") else f"{notes}\n{other}" if notes else other
