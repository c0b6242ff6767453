"""One syntax for the queries of categories, facets and searches.

Words side by side must all occur. ``NOT`` binds before ``AND``, and ``AND`` before ``OR``.

>>> query = parse_query('"hidden markov" or multi-event NOT review*')
>>> print(query)
"hidden markov" OR (multi-event AND NOT review*)
>>> query.matches(Paper("a", title="Multievent models of dispersal"))
True
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .errors import BadValueError
from .keywords import keyword_words
from .model import Paper
from .text import cut, tidy, words

MOST_CHARACTERS = 4000
MOST_NESTING = 20
SYNTAX = 'Use words, "phrases in quotes", AND, OR, NOT, brackets, and * for any ending.'

_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»＂", '"') | {"（": "(", "）": ")"})
_TOKEN = re.compile(r'"[^"]*"?|[()|]|(?<![^\s(])-(?=[^\s-])|[^\s()"|]+')
_OPERATORS = {"and": "AND", "&": "AND", "&&": "AND", "+": "AND", "or": "OR", "|": "OR", "not": "NOT", "-": "NOT"}
# What other databases give a meaning to. Read as plain words, it would quietly find other papers.
_FOREIGN = (
    (re.compile(r"^(?:NEAR|SAME|ADJ[0-9]*|XOR|ANDNOT|(?i:NEAR|W|PRE)/[0-9]+)$|~"), "is no operator here"),
    (
        re.compile(r"^[A-Za-z_-]+(?::(?=\S)|=)|^(?i:TITLE-ABS(?:-KEY)?|ti:|abs:|all:|title:)$|\[[A-Za-z/ ]+\]?$"),
        "names a field, but a query always covers title, abstract and keywords",
    ),
    (re.compile(r"\w\?\w|\w\$|^!"), "has a sign that means nothing here"),
)


class Query(ABC):
    """A node of a query's tree. As a string, it shows how it was understood."""

    def matches(self, paper: Paper) -> bool:
        """Whether the title, abstract or authors' keywords fit. A summary stands in for a missing abstract."""
        return self._fits(_text(paper.title, paper.abstract or paper.summary or "", *paper.keywords))

    @abstractmethod
    def terms(self) -> Iterator["Term"]:
        """Every word and phrase in it."""

    @abstractmethod
    def _fits(self, text: "_Text") -> bool: ...


@dataclass(frozen=True)
class Term(Query):
    """A word or a phrase. Case, accents, hyphens, plurals and British spelling make no difference."""

    text: str
    is_prefix: bool = False

    def __str__(self) -> str:
        text = self.text + "*" * self.is_prefix
        return text if re.fullmatch(r"\w[\w-]*", self.text) and text.lower() not in _OPERATORS else f'"{text}"'

    def terms(self) -> Iterator["Term"]:
        yield self

    @cached_property
    def _spellings(self) -> set[str]:
        spellings = {
            " ".join((words if self.is_prefix else keyword_words)(each))
            for each in (self.text, self.text.replace("-", ""))
        }
        if any(letter >= "\u2e80" for letter in self.text):  # a script that has no spaces
            return spellings
        return {f" {each}" if self.is_prefix else f" {each} " for each in spellings}

    def _fits(self, text: "_Text") -> bool:
        searched = text.plain if self.is_prefix else text.folded
        return any(spelling in searched for spelling in self._spellings)


@dataclass(frozen=True)
class Not(Query):
    part: Query

    def __str__(self) -> str:
        return f"NOT {_bracketed(self.part)}"

    def terms(self) -> Iterator[Term]:
        return self.part.terms()

    def _fits(self, text: "_Text") -> bool:
        return not self.part._fits(text)


@dataclass(frozen=True)
class _Group(Query):
    parts: tuple[Query, ...]

    @classmethod
    def of(cls, parts: Iterable[Query]) -> Query:
        """The group of these, or the only one."""
        flat = [each for part in parts for each in (part.parts if isinstance(part, cls) else (part,))]
        return cls(distinct) if len(distinct := tuple(dict.fromkeys(flat))) > 1 else distinct[0]

    def terms(self) -> Iterator[Term]:
        return (term for part in self.parts for term in part.terms())


class And(_Group):
    def __str__(self) -> str:
        return " AND ".join(map(_bracketed, self.parts))

    def _fits(self, text: "_Text") -> bool:
        return all(part._fits(text) for part in self.parts)


