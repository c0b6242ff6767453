"""Published claims, tested against the citations."""

from dataclasses import dataclass
from itertools import product

import msgspec

from ...corpus.field import Claim
from ...kg.citations import Citation
from ..study import Study
from ..wording import claims as wording
from .claim_checks import ClaimVerdict, check_ranking, check_silence


@dataclass(frozen=True)
class ClaimResult:
    claim: Claim
    verdict: ClaimVerdict
    evidence: tuple[str, ...]  # all that was checked, in sentences
    settled_by: str | None
    pairs: tuple[tuple[str, str], ...] = ()  # the pairs of categories that it is about
    citations: tuple[Citation, ...] = ()  # those that contradict it
    possible: int = 0
    checked: int = 0

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def summary(self) -> str:
        return self.evidence[0]


def check_claims(study: Study) -> tuple[ClaimResult, ...]:
    """A verdict on each of the field's claims."""
    field = study.corpus.field
    # A claim about scores is about the field's own, whatever settings a reader is trying out.
    own = study.rescored(**msgspec.structs.asdict(field.scoring))
    return study.cached("claims", lambda: tuple(_result(own, claim) for claim in field.claims))


def _result(study: Study, claim: Claim) -> ClaimResult:
    if claim.kind == "other":
        return ClaimResult(claim, "untestable", (wording.UNTESTABLE,), claim.settled_by)
    if claim.kind == "ranking":
        ranking = check_ranking(study, claim)
        pairs = tuple((pair.a, pair.b) for pair, _ in ranking.higher)
        evidence = wording.ranking_evidence(study, claim, ranking)
        return ClaimResult(claim, ranking.verdict, evidence, claim.settled_by, pairs)
    found = check_silence(study, claim)
    pairs = tuple(sorted({(min(a, b), max(a, b)) for a, b in product(claim.citing, claim.cited) if a != b}))
    evidence, settled_by = wording.silence_evidence(study, claim, found), wording.settled_by(claim, found)
    return ClaimResult(claim, found.verdict, evidence, settled_by, pairs, found.against, found.possible, found.checked)
