"""Coding papers by facet: from a sheet, by a person, or by query. Each edit gives a new corpus."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError, Notice, Remedy
from ..field import Facet
from ..model import Paper
from ..query import matching, parse_query
from ..text import tidy, title_key
from .categories import new_id
from .facets_names import NONE, ValueNames, facet_called, find_facet

SHEET, QUERY, MODEL = "sheet", "query", "model-labelled"  # the sources of a coding that is not a person's own
CLEARED = "cleared"  # a person took the coding away, so a sheet must not bring it back
Coding = tuple[str, ...] | None  # None is uncoded
Item = TypeVar("Item")


@dataclass(frozen=True)
class FacetRow:
    """One row of a sheet: a paper's id, its cells by column name, and where the row is."""

    paper: str
    cells: Mapping[str, Sequence[str]]
    place: str = ""


def with_facets(corpus: Corpus, rows: Iterable[FacetRow], *, edited: bool = False) -> tuple[Corpus, tuple[Notice, ...]]:
    """Take in a sheet's values, making the facets and values that are new. Several rows of one paper add up.

    A blank cell changes nothing, and a person's own coding stays. With ``edited``, the cells are ones that a person
    changed: they replace any coding, and a blank makes the paper uncoded.
    """
    columns: dict[str, list[tuple[FacetRow, list[str]]]] = {}
    for row in rows:
        for column, cell in row.cells.items():
            texts = [text for part in cell for text in map(tidy, part.split(";")) if text]
            if texts or (edited and find_facet(corpus.field, column)):
                columns.setdefault(column, []).append((row, texts))
    notices: list[Notice] = []
    for column, cells in columns.items():
        names = ValueNames(find_facet(corpus.field, column) or new_facet(corpus, column))
        codings = _codings(names, cells)
        facet, places = names.facet, {row.paper: row.place for row, _ in cells}
        for paper in () if edited else [corpus.paper(id) for id in codings]:
            if is_persons(paper, facet.id) and set(codings.pop(paper.id) or ()) != set(coding(paper, facet.id) or ()):
                own = facet_cell(paper, facet.id) or "uncoded"
                message = f"{paper.label_and_id} keeps the {facet.title} that you set: {own}"
                remedy = Remedy("To take this row's instead, edit the paper.", "edit --facet")
                notices.append(Notice("own-coding", places[paper.id], message, remedy))
        notices += names.notices
        cleared = [id for id, new in codings.items() if new is None and coding(corpus.paper(id), facet.id) is not None]
        corpus = recoded(
            corpus, facet, {id: each for id, each in codings.items() if each is not None}, None if edited else SHEET
        )
        if cleared:
            corpus = apply_facet_queries(recoded(corpus, facet, dict.fromkeys(cleared), CLEARED), cleared)
    return corpus, tuple(notices)


def _codings(names: ValueNames, cells: Sequence[tuple[FacetRow, list[str]]]) -> dict[str, Coding]:
    places: dict[str, list[str]] = {}
    for row, texts in cells:
        for text in texts:
            places.setdefault(text, []).append(row.place)
    # The commonest spelling comes first, so that a warning names the row of the odd one.
    by_use = sorted(places, key=lambda text: (-len(places[text]), text.casefold()))
    named = {text: names.take(text, places[text][0]) for text in by_use if text.casefold() != NONE}
    codings: dict[str, Coding] = {}
    for row, texts in cells:
        values = (*(codings.get(row.paper) or ()), *(named[text] for text in texts if text in named))
        codings[row.paper] = tuple(dict.fromkeys(values)) if texts else codings.get(row.paper)
    return codings


def set_facet(corpus: Corpus, paper: str, facet: str, values: str | Iterable[str] | None) -> Corpus:
    """Code one paper, as a person does. Text is parted at semicolons.

    ``"(none)"`` or an empty list says that no value applies. None or an empty text makes the paper uncoded.
    """
    cell = [values or ""] if values is None or isinstance(values, str) else list(values) or [NONE]
    return with_facets(corpus, [FacetRow(corpus.paper(paper).id, {facet: cell})], edited=True)[0]


