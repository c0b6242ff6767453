"""``litgap claims``."""

import click

from ...analysis.evidence.claims import ClaimResult, check_claims
from ...analysis.study import Study
from ...analysis.views.overview import census
from ..terminal import emit_json, heading, json_option, paragraph
from .options import pass_dated_study


@click.command()
@json_option
@pass_dated_study
def claims(study: Study, as_json: bool) -> None:
    """Test the published claims in field.yaml against the citations."""
    verdicts = check_claims(study)
    if as_json:
        emit_json([_record(verdict) for verdict in verdicts])
        return
    if not verdicts:
        paragraph("This field has no claims. Write them under `claims` in its field.yaml.")
        return
    counts = census(study)
    paragraph(" ".join(filter(None, [f"{counts.line}.", counts.unknown, counts.credit])))
    for verdict in verdicts:
        claim = verdict.claim
        heading(f"{claim.id}: {verdict.verdict}" + (f" - {claim.title}" if claim.title else ""))
        if claim.says:
            paragraph(f"The claim{f' ({claim.where})' if claim.where else ''}: {claim.says}", 2)
        for sentence in verdict.evidence:
            paragraph(sentence, 2, bullet=True)
        for label, text in (("Limits", claim.caveat), ("What would settle it", verdict.settled_by)):
            if text:
                paragraph(f"{label}: {text}", 2)


def _record(verdict: ClaimResult) -> dict[str, object]:
    claim = verdict.claim
    return {
        "id": claim.id,
        "verdict": verdict.verdict,
        "evidence": verdict.evidence,
        "title": claim.title,
        "says": claim.says,
        "where": claim.where,
        "caveat": claim.caveat,
        "settled_by": verdict.settled_by,
        "possible": verdict.possible,
        "checked": verdict.checked,
        "citations": [{"citing": each.citing.id, "cited": each.cited.id} for each in verdict.citations],
    }
