"""Papers, pairs and their evidence as plain data."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from ...analysis.affinity.agreement import check_agreement
from ...analysis.evidence.directions import Direction
from ...analysis.evidence.dossier import dossier
from ...analysis.gaps.pairs import Pair
from ...analysis.gaps.recheck import recheck
from ...analysis.stats.robustness import check_robustness
from ...analysis.study import Study
from ...analysis.views.papers import links_of
from ...analysis.wording.pairs import pair_records
from ...corpus.field import Category
from ...corpus.model import Paper

Data: TypeAlias = dict[str, Any]
_OF_A_CITING_PAPER = ("reference_status", "newer_version", "possible", "checked", "citations")


def paper_record(paper: Paper) -> Data:
    return {
        "id": paper.id,
        "label": paper.label,
        "title": paper.title or paper.id,
        "authors": [str(author) for author in paper.authors],
        "year": paper.year,
        "venue": paper.venue,
        "url": next((address for _, address in links_of(paper)), None),
        "retracted": paper.retracted,
    }


def pair_rows(study: Study, pairs: Sequence[Pair], section: str) -> list[Data]:
    """The rows of ``litgap gaps --json``, with what the slower analyses found."""
    ranked = any(pair.rank for pair in pairs)
    affinities = {(each.a, each.b): each for each in check_agreement(study).gaps} if ranked else {}
    rows = []
    for pair, record in zip(pairs, pair_records(study, pairs), strict=True):
        agreed = affinities.get((pair.a, pair.b))
        checked_again = recheck(study, pair.a, pair.b) if pair.joined_on_recheck else None
        spread = check_robustness(study).of(pair.a, pair.b) if pair.rank else None
        more = {
            "similar_by": list(agreed.similar) if agreed else None,
            "recheck": checked_again.sentence if checked_again else None,
            "reweighted": spread and spread.weights,
            "papers_left_out": spread and spread.papers,
        }
        rows.append({"section": section} | record | more)
    return rows


def evidence_record(study: Study, pair: Pair) -> Data:
    found = dossier(study, pair.a, pair.b)
    evidence, bridges = found.evidence, found.bridges
    counter = [{"name": each.work.name, "url": each.work.link, "why": each.why} for each in bridges.counter_evidence]
    shared = [each.name for each in bridges.shared_references]
    both = [paper_record(each.paper) for each in bridges.cite_both]
    return {
        "pair": pair_records(study, [pair])[0],
        "verdict": found.verdict,
        "answers": [*found.answers, *found.scrutiny],
        "sides": [
            _side(found.a, evidence.forward, bridges.a_reading),
            _side(found.b, evidence.backward, bridges.b_reading),
        ],
        "citations": [
            {
                "citing": paper_record(each.citing),
                "cited": paper_record(each.cited),
                "relation": each.relation,
                "where": each.where,
            }
            for each in (*evidence.forward.citations, *evidence.backward.citations)
        ],
        "counter_evidence": {"first": counter, "count": bridges.counter_evidence_count},
        "shared_references": {"first": shared, "count": bridges.shared_references_count},
        "cite_both": {"first": both, "count": bridges.cite_both_count},
        "paths": [path.sentence for path in bridges.paths],
    }


def _side(category: Category, side: Direction, reading: Sequence[Paper]) -> Data:
    """The papers that a reader needs most come first, since a page may have room for only a few."""
    to_read = {paper.id for paper in reading}
    papers = sorted(
        side.papers,
        key=lambda each: (each.paper.id not in to_read, -each.citations, each.checked == each.possible, -each.possible),
    )
    return {
        "id": category.id,
        "name": category.title,
        "description": category.description,
        "possible": side.possible,
        "checked": side.checked,
        "citations": len(side.citations),
        "papers": [
            {"paper": paper_record(each.paper), "to_read": each.paper.id in to_read}
            | {name: getattr(each, name) for name in _OF_A_CITING_PAPER}
            for each in papers
        ],
    }
