"""A person's changes to papers and citations. Each takes a corpus and gives a new one."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import date
from typing import Any

from msgspec.structs import replace

from ..corpus import Corpus
from ..dates import is_date, no_later
from ..errors import BadValueError, Notice, Remedy
from ..identity.identifiers import arxiv_of_doi, normalise_arxiv, normalise_doi, normalise_openalex
from ..identity.merging import IDENTIFIERS
from ..identity.resemblance import overlap
from ..identity.same_paper import PaperIndex
from ..identity.versions import identifiers
from ..model import Author, Correction, Paper
from ..readers.facts import clean, clean_lines, distinct, pmid_of, terms_of
from ..readers.names import authors_of
from ..text import slug, title_key
from .category_queries import apply_queries
from .category_sources import BY_PERSON, coded
from .facets import apply_facet_queries
from .screening_records import record_removed

_TEXTS = ("title", "short_name", "kind", "venue", "volume", "issue", "pages", "abstract", "summary")
_LISTS = ("authors", "keywords", "other_titles", "categories")
_CHECKED: dict[str, tuple[Callable[[str], object], str, str]] = {
    "year": (lambda text: int(text) if re.fullmatch("[12][0-9]{3}", text) else None, "a year", "2024"),
    "date": (lambda text: text if is_date(text) else None, "a date", "2024, 2024-03 or 2024-03-07"),
    "doi": (normalise_doi, "a DOI", "10.1234/abc"),
    "arxiv": (normalise_arxiv, "an arXiv id", "YYMM.NNNNN"),
    "openalex": (normalise_openalex, "an OpenAlex id", "W and digits"),
    "pmid": (pmid_of, "a PMID", "digits"),
    "url": (lambda text: text if re.match(r"https?://\S+$", text) else None, "a web address", "https://…"),
}
EDITABLE = (*_TEXTS, *_LISTS, *_CHECKED, "notes", "retracted")
_IDENTIFYING = ("title", "authors", "year", "date", "venue", "volume", "issue", "pages", *IDENTIFIERS)
_AUTHORS_KNOWN_BY = 10
_YEARS_IN_PRESS = 2


def edit_paper(corpus: Corpus, paper: str, /, **values: Any) -> Corpus:
    """Change a paper's facts. Text is read as a person types it; None or an empty text clears a fact."""
    old = corpus.paper(paper)
    new = with_values(old, {name: _value(corpus, name, value) for name, value in values.items()})
    if not new.title and not identifiers(new):
        raise BadValueError("", f"{old.id} would have neither a title nor an identifier", "Keep one of them.")
    if old.title and not title_key(new.title):
        raise BadValueError("", f"The title of {old.id} cannot be empty", "References are matched by it: type one.")
    if (new.year, new.date) != (old.year, old.date) and (year := future_year(new)):
        raise BadValueError("", f"{year} is too far in the future for a paper", "Correct the year.")
    if "date" in values and new.date and new.year and int(new.date[:4]) > new.year:
        message = f"{old.id} cannot have been first public on {new.date} and be cited under {new.year}"
        raise BadValueError("", message, "Correct the year too.")
    gained = set(identifiers(new)) - set(identifiers(old))
    for other in corpus.papers if gained else ():
        if other is not old and (taken := gained.intersection(identifiers(other))):
            remedy = Remedy("If the two are one paper, merge them. If not, first correct the other.", "merge")
            raise BadValueError("", f"{min(taken)} belongs to {other.id}", remedy)
    is_reworded = any(getattr(old, name) != getattr(new, name) for name in ("title", "abstract", "summary", "keywords"))
    return sorted_by_queries(_with_paper(corpus, new), [new.id]) if is_reworded else _with_paper(corpus, new)


def future_year(paper: Paper) -> int | None:
    """A paper's year, if it lies further ahead than a paper in press can."""
    year = max(paper.year or 0, int((paper.date or "0")[:4]))
    return year if year > date.today().year + _YEARS_IN_PRESS else None


def sorted_by_queries(corpus: Corpus, paper_ids: Collection[str]) -> Corpus:
    """The corpus with these new or changed papers in the categories, and coded with the values, that they match."""
    return apply_facet_queries(apply_queries(corpus, paper_ids), paper_ids)


