"""Putting derived categories into a corpus without losing what a person has done to it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import BY_CLUSTERS, BY_KEYWORDS, BY_PERSON, without_categories
from ...corpus.edits.category_mentions import followed, mentioned
from ...corpus.errors import BadValueError
from ...corpus.field import Category
from ...corpus.keywords import Folding
from ...corpus.model import Paper
from ...corpus.text import counted
from ..evidence.directions import listed

_DERIVED = (BY_KEYWORDS, BY_CLUSTERS)


@dataclass(frozen=True)
class Categorised:
    """A corpus with derived categories. ``kept`` are the earlier categories that it still has."""

    corpus: Corpus
    added: tuple[Category, ...]
    kept: tuple[Category, ...]
    removed: tuple[Category, ...]
    sizes: Mapping[str, int]
    summary: str
    notes: tuple[str, ...]


def keyword_description(name: str) -> str:
    return f"Papers with the keyword “{name}”."


def cluster_description(name: str, others: Iterable[str]) -> str:
    return f"Papers grouped by their text: {name}{''.join(f'; {other}' for other in others)}."


def coders_of(paper: Paper) -> list[str]:
    """Who or what gave a paper its categories. Unsigned ones are a person's."""
    return paper.categorised_by.split("; ") if paper.categorised_by else [BY_PERSON] if paper.categories else []


def coded_by_person(paper: Paper) -> bool:
    return any(coder not in _DERIVED for coder in coders_of(paper))


def folding_of(corpus: Corpus) -> Folding:
    spellings = {keyword for paper in corpus.papers for keyword in (*paper.keywords, *paper.index_terms)}
    return Folding.of(spellings, corpus.field.synonyms)


def worked_on(corpus: Corpus) -> tuple[Category, ...]:
    """The categories that a person made, changed, put a paper in, or named in a note or a claim."""
    categories = {category.id: category for category in corpus.field.categories}
    folding = folding_of(corpus) if any(each.terms for each in categories.values()) else Folding({})
    keys = {id: folding.keys(category.terms) for id, category in categories.items()}
    own = mentioned(corpus.field) | {id for id in categories if len(keys[id]) > 1 or not _as_derived(categories[id])}
    for paper in corpus.papers:
        coders = coders_of(paper)
        for id in paper.categories:
            if id not in own and not _explained(paper, coders, keys[id], folding):
                own.add(id)
    return tuple(category for id, category in categories.items() if id in own)


def _explained(paper: Paper, coders: list[str], keys: frozenset[str], folding: Folding) -> bool:
    if not keys:
        return BY_CLUSTERS in coders
    return BY_KEYWORDS in coders and not keys.isdisjoint(map(folding.key, (*paper.keywords, *paper.index_terms)))


def _as_derived(category: Category) -> bool:
    """A derived description repeats the name, so it shows a change to either."""
    if category.stage or category.role or category.root_causes:
        return False
    name, description = category.name, category.description or ""
    if category.terms:
        return description == keyword_description(name) and not category.short_name
    others = description.removesuffix(".").split("; ")[1:]
    intact = description == cluster_description(name, others) and description.count(".") == 1
    return intact and category.short_name in (None, name.split(", ")[0])


def check_limits(corpus: Corpus, most: int | None, min_papers: int | None) -> None:
    if not corpus.papers:
        raise BadValueError("", "The corpus has no papers to categorise", "Add some with `litgap add FILE`.")
    if any(limit is not None and limit < 1 for limit in (most, min_papers)):
        raise BadValueError("", "A limit on the categories is below 1", "Give 1 or more, or leave it out.")


def cleared(corpus: Corpus) -> Corpus:
    """The corpus with no categories and no codings."""
    corpus = without_categories(corpus, {category.id for category in corpus.field.categories})
    return corpus.replace(papers=(replace(paper, categorised_by=None) for paper in corpus.papers))


def assigned(
    corpus: Corpus,
    own: Sequence[Category],
    derived: Sequence[Category],
    found: Sequence[Collection[str]],
    by: str,
    successors: Mapping[str, tuple[str, ...]],
) -> Corpus:
    """The corpus with the person's categories and the derived ones, and each paper in those ``found`` for it.

    ``successors`` gives what each earlier category has become, where that is not nothing. A paper that a person
    coded joins only categories that are new, since the person saw the others and chose.
    """
    own_ids = {category.id for category in own}
    successors = {each.id: () for each in corpus.field.categories} | dict(successors) | {id: (id,) for id in own_ids}
    seen = {new for news in successors.values() for new in news}

    def sorted_in(paper: Paper, ids: Collection[str]) -> Paper:
        if coded_by_person(paper):
            kept, joined = followed(paper.categories, successors), [id for id in ids if id not in seen]
        else:
            kept, joined = tuple(id for id in paper.categories if id in own_ids), list(ids)
        categories = tuple(dict.fromkeys((*kept, *joined)))
        still = not own_ids.isdisjoint(kept) or by in coders_of(paper)
        coders = [each for each in coders_of(paper) if each not in _DERIVED or (kept and still)]
        signed = "; ".join(dict.fromkeys((*coders, *([by] if joined else [])))) or None
        if set(categories) == set(paper.categories) and (coded_by_person(paper) or signed == paper.categorised_by):
            return paper
        return replace(paper, categories=categories, categorised_by=signed)

    place = {category.id: index for index, category in enumerate(corpus.field.categories)}
    categories = sorted((*own, *derived), key=lambda category: place.get(category.id, len(place)))
    field = replace(corpus.field, categories=tuple(categories))
    return corpus.replace(field=field, papers=map(sorted_in, corpus.papers, found))


def outcome(before: Corpus, after: Corpus, source: str, notes: Iterable[str], replaced: bool) -> Categorised:
    old, new = ({category.id: category for category in corpus.field.categories} for corpus in (before, after))
    # A cluster and a keyword may happen to take the same id.
    same = {id for id in old.keys() & new.keys() if bool(old[id].terms) == bool(new[id].terms)}
    added = tuple(category for id, category in new.items() if id not in same)
    kept = tuple(category for id, category in new.items() if id in same)
    removed = tuple(category for id, category in old.items() if id not in same)
    counts = Counter(id for paper in after.papers for id in paper.categories)
    summary = f"{counted(len(new), 'category', 'categories')} after categorising from {source}"
    summary += f": {len(added)} new, {len(kept)} kept, {len(removed)} removed." if old else "."
    notes = (*notes, *_about_own_work(before, replaced))
    return Categorised(after, added, kept, removed, {id: counts[id] for id in new}, summary, notes)


def _about_own_work(before: Corpus, replaced: bool) -> list[str]:
    own, coded = worked_on(before), sum(map(coded_by_person, before.papers))
    parts = [
        *([f"{counted(len(own), 'category', 'categories')} that a person made or changed"] if own else []),
        *([f"a person's coding of {counted(coded, 'paper')}"] if coded else []),
    ]
    if not replaced:
        return [f"Kept {listed(parts)}. To start afresh, replace the categories (--replace)."] if parts else []
    if before.field.gap_notes:
        parts.append(f"{counted(len(before.field.gap_notes), 'note')} on gaps")
    if tested := sum(claim.kind != "other" for claim in before.field.claims):
        parts.append(f"the tests of {counted(tested, 'claim')}")
    return [f"Replacing drops {listed(parts)}. Undo brings everything back."] if parts else []
