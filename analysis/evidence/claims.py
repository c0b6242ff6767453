"""Published claims, tested against the citations."""

from dataclasses import dataclass, replace
from itertools import product

import msgspec

from ...corpus.editions import earlier_edition, restated
from ...corpus.field import Claim
from ...kg.citations import Citation
from ..study import Study
from ..wording import claims as wording
from .claim_checks import ClaimVerdict, check_ranking, check_silence


@dataclass(frozen=True)
class ClaimResult:
    claim: Claim
    verdict: ClaimVerdict
    evidence: tuple[str, ...]  # all that was checked, in sentences; none quotes a paper
    settled_by: str | None
    pairs: tuple[tuple[str, str], ...] = ()  # the pairs of categories that it is about
    citations: tuple[Citation, ...] = ()  # those that contradict it
    other_citations: tuple[Citation, ...] = ()  # those that cross, without the claim's relation
    possible: int = 0
    checked: int = 0
    then: "ClaimResult | None" = None  # in the earlier edition, if there is one

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def summary(self) -> str:
        return self.evidence[0]


def check_claims(study: Study) -> tuple[ClaimResult, ...]:
    """A verdict on each of the field's claims, and in a later edition the verdict that it had before."""

    def work() -> tuple[ClaimResult, ...]:
        earlier, own = earlier_study(study), own_scoring(study)
        then = {each.id: each for each in check_claims(earlier)} if earlier else {}
        return tuple(replace(_result(own, claim), then=then.get(claim.id)) for claim in study.corpus.field.claims)

    return study.cached("claims", work)


def own_scoring(study: Study) -> Study:
    """A claim about scores is about the field's own, whatever settings a reader is trying out."""
    return study.rescored(**msgspec.structs.asdict(study.corpus.field.scoring))


def earlier_study(study: Study) -> Study | None:
    """The edition that this one grew from. A study as of some date has none, as it may be the earlier of the two."""
    earlier = None if study.as_of else earlier_edition(study.corpus)
    return study.cached("earlier", lambda: Study.of(earlier)) if earlier else None


def _result(study: Study, claim: Claim) -> ClaimResult:
    if claim.kind == "other":
        return ClaimResult(claim, "untestable", (wording.UNTESTABLE,), claim.settled_by)
    if claim.kind == "ranking":
        ranking = check_ranking(study, claim)
        pairs = tuple((pair.a, pair.b) for pair, _ in ranking.higher)
        evidence = wording.ranking_evidence(study, claim, ranking)
        return ClaimResult(claim, ranking.verdict, evidence, claim.settled_by, pairs)
    found = check_silence(study, claim)
    if found.against and not claim.relation and study.corpus.field.credit and (stated := restated(claim)) != claim:
        return _result(study, stated)
    pairs = tuple(sorted({(min(a, b), max(a, b)) for a, b in product(claim.citing, claim.cited) if a != b}))
    evidence, settled_by = wording.silence_evidence(study, claim, found), wording.settled_by(claim, found)
    counts = (found.against, found.others, found.possible, found.checked)
    return ClaimResult(claim, found.verdict, evidence, settled_by, pairs, *counts)
