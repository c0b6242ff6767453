"""``litgap gaps``, ``fragmentation`` and ``robustness``."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ...analysis.affinity.scores import AFFINITY_NAMES
from ...analysis.gaps.coverage import coverage, diagnose
from ...analysis.gaps.pairs import Pair, all_pairs, find_gaps, under_cited
from ...analysis.study import Study
from ...analysis.views.overview import census
from ...analysis.wording.labels import SHORT_VERDICTS, affinity_figure, amount
from ...analysis.wording.pairs import gaps_summary, pair_records, thin_rule, verdict_key
from ..terminal import emit_json, heading, json_option, paragraph, say, table, warn
from .options import pass_study

if TYPE_CHECKING:
    from ...analysis.affinity.agreement import PairAgreement
    from ...analysis.stats.robustness import GapRobustness, Spread

_ROWS = 20
_top_option = click.option(
    "--top", type=click.IntRange(1), metavar="N", help=f"Only the first N pairs. Default: {_ROWS} a table; all in JSON."
)


@click.command()
@click.option("--all", "every", is_flag=True, help="Every pair of categories, not only the gaps.")
@click.option("--under-cited", "linked", is_flag=True, help="Similar pairs that are linked far less than expected.")
@_top_option
@json_option
@pass_study
def gaps(study: Study, every: bool, linked: bool, top: int | None, as_json: bool) -> None:
    """Rank the similar categories that no citation joins.

    Checked is the chances to cite that a complete reference list covers, out of all the chances. Expected is the
    number of citations that chance predicts, with a verdict on the number found: below, within or above
    chance, too small to tell, or untestable where none is expected. `litgap pair A B` gives the evidence for a pair.
    """
    if every and linked:
        raise click.UsageError("Give --all or --under-cited, not both.")
    pairs = all_pairs(study) if every else under_cited(study) if linked else find_gaps(study)
    if as_json:
        warn_of_problem(study)
        emit_json(pair_records(study, pairs[:top]))
    elif introduce(study):
        if linked:
            _show_under_cited(study, pairs, top)
        elif every:
            paragraph(gaps_summary(study))
            show_pairs(study, pairs[:top], len(pairs))
        else:
            _show_gaps(study, pairs, top)


@click.command()
@json_option
@pass_study
def fragmentation(study: Study, as_json: bool) -> None:
    """Test whether the field is fragmented at all."""
    from ...analysis.stats.fragmentation import check_fragmentation

    if as_json:
        warn_of_problem(study)
        emit_json(check_fragmentation(study))
    elif introduce(study):
        result = check_fragmentation(study)
        for test in result.tests:
            heading(f"{test.question} {test.answer.capitalize()}.")
            paragraph(test.sentence)
        say()
        paragraph(result.sentence)


@click.command()
@_top_option
@json_option
@pass_study
def robustness(study: Study, top: int | None, as_json: bool) -> None:
    """Show how far the gaps depend on one person's coding, or on a few papers."""
    from ...analysis.affinity.agreement import check_agreement
    from ...analysis.stats.robustness import check_robustness

    if as_json:
        warn_of_problem(study)
    elif not introduce(study):
        return
    result, agreed = check_robustness(study), check_agreement(study)
    both = list(zip(result.gaps, agreed.gaps, strict=True))[: top or (None if as_json else _ROWS)]
    if as_json:
        fragile = [{"a": x.pair.a, "b": x.pair.b, "paper": x.paper.id, "sentence": x.sentence} for x in result.fragile]
        summary = {
            "correlations": [{"a": a, "b": b, "spearman": rho} for a, b, rho in agreed.correlations],
            "method": result.method,
            "sentence": f"{result.sentence} {agreed.sentence}",
        }
        emit_json({"gaps": [_robustness_record(study, *each) for each in both], "fragile": fragile, **summary})
        return
    paragraph(f"{result.sentence} {agreed.sentence}")
    if both:
        weighted = both[0][0].weights is not None
        header = ["#", "Category (papers)", "Category", "Status", "Checked", *(["Reweighted"] * weighted), "Papers out"]
        header += [AFFINITY_NAMES[kind].split()[-1].capitalize() for kind in agreed.kinds]
        say()
        table([*header, ""], [_robustness_row(study, *each) for each in both])
        say_more(len(result.gaps) - len(both))
        say()
        paragraph(f"A trial column gives how often the pair stays a gap, and its ranks. {result.method}")
        paragraph("The last columns are the affinities; * marks those that find the pair similar.")
    if result.fragile:
        heading("Similar pairs whose link hangs on one paper")
        for link in result.fragile[: top or _ROWS]:
            paragraph(link.sentence, bullet=True)
        say_more(len(result.fragile) - (top or _ROWS))


