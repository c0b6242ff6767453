"""A corpus under study: what every analysis starts from, each part worked out once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from hashlib import sha256
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
import numpy as np

from ..corpus.corpus import PAPERS_FILE, REFERENCES_FILE, Corpus, Origin
from ..corpus.dates import WRITE_A_DATE, is_date, no_later
from ..corpus.errors import BadValueError
from ..corpus.field import Category, Scoring, require_few_categories
from ..corpus.model import Paper
from ..corpus.scoring import changed_scoring
from ..corpus.storage.cache import read_cache, write_cache
from ..kg.citations import Citations
from ..kg.resolver import resolve
from .arrays import Flags, Integers, Membership
from .gaps.chances import Counts, Timeline, count, membership_of, timeline_of

Result = TypeVar("Result")
Rest = ParamSpec("Rest")


@dataclass(frozen=True, eq=False)
class Study:
    """Matrices about categories follow the order of ``categories``; arrays about papers, that of ``corpus.papers``."""

    corpus: Corpus
    scoring: Scoring
    as_of: str | None = None
    _cache: dict[object, Any] = field(default_factory=dict, repr=False)
    undated: int = 0  # papers left out because ``as_of`` cannot place them

    @classmethod
    def of(cls, corpus: Corpus, *, as_of: str | None = None, **scoring: Any) -> "Study":
        """Study a corpus, or its state on a date, with any of the field's scoring settings changed."""
        undated = sum(not paper.first_date for paper in corpus.papers) if as_of else 0
        study = cls(as_it_stood(corpus, as_of) if as_of else corpus, corpus.field.scoring, as_of, undated=undated)
        return study.rescored(**scoring)

    def rescored(self, **scoring: Any) -> "Study":
        """The same corpus under other settings. What does not depend on them is not worked out again."""
        changed = changed_scoring(self.corpus.field, self.scoring, **scoring)
        return Study(self.corpus, changed, self.as_of, self._cache, self.undated)

    def cached(self, key: object, work: Callable[[], Result]) -> Result:
        """The result of ``work``, which must not depend on the scoring settings unless ``key`` does."""
        if key not in self._cache:
            self._cache[key] = work()
        result: Result = self._cache[key]
        return result

    def stored(self, name: str, shape: type[Result], work: Callable[[], Result], settings: str = "") -> Result:
        """The result of ``work``, cached on disk until the papers, lists, categories or ``settings`` change."""
        if not (origin := self.corpus.origin):
            return work()
        papers = self.cached(_digest, lambda: _digest(self.corpus, origin))
        key = f"{papers} {origin.digests[REFERENCES_FILE]} {self.categories} {settings}"
        if content := read_cache(origin, name, key):
            return msgspec.msgpack.decode(content, type=shape)
        result = work()
        write_cache(origin, name, key, msgspec.msgpack.encode(result))
        return result

    @property
    def categories(self) -> tuple[Category, ...]:
        return self.corpus.field.categories

    @cached_property
    def columns(self) -> Mapping[str, int]:
        return {category.id: column for column, category in enumerate(self.categories)}

    @property
    def citations(self) -> Citations:
        return self.cached("citations", lambda: resolve(self.corpus))

    @property
    def timeline(self) -> Timeline:
        return self.cached("timeline", lambda: timeline_of(self.corpus))

    @property
    def membership(self) -> Membership:
        def work() -> Membership:
            rows = [[self.columns[name] for name in paper.categories] for paper in self.corpus.papers]
            return membership_of(rows, len(self.categories))

        return self.cached("membership", work)

    @property
    def counts(self) -> Counts:
        require_few_categories(self.corpus.field)
        return self.cached("counts", lambda: count(self.membership, self.timeline, self.citations))

    @property
    def by_id(self) -> Integers:
        """The papers' positions in order of id, so that a random draw does not depend on the order of adding."""
        positions = self.corpus.positions
        return self.cached("by_id", lambda: np.array([positions[name] for name in sorted(positions)], dtype=np.int64))

    def members(self, *category_ids: str) -> Integers:
        """The positions of the papers in any of these categories."""
        by_column = self.cached("members", self.membership.tocsc)
        columns = [self.columns[name] for name in category_ids]
        parts = [by_column.indices[by_column.indptr[column] : by_column.indptr[column + 1]] for column in columns]
        return np.unique(np.concatenate([np.empty(0, dtype=np.int64), *parts]))

    def flags(self, positions: Integers) -> Flags:
        """For each paper, whether it is one of these."""
        flags = np.zeros(len(self.corpus.papers), dtype=np.bool_)
        flags[positions] = True
        return flags

    def papers_in(self, *category_ids: str) -> tuple[Paper, ...]:
        return tuple(self.corpus.papers[position] for position in self.members(*category_ids))


def _digest(corpus: Corpus, origin: Origin) -> str:
    """Of the papers without what no stored result reads, so that a note or a facet's code costs no new fit."""
    if not (digest := read_cache(origin, "papers-digest", origin.digests[PAPERS_FILE])):
        hasher, encode = sha256(), msgspec.msgpack.Encoder().encode
        for paper in corpus.papers:
            bare = msgspec.structs.replace(paper, notes=None, facets=None, facet_sources=None, set_by_person=())
            hasher.update(encode(bare))
        write_cache(origin, "papers-digest", origin.digests[PAPERS_FILE], digest := hasher.digest())
    return digest.hex()


def per_corpus(work: Callable[[Study], Result]) -> Callable[[Study], Result]:
    """Work out once for a study, and for its rescored copies, a result that no scoring setting affects."""
    return wraps(work)(lambda study: study.cached(work, lambda: work(study)))


def per_settings(work: Callable[Concatenate[Study, Rest], Result]) -> Callable[Concatenate[Study, Rest], Result]:
    """Work out a result once for each of the last few settings: a slider in the app makes new ones at every step."""

    @wraps(work)
    def cached(study: Study, /, *rest: Rest.args, **options: Rest.kwargs) -> Result:
        results: dict[str, Result] = study.cached(work, dict)
        if (result := results.get(key := repr(study.scoring))) is None:
            if len(results) >= 4:
                results.clear()
            result = results[key] = work(study, *rest, **options)
        return result

    return cached


def as_it_stood(corpus: Corpus, when: str) -> Corpus:
    """The papers public by a date, with the lists written by then.

    A list from a later version says nothing certain about the earlier one, so it is left out and the paper's
    references are unknown. A paper with no date cannot be placed, and is left out too.
    """
    if not is_date(when):
        raise BadValueError("", f"'{when}' is not a date", WRITE_A_DATE)
    papers = {paper.id: paper for paper in corpus.papers if paper.first_date and no_later(paper.first_date, when)}
    lists = [each for each in corpus.lists if each.paper in papers and no_later(each.date, when)]
    only_later = {each.paper for each in corpus.lists} - {each.paper for each in lists}
    for paper in list(papers.values()):
        if paper.corrections:
            standing = tuple(each for each in paper.corrections if each.cited in papers and paper.id not in only_later)
            papers[paper.id] = msgspec.structs.replace(paper, corrections=standing)
    return corpus.replace(papers=papers.values(), lists=lists)
