"""What was known of a field in a given year, and which of its categories were linked."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from scipy import sparse

from ...corpus.corpus import Corpus
from ...corpus.field import Category, Field
from ...corpus.model import Paper
from ...corpus.text import tidy
from ...kg.citations import Positions
from ...kg.outside import outside_works
from ..arrays import Flags, Integers, Membership
from ..gaps.chances import membership_of
from ..study import Study, as_it_stood


def year_of(paper: Paper) -> int | None:
    """The year under which it is cited, since its stored text and keywords may be younger than its preprint."""
    return paper.year or (int(paper.date[:4]) if paper.date else None)


@dataclass(frozen=True, eq=False)
class Links:
    """From papers to what they cite, each with the year in which the citation was written."""

    citing: Integers
    cited: Integers
    year: Integers
    shape: tuple[int, int]

    def matrix(self, chosen: Flags) -> Membership:
        ones = np.ones(int(chosen.sum()), dtype=np.int64)
        return sparse.csr_array((ones, (self.citing[chosen], self.cited[chosen])), shape=self.shape)


@dataclass(frozen=True, eq=False)
class Past:
    """A corpus cut at the end of a year. It is cut before references are resolved, so later papers sway nothing."""

    study: Study
    years: Integers

    @classmethod
    def of(cls, corpus: Corpus, year: int) -> "Past":
        papers = (paper for paper in corpus.papers if (year_of(paper) or year + 1) <= year)
        known = as_it_stood(corpus.replace(papers=papers), f"{min(year, 9999):04d}")
        return cls(Study.of(known), np.array([year_of(paper) for paper in known.papers], dtype=np.int64))

    @property
    def citations(self) -> Links:
        """Without those to a later year, which the citing paper's own year cannot account for."""
        found = self.study.citations
        year = self._written(found.citing, found.list_index)
        in_time = self.years[found.cited] <= year
        citing, cited = (side[in_time].astype(np.int64) for side in (found.citing, found.cited))
        return Links(citing, cited, year[in_time], (len(self.years), len(self.years)))

    def outside_references(self) -> Links:
        works = outside_works(self.study.corpus)
        year = self._written(works.citing, works.list_index)
        return Links(works.citing.astype(np.int64), works.work.astype(np.int64), year, (len(self.years), len(works)))

    def _written(self, citing: Positions, list_index: Positions) -> Integers:
        # A link that a person added has the index -1, and so the last of these.
        listed = np.array([*(int((each.date or "0")[:4]) for each in self.study.corpus.lists), 0], dtype=np.int64)
        return np.maximum(self.years[citing], listed[list_index])

    def linked(self, membership: Membership, after: int, until: int) -> Flags:
        """The groups that a citation joins, from a paper later than ``after``, written by ``until``."""
        links = self.citations
        flow = membership.T @ links.matrix((self.years[links.citing] > after) & (links.year <= until)) @ membership
        flags: Flags = (flow + flow.T).toarray() > 0
        return flags


@dataclass(frozen=True)
class Vocabulary:
    """The categories at a cut-off: keywords as given but for case, or, with no ``source``, the field's own."""

    names: tuple[str, ...]
    source: str | None = None  # the attribute of a paper that holds its keywords

    @classmethod
    def of_keywords(cls, past: Past, until: int, most: int, min_papers: int) -> "Vocabulary":
        papers = [paper for paper, year in zip(past.study.corpus.papers, past.years, strict=True) if year <= until]
        source = "keywords" if any(paper.keywords for paper in papers) else "index_terms"
        sizes = Counter(name for paper in papers for name in cls((), source).names_of(paper))
        ranked = sorted((name for name in sizes if sizes[name] >= min_papers), key=lambda name: (-sizes[name], name))
        return cls(tuple(ranked[:most]), source)

    @classmethod
    def of_own_categories(cls, past: Past, until: int) -> "Vocabulary":
        dated = zip(past.study.corpus.papers, past.years, strict=True)
        return cls(tuple(sorted({name for paper, year in dated if year <= until for name in paper.categories})))

    def names_of(self, paper: Paper) -> set[str]:
        if self.source is None:
            return set(paper.categories)
        return {tidy(keyword).casefold() for keyword in getattr(paper, self.source)} - {""}

    def membership(self, past: Past) -> Membership:
        columns = {name: column for column, name in enumerate(self.names)}
        names = map(self.names_of, past.study.corpus.papers)
        return membership_of([[columns[name] for name in each & columns.keys()] for each in names], len(columns))

    def study(self, past: Past) -> Study:
        """The study that ``gaps`` would have made then, with these categories in this order."""
        corpus, names = past.study.corpus, set(self.names)
        if self.source is None:
            own = {category.id: category for category in corpus.field.categories}
            field = replace(corpus.field, categories=tuple(own[name] for name in self.names), gap_notes=())
        else:
            field = Field(corpus.field.name, categories=tuple(Category(name, terms=(name,)) for name in self.names))
        papers = (replace(paper, categories=tuple(sorted(self.names_of(paper) & names))) for paper in corpus.papers)
        return Study.of(corpus.replace(field=field, papers=papers))
