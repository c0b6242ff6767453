"""What a report says, as plain data: the JSON report, and all that a template sees.

Being plain, it gives a template no way to reach a file. Its keys are a promise.
"""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from ...analysis.affinity.agreement import check_agreement
from ...analysis.evidence.claims import check_claims
from ...analysis.evidence.unread import unread_lists
from ...analysis.gaps.coverage import coverage, diagnose
from ...analysis.gaps.findings import find_findings, findings_record
from ...analysis.gaps.pairs import Pair, dismissed_gaps, find_gaps, pair_of, rechecked_gaps, under_cited
from ...analysis.stats.fragmentation import check_fragmentation
from ...analysis.stats.null_model import has_enough_categories
from ...analysis.stats.robustness import check_robustness
from ...analysis.study import Study
from ...analysis.views.overview import census
from ...analysis.views.papers import times_cited, web_address
from ...analysis.wording.findings import GRADE_MEANINGS, GRADES, growth_needed
from ...analysis.wording.method import method_text, methods_paragraph, settings_in_force
from ...analysis.wording.pairs import gaps_summary, thin_rule
from ...corpus.credit import credit_note, description_author
from ...corpus.errors import BadValueError
from .options import Options
from .records import Data, evidence_record, pair_rows, paper_record, plain, reading_record
from .sections import SECTIONS

if TYPE_CHECKING:
    from ...analysis.backtest.forecast import Backtest

_WITH_EVIDENCE = 10
_LEADS_WITH_EVIDENCE = 3
_WITH_READING = 90
_TO_READ = 3


def contents_of(study: Study, options: Options) -> Data:
    top = options.top
    diagnosis = diagnose(study)
    if diagnosis and diagnosis.problem == "no-papers":
        raise BadValueError("", f"There is nothing to report. {diagnosis.sentence}", diagnosis.remedy)
    chosen = tuple(dict.fromkeys(pair_of(study, a, b) for a, b in options.pairs))
    sections = {"chosen": chosen} if chosen else _sections(study, top)
    detailed = chosen or (sections["gaps"] + sections["thin"] if top else sections["gaps"][:_WITH_EVIDENCE])
    has_pairs = not diagnosis or diagnosis.problem != "no-categories"
    contents = {
        "about": _about(study),
        "diagnosis": diagnosis,
        "findings": _findings(study, chosen or (detailed if top else None), top),
        **{name: None if chosen else record(study, options) for name, record in SECTIONS.items()},
        "summary": _summary(study, has_pairs),
        "fragmentation": list(check_fragmentation(study).tests) if has_pairs and len(study.citations) else [],
        "pairs": [row for section, pairs in sections.items() for row in pair_rows(study, pairs, section)],
        "evidence": [evidence_record(study, pair) for pair in detailed],
        "claims": _claims(study, chosen),
        "fragile": [each.sentence for each in check_robustness(study).fragile if not chosen or each.pair in chosen],
        "unread": _unread(study, chosen),
        "backtest": _backtest(options.backtest) if options.backtest else None,
        "method": list(method_text(study)) if has_pairs else [],
    }
    return plain(contents)


def _sections(study: Study, top: int | None) -> dict[str, tuple[Pair, ...]]:
    gaps = find_gaps(study)[: top or None]
    sections = {
        "gaps": tuple(pair for pair in gaps if not pair.thin),
        "thin": tuple(pair for pair in gaps if pair.thin),
        "under-cited": under_cited(study),
        "dismissed": dismissed_gaps(study),
        "rechecked": rechecked_gaps(study),
    }
    listed = {(pair.a, pair.b) for pairs in (find_gaps(study), *sections.values()) for pair in pairs}
    others = (each.pair for each in find_findings(study).pairs[:top] if (each.a, each.b) not in listed)
    return sections | {"findings": tuple(others)}