class Or(_Group):
    def __str__(self) -> str:
        return " OR ".join(map(_bracketed, self.parts))

    def _fits(self, text: "_Text") -> bool:
        return any(part._fits(text) for part in self.parts)


def _bracketed(query: Query) -> str:
    return f"({query})" if isinstance(query, _Group) else str(query)


@lru_cache(maxsize=1024)
def parse_query(text: str) -> Query:
    """Raises BadValueError, which says what is wrong and at which character."""
    if len(text) > MOST_CHARACTERS:
        problem = f"The query has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}"
        raise BadValueError("", problem, "Shorten it, or split it in two.")
    return _Parser(tidy(text).translate(_QUOTES)).whole()


def matching(query: Query, papers: Iterable[Paper]) -> list[int]:
    """The positions of the papers that match."""
    return [position for position, paper in enumerate(papers) if query.matches(paper)]


class _Text:
    """A paper's words. A phrase does not run from one part into the next."""

    def __init__(self, *parts: str) -> None:
        self._parts = parts

    @cached_property
    def folded(self) -> str:
        return "|".join(f" {' '.join(keyword_words(part))} " for part in self._parts)

    @cached_property
    def plain(self) -> str:
        return "|".join(f" {' '.join(words(part))} " for part in self._parts)


_text = lru_cache(maxsize=25_000)(_Text)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [(_OPERATORS.get(each[0].lower(), each[0]), each.start()) for each in _TOKEN.finditer(text)]
        self._tokens = [each for each in self._tokens if each[0] not in ("?", "!", ".", ":", "–", "—")]
        self._tokens = [each for each in self._tokens if text[each[1] : each[1] + 2].strip() != "-"]  # a dash
        self._at = 0

    def whole(self) -> Query:
        if not self._tokens:
            raise BadValueError("", "The query is empty", SYNTAX)
        query = self._any(0)
        if self._next():
            raise self._error("This bracket closes nothing", "Remove it, or open it.")
        return query

    def _any(self, depth: int) -> Query:
        parts = [self._all(depth)]
        while self._take("OR"):
            parts.append(self._all(depth))
        return Or.of(parts)

    def _all(self, depth: int) -> Query:
        parts = [self._one(depth)]
        while self._take("AND") or self._next() not in ("", ")", "OR"):
            parts.append(self._one(depth))
        return And.of(parts)

    def _one(self, depth: int) -> Query:
        if depth > MOST_NESTING:
            raise self._error(f"The query is nested more than {MOST_NESTING} deep", "Simplify it.")
        if self._take("NOT"):
            return Not(self._one(depth + 1))
        opened = self._at
        if not self._take("("):
            return self._term()
        query = self._any(depth + 1)
        if not self._take(")"):
            self._at = opened
            raise self._error("This bracket is never closed", "Close it, or remove it.")
        return query

    def _term(self) -> Term:
        token = self._next()
        if token in ("", ")", "AND", "OR"):
            raise self._error(f"A word is missing {f'before {token}' if token else 'at the end'}", SYNTAX)
        if token.count('"') == 1:
            raise self._error("This quotation mark is never closed", "Close it, or remove it.")
        if token[0] != '"':
            for pattern, problem in _FOREIGN:
                if pattern.search(token):
                    raise self._error(f"'{cut(token, 30)}' {problem}", SYNTAX)
            if token[0] in "'‘{":
                raise self._error("A phrase goes between double quotation marks", SYNTAX)
            if token[-1] in ",;":
                raise self._error(
                    f"'{token[-1]}' could mean AND or OR", "Write one of them, or put the phrase in quotes."
                )
        text = token.strip('" ').lstrip("+").rstrip("?!.:")
        stem = text.removesuffix("*").strip()
        if "*" in stem or (stem != text and len(stem.rpartition(" ")[2]) < 3):
            raise self._error("A * goes at the very end of a word or phrase, after three letters or more", SYNTAX)
        if not words(stem):
            raise self._error("There is no word here", SYNTAX)
        self._at += 1
        return Term(stem, stem != text)

    def _next(self) -> str:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else ""

    def _take(self, token: str) -> bool:
        taken = self._next() == token
        self._at += taken
        return taken

    def _error(self, problem: str, remedy: str) -> BadValueError:
        where = f", character {self._tokens[self._at][1] + 1}" if self._next() else ""
        return BadValueError(f"Query “{cut(self._text, 60)}”{where}", problem, remedy)