def with_values(paper: Paper, values: Mapping[str, Any]) -> Paper:
    """A paper with a person's checked values in place, on record as theirs, and with what follows from them."""
    facts = {name: value for name, value in values.items() if not is_same(name, value, getattr(paper, name))}
    if not facts:
        return paper
    corrected = [name for name in facts if name in _IDENTIFYING and name not in paper.set_by_person]
    facts["set_by_person"] = tuple(dict.fromkeys((*paper.set_by_person, *facts)))
    if "categories" in facts:
        paper = coded(paper, facts["categories"])
    if "summary" in facts:
        facts["summary_by"] = BY_PERSON if facts["summary"] else None
    if "title" in facts:
        # References to the old spelling must go on linking; a title that was simply wrong must not.
        former = [paper.title] if paper.title and facts["title"] and overlap(paper.title, facts["title"]) > 0.5 else []
        titles = distinct([*facts.get("other_titles", paper.other_titles), *former])
        facts["other_titles"] = tuple(title for title in titles if title_key(title) != title_key(facts["title"]))
    if "year" in facts and "date" not in values and paper.date and not paper.arxiv:
        facts["date"] = None if paper.date[:4] == str(paper.year) else paper.date  # as wrong as the year was
    if (arxiv := arxiv_of_doi(facts.get("doi"))) and not facts.get("arxiv", paper.arxiv):
        facts["arxiv"] = arxiv
    result = replace(paper, **facts)
    own = identifiers(replace(result, other_ids=()))
    result = replace(result, other_ids=tuple(each for each in result.other_ids if each not in own))
    lost = [
        name
        for name in corrected
        if not any(getattr(old, name) == getattr(paper, name) for old in paper.earlier_records)
    ]
    # A blank that has been filled seldom keeps an old record from finding its paper.
    if any(getattr(paper, name) for name in lost) or (lost and not PaperIndex([result]).find(paper)):
        return with_earlier_record(result, paper)
    return result


def with_earlier_record(paper: Paper, earlier: Paper) -> Paper:
    """The paper, answering to the id and the identifying facts of another state or record of it."""
    facts = {name: getattr(earlier, name) for name in _IDENTIFYING}
    record = replace(Paper(id=earlier.id, **facts), authors=earlier.authors[:_AUTHORS_KNOWN_BY])
    return (
        paper if record in paper.earlier_records else replace(paper, earlier_records=(*paper.earlier_records, record))
    )


def is_same(name: str, new: Any, old: Any) -> bool:
    """A form or a sheet gives every value back, but cannot hold all that is stored, such as a name's unknown keys."""
    if name == "authors":
        return list(map(str, new)) == list(map(str, old))
    if name == "categories":
        return set(new) == set(old)
    return bool(new == old or (not new and not old))


def _value(corpus: Corpus, name: str, value: Any) -> Any:
    if name not in EDITABLE:
        raise BadValueError("", f"A paper has no fact '{name}' to edit", f"Use one of: {', '.join(EDITABLE)}.")
    if name == "retracted":
        return bool(value)
    if name in _LISTS:
        return _items(corpus, name, value or ())
    text = (clean_lines if name == "notes" else clean)("" if value is None else str(value))
    if not text or name not in _CHECKED:
        return text if text or name == "title" else None
    read, what, example = _CHECKED[name]
    if (checked := read(text)) is None:
        raise BadValueError("", f"'{text}' is not {what}", f"Write it as {example}.")
    return checked


def _items(corpus: Corpus, name: str, value: str | Iterable[Any]) -> tuple[Any, ...]:
    if name == "keywords" and isinstance(value, str):
        return terms_of(value)
    items = [value] if isinstance(value, str) else list(value)
    if name == "authors":
        return tuple(each for item in items for each in ([item] if isinstance(item, Author) else authors_of(item)))
    if name == "categories":
        return tuple(dict.fromkeys(corpus.category(item).id for item in distinct(items)))
    return distinct(items)


def remove_papers(corpus: Corpus, papers: Iterable[str]) -> Corpus:
    """Remove papers with their lists, and the corrections that name them. Entries that cite them stay.

    They stay on record as removed, so that no search brings them back.
    """
    gone = {corpus.paper(name).id: None for name in papers}
    left = (_redirected(paper, gone) for paper in corpus.papers if paper.id not in gone)
    after = corpus.replace(papers=left, lists=(each for each in corpus.lists if each.paper not in gone))
    return record_removed(after, map(corpus.paper, gone))