def add_facet(corpus: Corpus, name: str, values: Iterable[str] = ()) -> Corpus:
    """A facet with these values, which no paper has yet. A facet that exists gains them."""
    names = ValueNames(find_facet(corpus.field, name) or new_facet(corpus, name))
    for value in values:
        names.take(value)
    return recoded(corpus, names.facet, {})


def set_value_query(corpus: Corpus, facet: str, value: str, query: str | None) -> Corpus:
    """Give a value to the papers that match a query, now and as they are added. The facet and value may be new."""
    if query := tidy(query or "") or None:
        parse_query(query)
    corpus = add_facet(corpus, facet, [value])
    old = facet_called(corpus.field, facet)
    chosen = ValueNames(old).value(value)
    new = replace(old, values=tuple(replace(each, query=query) if each is chosen else each for each in old.values))
    return apply_facet_queries(recoded(corpus, new, {}))


def apply_facet_queries(corpus: Corpus, paper_ids: Collection[str] | None = None) -> Corpus:
    """Code by query the papers, or these ones, that nobody has coded. One that matches no query stays uncoded."""
    chosen = corpus.papers if paper_ids is None else [corpus.paper(id) for id in paper_ids]
    for facet in corpus.field.facets:
        papers = [each for each in chosen if follows_queries(each, facet.id)]
        codings: dict[str, Coding] = {each.id: None for each in papers if coding(each, facet.id) is not None}
        for value in facet.values:
            for position in matching(parse_query(value.query), papers) if value.query else ():
                codings[papers[position].id] = (*(codings.get(papers[position].id) or ()), value.name)
        corpus = recoded(corpus, facet, codings, QUERY) if codings else corpus
    return corpus


def coding(paper: Paper, facet_id: str) -> Coding:
    return paper.facets.get(facet_id) if paper.facets else None


def source_of(paper: Paper, facet_id: str) -> str | None:
    return paper.facet_sources.get(facet_id) if paper.facet_sources else None


def is_persons(paper: Paper, facet_id: str) -> bool:
    source = source_of(paper, facet_id)
    return source == CLEARED if coding(paper, facet_id) is None else source is None


def follows_queries(paper: Paper, facet_id: str) -> bool:
    return coding(paper, facet_id) is None or source_of(paper, facet_id) == QUERY


def facet_cell(paper: Paper, facet_id: str) -> str:
    """A paper's coding as a sheet holds it."""
    values = coding(paper, facet_id)
    return "" if values is None else "; ".join(values) or NONE


def recoded(corpus: Corpus, facet: Facet, codings: Mapping[str, Coding], source: str | None = None) -> Corpus:
    """The corpus with this state of a facet, and these codings of it by paper id."""

    def changed(paper: Paper) -> Paper:
        new = codings[paper.id]
        sources = _with(paper.facet_sources, facet.id, source if new is not None or source == CLEARED else None)
        return replace(paper, facets=_with(paper.facets, facet.id, new), facet_sources=sources)

    facets = {each.id: each for each in corpus.field.facets} | {facet.id: facet}
    return corpus.replace(
        field=replace(corpus.field, facets=tuple(facets.values())),
        papers=(changed(each) if each.id in codings else each for each in corpus.papers),
    )


def _with(mapping: Mapping[str, Item] | None, key: str, value: Item | None) -> dict[str, Item] | None:
    return {name: each for name, each in {**(mapping or {}), key: value}.items() if each is not None} or None


def new_facet(corpus: Corpus, name: str) -> Facet:
    if not (name := tidy(name)):
        raise BadValueError("", "The facet has no name", "Give it one.")
    if title_key(name) == "category":
        raise BadValueError("", "The categories are a facet already", "Give this one another name.")
    return Facet(new_id(name, corpus.field.facets), name)
