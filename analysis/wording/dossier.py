"""A pair's verdict, and the answers to a reviewer's questions about it."""

from ...corpus.text import counted, listed
from ..evidence.bridges import Bridges
from ..gaps.findings import PairFinding
from ..gaps.pairs import Pair
from .findings import GRADES
from .labels import amount


def pair_headline(pair: Pair, finding: PairFinding | None) -> str:
    if finding:
        return f"{GRADES[finding.grade]}: {_lead(pair) if finding.grade == 'thin' else shortfall(pair)}"
    if pair.dismissed:
        return f"Dismissed: {shortfall(pair) if pair.citations else _lead(pair)}"
    if pair.citations:
        return f"No gap: linked by {counted(pair.citations, 'citation')}"
    return f"No gap: {_why_no_gap(pair)}"


def shortfall(pair: Pair) -> str:
    found = counted(pair.citations, "citation") if pair.citations else "no citation"
    return f"{found} where {amount(pair.expected).replace('<', 'under ')} are expected"


def _lead(pair: Pair) -> str:
    if pair.citations:
        return counted(pair.citations, "citation")
    if pair.may_hide_citations:
        return "no citation was recognised"
    return "no citation, with every chance checked" if pair.status == "silent" else "no citation is known so far"


def _why_no_gap(pair: Pair) -> str:
    if pair.shared_papers:
        return f"they share {counted(pair.shared_papers, 'paper')}"
    if pair.joined_on_recheck:
        return "papers with these terms in their titles or keywords join them"
    if not pair.possible:
        return "neither had a chance to cite the other"
    joins = "no citation joins them" if pair.status == "silent" else "no known citation joins them"
    return f"{joins}, but {'how alike they are is unknown' if pair.unscored else 'they are not alike enough'}"


def beyond_the_corpus(found: Bridges) -> str:
    if found.counter_evidence:
        works = counted(found.counter_evidence_count, "outside work")
        examples = listed([f"“{each.work.name}”" for each in found.counter_evidence[:2]])
        signs = f"It may be: one side cites {works} that may belong to the other's topic, such as {examples}."
    else:
        signs = "No outside work that one side cites was recognised as the other's, which does not rule one out."
    if not found.cite_both:
        return signs
    papers = counted(found.cite_both_count, "paper here cites", "papers here cite")
    lead = ", such as" if found.cite_both_count > 1 else ":"
    return f"{signs} {papers} both sides{lead} {found.cite_both[0].paper.label}."
