"""Papers, pairs and their evidence as plain data."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import msgspec

from ...analysis.affinity.agreement import check_agreement
from ...analysis.evidence.bridges import Bridges, find_bridges
from ...analysis.evidence.directions import Direction
from ...analysis.evidence.dossier import dossier
from ...analysis.gaps.findings import findings_record
from ...analysis.gaps.pairs import Pair
from ...analysis.gaps.recheck import recheck
from ...analysis.stats.robustness import check_robustness
from ...analysis.study import Study, per_settings
from ...analysis.views.papers import links_of
from ...analysis.wording.pairs import pair_records
from ...corpus.credit import description_author
from ...corpus.field import Category, RootCause
from ...corpus.model import Paper

Data: TypeAlias = dict[str, Any]
_OF_A_CITING_PAPER = ("reference_status", "newer_version", "possible", "checked", "citations")


def plain(data: Data) -> Data:
    """As dictionaries, lists and text alone. A report names no command, so a remedy gives its sentence."""
    converted: Data = msgspec.to_builtins(data, enc_hook=lambda remedy: remedy.sentence)
    return converted


def paper_record(study: Study, paper: Paper) -> Data:
    return {
        "id": paper.id,
        "label": study.corpus.label_of(paper),
        "title": paper.title or paper.id,
        "authors": [str(author) for author in paper.authors],
        "year": paper.year,
        "venue": paper.venue,
        "url": next((address for _, address in links_of(paper)), None),
        "retracted": paper.retracted,
    }


def described(study: Study, named: Category | RootCause) -> Data:
    label = description_author(study.corpus.field, named)
    return {"id": named.id, "name": named.title, "description": named.description, "description_by": label}


def category_record(study: Study, category: Category) -> Data:
    return described(study, category) | {"label": category.label}


@per_settings
def finding_records(study: Study) -> dict[tuple[str, str], Data]:
    """The rows of ``litgap findings --json``, by their pair."""
    return {(each["a"], each["b"]): each for each in findings_record(study)["pairs"]}


def reading_record(study: Study, a: str, b: str) -> list[list[Data]]:
    """What a should read of b's, and b of a's."""
    found = find_bridges(study, a, b)
    return [[paper_record(study, paper) for paper in papers] for papers in (found.b_reading, found.a_reading)]


def pair_rows(study: Study, pairs: Sequence[Pair], section: str) -> list[Data]:
    """The rows of ``litgap gaps --json``, with what the slower analyses found."""
    ranked = any(pair.rank for pair in pairs)
    affinities = {(each.a, each.b): each for each in check_agreement(study).gaps} if ranked else {}
    rows = []
    for pair, record in zip(pairs, pair_records(study, pairs), strict=True):
        agreed = affinities.get((pair.a, pair.b))
        checked_again = recheck(study, pair.a, pair.b) if pair.joined_on_recheck else None
        spread = check_robustness(study).of(pair.a, pair.b) if pair.rank else None
        finding = finding_records(study).get((pair.a, pair.b), {})
        more = {
            **{name: finding.get(name) for name in ("grade", "checks", "would_settle")},
            "similar_by": list(agreed.similar) if agreed else None,
            "recheck": checked_again.sentence if checked_again else None,
            "reweighted": spread and spread.weights,
            "papers_left_out": spread and spread.papers,
        }
        rows.append({"section": section} | record | more)
    return rows


def evidence_record(study: Study, pair: Pair, *, in_full: bool = True) -> Data:
    """Unless ``in_full``, without the slow parts and the papers of each side."""
    found = dossier(study, pair.a, pair.b)
    forward, backward = found.evidence.forward, found.evidence.backward
    bridges = found.bridges if in_full else Bridges(pair.a, pair.b, (), 0, (), (), (), 0, (), (), 0)
    counter = [{"name": each.work.name, "url": each.work.link, "why": each.why} for each in bridges.counter_evidence]
    shared = [each.name for each in bridges.shared_references]
    both = [paper_record(study, each.paper) for each in bridges.cite_both]
    sides = ((found.a, forward, bridges.a_reading), (found.b, backward, bridges.b_reading))
    return {
        "pair": pair_records(study, [pair])[0],
        "finding": finding_records(study).get((pair.a, pair.b)),
        "verdict": found.verdict,
        "answers": [*found.answers, *(found.scrutiny if in_full else ())],
        "reading": reading_record(study, pair.a, pair.b) if in_full else [],
        "sides": [_side(study, *side, in_full) for side in sides],
        "citations": [
            {"citing": paper_record(study, each.citing), "cited": paper_record(study, each.cited)}
            | {"relation": each.relation, "where": each.where, "by": each.by}
            for each in (*forward.citations, *backward.citations)
        ],
        "counter_evidence": {"first": counter, "count": bridges.counter_evidence_count},
        "shared_references": {"first": shared, "count": bridges.shared_references_count},
        "cite_both": {"first": both, "count": bridges.cite_both_count},
        "paths": [path.sentence for path in bridges.paths],
    }


def _side(study: Study, category: Category, side: Direction, reading: Sequence[Paper], in_full: bool) -> Data:
    """The papers that a reader needs most come first, since a page may have room for only a few."""
    to_read = {paper.id for paper in reading}
    papers = sorted(
        side.papers if in_full else (),
        key=lambda each: (each.paper.id not in to_read, -each.citations, each.checked == each.possible, -each.possible),
    )
    return category_record(study, category) | {
        "possible": side.possible,
        "checked": side.checked,
        "citations": len(side.citations),
        "papers": [
            {"paper": paper_record(study, each.paper), "to_read": each.paper.id in to_read}
            | {name: getattr(each, name) for name in _OF_A_CITING_PAPER}
            for each in papers
        ],
    }
