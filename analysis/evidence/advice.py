"""The field's advice, each piece with what it rests on."""

from dataclasses import dataclass

from ...corpus.field import Advice, Category, Incident, RootCause
from ...corpus.model import Paper
from ..study import Study
from ..views.papers import most_cited
from .claims import ClaimResult, check_claims

_PAPERS_A_CATEGORY = 2


@dataclass(frozen=True)
class GroundedAdvice:
    advice: Advice
    verdicts: tuple[ClaimResult, ...]
    root_causes: tuple[RootCause, ...]
    incidents: tuple[Incident, ...]
    categories: tuple[Category, ...]
    papers: tuple[Paper, ...]  # to read: the most cited of each category


def advice_of(study: Study) -> tuple[GroundedAdvice, ...]:
    field, grounded = study.corpus.field, []
    for advice in field.advice:
        verdicts = tuple(each for each in check_claims(study) if each.id in advice.claims)
        names = advice.categories or [name for each in verdicts for name in (*each.claim.citing, *each.claim.cited)]
        categories = tuple(study.corpus.category(name) for name in dict.fromkeys(names))
        papers = {paper.id: paper for each in categories for paper in most_cited(study, each.id, _PAPERS_A_CATEGORY)}
        root_causes = tuple(each for each in field.root_causes if each.id in advice.root_causes)
        incidents = tuple(each for each in field.incidents if each.id in advice.incidents)
        grounded.append(GroundedAdvice(advice, verdicts, root_causes, incidents, categories, tuple(papers.values())))
    return tuple(grounded)
