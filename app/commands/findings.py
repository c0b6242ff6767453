"""``litgap findings``."""

from collections.abc import Sequence

import click

from ...analysis.gaps.findings import Findings, PairFinding, find_findings, findings_record
from ...analysis.study import Study
from ...analysis.wording.findings import CHECK_OUTCOMES, GRADE_MEANINGS, GRADES, TO_THE_MATRIX
from ...corpus.text import listed
from ..terminal import emit_json, heading, is_interactive, json_option, paragraph, progress_bar, say
from .gaps import introduce, say_more, show_pairs, warn_of_problem
from .options import pass_study

_IN_FULL, _ROWS = 5, 30


@click.command()
@click.option("--top", type=click.IntRange(1), metavar="N", help="Show N pairs of each grade; in JSON, N in all.")
@json_option
@pass_study
def findings(study: Study, top: int | None, as_json: bool) -> None:
    """Say what the citations show about the field, strongest first.

    Camps are its large divisions. Pairs are similar categories with at most half the citations expected, graded
    firm, suggestive, thin or explained, after six checks that try to knock them down.
    """
    with progress_bar() as progress:
        found = find_findings(study, progress=progress)
    if as_json:
        warn_of_problem(study)
        record = findings_record(study)
        emit_json(record | {"pairs": record["pairs"][:top]})
    elif introduce(study) or found.camps:
        _show(study, found, top)
    elif study.corpus.papers:
        paragraph(TO_THE_MATRIX)


def _show(study: Study, found: Findings, top: int | None) -> None:
    for caveat in found.caveats:
        if caveat != study.corpus.field.caveat or not is_interactive():  # opening the corpus has just said it
            paragraph(caveat)
    say()
    paragraph(f"{found.summary} {found.whole_field}")
    if found.camps:
        heading("Camps")
    for camp in found.camps:
        paragraph(camp.sentence, bullet=True)
        if camp.bridges:
            paragraph(f"Bridges: {listed([study.corpus.paper(name).label_and_id for name in camp.bridges])}.", 4)
    for grade, label in GRADES.items():
        if pairs := [each for each in found.pairs if each.grade == grade]:
            heading(f"{label} ({len(pairs):,})")
            paragraph(GRADE_MEANINGS[grade])
            if grade == "thin":
                # Beside real findings, leads need only a few rows.
                most = top or (_ROWS if found.too_few else _IN_FULL)
                show_pairs(study, [each.pair for each in pairs[:most]], len(pairs), ranked=False)
            else:
                _show_in_full(pairs, top or _IN_FULL)
    say()
    if found.too_few:
        paragraph(TO_THE_MATRIX)
    if found.pairs:
        paragraph("`litgap pair A B` tells a pair's story, with the papers that each side should read.")


def _show_in_full(pairs: Sequence[PairFinding], most: int) -> None:
    for each in pairs[:most]:
        say()
        paragraph(each.sentence, bullet=True)
        if each.grade != "explained":
            for check in each.checks:
                if check.passed is not None:
                    paragraph(f"{check.name}: {CHECK_OUTCOMES[check.passed]}. {check.detail}", 4)
            if undecided := [check.name for check in each.checks if check.passed is None]:
                paragraph(f"Inconclusive: {'; '.join(undecided)}.", 4)
        paragraph(f"To settle it: {each.would_settle} (`litgap pair {each.a} {each.b}`)", 4)
    say_more(len(pairs) - most)