def _findings(study: Study, asked: Sequence[Pair] | None, top: int | None) -> Data:
    """``evidence`` is on the pairs that were asked for, else on the leading ones, with a few leads if those are few."""
    found, record = find_findings(study), findings_record(study)
    leading = [each.pair for each in found.graded("firm", "suggestive")]
    if asked is None:
        leads = [each.pair for each in found.graded("thin")]
        shown = leading[:_WITH_EVIDENCE] + leads[: max(0, _LEADS_WITH_EVIDENCE - len(leading))]
    else:
        shown = list(dict.fromkeys((*leading[: top or 0], *asked)))
    wanted = {(pair.a, pair.b) for pair in shown}
    rows = [each for each in record["pairs"] if asked is None or (each["a"], each["b"]) in wanted]
    return record | {
        "camps": [_camp(study, each) for each in record["camps"]],
        "pairs": [each | _what_to_do(study, each, place < _WITH_READING) for place, each in enumerate(rows)],
        "evidence": [evidence_record(study, pair) for pair in shown],
        "grades": {grade: {"label": label, "meaning": GRADE_MEANINGS[grade]} for grade, label in GRADES.items()},
    }


def _what_to_do(study: Study, row: Data, with_reading: bool) -> Data:
    pair = pair_of(study, row["a"], row["b"])
    could_grow = row["grade"] in ("suggestive", "thin") and pair.expected and has_enough_categories(study)
    return {
        "labels": [study.corpus.category(id).label for id in (pair.a, pair.b)],
        "reading": reading_record(study, pair.a, pair.b) if with_reading else [],
        "growth_needed": growth_needed(study, pair) if could_grow else None,
    }


def _camp(study: Study, camp: Data) -> Data:
    corpus, cited = study.corpus, times_cited(study)
    leading = sorted(camp["papers"], key=lambda id: -cited[corpus.positions[id]])[:_TO_READ]
    lists = {"key_papers": leading, "bridge_papers": camp["bridges"]}
    return camp | {name: [paper_record(study, corpus.paper(id)) for id in ids] for name, ids in lists.items()}


def _about(study: Study) -> Data:
    field, facts = study.corpus.field, census(study)
    return {
        "field": field.name,
        "description": field.description,
        "caveat": field.caveat,
        "corpus": facts.line,
        "unknown": facts.unknown,
        "coverage": coverage(study).sentence if study.categories else None,
        "scope": facts.scope,
        "credit": facts.credit,
        "credit_url": web_address(field.credit.url) if field.credit else None,
        "credit_note": credit_note(field) if field.credit and field.credit.note != facts.credit else None,
        "descriptions_by": field.descriptions_by,
        "description_by": description_author(field, "description"),
        "scope_by": description_author(field, "scope") if field.scope else None,
        "settings": dict(settings_in_force(study)),
        "version": version("litgap"),
        "fingerprint": study.corpus.fingerprint,
    }


def _summary(study: Study, has_pairs: bool) -> Data:
    gaps = find_gaps(study)
    return {
        "gap_count": len(gaps),
        "gaps": gaps_summary(study) if has_pairs else None,
        "thin_rule": thin_rule(study),
        "robustness": check_robustness(study).sentence if gaps else None,
        "agreement": check_agreement(study).sentence if gaps else None,
        "methods_paragraph": methods_paragraph(study) if has_pairs else None,
    }


def _claims(study: Study, chosen: Sequence[Pair]) -> list[Data]:
    wanted = {(pair.a, pair.b) for pair in chosen}
    return [
        {
            "id": each.id,
            "title": each.claim.title or each.id,
            "headline": each.claim.headline,
            "says": each.claim.says,
            "where": each.claim.where,
            "verdict": each.verdict,
            "summary": each.summary,
            "evidence": list(each.evidence),
            "caveat": each.claim.caveat,
            "settled_by": each.settled_by,
            "pairs": [list(pair) for pair in each.pairs],
        }
        for each in check_claims(study)
        if not chosen or wanted.intersection(each.pairs)
    ]


def _unread(study: Study, chosen: Sequence[Pair]) -> list[Data]:
    return [
        {
            "paper": paper_record(study, each.paper),
            "reference_status": each.reference_status,
            "gaps": len(each.gaps),
            "settles": len(each.settles),
        }
        for each in unread_lists(study)
        if not chosen or any(pair in chosen for pair in each.gaps)
    ]


def _backtest(result: "Backtest") -> Data:
    from ...analysis.backtest.forecast import MEASURES

    return {
        "until": result.until,
        "sentences": list(result.sentences),
        "auc": {label: result.auc[name] for name, label in MEASURES.items()},
        "caveats": list(result.caveats),
    }
