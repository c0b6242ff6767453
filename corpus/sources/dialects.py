"""A query in each service's own syntax.

Every group is bracketed and every operator is written out, since the services differ in what binds first and in what
a space means. ``NOT`` only ever follows something to take away from, which is all that arXiv allows.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import BadValueError
from ..query import And, Not, Or, Query, Term


@dataclass(frozen=True)
class Dialect:
    """
    >>> from litgap.corpus.query import parse_query
    >>> SEMANTIC_SCHOLAR.write(parse_query("(vole OR water-rat) NOT mink"))
    '(vole | "water rat") + -mink'
    """

    both: str
    either: str
    without: str
    term: Callable[[Term], str]

    def write(self, query: Query) -> str:
        is_wanted, text = self._signed(query)
        if not is_wanted:
            problem = "This query would find every paper that merely lacks a word"
            raise BadValueError("", problem, "Use NOT to narrow what other words find, as in: vole NOT mink.")
        return text[1:-1] if isinstance(query, And | Or) else text

    def _signed(self, query: Query) -> tuple[bool, str]:
        """An expression, and whether the query asks for its papers or for all the others."""
        if isinstance(query, Term):
            return True, self.term(query)
        if isinstance(query, Not):
            is_wanted, text = self._signed(query.part)
            return not is_wanted, text
        assert isinstance(query, And | Or)
        # "a OR NOT b" is all but "b AND NOT a", so an OR is an AND with every sign turned.
        is_and, parts = isinstance(query, And), [self._signed(part) for part in query.parts]
        needed = [text for is_wanted, text in parts if is_wanted == is_and]
        barred = [text for is_wanted, text in parts if is_wanted != is_and]
        if not needed:
            return not is_and, _group(self.either, barred)
        if not barred:
            return is_and, _group(self.both, needed)
        return is_and, f"({_group(self.both, needed)}{self.without}{_group(self.either, barred)})"


def _group(operator: str, parts: list[str]) -> str:
    return f"({operator.join(parts)})" if len(parts) > 1 else parts[0]


def _plain(term: Term) -> str:
    """Without the signs that a service would read as syntax: a comma parts OpenAlex's filters, and a hyphen is NOT."""
    text = " ".join(re.sub(r"[^\w+#'.]|(?<![\w+])\+", " ", term.text.replace("’", "'")).split())
    is_word = text.isalnum() and text.upper() not in ("AND", "OR", "NOT", "ANDNOT")
    return text + "*" * term.is_prefix if is_word else f'"{text}{"*" * term.is_prefix}"'


def _at_arxiv(term: Term) -> str:
    if term.is_prefix:
        raise BadValueError("arXiv", f"It has no * for {term}", "Join the endings with OR, to search there too.")
    return f"(ti:{_plain(term)} OR abs:{_plain(term)})"


def _at_semantic_scholar(term: Term) -> str:
    if term.is_prefix and _plain(term).startswith('"'):
        problem = f"It has no * inside a phrase, as in {term}"
        raise BadValueError("Semantic Scholar", problem, "Join the endings with OR, to search there too.")
    return _plain(term)


OPENALEX = Dialect(" AND ", " OR ", " NOT ", _plain)
ARXIV = Dialect(" AND ", " OR ", " ANDNOT ", _at_arxiv)
SEMANTIC_SCHOLAR = Dialect(" + ", " | ", " + -", _at_semantic_scholar)
