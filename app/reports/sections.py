"""The data of the sections that a report on a whole field has, and one on chosen pairs has not."""

from msgspec.structs import asdict

from ...analysis.evidence.claims import earlier_study
from ...analysis.evidence.claims_since import then_and_now
from ...analysis.gaps.changes import what_changed
from ...analysis.gaps.findings import find_findings
from ...analysis.study import Study
from ...analysis.views.editions import papers_since
from ...analysis.views.matrix import EvidenceMatrix, default_axes, evidence_matrix
from ...analysis.views.outline import outline
from ...analysis.views.prisma import prisma_counts, search_log
from ...analysis.wording.matrix import CELL_GRADES, cell_name, matrix_method, matrix_record, matrix_title
from ...analysis.wording.outline import comparison_caveats, growth_sentence, papers_sentence, span_name
from .options import Options
from .records import Data, category_record, paper_record


def outline_record(study: Study, _: Options) -> Data:
    found = outline(study)
    return {
        "growth": growth_sentence(study),
        "spans": [span_name(span) for span in found.spans],
        "topics": [
            category_record(study, each.category) | {"papers": each.papers, "by_span": each.by_span}
            for each in found.topics
        ],
        "key_papers": [paper_record(study, paper) | {"times_cited": times} for paper, times in found.key_papers],
    }


def matrix_of(study: Study, options: Options) -> EvidenceMatrix | None:
    axes = options.axes or default_axes(study)
    return study.cached((matrix_of, *axes), lambda: evidence_matrix(study, *axes)) if axes else None


def matrix_section(study: Study, options: Options) -> Data | None:
    if not (matrix := matrix_of(study, options)):
        return None
    record = matrix_record(matrix)
    return record | {
        "title": matrix_title(matrix),
        "sparse": [row | {"name": cell_name(cell)} for row, cell in zip(record["sparse"], matrix.sparse, strict=True)],
        "grades": CELL_GRADES,
        "method": matrix_method(matrix),
    }


def review_record(study: Study, _: Options) -> Data | None:
    if not (counts := prisma_counts(study.corpus)):
        return None
    words = {"summary": counts.summary, "notes": counts.sentences}
    return {"counts": dict(counts.rows), **words, "searches": search_log(study.corpus)}


def changes_record(study: Study, options: Options) -> Data | None:
    stored = Study.of(options.since) if options.since else earlier_study(study)
    if not stored:
        return None
    own = asdict(study.corpus.field.scoring)
    tried = {name: value for name, value in asdict(study.scoring).items() if value != own[name]}
    before = stored.rescored(**tried)  # or the options would pass for a change in the field
    papers, since = papers_since(before, study), then_and_now(study, before)
    assert since
    leads = {(each.a, each.b) for each in find_findings(study).graded("thin") if not options.top}
    return {
        "since": {
            "field": before.corpus.field.name,
            "papers": since.papers_then,
            "fingerprint": before.corpus.fingerprint,
        },
        "summary": papers_sentence(before, study),
        "added": [paper_record(study, paper) for paper in papers.added],
        "removed": [paper_record(before, paper) for paper in papers.removed],
        "findings": [
            {name: getattr(each, name) for name in ("kind", "a", "b", "sentence")}
            for each in what_changed(before, study, thorough=True).findings
        ],
        "caveats": comparison_caveats(before, study),
        "claims": [
            {"id": each.id, "title": each.claim.title or each.id, "then": each.then.verdict, "now": each.verdict}
            for each in since.claims
            if each.then
        ],
        "claims_summary": since.claims_summary,
        "pairs": [
            {"a": each.then.a, "b": each.then.b, "name": each.name, "rank_then": each.then.rank, "facts": each.facts}
            | {name: each.now and getattr(each.now, name) for name in ("citations", "expected", "checked", "possible")}
            | {"is_lead": (each.then.a, each.then.b) in leads}
            for each in since.pairs
        ],
        "pairs_summary": since.pairs_summary if since.pairs else None,
    }


SECTIONS = {"outline": outline_record, "changes": changes_record, "matrix": matrix_section, "review": review_record}
