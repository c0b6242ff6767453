"""The corpus in a line, and one category at a glance."""

from collections import Counter
from dataclasses import dataclass

from ...corpus.field import Category, Incident, RootCause, Stage
from ...corpus.identity.versions import unread_version
from ...corpus.model import Paper
from ..gaps.pairs import Pair, all_pairs
from ..study import Study, per_corpus
from ..wording.census import census_line, credit_line, unknown_lists


@dataclass(frozen=True)
class Census:
    """How much the corpus holds, and how much of it is unknown. The text fields are ready to show."""

    papers: int
    categories: int
    uncategorised: int
    complete: int
    partial: int
    missing: int
    unread_versions: int
    citations: int
    line: str
    unknown: str | None
    credit: str | None
    scope: str

    @property
    def lists_read(self) -> int:
        return self.complete + self.partial


@dataclass(frozen=True)
class Neighbour:
    category: Category
    pair: Pair
    cites: int  # from the profiled category to this one
    cited_by: int


@dataclass(frozen=True)
class CategoryProfile:
    category: Category
    stage: Stage | None
    root_causes: tuple[tuple[RootCause, float], ...]
    papers: tuple[Paper, ...]
    missing_lists: int
    incidents: tuple[Incident, ...]
    linked: tuple[Neighbour, ...]  # most citations first
    gaps: tuple[Neighbour, ...]  # in rank order


@per_corpus
def census(study: Study) -> Census:
    corpus = study.corpus
    statuses = Counter(corpus.reference_status(paper.id) for paper in corpus.papers)
    with_newer = {references.paper for references in corpus.lists if references.newer_version}
    versions = sum(unread_version(corpus.lists_of(paper)) is not None for paper in with_newer)
    return Census(
        papers=len(corpus.papers),
        categories=len(study.categories),
        uncategorised=sum(not paper.categories for paper in corpus.papers),
        complete=statuses["complete"],
        partial=statuses["partial"],
        missing=statuses["missing"],
        unread_versions=versions,
        citations=len(study.citations),
        line=census_line(study, statuses["complete"] + statuses["partial"]),
        unknown=unknown_lists(statuses["missing"], statuses["partial"], versions, study),
        credit=credit_line(corpus.field.credit),
        scope=corpus.field.scope or "How these papers were chosen is not stated.",
    )


def category_profile(study: Study, name: str) -> CategoryProfile:
    """A category's papers, root causes and neighbours."""
    corpus, category = study.corpus, study.corpus.category(name)
    own, links = study.columns[category.id], study.counts.citations.one_way
    neighbours = []
    for pair in all_pairs(study):
        if category.id in (pair.a, pair.b) and (pair.citations or pair.rank):
            other = study.columns[pair.b if pair.a == category.id else pair.a]
            neighbours.append(Neighbour(study.categories[other], pair, int(links[own, other]), int(links[other, own])))
    papers, weights = study.papers_in(category.id), category.root_causes
    return CategoryProfile(
        category=category,
        stage=next((stage for stage in corpus.field.stages if stage.id == category.stage), None),
        root_causes=tuple((cause, weights[cause.id]) for cause in corpus.field.root_causes if weights.get(cause.id)),
        papers=papers,
        missing_lists=sum(corpus.reference_status(paper.id) == "missing" for paper in papers),
        incidents=tuple(each for each in corpus.field.incidents if each.category == category.id),
        linked=tuple(sorted((each for each in neighbours if each.pair.citations), key=lambda n: -n.pair.citations)),
        gaps=tuple(each for each in neighbours if each.pair.rank),
    )
