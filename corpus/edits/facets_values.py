"""Tidying a facet and its values. Each edit gives a new corpus, and leaves who coded each paper as it was."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError, Remedy
from ..field import Facet, FacetValue
from ..model import Paper
from ..text import tidy
from .facets import apply_facet_queries, coding, new_facet, recoded
from .facets_names import ValueNames, checked_value, facet_called, find_facet


def rename_facet(corpus: Corpus, facet: str, name: str) -> Corpus:
    """The id stays, so that addresses and a sheet's old column still find it."""
    old = facet_called(corpus.field, facet)
    if find_facet(corpus.field, name) not in (None, old):
        raise BadValueError("", f"There is already a facet named '{name}'", "Choose another name.")
    return recoded(corpus, replace(old, name=new_facet(corpus, name).name), {})


def remove_facet(corpus: Corpus, facet: str) -> Corpus:
    """Remove a facet, and every paper's coding of it."""
    old = facet_called(corpus.field, facet)
    corpus = recoded(corpus, old, dict.fromkeys(corpus.positions))
    return corpus.replace(
        field=replace(corpus.field, facets=tuple(each for each in corpus.field.facets if each != old))
    )


def rename_value(corpus: Corpus, facet: str, value: str, name: str) -> Corpus:
    """A sheet that still uses the old name gets the new one."""
    old, (chosen,) = _chosen(corpus, facet, [value])
    return _united(corpus, old, [chosen], name)


def merge_values(corpus: Corpus, facet: str, values: Iterable[str], *, name: str | None = None) -> Corpus:
    """Merge values into the first, or under a new name. Their queries are joined by OR."""
    old, parts = _chosen(corpus, facet, values)
    if len(parts) < 2:
        raise BadValueError("", "A merge needs two different values", "Choose at least two.")
    return _united(corpus, old, parts, name or parts[0].name)


def remove_values(corpus: Corpus, facet: str, values: Iterable[str]) -> Corpus:
    """A paper that had no other value of the facet becomes uncoded."""
    old, gone = _chosen(corpus, facet, values)
    emptied = [each.id for each in corpus.papers if _only(each, old, {value.name for value in gone})]
    new = replace(old, values=tuple(each for each in old.values if each not in gone))
    corpus = _followed(recoded(corpus, new, dict.fromkeys(emptied)), new, dict.fromkeys(each.name for each in gone))
    return apply_facet_queries(corpus, emptied)


def group_values(corpus: Corpus, facet: str, values: Iterable[str], group: str | None) -> Corpus:
    """Put values under one heading, or under none. A matrix keeps a group together, or counts it as one."""
    old, chosen = _chosen(corpus, facet, values)
    heading = tidy(group or "") or None
    grouped = tuple(replace(each, group=heading) if each in chosen else each for each in old.values)
    return recoded(corpus, replace(old, values=grouped), {})


def order_values(corpus: Corpus, facet: str, values: Iterable[str]) -> Corpus:
    """These values come first, in this order. The others follow as they stood."""
    old, first = _chosen(corpus, facet, values)
    return recoded(corpus, replace(old, values=(*first, *(each for each in old.values if each not in first))), {})


def _chosen(corpus: Corpus, facet: str, values: Iterable[str]) -> tuple[Facet, list[FacetValue]]:
    found = facet_called(corpus.field, facet)
    return found, list(dict.fromkeys(map(ValueNames(found).value, values)))


def _only(paper: Paper, facet: Facet, names: set[str]) -> bool:
    return bool(values := coding(paper, facet.id)) and names.issuperset(values or ())


def _united(corpus: Corpus, facet: Facet, parts: list[FacetValue], name: str) -> Corpus:
    name = checked_value(name)
    if (taken := ValueNames(facet).find(name)) and taken not in parts:
        remedy = Remedy("Choose another name, or merge the two.", "facet --merge")
        raise BadValueError("", f"{facet.title} already has the value '{taken.name}'", remedy)
    queries = list(dict.fromkeys(each.query for each in parts if each.query))
    united = FacetValue(
        name,
        group=next((each.group for each in parts if each.group), None),
        query=" OR ".join(f"({each})" if len(queries) > 1 else each for each in queries) or None,
        aliases=tuple(dict.fromkeys(text for each in parts for text in (each.name, *each.aliases) if text != name)),
    )
    values = tuple(united if each is parts[0] else each for each in facet.values if each not in parts[1:])
    return _followed(corpus, replace(facet, values=values), {each.name: name for each in parts})


def _followed(corpus: Corpus, facet: Facet, successors: Mapping[str, str | None]) -> Corpus:
    def moved(paper: Paper) -> Paper:
        values = coding(paper, facet.id)
        if not values or set(values).isdisjoint(successors):
            return paper
        new = tuple(dict.fromkeys(filter(None, (successors.get(each, each) for each in values))))
        return replace(paper, facets={**(paper.facets or {}), facet.id: new})

    return recoded(corpus.replace(papers=map(moved, corpus.papers)), facet, {})
