"""``litgap claims``."""

import click

from ...analysis.evidence.claims import ClaimResult, check_claims
from ...analysis.evidence.claims_since import ThenAndNow, then_and_now
from ...analysis.study import Study
from ...analysis.views.overview import census
from ...analysis.wording.labels import amount
from ...corpus.text import sentences
from ...kg.citations import Citation
from ..terminal import emit_json, heading, json_option, paragraph, say, table
from .options import pass_dated_study

_QUOTED = 5  # citations of one claim


@click.command()
@json_option
@pass_dated_study
def claims(study: Study, as_json: bool) -> None:
    """Test the published claims in field.yaml against the citations.

    In a later edition, also say what became of the earlier one's verdicts and gaps.
    """
    verdicts = check_claims(study)
    if as_json:
        emit_json([_record(verdict) for verdict in verdicts])
        return
    if not verdicts:
        paragraph("This field has no claims. Write them under `claims` in its field.yaml.")
        return
    counts, since = census(study), then_and_now(study)
    paragraph(sentences(f"{counts.line}.", counts.unknown, counts.credit, since.claims_summary if since else None))
    for verdict in verdicts:
        _show(verdict)
    if since:
        _show_pairs(since)


def _show(verdict: ClaimResult) -> None:
    claim, then = verdict.claim, verdict.then
    state = f"{then.verdict} then, {verdict.verdict} now" if then else verdict.verdict
    heading(f"{claim.id}: {state}" + (f" - {claim.title}" if claim.title else ""))
    if claim.says:
        paragraph(f"The claim{f' ({claim.where})' if claim.where else ''}: {claim.says}", 2)
    if then and then.summary != verdict.summary:
        paragraph(f"Then: {then.summary}", 2)
    for sentence in verdict.evidence:
        paragraph(sentence, 2, bullet=True)
    quotes = ((each, text) for each in (*verdict.citations, *verdict.other_citations) for text in _quotes(each)[:1])
    for each, text in list(quotes)[:_QUOTED]:
        paragraph(f"{each.citing.label} on {each.cited.label}: “{text}”", 2)
    for label, text in (("Limits", claim.caveat or ""), ("What would settle it", verdict.settled_by or "")):
        if text:
            paragraph(f"{label}: {text}", 2)


def _show_pairs(since: ThenAndNow) -> None:
    heading("The pairs that no citation joined")
    paragraph(since.pairs_summary)
    say()
    table(
        ["Then", "Pair", "Citations now", "Expected", "Checked", "Chances", "Against chance"],
        (
            [each.then.rank, each.name]
            + (
                [now.citations, amount(now.expected), now.checked, now.possible, now.verdict_words]
                if (now := each.now)
                else [None] * 4 + [each.facts]
            )
            for each in since.pairs
        ),
    )


def _quotes(citation: Citation) -> list[str]:
    return [each.sentence for each in citation.mentions if each.sentence]


def _citation(citation: Citation) -> dict[str, object]:
    ends = {"citing": citation.citing.id, "cited": citation.cited.id}
    marks = {"relation": citation.relation, "where": citation.where, "by": citation.by}
    return ends | marks | {"sections": citation.sections, "sentences": _quotes(citation)}


def _record(verdict: ClaimResult) -> dict[str, object]:
    claim, then = verdict.claim, verdict.then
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
        "citations": list(map(_citation, verdict.citations)),
        "other_citations": list(map(_citation, verdict.other_citations)),
        "then": then and {key: getattr(then, key) for key in ("verdict", "summary", "possible", "checked")},
    }
