from .affinity.agreement import check_agreement
from .backtest.forecast import run_backtest
from .categories.suggest import suggest_categories
from .evidence.bridges import find_bridges
from .evidence.claims import check_claims
from .evidence.claims_since import then_and_now
from .evidence.directions import pair_evidence
from .evidence.missing import missing_works
from .evidence.outside_check import outside_check
from .evidence.unread import unread_lists
from .gaps.camps import Camp
from .gaps.checks import Check
from .gaps.findings import Findings, PairFinding, find_findings, finding_of
from .gaps.pairs import Pair, all_pairs, find_gaps, under_cited
from .new_field import take_in
from .screening import likely_categories, rank_candidates
from .stats.fragmentation import check_fragmentation
from .stats.robustness import check_robustness
from .study import Study
from .views.matrix import EvidenceMatrix, MatrixCell, evidence_matrix
from .views.prisma import prisma_counts, search_log
from .wording.pairs import gap_sentence

__all__ = [
    "Camp",
    "Check",
    "EvidenceMatrix",
    "Findings",
    "MatrixCell",
    "Pair",
    "PairFinding",
    "Study",
    "all_pairs",
    "check_agreement",
    "check_claims",
    "check_fragmentation",
    "check_robustness",
    "evidence_matrix",
    "find_bridges",
    "find_findings",
    "find_gaps",
    "finding_of",
    "gap_sentence",
    "likely_categories",
    "missing_works",
    "outside_check",
    "pair_evidence",
    "prisma_counts",
    "rank_candidates",
    "run_backtest",
    "search_log",
    "suggest_categories",
    "take_in",
    "then_and_now",
    "under_cited",
    "unread_lists",
]
