"""What became of an earlier edition's claims, and of its pairs that no citation joined."""

from dataclasses import dataclass, replace

from ...kg.citations import Citation
from ..gaps.pairs import Pair, all_pairs, find_gaps
from ..study import Study
from ..wording import claims_since as wording
from .claims import ClaimResult, check_claims, earlier_study, own_scoring
from .directions import citation_rows


@dataclass(frozen=True)
class PairSince:
    """``now`` is None where one of the two categories is gone."""

    name: str
    then: Pair
    now: Pair | None
    citations: tuple[Citation, ...]
    facts: str  # what it has now, in a few words


@dataclass(frozen=True)
class ThenAndNow:
    """``pairs`` are the earlier edition's gaps, in its order. Each of ``claims`` has its ``then``."""

    papers_then: int
    papers_now: int
    claims: tuple[ClaimResult, ...]
    pairs: tuple[PairSince, ...]
    claims_summary: str
    pairs_summary: str


def then_and_now(study: Study, earlier: Study | None = None) -> ThenAndNow | None:
    """Against ``earlier``, or the bundled edition that this one grew from. Both go by their field's own scoring."""
    if earlier:
        return _compared(own_scoring(earlier), own_scoring(study))
    before = earlier_study(study)
    return study.cached("then and now", lambda: _compared(before, own_scoring(study))) if before else None


def _compared(before: Study, study: Study) -> ThenAndNow:
    then = {each.id: each for each in check_claims(before)}
    claims = tuple(replace(each, then=then[each.id]) for each in check_claims(study) if each.id in then)
    now, pairs = {(pair.a, pair.b): pair for pair in all_pairs(study)}, []
    for old in find_gaps(before):
        new = now.get((old.a, old.b))
        ends = [(study.members(a), study.members(b)) for a, b in ((old.a, old.b), (old.b, old.a))] if new else []
        rows = sorted({row for each in ends for row in citation_rows(study, *each).tolist()})
        name = " and ".join((study if new else before).corpus.category(id).label for id in (old.a, old.b))
        pairs.append(PairSince(name, old, new, tuple(study.citations[row] for row in rows), wording.pair_now(new)))
    sizes = len(before.corpus.papers), len(study.corpus.papers)
    verdicts = [(each.claim, then[each.id].verdict, each.verdict) for each in claims if each.claim.headline]
    summaries = wording.claims_summary(verdicts, *sizes), wording.pairs_summary([each.now for each in pairs], *sizes)
    return ThenAndNow(*sizes, claims, tuple(pairs), *summaries)
