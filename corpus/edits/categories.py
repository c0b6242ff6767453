"""Edits to a field's categories. Each gives a new corpus; categories and papers are named by id or name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from ..corpus import Corpus
from ..credit import described, description_author, without_credit_for
from ..errors import BadValueError, UnknownNameError
from ..field import Category, Facet, Field, RootCause, Stage
from ..keywords import keyword_key
from ..model import Paper
from ..text import did_you_mean, slug, tidy
from .category_mentions import Successors, followed, with_mentions_followed
from .category_sources import BY_PERSON, coded, is_derived, placed, with_source

Named = Category | RootCause | Stage


def new_id(name: str, others: Iterable[Named | Facet]) -> str:
    """An id made from a name, that none of the others has."""
    taken = {other.id for other in others}
    stem = slug(name.replace("++", " plus plus ").replace("#", " sharp "))[:60].rstrip("-") or "unnamed"
    return stem if stem not in taken else next(id for n in count(2) if (id := f"{stem}-{n}") not in taken)


def free_name(name: str, others: Iterable[Named], noun: str) -> str:
    """A name as it is stored, unless it is empty or taken."""
    name = tidy(name)
    if not name:
        raise BadValueError("", f"The {noun} has no name", "Give it one.")
    if any(other.title.casefold() == name.casefold() for other in others):
        raise BadValueError("", f"There is already a {noun} named '{name}'", "Choose another name.")
    return name


def id_among(name: str, parts: Sequence[Named], noun: str) -> str:
    """The id of the root cause or stage with this id or name."""
    ids = [part.id for part in parts]
    found = [name] if name in ids else [part.id for part in parts if part.title.casefold() == tidy(name).casefold()]
    if len(found) != 1:
        remedy = f"Use one of: {', '.join(ids)}." if ids else f"Add a {noun} first."
        raise UnknownNameError("", f"There is no {noun} '{name}'", did_you_mean(name, ids) + remedy)
    return found[0]


def add_category(corpus: Corpus, name: str, *, description: str = "", papers: Iterable[str] = ()) -> Corpus:
    """A new category, which these papers join beside their others."""
    categories = corpus.field.categories
    name = free_name(name, categories, "category")
    added = described(corpus.field, Category(new_id(name, categories), name), description)
    chosen = {corpus.paper(each).id for each in papers}
    return corpus.replace(
        field=replace(without_credit_for(corpus.field), categories=(*categories, added)),
        papers=(moved(each, (*each.categories, added.id)) if each.id in chosen else each for each in corpus.papers),
    )


def moved(paper: Paper, categories: Iterable[str], by: str = BY_PERSON, *, beside: bool = False) -> Paper:
    """A paper that a person has put in these categories, from which no import takes it."""
    facts = tuple(dict.fromkeys((*paper.set_by_person, "categories")))
    return replace(coded(paper, categories, by, beside=beside), set_by_person=facts)


def uncoded(paper: Paper) -> Paper:
    return placed(
        replace(paper, set_by_person=tuple(each for each in paper.set_by_person if each != "categories")), (), ()
    )


def rename_category(corpus: Corpus, category: str, name: str) -> Corpus:
    """The id stays, so that bookmarks and scripts still work. A short name of the old name goes."""
    old = corpus.category(category)
    name = free_name(name, (each for each in corpus.field.categories if each.id != old.id), "category")
    former = tuple(each for each in dict.fromkeys((*old.former_names, old.title)) if each != name)
    renamed = replace(old, name=name, short_name=None, former_names=former)
    return corpus if name == old.title else with_category(corpus, renamed)


def edit_category(
    corpus: Corpus,
    category: str,
    *,
    short_name: str | None = None,
    description: str | None = None,
    stage: str | None = None,
    role: str | None = None,
    root_causes: Mapping[str, float] | None = None,
) -> Corpus:
    """Change what is given; an empty text clears. ``root_causes`` replaces all the weights."""
    texts = {"short_name": short_name, "role": role}
    changes: dict[str, Any] = {key: text.strip() or None for key, text in texts.items() if text is not None}
    if stage is not None:
        changes["stage"] = id_among(stage, corpus.field.stages, "stage") if stage.strip() else None
    if root_causes is not None:
        changes["root_causes"] = {cause: w for cause, w in checked_weights(corpus, root_causes).items() if w}
    changed = replace(corpus.category(category), **changes)
    return with_category(corpus, changed if description is None else described(corpus.field, changed, description))


def checked_weights(corpus: Corpus, weights: Mapping[str, float]) -> dict[str, float]:
    """Weights by root cause's id."""
    for cause, weight in weights.items():
        if not 0 <= weight <= 1000:
            raise BadValueError("", f"The weight of '{cause}' cannot be {weight}", "Give a number from 0 to 1000.")
    return {id_among(cause, corpus.field.root_causes, "root cause"): float(w) for cause, w in weights.items()}


def remove_categories(corpus: Corpus, categories: Iterable[str]) -> Corpus:
    """Their papers stay. Their keywords are ignored from now on, so that ``categorise`` does not bring them back."""
    gone = [corpus.category(name) for name in categories]
    terms = {keyword_key(term): term for category in gone for term in reversed(category.terms)}
    ignored = tuple(dict.fromkeys((*corpus.field.ignored_keywords, *terms.values())))
    corpus = without_categories(corpus, {category.id for category in gone})
    return corpus.replace(field=replace(corpus.field, ignored_keywords=ignored))


def without_categories(corpus: Corpus, ids: Collection[str]) -> Corpus:
    left = tuple(category for category in corpus.field.categories if category.id not in ids)
    return _succeeded(corpus, dict.fromkeys(ids, ()), left) if ids else corpus


