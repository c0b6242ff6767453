"""``litgap backtest``."""

from typing import Any

import click

from ..terminal import Session, emit_json, json_option, paragraph, pass_session, progress_bar, say, table


@click.command()
@click.option("--until", required=True, type=int, metavar="YEAR", help="The last year that the ranking may see.")
@click.option("--horizon", default=5, show_default=True, type=click.IntRange(1), help="The years to look ahead.")
@click.option("--max", "most", type=click.IntRange(2), help="The most keywords to take as categories. Default: 150.")
@click.option("--min-papers", type=click.IntRange(1), help="The fewest papers of such a keyword. Default: 8.")
@click.option("--own-categories", is_flag=True, help="Test the field's own categories, though chosen with hindsight.")
@json_option
@pass_session
def backtest(session: Session, /, as_json: bool, **options: Any) -> None:
    """Hide the papers after YEAR, rank the unlinked pairs, and score the ranking against the links that came."""
    from ...analysis.backtest import forecast as testing

    given = {name: value for name, value in options.items() if value is not None}
    if given["own_categories"] and given.keys() & {"most", "min_papers"}:
        raise click.UsageError("--max and --min-papers choose keywords, so they do not go with --own-categories.")
    with progress_bar() as progress:
        result = testing.run_backtest(session.open(), progress=progress, **given)
    if as_json:
        emit_json(result)
        return
    for sentence in result.sentences:
        paragraph(sentence)
    say()
    table(("Ranking", "ROC AUC"), ((label, f"{result.auc[name]:.3f}") for name, label in testing.MEASURES.items()))
    say()
    for caveat in result.caveats:
        paragraph(caveat, bullet=True)
