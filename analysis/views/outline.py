"""What a field holds: its topics, how they have grown, and its key papers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...corpus.field import Category
from ...corpus.model import Paper
from ..study import Study, per_corpus
from .papers import times_cited
from .root_causes import Period, growth

_KEY_PAPERS = 5
_YEARS, _QUARTERS = 5, 4  # the longest spans that are compared


@dataclass(frozen=True)
class Span:
    """The papers first public from one year or quarter to another."""

    first: str
    last: str
    papers: int


@dataclass(frozen=True)
class Topic:
    category: Category
    papers: int
    by_span: tuple[int, ...]


@dataclass(frozen=True)
class Outline:
    """``spans`` are the latest stretch of time and the equally long one before it, or none if there is only one."""

    topics: tuple[Topic, ...]  # largest first
    dated: Span | None
    spans: tuple[Span, ...]
    key_papers: tuple[tuple[Paper, int], ...]  # with the times that the corpus cites each


@per_corpus
def outline(study: Study) -> Outline:
    periods = growth(study)
    length = min(len(periods) // 2, _QUARTERS if periods and "Q" in periods[0].name else _YEARS)
    stretches = (periods[-2 * length : -length], periods[-length:]) if length else ()
    topics = [
        Topic(category, size, tuple(sum(each.by_category.get(category.id, 0) for each in span) for span in stretches))
        for category, size in zip(study.categories, study.counts.shared.diagonal().tolist(), strict=True)
        if size
    ]
    cited = times_cited(study)
    leading = study.by_id[np.argsort(-cited[study.by_id], kind="stable")[:_KEY_PAPERS]]
    return Outline(
        tuple(sorted(topics, key=lambda topic: -topic.papers)),
        _span(periods) if periods else None,
        tuple(map(_span, stretches)),
        tuple((study.corpus.papers[position], int(cited[position])) for position in leading if cited[position]),
    )


def _span(periods: Sequence[Period]) -> Span:
    return Span(periods[0].name, periods[-1].name, sum(each.papers for each in periods))
