"""``litgap pair``."""

from collections.abc import Sequence

import click

from ...analysis.evidence.claims import ClaimResult
from ...analysis.evidence.directions import Direction
from ...analysis.evidence.dossier import Dossier, dossier
from ...analysis.study import Study
from ...analysis.wording.findings import CHECK_OUTCOMES, GRADE_MEANINGS
from ...analysis.wording.labels import set_off
from ...analysis.wording.pairs import pair_records
from ...corpus.model import Paper
from ...corpus.text import chances_checked, counted, cut, listed
from ..terminal import emit_json, heading, json_option, paragraph, table
from .options import pass_study

_SHOWN = 25


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--all", "every", is_flag=True, help=f"List every paper and citation, not the first {_SHOWN} of each.")
@json_option
@pass_study
def pair(study: Study, a: str, b: str, every: bool, as_json: bool) -> None:
    """Tell the story of categories A and B: what was found, how sure it is, and what to read."""
    found = dossier(study, a, b)
    if as_json:
        emit_json(_record(found))
        return
    paragraph(f"{set_off(found.a.title)} and {set_off(found.b.title)}")
    heading(found.verdict + (f" ({', '.join(found.pair.marks)})" if found.pair.marks else ""))
    paragraph(found.sentence)
    if found.pair.note:
        paragraph(f"{'Reason for dismissing it' if found.pair.dismissed else 'Your note'}: {found.pair.note}")
    _story(found)
    _section("Published claims", [_claim(each) for each in found.claims])
    for side in (found.evidence.forward, found.evidence.backward):
        _direction(study, side, None if every else _SHOWN)
    _section(
        "In both categories", [paper.label_and_id for paper in found.evidence.shared_papers], None if every else _SHOWN
    )
    _bridges(found)


def _story(found: Dossier) -> None:
    finding, bridges = found.finding, found.bridges
    meaning = [GRADE_MEANINGS[finding.grade]] if finding else []
    _section("How sure is it?", [*meaning, *(f"{each.question} {each.text}" for each in found.answers)])
    checks = [f"{each.name}: {CHECK_OUTCOMES[each.passed]}. {each.detail}" for each in found.checks]
    _section("What was tried against it", [*checks, *(f"{each.question} {each.text}" for each in found.scrutiny)])
    for reader, topic, papers in ((found.a, found.b, bridges.b_reading), (found.b, found.a, bridges.a_reading)):
        _section(f"For {reader.label}, to read on {topic.label}", [_titled(paper) for paper in papers])
    if finding:
        heading("What would settle it")
        paragraph(finding.would_settle)


def _claim(verdict: ClaimResult) -> str:
    title = f"{verdict.claim.title.rstrip('.')}. " if verdict.claim.title else ""
    return f"{verdict.id}, {verdict.verdict}: {title}{verdict.summary}"


def _direction(study: Study, side: Direction, most: int | None) -> None:
    citing, cited = (study.corpus.category(names[0]).label for names in (side.citing, side.cited))
    chances = chances_checked(side.checked, side.possible)
    heading(f"From {citing} to {cited}: {counted(len(side.citations), 'citation')}, {chances}")
    papers = sorted(side.papers, key=lambda each: (-each.citations, each.checked == each.possible))
    rows = [
        (each.paper.id, cut(each.paper.title, 45), each.reference_status, each.possible, each.checked, each.citations)
        for each in papers[:most]
    ]
    if rows:
        table(("Paper", "Title", "List", "Chances", "Checked", "Cites"), rows)
    _more(len(papers) - len(rows))
    for each in side.citations[:most]:
        details = "; ".join(filter(None, [each.how, each.relation, each.relation and each.by, each.where]))
        paragraph(f"{each.citing.label_and_id} cites {each.cited.label_and_id}: {details}.", bullet=True)
        for mention in list(dict.fromkeys(each.mentions))[: 2 if most else None]:
            paragraph(f"In {mention.section}{f': “{mention.sentence}”' if mention.sentence else ''}", 4)
    _more(len(side.citations) - len(side.citations[:most]))


def _bridges(found: Dossier) -> None:
    bridges = found.bridges
    counter = [f"{each.work.name}. {each.why}" for each in bridges.counter_evidence]
    _section(_first("Counter-evidence from outside the corpus", counter, bridges.counter_evidence_count), counter)
    shared = [f"{each.name} (cited by {each.a_citers:,} and {each.b_citers:,})" for each in bridges.shared_references]
    _section(_first("References that both sides share", shared, bridges.shared_references_count), shared)
    _section("Shortest citation paths", [path.sentence for path in bridges.paths])
    both = [
        f"{_titled(each.paper)} cites {_labels(each.a_cited)}, and {_labels(each.b_cited)}."
        for each in bridges.cite_both
    ]
    _section(_first("Papers that cite both sides", both, bridges.cite_both_count), both)


def _section(title: str, lines: Sequence[str], most: int | None = None) -> None:
    if lines:
        heading(title)
    for line in lines[:most]:
        paragraph(line, bullet=True)
    _more(len(lines) - len(lines[:most]))


def _first(title: str, shown: Sequence[str], total: int) -> str:
    return f"{title} (the first {len(shown)} of {total:,})" if total > len(shown) else title


def _more(left_out: int) -> None:
    if left_out:
        paragraph(f"… and {left_out:,} more; --all lists them.")


def _titled(paper: Paper) -> str:
    return f"{paper.title} ({paper.id})" if paper.title else paper.id


def _labels(papers: Sequence[Paper]) -> str:
    return listed([paper.label for paper in papers], 3)


def _record(found: Dossier) -> dict[str, object]:
    finding = found.finding
    bridges, sides = found.bridges, (found.evidence.forward, found.evidence.backward)
    return pair_records(found.study, [found.pair])[0] | {
        "grade": finding and finding.grade,
        "checks": finding.checks if finding else (),
        "would_settle": finding and finding.would_settle,
        "sentence": found.sentence,
        "answers": (*found.answers, *found.scrutiny),
        "directions": [
            {
                "citing": side.citing[0],
                "cited": side.cited[0],
                "possible": side.possible,
                "checked": side.checked,
                "citations": [
                    {"citing": each.citing.id, "cited": each.cited.id, "rule": each.rule, "relation": each.relation}
                    for each in side.citations
                ],
                "unread": [each.paper.id for each in side.unread],
                "unread_versions": [each.paper.id for each in side.unread_versions],
            }
            for side in sides
        ],
        "counter_evidence": [
            {"name": each.work.name, "identifier": each.work.identifier, "topic": each.topic, "why": each.why}
            for each in bridges.counter_evidence
        ],
        "reading": [paper.id for paper in (*bridges.a_reading, *bridges.b_reading)],
        "shared_references": [each.name for each in bridges.shared_references],
        "paths": [[paper.id for paper in path.papers] for path in bridges.paths],
        "cite_both": [each.paper.id for each in bridges.cite_both],
    }
