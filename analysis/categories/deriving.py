"""Putting derived categories into a corpus without losing what a person has done to it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import uncoded, without_categories
from ...corpus.edits.category_mentions import followed, losses, mentioned
from ...corpus.edits.category_queries import apply_queries
from ...corpus.edits.category_sources import PERSON, QUERY, coded_by_person, is_as_made, placed, sources_of, with_source
from ...corpus.errors import BadValueError, Remedy
from ...corpus.field import Category
from ...corpus.keywords import Folding
from ...corpus.model import Paper
from ...corpus.scoring import affinity_in_force
from ..wording import categories as wording


@dataclass(frozen=True)
class Categorised:
    """A corpus with derived categories, the number of papers in each, and the notes and claims that it loses."""

    corpus: Corpus
    added: tuple[Category, ...]
    removed: tuple[Category, ...]
    sizes: Mapping[str, int]
    summary: str
    notes: tuple[str, ...]
    losses: tuple[str, ...]


def starting_point(corpus: Corpus, most: int | None, min_papers: int | None, afresh: bool) -> Corpus:
    """The corpus with each category's source on record or, ``afresh``, with no categories and no codings."""
    if not corpus.papers:
        raise BadValueError("", "The corpus has no papers to categorise", Remedy("Add some.", "add"))
    if any(limit is not None and limit < 1 for limit in (most, min_papers)):
        raise BadValueError("", "A limit on the categories is below 1", "Give 1 or more, or leave it out.")
    if afresh:
        by_causes = affinity_in_force(corpus.field, corpus.field.scoring) == "root-causes"
        corpus = without_categories(corpus, {category.id for category in corpus.field.categories})
        field = corpus.field
        if by_causes:  # the weights went with the categories, and a threshold for one affinity suits no other
            field = replace(field, scoring=replace(field.scoring, affinity=None, threshold=None))
        return corpus.replace(field=field, papers=map(uncoded, corpus.papers))
    return corpus.replace(field=replace(corpus.field, categories=tuple(map(with_source, corpus.field.categories))))


def folding_of(corpus: Corpus) -> Folding:
    spellings = {keyword for paper in corpus.papers for keyword in (*paper.keywords, *paper.index_terms)}
    return Folding.of(spellings, corpus.field.synonyms)


def worked_on(corpus: Corpus) -> tuple[Category, ...]:
    """The categories that a person made, changed, put a paper in, or named in a note or a claim."""
    categories = {category.id: with_source(category) for category in corpus.field.categories}
    folding = folding_of(corpus) if any(each.terms for each in categories.values()) else Folding({})
    keys = {id: folding.keys(category.terms) for id, category in categories.items()}
    own = mentioned(corpus.field) | {id for id in categories if len(keys[id]) > 1 or not is_as_made(categories[id])}
    for paper in corpus.papers:
        for id in set(paper.categories) - own:
            unearned = keys[id] and keys[id].isdisjoint(map(folding.key, (*paper.keywords, *paper.index_terms)))
            if unearned or categories[id].source not in sources_of(paper):
                own.add(id)
    return tuple(category for id, category in categories.items() if id in own)


def assigned(
    corpus: Corpus,
    own: Sequence[Category],
    derived: Sequence[Category],
    found: Sequence[Collection[str]],
    source: str,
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
        earlier = sources_of(paper)
        if PERSON in earlier:
            staying, joined = followed(paper.categories, successors), [id for id in ids if id not in seen]
        else:
            staying, joined = tuple(id for id in paper.categories if id in own_ids), list(ids)
        still = staying and (source in earlier or not own_ids.isdisjoint(staying))
        sources = (*(each for each in earlier if still or each == PERSON), *[source] * bool(joined))
        if {*staying, *joined} == set(paper.categories) and (PERSON in earlier or set(sources) == set(earlier)):
            return paper
        return placed(paper, (*staying, *joined), sources)

    place = {category.id: index for index, category in enumerate(corpus.field.categories)}
    categories = sorted((*own, *derived), key=lambda category: place.get(category.id, len(place)))
    field = replace(corpus.field, categories=tuple(categories))
    return corpus.replace(field=field, papers=map(sorted_in, corpus.papers, found))


def outcome(before: Corpus, after: Corpus, source: str, notes: Iterable[str], replaced: bool) -> Categorised:
    after = apply_queries(after)
    old, new = ({category.id: category for category in corpus.field.categories} for corpus in (before, after))
    # Two sources may happen to give the same id.
    same = {id for id in old.keys() & new.keys() if with_source(old[id]).source == new[id].source}
    added, removed = (tuple(each for id, each in side.items() if id not in same) for side in (new, old))
    counts = Counter(id for paper in after.papers for id in paper.categories)
    summary = wording.categorised(source, len(added), len(same), len(removed))
    coded = sum(map(coded_by_person, before.papers))
    own_work = wording.own_work(len(worked_on(before)), coded, replaced) if source != QUERY else []
    return Categorised(
        after, added, removed, {id: counts[id] for id in new}, summary, (*notes, *own_work), losses(before, after)
    )