def renamed(corpus: Corpus, new_ids: Mapping[str, str]) -> Corpus:
    """The corpus with each mention of a paper that became part of another changed to that other."""
    field = corpus.field
    if field.credit and not new_ids.keys().isdisjoint(field.credit.papers):
        credited = dict.fromkeys(new_ids.get(each, each) for each in field.credit.papers)
        field = replace(field, credit=replace(field.credit, papers=tuple(credited)))
    return corpus.replace(field=field, papers=(_redirected(paper, new_ids) for paper in corpus.papers))


def _redirected(paper: Paper, new_ids: Mapping[str, str | None]) -> Paper:
    """A paper whose corrections name the papers that took others' places. None stands for a paper that is gone."""
    by_cited: dict[str, Correction] = {}
    for each in paper.corrections:
        if (cited := new_ids.get(each.cited, each.cited)) and cited != paper.id:
            by_cited[cited] = replace(each, cited=cited)
    return replace(paper, corrections=tuple(by_cited.values())) if paper.corrections else paper


def correct_link(
    corpus: Corpus,
    citing: str,
    cited: str,
    *,
    cites: bool = True,
    relation: str | None = None,
    where: str | None = None,
) -> Corpus:
    """Say that one paper does or does not cite another, whatever its reference list seems to say.

    A relation or a place that is not given stays as it was; an empty one is cleared.
    """
    paper, cited_id = _two_papers(corpus, citing, cited)
    if not cites and (relation or where):
        raise BadValueError("", "A link that is wrong has no relation or place", "Give one or the other.")
    old = next((each for each in reversed(paper.corrections) if each.cited == cited_id), Correction(cited=cited_id))
    new = replace(
        old,
        cites=cites,
        relation=(old.relation if relation is None else slug(relation) or None) if cites else None,
        where=(old.where if where is None else clean(where) or None) if cites else None,
    )
    if new in paper.corrections and new == old:
        return corpus
    new = replace(new, by=None)
    others = (each for each in paper.corrections if each.cited != cited_id)
    return _with_paper(corpus, replace(paper, corrections=(*others, new)))


def doubts(before: Corpus, after: Corpus) -> tuple[Notice, ...]:
    """Warnings about an edit that was saved: a person has said that a paper cites one that came after it."""
    notices = []
    for paper in (each for each in after.papers if each.corrections and each.id in before.positions):
        written = max(filter(None, (paper.first_date, *(each.date for each in after.lists_of(paper.id)))), default=None)
        said = {each.cited for each in before.paper(paper.id).corrections if each.cites}
        for cited in (after.paper(each.cited) for each in paper.corrections if each.cites and each.cited not in said):
            if not no_later(cited.first_date, written):
                message = f"{paper.label_and_id}, of {written}, is said to cite a later paper"
                message += f": {cited.label_and_id}, of {cited.first_date}"
                remedy = Remedy("Unless it cites a draft, check which paper cites which, and their dates.", "undo")
                notices.append(Notice("cites-later-paper", "", message, remedy))
    return tuple(notices)


def forget_correction(corpus: Corpus, citing: str, cited: str) -> Corpus:
    """Leave a link to the reference list again."""
    paper, cited_id = _two_papers(corpus, citing, cited)
    others = tuple(each for each in paper.corrections if each.cited != cited_id)
    if others == paper.corrections:
        remedy = Remedy("Name the citing paper first, or say that the link is wrong.", "link --wrong")
        raise BadValueError("", f"No correction is stored from {paper.id} to {cited_id}", remedy)
    return _with_paper(corpus, replace(paper, corrections=others))


def _two_papers(corpus: Corpus, citing: str, cited: str) -> tuple[Paper, str]:
    paper, cited_id = corpus.paper(citing), corpus.paper(cited).id
    if paper.id == cited_id:
        raise BadValueError("", f"{cited_id} is given twice, and no paper cites itself", "Name two different papers.")
    return paper, cited_id


def _with_paper(corpus: Corpus, paper: Paper) -> Corpus:
    position = corpus.positions[paper.id]
    return corpus.replace(papers=(*corpus.papers[:position], paper, *corpus.papers[position + 1 :]))
