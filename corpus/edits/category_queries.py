"""Categories that hold the papers that match a query."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..corpus import FIELD_FILE, Corpus
from ..errors import BadValueError, UnknownNameError
from ..field import Category
from ..model import Paper
from ..query import Query, parse_query
from ..text import tidy
from .categories import add_category, with_category
from .category_sources import PERSON, QUERY, placed, sources_of


def set_query(corpus: Corpus, category: str, query: str) -> Corpus:
    """Give a category a query, and apply it. A category that does not exist is made.

    An empty query takes it away: the papers stay, and no more join.

    >>> from litgap.corpus import open_corpus
    >>> corpus = set_query(open_corpus(), "Browsers", 'browser* OR "web agent"')
    >>> "browsers" in corpus.paper("2512.12594").categories
    True
    """
    try:
        old = corpus.category(category)
    except UnknownNameError:
        parse_query(query)
        corpus = add_category(corpus, category)
        old = corpus.field.categories[-1]
    if not (query := tidy(query)):
        return with_category(corpus, replace(old, query=None, applied_query=None))
    parse_query(query)
    return apply_queries(with_category(corpus, replace(old, query=query)), ())


def apply_queries(corpus: Corpus, paper_ids: Iterable[str] | None = None) -> Corpus:
    """Bring these papers, or all, in line with the queries. A query that is new or changed is applied to all.

    A person's coding wins. Their paper follows only what they have not seen: it joins when a change to the query
    makes it match, and leaves only if a query had put it there.
    """
    rules = [_Rule(category) for category in corpus.field.categories if category.query]
    if not rules:
        return corpus
    changed, chosen = [rule for rule in rules if rule.is_changed], None if paper_ids is None else set(paper_ids)
    queried = {rule.id for rule in rules}

    def sorted_in(paper: Paper) -> Paper:
        categories = paper.categories
        for rule in rules if chosen is None or paper.id in chosen else changed:
            categories = rule.applied(paper, categories)
        if categories == paper.categories:
            return paper
        others = [source for source in sources_of(paper) if source != QUERY]
        by_query = categories and not (others and queried.isdisjoint(categories))
        return placed(paper, categories, (*others, *[QUERY] * bool(by_query)))

    applied = tuple(replace(each, applied_query=each.query) for each in corpus.field.categories)
    return corpus.replace(field=replace(corpus.field, categories=applied), papers=map(sorted_in, corpus.papers))


class _Rule:
    def __init__(self, category: Category) -> None:
        self.id, self.is_changed = category.id, category.query != category.applied_query
        self._has_other_source = bool(category.terms or category.source)
        self._now = _parsed(category, category.query or "")
        self._before = _parsed(category, category.applied_query) if category.applied_query else None

    def applied(self, paper: Paper, categories: tuple[str, ...]) -> tuple[str, ...]:
        fits, sources = self._now.matches(paper), sources_of(paper)
        if fits == (self.id in categories):
            return categories
        fitted = self._before is not None and self._before.matches(paper)
        if fits:
            return categories if PERSON in sources and fitted else (*categories, self.id)
        put_there = QUERY in sources and (fitted or not (PERSON in sources or self._has_other_source))
        return tuple(each for each in categories if each != self.id) if put_there else categories


def _parsed(category: Category, text: str) -> Query:
    try:
        return parse_query(text)
    except BadValueError as error:
        raise BadValueError(f"{FIELD_FILE}, the query of {category.title}", error.message, error.remedy) from None
