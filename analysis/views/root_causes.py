"""The field by root cause, by stage and over time."""

from collections import Counter
from dataclasses import dataclass

from ...corpus.field import Category, Incident, RootCause, Stage
from ...corpus.model import Paper
from ..gaps.pairs import Pair, all_pairs
from ..study import Study, per_corpus

_MOST_QUARTERS = 24


@dataclass(frozen=True)
class RootCauseProfile:
    root_cause: RootCause
    categories: tuple[tuple[Category, float], ...]  # heaviest weight first
    papers: tuple[Paper, ...]
    incidents: tuple[Incident, ...]  # through their category
    pairs: tuple[Pair, ...]  # between its categories


@dataclass(frozen=True)
class StageCoverage:
    """The papers at one stage that respond to one root cause. None stands for no stage, or no root cause."""

    stage: Stage | None
    root_cause: RootCause | None
    categories: tuple[Category, ...]
    papers: int


@dataclass(frozen=True)
class Period:
    """The papers first public in a year, such as ``2025``, or a quarter, such as ``2025 Q3``."""

    name: str
    papers: int
    so_far: int
    by_category: dict[str, int]
    by_root_cause: dict[str, int]


def root_cause_profiles(study: Study) -> tuple[RootCauseProfile, ...]:
    profiles = []
    for cause in study.corpus.field.root_causes:
        weighted = [(each, each.root_causes[cause.id]) for each in study.categories if each.root_causes.get(cause.id)]
        ids = {category.id for category, _ in weighted}
        profiles.append(
            RootCauseProfile(
                root_cause=cause,
                categories=tuple(sorted(weighted, key=lambda each: -each[1])),
                papers=study.papers_in(*ids),
                incidents=tuple(each for each in study.corpus.field.incidents if each.category in ids),
                pairs=tuple(pair for pair in all_pairs(study) if pair.a in ids and pair.b in ids),
            )
        )
    return tuple(profiles)


def incidents_without_root_cause(study: Study) -> tuple[Incident, ...]:
    """Those tied to no category, or to one that has no root cause."""
    scored = {category.id for category in study.categories if any(category.root_causes.values())}
    return tuple(each for each in study.corpus.field.incidents if each.category not in scored)


@per_corpus
def stage_coverage(study: Study) -> tuple[StageCoverage, ...]:
    """Every stage with every root cause, the empty cells too. "None" has a row or column only where it is needed."""
    field = study.corpus.field
    stageless = any(each.stage is None for each in study.categories)
    causeless = any(not any(each.root_causes.values()) for each in study.categories)
    cells = []
    for stage in (*field.stages, *([None] if stageless else [])):
        at_stage = [each for each in study.categories if each.stage == (stage.id if stage else None)]
        for cause in (*field.root_causes, *([None] if causeless else [])):
            here = tuple(each for each in at_stage if _responds(each, cause))
            cells.append(StageCoverage(stage, cause, here, len(study.members(*(each.id for each in here)))))
    return tuple(cells)


def _responds(category: Category, cause: RootCause | None) -> bool:
    return bool(category.root_causes.get(cause.id)) if cause else not any(category.root_causes.values())


@per_corpus
def growth(study: Study) -> tuple[Period, ...]:
    """Papers by period, with no period skipped: quarters for a young field dated to the month, else years."""
    dated = [(paper.first_date, paper) for paper in study.corpus.papers if paper.first_date]
    years = [int(date[:4]) for date, _ in dated]
    if not years:
        return ()
    quarterly = all(len(date) >= 7 for date, _ in dated) and 4 * (max(years) - min(years) + 1) <= _MOST_QUARTERS
    papers: dict[int, list[Paper]] = {}
    for (date, paper), year in zip(dated, years, strict=True):
        papers.setdefault(4 * year + (int(date[5:7]) - 1) // 3 if quarterly else year, []).append(paper)
    causes = {each.id: {name for name, weight in each.root_causes.items() if weight} for each in study.categories}
    periods, so_far = [], 0
    for number in range(min(papers), max(papers) + 1):
        new = papers.get(number, [])
        so_far += len(new)
        by_category = Counter(name for paper in new for name in set(paper.categories))
        by_cause = Counter(
            name for paper in new for name in set[str]().union(*map(causes.__getitem__, paper.categories))
        )
        name = f"{number // 4} Q{number % 4 + 1}" if quarterly else str(number)
        periods.append(
            Period(name, len(new), so_far, dict(sorted(by_category.items())), dict(sorted(by_cause.items())))
        )
    return tuple(periods)
