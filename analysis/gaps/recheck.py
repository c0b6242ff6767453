"""Rechecking pairs of keyword categories, since authors often leave out a keyword, or use a longer one."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...corpus.model import Paper
from ...kg.citations import Citation
from ..arrays import Flags, Membership
from ..study import Study, per_corpus
from ..wording.coverage import on_recheck
from .chances import membership_of, references_by_group


@dataclass(frozen=True)
class Recheck:
    """What joins two categories once each also holds the papers with its term in a title or keyword."""

    joined: bool
    added: int  # papers that the recheck puts on a side where they were not
    shared_papers: tuple[Paper, ...]
    citations: tuple[Citation, ...]
    sentence: str


def has_terms(study: Study) -> bool:
    return any(category.terms for category in study.categories)


@per_corpus
def widened(study: Study) -> Membership:
    """The categories' papers, and those whose title or keywords hold a category's term."""

    def find_terms() -> list[list[int]]:
        from ...corpus.keywords import TermFinder

        finder = TermFinder.of(study.categories)
        find = cache(finder.find)  # keywords recur
        return [
            [study.columns[name] for text in (paper.title, *paper.keywords) for name in find(text)]
            for paper in study.corpus.papers
        ]

    rows = study.stored("terms", list[list[int]], find_terms)
    either: Membership = study.membership.maximum(membership_of(rows, len(study.categories)))
    return either


@per_corpus
def joined_on_recheck(study: Study) -> Flags:
    """For every two categories of which one has terms, whether a paper or a citation joins them once widened."""
    termed = np.array([bool(category.terms) for category in study.categories], dtype=np.bool_)
    if not termed.any():
        return np.zeros((len(termed), len(termed)), dtype=np.bool_)
    wide, links = widened(study), study.citations
    ties = (wide.T @ (references_by_group(links.citing, links.cited, wide) + wide)).toarray()
    joined: Flags = (ties + ties.T > 0) & (termed[:, None] | termed)
    return joined


def recheck(study: Study, a: str, b: str) -> Recheck | None:
    """The further evidence for two category ids. None if neither was made from a keyword."""
    columns = [study.columns[a], study.columns[b]]
    if not any(study.categories[column].terms for column in columns):
        return None
    in_a, in_b = widened(study)[:, columns].toarray().T > 0
    links = study.citations
    rows = np.flatnonzero((in_a[links.citing] & in_b[links.cited]) | (in_b[links.citing] & in_a[links.cited]))
    shared = tuple(study.corpus.papers[position] for position in np.flatnonzero(in_a & in_b))
    had_a, had_b = study.membership[:, columns].toarray().T > 0
    added = int(((in_a & ~had_a) | (in_b & ~had_b)).sum())
    sentence = on_recheck(added, len(shared), len(rows))
    return Recheck(bool(shared or len(rows)), added, shared, tuple(links[row] for row in rows.tolist()), sentence)