def merge_categories(corpus: Corpus, categories: Iterable[str], *, name: str | None = None) -> Corpus:
    """Merge categories into the first. Each root cause takes its largest weight; keywords become synonyms."""
    parts = list({each.id: with_source(each) for each in map(corpus.category, categories)}.values())
    if len(parts) < 2:
        raise BadValueError("", "A merge needs two different categories", "Choose at least two.")
    ids, field = {part.id for part in parts}, corpus.field
    merged = _united(field, parts)
    left = tuple(
        merged if each.id == merged.id else each for each in field.categories if each.id not in ids - {merged.id}
    )
    corpus = _succeeded(corpus, dict.fromkeys(ids, (merged.id,)), left)
    corpus = corpus.replace(field=replace(corpus.field, synonyms=_with_synonyms(field.synonyms, merged.terms)))
    return rename_category(corpus, merged.id, name) if name else corpus


def split_category(corpus: Corpus, category: str, name: str, papers: Iterable[str]) -> Corpus:
    """Move some of a category's papers to a new one, which starts with the same stage, role and root causes."""
    old, categories = corpus.category(category), corpus.field.categories
    chosen = _part_of(corpus, old, papers)
    name = free_name(name, categories, "category")
    new = Category(new_id(name, categories), name, stage=old.stage, role=old.role, root_causes=dict(old.root_causes))
    new = replace(new, split_from=old.id)
    place = categories.index(old)
    if any(old.id in each.categories and is_derived(each) for each in corpus.papers):
        # Its description is no longer the whole truth; and once that is changed, `categorise` leaves it alone.
        old = replace(old, description=f"{old.description or ''} Some were moved to “{name}”.".strip())
    field = with_mentions_followed(without_credit_for(corpus.field, [old.id]), {old.id: (old.id, new.id)})
    return corpus.replace(
        field=replace(field, categories=(*categories[:place], old, new, *categories[place + 1 :])),
        papers=(
            moved(each, followed(each.categories, {old.id: (new.id,)})) if each.id in chosen else each
            for each in corpus.papers
        ),
    )


def _part_of(corpus: Corpus, category: Category, papers: Iterable[str]) -> set[str]:
    chosen = {corpus.paper(each).id for each in papers}
    members = {paper.id for paper in corpus.papers if category.id in paper.categories}
    if strangers := chosen - members:
        raise BadValueError("", f"'{min(strangers)}' is not in {category.title}", "Choose among its own papers.")
    if not chosen or chosen == members:
        raise BadValueError("", "A split needs papers on both sides", "Choose some of the category's papers, not all.")
    return chosen


def with_category(corpus: Corpus, changed: Category) -> Corpus:
    categories = tuple(changed if each.id == changed.id else each for each in corpus.field.categories)
    return corpus.replace(field=replace(corpus.field, categories=categories))


def _succeeded(corpus: Corpus, successors: Successors, categories: tuple[Category, ...]) -> Corpus:
    def followed_by(paper: Paper) -> Paper:
        if not any(name in successors for name in paper.categories):
            return paper
        left = followed(paper.categories, successors)
        return replace(paper, categories=left) if left else uncoded(paper)

    def with_parent(category: Category) -> Category:
        """A parent that is removed stays on record, since it still ties its offspring together."""
        parent = category.split_from and (successors.get(category.split_from) or (category.split_from,))[0]
        return replace(category, split_from=parent if parent != category.id else None)

    field = with_mentions_followed(without_credit_for(corpus.field, successors), successors)
    field = replace(field, categories=tuple(map(with_parent, categories)))
    return corpus.replace(field=field, papers=map(followed_by, corpus.papers))


def _united(field: Field, parts: Sequence[Category]) -> Category:
    """A note on a pair of the parts has no pair left to stand on, so the description keeps it."""
    ids = {part.id for part in parts}
    notes = [note.note for note in field.gap_notes if {note.a, note.b} <= ids]
    authors = {description_author(field, part) for part in parts if part.description} | {None for _ in notes}
    author = f"partly {field.descriptions_by}" if len(authors) > 1 else next(iter(authors), None) or BY_PERSON
    names = (
        *parts[0].former_names,
        *(name for part in parts[1:] for name in (part.id, part.title, *part.former_names)),
    )
    causes = dict.fromkeys(cause for part in parts for cause in part.root_causes)
    descriptions = dict.fromkeys(filter(None, (*(part.description for part in parts), *notes)))
    return replace(
        parts[0],
        description=" ".join(descriptions) or None,
        description_by=author if field.descriptions_by and author != field.descriptions_by else None,
        former_names=tuple(dict.fromkeys(names)),
        source=next((part.source for part in parts if part.source), None),
        query=_either([part.query for part in parts]),
        applied_query=_either([part.applied_query for part in parts]),
        stage=next((part.stage for part in parts if part.stage), None),
        role=next((part.role for part in parts if part.role), None),
        root_causes={cause: max(part.root_causes.get(cause, 0) for part in parts) for cause in causes},
        terms=tuple(dict.fromkeys(term for part in parts for term in part.terms)),
    )


def _either(queries: Iterable[str | None]) -> str | None:
    given = list(filter(None, queries))
    return " OR ".join(f"({query})" for query in given) if given[1:] else next(iter(given), None)


def _with_synonyms(synonyms: dict[str, tuple[str, ...]], terms: Sequence[str]) -> dict[str, tuple[str, ...]]:
    if not terms:
        return synonyms
    head = next((name for name in synonyms if keyword_key(name) == keyword_key(terms[0])), terms[0])
    others = list(synonyms.get(head, ()))
    for term in terms:
        if keyword_key(term) not in map(keyword_key, (head, *others)):
            others.append(term)
    return synonyms | {head: tuple(others)} if others else synonyms