def warn_of_problem(study: Study) -> None:
    if problem := diagnose(study):
        warn(f"{problem.sentence} {problem.remedy}")


def introduce(study: Study) -> bool:
    """Say what stands in the way, and what the corpus holds. False if there is no more to say."""
    facts, problem, covered = census(study), diagnose(study), coverage(study)
    if problem:
        paragraph(f"{problem.sentence} {problem.remedy}")
        say()
    paragraph(f"{study.corpus.field.name}: {facts.line}. {facts.unknown or ''}")
    if 0 < covered.categorised < covered.papers:
        paragraph(covered.sentence)
    return problem is None or problem.problem not in ("no-papers", "no-categories")


def _show_gaps(study: Study, pairs: Sequence[Pair], top: int | None) -> None:
    paragraph(gaps_summary(study))
    firm, thin = [pair for pair in pairs if not pair.thin], [pair for pair in pairs if pair.thin]
    shown = thin[: max(0, top - len(firm)) if top else _ROWS]
    show_pairs(study, firm[: top or _ROWS], len(firm if shown else pairs))
    if shown:
        heading("Too little evidence")
        paragraph(f"With {thin_rule(study)}, silence says little: it may well be chance.")
        show_pairs(study, shown, len(thin))
    say()
    if pairs:
        paragraph(verdict_key(study))
    if linked := len(under_cited(study)):
        paragraph(f"Linked, but far less than expected: {linked:,}. `litgap gaps --under-cited` lists them.")
    paragraph("`litgap pair A B` gives the evidence for a pair, and `litgap gaps --all` every pair.")


def _show_under_cited(study: Study, pairs: Sequence[Pair], top: int | None) -> None:
    rule = "significantly less than chance predicts, and at most half as often"
    paragraph(f"Similar pairs that are linked, but {rule}: {len(pairs) or 'none'}.")
    show_pairs(study, pairs[: top or _ROWS], len(pairs))


def show_pairs(study: Study, pairs: Sequence[Pair], total: int, *, ranked: bool = True) -> None:
    if not pairs:
        return
    digits = max(len(amount(pair.expected)) for pair in pairs)
    mixed = not all(pair.thin for pair in pairs)  # a table of thin gaps alone has a heading that says so
    columns: dict[str, list[object]] = {
        "#": [pair.rank for pair in pairs],
        "Category (papers)": [_sides(study, pair)[0] for pair in pairs],
        "Category": [_sides(study, pair)[1] for pair in pairs],
        "Affinity": [affinity_figure(pair.affinity) for pair in pairs],
        "Status": [f"linked by {pair.citations:,}" if pair.citations else pair.status for pair in pairs],
        "Checked": [f"{pair.checked:,}/{pair.possible:,}" for pair in pairs],
        "Expected": [f"{amount(pair.expected):>{digits}} {SHORT_VERDICTS[pair.verdict]}" for pair in pairs],
        "": ["; ".join([*(["thin"] * (pair.thin and mixed)), *pair.marks]) for pair in pairs],
    }
    if not ranked or not any(columns["#"]):
        del columns["#"]
    say()
    table(list(columns), zip(*columns.values(), strict=True))
    say_more(total - len(pairs))


def say_more(hidden: int) -> None:
    if hidden > 0:
        say(f"… and {hidden:,} more: use --top N or --json.")


def _sides(study: Study, pair: Pair) -> list[str]:
    sides = ((pair.a, pair.a_papers), (pair.b, pair.b_papers))
    return [f"{study.categories[study.columns[name]].label} ({papers:,})" for name, papers in sides]


def _robustness_row(study: Study, gap: "GapRobustness", agreed: "PairAgreement") -> list[object]:
    def cell(spread: "Spread") -> str:
        return f"{100 * spread.stays // spread.trials:>3}% {spread.ranks}"

    values = [
        "-" if value is None else f"{affinity_figure(value)}{'*' if kind in agreed.similar else ''}"
        for kind, value in agreed.affinities.items()
    ]
    trials = [cell(spread) for spread in (gap.weights, gap.papers) if spread]
    pair = gap.pair
    marks = "; ".join([*(["thin"] * pair.thin), *pair.marks])
    checked = f"{pair.checked:,}/{pair.possible:,}"
    return [pair.rank, *_sides(study, pair), pair.status, checked, *trials, *values, marks]


def _robustness_record(study: Study, gap: "GapRobustness", agreed: "PairAgreement") -> dict[str, object]:
    return pair_records(study, [gap.pair])[0] | {
        "weights": gap.weights,
        "papers": gap.papers,
        "affinities": agreed.affinities,
        "similar": agreed.similar,
        "sentence": f"{gap.sentence} {agreed.sentence}",
    }
